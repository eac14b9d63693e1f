import type { JSX } from 'preact';
import { type Address, AXES, addressesOf, sameAddress, valueAt } from '../../../project/keys/channels.ts';
import { NumberField } from '../fields/number-field.tsx';
import { Row } from '../fields/row.tsx';
import { VectorRow } from '../fields/vector-row.tsx';
import { RotationRow } from './rotation-row.tsx';
import { type JointProps, lengthStep, Section } from './section.tsx';

/** The joint's values at the playhead. Typing one poses the joint, as a gizmo does. */
export function PoseSection({ studio, joint }: JointProps): JSX.Element {
  const project = studio.project.value;
  const clip = studio.displayed.clip.value;
  // During playback the numbers would change too fast to read, and rendering them would lower the frame rate.
  const time = studio.playing.value ? studio.playhead.peek() : studio.playhead.value;
  const get = (address: Address) => valueAt(project.joints, clip, address, time);
  const set = (label: string, address: Address) => (value: readonly number[], gesture?: object) =>
    studio.setValues(label, [{ ...address, value }], gesture);
  const turn = (address: Address, degrees: number, gesture?: object) =>
    set('turn the joint', address)([degrees], gesture);

  const own = addressesOf(clip, joint);
  const isQuaternion = own.some(({ property }) => property === 'rotation');
  const mains = Object.values(AXES).map((axis): Address => ({ joint, property: 'angle', axis }));
  const extras = own
    .filter((address) => address.property === 'angle')
    .filter((angle) => isQuaternion || !mains.some((main) => sameAddress(main, angle)));
  const [position, rotation, scale, morphs] = (['translation', 'rotation', 'scale', 'weights'] as const).map(
    (property): Address => ({ joint, property }),
  );
  const weights = get(morphs);

  return (
    <Section title="Pose">
      <VectorRow
        label="Position"
        value={get(position)}
        step={lengthStep(project)}
        onChange={set('move the joint', position)}
      />
      {isQuaternion ? (
        <RotationRow value={get(rotation)} onChange={set('turn the joint', rotation)} />
      ) : (
        <VectorRow
          label="Rotation"
          value={mains.map((main) => get(main)[0])}
          step={1}
          onChange={(degrees, gesture, axis) => turn(mains[axis], degrees[axis], gesture)}
        />
      )}
      {extras.map((angle) => {
        const axis = angle.axis.map((share) => Number(share.toFixed(2))).join(', ');
        return (
          <Row key={`${axis} ${angle.nth}`} label="Turn">
            <NumberField
              label={`Turn about ${axis}`}
              grip="°"
              value={get(angle)[0]}
              onChange={(...change) => turn(angle, ...change)}
            />
            <span class="note">about {axis}</span>
          </Row>
        );
      })}
      <VectorRow label="Scale" value={get(scale)} step={0.01} onChange={set('scale the joint', scale)} />
      {[...weights.keys()].map((target) => (
        <Row key={target} label={`Morph ${target}`}>
          <NumberField
            label={`Morph ${target}`}
            grip="↔"
            value={weights[target]}
            step={0.01}
            onChange={(weight, gesture) => set('morph', morphs)(weights.with(target, weight), gesture)}
          />
        </Row>
      ))}
      <Row label="">
        <button
          type="button"
          class={studio.draft.value.length > 0 ? 'wide primary' : 'wide'}
          onClick={() => studio.keyPose(studio.selection.value)}
        >
          Key here
        </button>
      </Row>
    </Section>
  );
}
