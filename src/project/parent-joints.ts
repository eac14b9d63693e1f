import { topmost } from './model-space.ts';
import type { Project } from './project.ts';
import { setParent } from './rehang.ts';
import { pivotOf } from './rest-pose.ts';
import { withSuggestedPivots } from './suggest-pivot.ts';

/** Suggesting takes some milliseconds a joint, so a larger batch keeps its pivots. */
const MOST_SUGGESTED = 24;

/** Parts cut from one model all arrive turning about its origin, which nobody chose. */
function lacksPivot({ joints, parts, clips }: Project, joint: number): boolean {
  const own = parts.filter((part) => part.joint === joint);
  return (
    [pivotOf(joints, joint), ...own.map(({ offset }) => offset)].every((point) =>
      point.every((x) => x === 0),
    ) && !clips.some(({ channels }) => channels.some((channel) => channel.joint === joint))
  );
}

/** Hangs joints from `parent`. One that has no keys and never got a pivot gets the suggested one. */
export function parentJoints(project: Project, chosen: readonly number[], parent: number): Project {
  const moved = topmost(
    project.joints,
    chosen.filter((joint) => joint !== parent),
  );
  const hung = setParent(project, moved, parent);
  if (parent < 0 || moved.length > MOST_SUGGESTED) return hung;
  const due = moved.filter(
    (joint) => hung.joints[joint] !== project.joints[joint] && lacksPivot(project, joint),
  );
  return withSuggestedPivots(hung, due);
}
