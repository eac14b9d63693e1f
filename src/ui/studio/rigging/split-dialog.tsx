import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { jointTitle } from '../../../project/names.ts';
import type { Project } from '../../../project/project.ts';
import { meshBounds, partMatrix } from '../../../project/rigging/part-bounds.ts';
import { groupsOf, type PartGroup } from '../../../project/rigging/split-parts.ts';
import { Box, centreOf, sizeOf } from '../../../rig/bounds/box.ts';
import { ChoiceDialog } from '../controls/choice-dialog.tsx';
import { showDialog } from '../controls/show-dialog.ts';
import type { Studio } from '../studio.ts';
import { splitOff } from './rig-actions.ts';

/** The words for the low and the high end of each axis, as seen from the front. */
const ENDS = [
  ['left', 'right'],
  ['bottom', 'top'],
  ['back', 'front'],
];

/** A modeller's names, such as `polySurface663`, tell nothing, so each group is told by its place and size too. */
function describeGroups(project: Project, groups: readonly PartGroup[]): string[] {
  const boxes = groups.map(({ parts }) =>
    parts
      .map((part) => project.parts[part])
      .reduce((box, part) => box.addTransformed(meshBounds(part.mesh), partMatrix(project, part)), new Box()),
  );
  const whole = boxes.reduce((all, box) => all.addBox(box), new Box());
  return boxes.map((box) => {
    const ends = [1, 2, 0].flatMap((axis) => {
      const share = (centreOf(box)[axis] - centreOf(whole)[axis]) / sizeOf(whole)[axis];
      return Math.abs(share) > 0.15 ? ENDS[axis][Number(share > 0)] : [];
    });
    const size = sizeOf(box).map((side) => Number(side.toPrecision(2)));
    return `${ends.length > 0 ? `At the ${ends.join(' ')}` : 'In the middle'}, ${size.join(' × ')}`;
  });
}

function SplitDialog({ studio, joint }: { readonly studio: Studio; readonly joint: number }): JSX.Element {
  const project = studio.project.peek();
  const groups = useMemo(() => groupsOf(project, joint), []);
  const details = useMemo(() => describeGroups(project, groups), []);
  const [chosen, setChosen] = useState<number[]>([]);
  return (
    <ChoiceDialog
      title="Split off parts"
      note={`Each becomes a joint of its own, under ${jointTitle(project.joints, joint)}.`}
      action="Split off"
      options={groups.map(({ name }, n) => ({ title: name, detail: details[n] }))}
      isMultiple
      chosen={chosen}
      onChange={setChosen}
      onAct={() => {
        studio.closeDialog();
        void splitOff(
          studio,
          groups.filter((_, n) => chosen.includes(n)),
        );
      }}
      onClose={studio.closeDialog}
    />
  );
}

export function askToSplit(studio: Studio, joint: number): void {
  showDialog(studio, <SplitDialog studio={studio} joint={joint} />);
}
