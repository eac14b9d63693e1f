import type { JSX } from 'preact';
import type { Rendering } from '../../../project/project.ts';
import type { Shading } from '../../../view/scenery.ts';
import { Segments } from '../../controls/segments.tsx';
import { chooseFiles } from '../../files/choose-files.ts';
import { Check } from '../fields/check.tsx';
import { NumberField } from '../fields/number-field.tsx';
import { Row } from '../fields/row.tsx';
import { openEnvironment } from '../files/open-environment.ts';
import { FileRow } from './picture-row.tsx';
import { Section, type StudioProps } from './section.tsx';

export function ShadingSection({ studio }: StudioProps): JSX.Element {
  const { shading, exposure, environment, showsEnvironment } = studio.project.value.rendering;
  const set = (label: string, changes: Partial<Rendering>, gesture?: object): void =>
    studio.edit(
      `change the ${label}`,
      (project) => ({ ...project, rendering: { ...project.rendering, ...changes } }),
      gesture,
    );
  const choose = async (): Promise<void> => {
    const [file] = await chooseFiles({ accept: '.hdr' });
    if (file) await openEnvironment(studio, file);
  };
  return (
    <Section title="Shading">
      <Segments<Shading>
        label="Model"
        options={{ phong: 'Phong', pbr: 'PBR' }}
        value={shading}
        onChoose={(chosen) => set('shading', { shading: chosen })}
      />
      {shading === 'pbr' && (
        <>
          <Row label="Exposure">
            <NumberField
              label="Exposure"
              grip="×"
              value={exposure}
              step={0.02}
              min={0}
              max={100}
              onChange={(typed, gesture) => set('exposure', { exposure: typed }, gesture)}
            />
          </Row>
          <FileRow
            label="Panorama"
            name={environment?.name}
            prompt="Choose an .hdr…"
            onChoose={choose}
            onRemove={() => set('environment', { environment: undefined })}
          />
          {environment && (
            <Row label="">
              <Check
                label="Show as the backdrop"
                value={showsEnvironment}
                onChange={(isOn) => set('environment', { showsEnvironment: isOn })}
              />
            </Row>
          )}
        </>
      )}
    </Section>
  );
}
