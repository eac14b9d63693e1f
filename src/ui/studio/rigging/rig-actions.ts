import { batch } from '@preact/signals';
import type { Project } from '../../../project/project.ts';
import { parentJoints, pivotFollows, reparentedJoints } from '../../../project/rigging/parent-joints.ts';
import { type PartGroup, splitParts } from '../../../project/rigging/split-parts.ts';
import type { Studio } from '../studio.ts';
import { placePivots } from './place-pivots.ts';

/** An edit that appends joints. It shows the rest pose, with the first new joint selected. */
export function addJoints(studio: Studio, label: string, add: (project: Project) => Project): void {
  const first = studio.project.peek().joints.length;
  batch(() => {
    studio.edit(label, add);
    if (studio.project.peek().joints.length === first) return;
    studio.setMode('rig');
    studio.select([first]);
  });
}

/** The parent changes at once. The pivots that follow undo with it, unless another edit has come between. */
export async function parentTo(studio: Studio, joints: readonly number[], parent: number): Promise<void> {
  const [before, gesture] = [studio.project.peek(), {}];
  studio.edit('change the parent', (project) => parentJoints(project, joints, parent), gesture);
  const after = studio.project.peek();
  const due = reparentedJoints(before, after);
  const moved = due.length > 0 && (await placePivots(studio, due, gesture, pivotFollows(before, after)));
  if (!moved) return;
  const [pivots, them] = moved > 1 ? ['pivots', 'them'] : ['pivot', 'it'];
  studio.notices.say(
    `The ${pivots} went to where the parts meet. Move ${them} with the Pivot tool, or by numbers.`,
  );
}

export async function suggestPivots(studio: Studio): Promise<void> {
  await placePivots(studio, studio.selection.peek());
}

/** Makes a joint of each group of a joint's parts, with its pivot where it meets the rest. */
export async function splitOff(studio: Studio, groups: readonly PartGroup[]): Promise<void> {
  const [first, gesture] = [studio.project.peek().joints.length, {}];
  studio.edit('split off', (project) => splitParts(project, groups), gesture);
  const added = [...studio.project.peek().joints.keys()].slice(first);
  studio.select(added);
  await placePivots(studio, added, gesture);
}
