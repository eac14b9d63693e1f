import { topmost } from './model-space.ts';
import type { Project } from './project.ts';
import { setParent, setPivot } from './rest-edits.ts';
import { pivotOf } from './rest-pose.ts';
import { suggestPivot } from './suggest-pivot.ts';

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
  return moved.reduce((before, joint) => {
    const after = setParent(before, joint, parent);
    const isDue =
      after !== before && parent >= 0 && moved.length <= MOST_SUGGESTED && lacksPivot(before, joint);
    const pivot = isDue && suggestPivot(after, joint);
    return pivot ? setPivot(after, joint, pivot) : after;
  }, project);
}
