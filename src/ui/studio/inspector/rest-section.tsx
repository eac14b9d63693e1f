import type { JSX } from 'preact';
import { setPivot, setRest } from '../../../project/rigging/rest-edits.ts';
import { type Placement, pivotOf } from '../../../project/rigging/rest-pose.ts';
import { Row } from '../fields/row.tsx';
import { VectorRow } from '../fields/vector-row.tsx';
import { suggestPivots } from '../rigging/rig-actions.ts';
import { RotationRow } from './rotation-row.tsx';
import { type JointProps, lengthStep, Section } from './section.tsx';

export function RestSection({ studio, joint }: JointProps): JSX.Element {
  const project = studio.project.value;
  const rest = project.joints[joint];
  const step = lengthStep(project);
  const set =
    <Key extends keyof Placement>(label: string, key: Key) =>
    (value: Placement[Key], gesture?: object) =>
      studio.edit(label, (before) => setRest(before, joint, { [key]: value }), gesture);
  const scale = set('scale the joint', 'scale');
  return (
    <>
      <Section title="At rest">
        <VectorRow
          label="Position"
          value={rest.translation}
          step={step}
          onChange={set('move the joint', 'translation')}
        />
        <RotationRow value={rest.rotation} onChange={set('turn the joint', 'rotation')} />
        <VectorRow
          label="Scale"
          value={rest.scale}
          step={0.01}
          // At 0, the joint's scale keys could not be brought back.
          onChange={(value, gesture, axis) =>
            value[axis] === 0
              ? studio.notices.say('A scale at rest cannot be 0, so it stays as it was.')
              : scale(value, gesture)
          }
        />
      </Section>
      <Section title="Pivot">
        <VectorRow
          label="Pivot"
          value={pivotOf(project.joints, joint)}
          step={step}
          onChange={(point, gesture) =>
            studio.edit('move the pivot', (before) => setPivot(before, joint, point), gesture)
          }
        />
        <Row label="Suggest">
          <button type="button" class="wide" onClick={() => suggestPivots(studio)}>
            {rest.parent < 0 ? 'At its base' : 'Where it meets its parent'}
          </button>
        </Row>
      </Section>
    </>
  );
}
