import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { jointTitle } from '../../../project/names.ts';
import { renameJoint } from '../../../project/rigging/rest-edits.ts';
import { withDescendants } from '../../../project/rigging/rest-pose.ts';
import { Choice } from '../fields/choice.tsx';
import { Row } from '../fields/row.tsx';
import { TextField } from '../fields/text-field.tsx';
import { parentTo } from '../rigging/rig-actions.ts';
import { LookSection } from './look-section.tsx';
import { PoseSection } from './pose-section.tsx';
import { RestSection } from './rest-section.tsx';
import type { JointProps, StudioProps } from './section.tsx';

function Identity({ studio, joint }: JointProps): JSX.Element {
  const joints = useComputed(() => studio.project.value.joints).value;
  const selection = studio.selection.value;
  const below = new Set(withDescendants(joints, selection));
  const { parent } = joints[joint];
  const parents = [-1, ...joints.keys()]
    .filter((other) => !below.has(other) || other === parent)
    .map((other) => [other < 0 ? 'None' : jointTitle(joints, other), other] as const);
  return (
    <div class="identity">
      <Row label="Name">
        <TextField
          label="Name"
          value={joints[joint].name}
          onChange={(name) => studio.edit('rename', (project) => renameJoint(project, joint, name))}
        />
      </Row>
      <Row label="Parent">
        <Choice
          label="Parent"
          options={parents}
          chosen={parents.findIndex(([, other]) => other === parent)}
          onChoose={(other) => parentTo(studio, selection, other)}
        />
      </Row>
      {selection.length > 1 && (
        <p class="note">The parent and the look apply to all {selection.length} selected joints.</p>
      )}
    </div>
  );
}

export function JointPanel({ studio }: StudioProps): JSX.Element {
  const joint = studio.active.value;
  if (joint === undefined) {
    return (
      <p class="identity note">
        Click a part in the viewport, or a joint in the list, to see and change it here.
      </p>
    );
  }
  const Values = studio.mode.value === 'rig' ? RestSection : PoseSection;
  return (
    <>
      <Identity studio={studio} joint={joint} />
      <Values studio={studio} joint={joint} />
      <LookSection studio={studio} />
    </>
  );
}
