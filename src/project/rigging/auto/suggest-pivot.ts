import { centreOf, sizeOf } from '../../../rig/bounds/box.ts';
import { matchNames } from '../../../rig/retarget/match/match-names.ts';
import type { Vec3 } from '../../../rig/rig.ts';
import { indicesByJoint } from '../../by-joint.ts';
import type { Project } from '../../project.ts';
import { toVec3 } from '../rest-pose.ts';
import { surfacePoints } from '../surface-points.ts';
import { boxOf, contactOf, type Points } from './contact.ts';

/** Parts that are farther apart than this many times their contact's slack do not touch. */
const APART = 3;

export interface Suggestion {
  readonly point: Vec3;
  /** The point is where the part meets its parent; is nearest to a parent that it does not touch; or is its base. */
  readonly basis: 'contact' | 'apart' | 'base';
  /** How far from the point another search of the same parts may end. */
  readonly tolerance: number;
}

function meetingOf(own: Points, other: Points): Suggestion {
  const bounds = boxOf(own);
  const [width, height, depth] = sizeOf(bounds);
  if (other.length === 0) {
    const [x, , z] = centreOf(bounds);
    return {
      point: [x, bounds.min[1], z],
      basis: 'base',
      tolerance: Math.hypot(width, height, depth) / 1000,
    };
  }
  const { box, gap, slack } = contactOf(own, other);
  const [x, middle, z] = centreOf(box);
  // A limb that hangs along its parent's side touches it everywhere, but turns at its top.
  const hangs = height > Math.max(1.5 * width, depth) && sizeOf(box)[1] > height / 2;
  const y = hangs ? Math.max(middle, box.max[1] - Math.min(width, depth) / 2) : middle;
  // Finer digits would be the noise of the sampling, and would set a left and a right limb apart.
  const perUnit = 10 ** -Math.floor(Math.log10(slack / 2));
  const point = toVec3([x, y, z].map((value) => Math.round(value * perUnit) / perUnit));
  return { point, basis: gap > APART * slack ? 'apart' : 'contact', tolerance: 2 / perUnit };
}

/**
 * Returns the point where a joint's parts meet those of the nearest joint above it that has any or, with nothing to
 * meet, the middle of their base. A joint with no rigid part has none.
 */
export function pivotSuggester(project: Project): (joint: number) => Suggestion | undefined {
  // Siblings come in a row, and share their parent's points.
  let last: { readonly joint: number; readonly points: Points } | undefined;
  const pointsAbove = (joint: number): Points => {
    for (let above = project.joints[joint].parent; above >= 0; above = project.joints[above].parent) {
      if (last?.joint !== above) last = { joint: above, points: surfacePoints(project, above) };
      if (last.points.length > 0) return last.points;
    }
    return [];
  };
  return (joint) => {
    const own = surfacePoints(project, joint);
    return own.length > 0 ? meetingOf(own, pointsAbove(joint)) : undefined;
  };
}

/** The numbers that joints have after an edit, without those that it deleted, or gave another parent or pivot. */
export function stillNeedingPivots(before: Project, after: Project, joints: readonly number[]): number[] {
  const matches =
    before.joints.length === after.joints.length ? undefined : matchNames(before.joints, after.joints);
  const follow = (joint: number): number | undefined => (matches && joint >= 0 ? matches.get(joint) : joint);
  const offsetOf = ({ parts }: Project, joint: number): string =>
    `${parts[indicesByJoint(parts)[joint]?.[0] ?? -1]?.offset}`;
  return joints.flatMap((old) => {
    const joint = follow(old);
    if (joint === undefined || after.joints[joint].parent !== follow(before.joints[old].parent)) return [];
    return offsetOf(before, old) === offsetOf(after, joint) ? joint : [];
  });
}
