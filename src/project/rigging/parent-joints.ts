import { indicesByJoint } from '../by-joint.ts';
import { channelsOf } from '../keys/channels.ts';
import { topmost } from '../posing/model-space.ts';
import type { Project } from '../project.ts';
import { setParent } from './reparent.ts';
import { pivotOf } from './rest-pose.ts';

/** Parts cut from one model all arrive turning about its origin, which nobody chose. */
function lacksPivot({ joints, parts, clips }: Project, joint: number): boolean {
  const offsets = indicesByJoint(parts)[joint]?.map((part) => parts[part].offset) ?? [];
  return (
    [pivotOf(joints, joint), ...offsets].every((point) => point.every((x) => x === 0)) &&
    clips.every(({ channels }) => channelsOf(channels, joint).length === 0)
  );
}

/** Parents joints to `parent`. A chosen joint that is below another keeps its parent. */
export function parentJoints(project: Project, chosen: readonly number[], parent: number): Project {
  const moved = topmost(
    project.joints,
    chosen.filter((joint) => joint !== parent),
  );
  return setParent(project, moved, parent);
}

/** The joints that `reparented` has given a new parent, and that have no keys and never got a pivot. */
export function jointsNeedingPivots(before: Project, reparented: Project): number[] {
  return [...reparented.joints.keys()].filter((joint) => {
    const { parent } = reparented.joints[joint];
    return parent >= 0 && parent !== before.joints[joint].parent && lacksPivot(before, joint);
  });
}
