import { batch } from '@preact/signals';
import type { Project } from '../../../project/project.ts';
import { jointsNeedingPivots, parentJoints } from '../../../project/rigging/parent-joints.ts';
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
  const due = jointsNeedingPivots(before, studio.project.peek());
  const moved = due.length > 0 && (await placePivots(studio, due, gesture));
  if (!moved) return;
  const [pivots, them] = moved > 1 ? ['pivots', 'them'] : ['pivot', 'it'];
  studio.notices.say(
    `The ${pivots} went to where the parts meet. Move ${them} with the Pivot tool, or by numbers.`,
  );
}

export async function suggestPivots(studio: Studio): Promise<void> {
  if ((await placePivots(studio, studio.selection.peek())) === 0)
    studio.notices.say('No pivot moved. Only a joint with a rigid part can be given one.');
}
