import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { type Backdrop, MAX_MEMBERS, type Troupe } from '../../../project/project.ts';
import { setBackdropPicture } from '../../../project/rigging/look-edits.ts';
import { Segments } from '../../controls/segments.tsx';
import { Check } from '../fields/check.tsx';
import { NumberField } from '../fields/number-field.tsx';
import { Row } from '../fields/row.tsx';
import { ColorField } from '../fields/sliding-fields.tsx';
import { LightsSection } from './lights-section.tsx';
import { PictureRow } from './picture-row.tsx';
import { Section, type StudioProps } from './section.tsx';
import { ShadingSection } from './shading-section.tsx';

/** The troupe's size when it is first switched on. */
const FIRST_TROUPE = 9;

function TroupeSection({ studio }: StudioProps): JSX.Element {
  const { count, formation, stagger, spacing } = studio.project.value.troupe;
  const lastCount = useRef(FIRST_TROUPE);
  if (count > 1) lastCount.current = count;
  const set = (changes: Partial<Troupe>, gesture?: object): void => {
    studio.edit(
      'change the troupe',
      (project) => ({ ...project, troupe: { ...project.troupe, ...changes } }),
      gesture,
    );
    studio.setMode('animate');
  };
  return (
    <Section title="Troupe">
      <Segments<Troupe['formation'] | 'solo'>
        label="Formation"
        options={{ solo: 'Solo', grid: 'Grid', circle: 'Circle', wave: 'Wave' }}
        value={count > 1 ? formation : 'solo'}
        onChoose={(chosen) =>
          set(chosen === 'solo' ? { count: 1 } : { formation: chosen, count: lastCount.current })
        }
      />
      <Row label="Count">
        <NumberField
          label="Count"
          grip="↔"
          value={count}
          min={1}
          max={MAX_MEMBERS}
          isWhole
          onChange={(typed, gesture) => set({ count: typed }, gesture)}
        />
      </Row>
      <Row label="Stagger">
        <NumberField
          label="Stagger in seconds"
          grip="s"
          value={stagger}
          step={0.01}
          min={0}
          max={60}
          onChange={(typed, gesture) => set({ stagger: typed }, gesture)}
        />
      </Row>
      <Row label="Spacing">
        <NumberField
          label="Spacing"
          grip="×"
          value={spacing}
          step={0.02}
          min={0.1}
          max={100}
          onChange={(typed, gesture) => set({ spacing: typed }, gesture)}
        />
      </Row>
    </Section>
  );
}

function BackdropSection({ studio }: StudioProps): JSX.Element {
  const { color, picture, floor, shadows } = studio.project.value.backdrop;
  const set = (changes: Partial<Backdrop>, gesture?: object): void =>
    studio.edit(
      'change the backdrop',
      (project) => ({ ...project, backdrop: { ...project.backdrop, ...changes } }),
      gesture,
    );
  return (
    <Section title="Backdrop">
      <Row label="Colour">
        <ColorField
          label="Backdrop colour"
          value={color}
          onChange={(chosen, gesture) => set({ color: chosen }, gesture)}
        />
      </Row>
      <PictureRow
        studio={studio}
        label="Picture"
        picture={picture}
        onChange={(chosen) =>
          studio.edit('change the backdrop', (project) => setBackdropPicture(project, chosen))
        }
      />
      <Row label="">
        <Check label="Floor" value={floor} onChange={(isOn) => set({ floor: isOn })} />
        <Check label="Shadows" value={shadows} onChange={(isOn) => set({ shadows: isOn })} />
      </Row>
    </Section>
  );
}

export function ScenePanel({ studio }: StudioProps): JSX.Element {
  return (
    <>
      <TroupeSection studio={studio} />
      <BackdropSection studio={studio} />
      <ShadingSection studio={studio} />
      <LightsSection studio={studio} />
    </>
  );
}
