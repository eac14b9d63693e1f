import type { JSX } from 'preact';
import type { Lighting, Vec3 } from '../../../index.ts';
import { DEGREES } from '../../../project/curves/rotation-values.ts';
import { restBounds } from '../../../project/rigging/part-bounds.ts';
import { sizeOf } from '../../../rig/bounds/box.ts';
import { MAX_LIGHTS } from '../../../view/lighting.ts';
import { IconButton } from '../../controls/icon.tsx';
import { NumberField } from '../fields/number-field.tsx';
import { Row } from '../fields/row.tsx';
import { ColorField } from '../fields/sliding-fields.tsx';
import { VectorRow } from '../fields/vector-row.tsx';
import { lengthStep, Section, type StudioProps } from './section.tsx';

type Light = Lighting['lights'][number];

interface LightProps {
  readonly name: string;
  readonly light: Light;
  readonly step: number;
  /** Undefined removes the light. */
  readonly onChange: (light: Light | undefined, gesture?: object) => void;
}

/** The way that light travels from a sun so many degrees round from the front, and up from the horizon. */
function directionFrom(round: number, up: number): Vec3 {
  const level = Math.cos(up / DEGREES);
  return [-Math.sin(round / DEGREES) * level, -Math.sin(up / DEGREES), -Math.cos(round / DEGREES) * level];
}

function LightFields({ name, light, step, onChange }: LightProps): JSX.Element {
  const [x, y, z] = light.type === 'directional' ? light.direction : light.position;
  const [round, up] = [Math.atan2(-x, -z), Math.atan2(-y, Math.hypot(x, z))].map((angle) =>
    Math.round(angle * DEGREES),
  );
  const set = (changes: object, gesture?: object): void => onChange({ ...light, ...changes }, gesture);
  return (
    <div class="light">
      <Row label={name}>
        <ColorField
          label={`${name} colour`}
          value={light.color ?? [1, 1, 1]}
          onChange={(color, gesture) => set({ color }, gesture)}
        />
        <NumberField
          label={`${name} strength`}
          grip="×"
          value={light.intensity ?? 1}
          step={0.02}
          min={0}
          max={100}
          onChange={(intensity, gesture) => set({ intensity }, gesture)}
        />
        <IconButton name="close" label={`Remove ${name}`} onClick={() => onChange(undefined)} />
      </Row>
      {light.type === 'point' ? (
        <VectorRow
          label="Position"
          value={light.position}
          step={step}
          onChange={(position, gesture) => set({ position }, gesture)}
        />
      ) : (
        <Row label="From">
          <NumberField
            label={`${name}, degrees round from the front`}
            grip="↻"
            value={round}
            onChange={(angle, gesture) => set({ direction: directionFrom(angle, up) }, gesture)}
          />
          <NumberField
            label={`${name}, degrees above the horizon`}
            grip="↑"
            value={up}
            min={-90}
            max={90}
            onChange={(angle, gesture) => set({ direction: directionFrom(round, angle) }, gesture)}
          />
        </Row>
      )}
    </div>
  );
}

export function LightsSection({ studio }: StudioProps): JSX.Element {
  const project = studio.project.value;
  const { ambient, lights } = project.lighting;
  const set = (changes: Partial<Lighting>, gesture?: object): void =>
    studio.edit(
      'change the lights',
      (before) => ({ ...before, lighting: { ...before.lighting, ...changes } }),
      gesture,
    );
  const addLamp = (): void => {
    const bounds = restBounds(project);
    const position: Vec3 = [
      bounds.max[0],
      bounds.max[1],
      bounds.max[2] + (Math.max(...sizeOf(bounds)) || 1) / 2,
    ];
    set({ lights: [...lights, { type: 'point', position, color: [1, 0.8, 0.55], intensity: 0.6 }] });
  };
  const addSun = (): void =>
    set({ lights: [...lights, { type: 'directional', direction: directionFrom(-40, 35), intensity: 0.4 }] });
  const isFull = lights.length >= MAX_LIGHTS;
  return (
    <Section title="Lights">
      {project.rendering.shading === 'phong' && (
        <Row label="Ambient">
          <ColorField
            label="Ambient light"
            value={ambient}
            onChange={(color, gesture) => set({ ambient: color }, gesture)}
          />
        </Row>
      )}
      {[...lights.keys()].map((index) => (
        <LightFields
          key={index}
          name={`${lights[index].type === 'point' ? 'Lamp' : 'Sun'} ${index + 1}`}
          light={lights[index]}
          step={lengthStep(project)}
          onChange={(light, gesture) =>
            set({ lights: light ? lights.with(index, light) : lights.toSpliced(index, 1) }, gesture)
          }
        />
      ))}
      <Row label="">
        <button type="button" class="wide" disabled={isFull} onClick={addSun}>
          Add a sun
        </button>
        <button type="button" class="wide" disabled={isFull} onClick={addLamp}>
          Add a lamp
        </button>
      </Row>
    </Section>
  );
}
