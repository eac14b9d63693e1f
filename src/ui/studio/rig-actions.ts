import { batch } from '@preact/signals';
import { parentJoints } from '../../project/parent-joints.ts';
import type { Project } from '../../project/project.ts';
import { withSuggestedPivots } from '../../project/suggest-pivot.ts';
import type { Studio } from './studio.ts';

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

export function hangFrom(studio: Studio, joints: readonly number[], parent: number): void {
  const before = studio.project.peek();
  studio.edit('change the parent', (project) => parentJoints(project, joints, parent));
  if (studio.project.peek().parts !== before.parts) {
    studio.notices.say('The pivot went to where the parts meet. Move it with the Pivot tool, or by numbers.');
  }
}

export function suggestPivots(studio: Studio): void {
  const before = studio.project.peek();
  studio.edit('move the pivot', (project) => withSuggestedPivots(project, studio.selection.peek()));
  if (studio.project.peek() === before)
    studio.notices.say('Only a joint with a rigid part can be given a pivot.');
}
