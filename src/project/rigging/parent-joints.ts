import { indicesByJoint } from '../by-joint.ts';
import { channelsOf } from '../keys/channels.ts';
import { topmost } from '../posing/model-space.ts';
import type { Project } from '../project.ts';
import { pivotSuggester } from './auto/suggest-pivot.ts';
import { setParent } from './reparent.ts';
import { pivotOf } from './rest-pose.ts';

/** Parts cut from one model all arrive turning about its origin, which nobody chose. */
export function lacksPivot({ joints, parts }: Project, joint: number): boolean {
  const offsets = indicesByJoint(parts)[joint]?.map((part) => parts[part].offset) ?? [];
  return [pivotOf(joints, joint), ...offsets].every((point) => point.every((x) => x === 0));
}

/** Parents joints to `parent`. A chosen joint that is below another keeps its parent. */
export function parentJoints(project: Project, chosen: readonly number[], parent: number): Project {
  const moved = topmost(
    project.joints,
    chosen.filter((joint) => joint !== parent),
  );
  return setParent(project, moved, parent);
}

/** The joints that `reparented` has given another parent, or none, and that have no keys. */
export function reparentedJoints(before: Project, reparented: Project): number[] {
  return [...reparented.joints.keys()].filter(
    (joint) =>
      reparented.joints[joint].parent !== before.joints[joint].parent &&
      before.clips.every(({ channels }) => channelsOf(channels, joint).length === 0),
  );
}

/** Tells whether a joint's pivot is to follow its new parent: if it never got one, or has the one that was suggested. */
export function pivotFollows(before: Project, reparented: Project): (joint: number) => boolean {
  const suggest = pivotSuggester(before);
  return (joint) => {
    if (lacksPivot(before, joint)) return reparented.joints[joint].parent >= 0;
    const suggested = suggest(joint);
    const pivot = pivotOf(before.joints, joint);
    return suggested?.point.every((x, axis) => Math.abs(x - pivot[axis]) <= suggested.tolerance) ?? false;
  };
}
