import { vec3d } from 'wgpu-matrix';
import type { Joint } from './rig.ts';

/** What is left of a name without what exporters add or change: a namespace, letter case and punctuation. */
function essenceOf(name: string): string {
  return name
    .slice(Math.max(name.lastIndexOf(':'), name.lastIndexOf('|')) + 1)
    .toLowerCase()
    .replace(/^mixamorig\d*|[\s._-]/g, '');
}

/**
 * For each of the donor's joints that has one, the index of its namesake among `joints`. Repeated names pair
 * up in order. Names that are only alike pair up among those that exact names leave over.
 */
export function matchJoints(joints: readonly Joint[], donors: readonly Joint[]): Map<number, number> {
  const matches = new Map<number, number>();
  // Order is all that tells nameless joints apart, and it means something only within one skeleton.
  const pairsNameless = joints.length === donors.length;
  for (const keyOf of [(name: string): string => name, essenceOf]) {
    const taken = new Set(matches.values());
    const free = new Map<string, number[]>();
    for (let i = joints.length - 1; i >= 0; i--) {
      const key = keyOf(joints[i].name);
      if (taken.has(i) || (key === '' && !pairsNameless)) continue;
      if (!free.get(key)?.push(i)) free.set(key, [i]);
    }
    for (const [i, { name }] of donors.entries()) {
      const match = matches.has(i) ? undefined : free.get(keyOf(name))?.pop();
      if (match !== undefined) matches.set(i, match);
    }
  }
  return matches;
}

/** How a skeleton's bones typically differ from their matches in the donor. */
export interface Misfit {
  /** The skeleton's length over the donor's. */
  readonly ratio: number;
  /** Degrees between their directions, each in its parent's space. */
  readonly angle: number;
}

/** Fewer bones than this may as well be props that were moved. */
const FEWEST_BONES = 3;
/** A longer run of unmatched joints is no bone, and each of its branches would walk all of it. */
const MOST_SKIPPED = 8;

/** A joint's nearest ancestor that `isMatched`, or else where the search ended, and the joint's place at rest in that one's space. */
function boneOf(
  joints: readonly Joint[],
  joint: number,
  isMatched: (joint: number) => boolean,
): [parent: number, offset: ArrayLike<number>] {
  const offset = vec3d.clone([...joints[joint].translation]);
  let { parent } = joints[joint];
  for (let skipped = 0; skipped < MOST_SKIPPED && parent >= 0 && !isMatched(parent); skipped++) {
    const { translation, rotation, scale } = joints[parent];
    vec3d.add(
      vec3d.transformQuat(vec3d.multiply(offset, [...scale]), [...rotation]),
      [...translation],
      offset,
    );
    parent = joints[parent].parent;
  }
  return [parent, offset];
}

/** A bone reaches over any joints that only one of the skeletons has. */
export function measureMisfit(
  joints: readonly Joint[],
  donors: readonly Joint[],
  matches: ReadonlyMap<number, number>,
): Misfit {
  const matched = new Set(matches.values());
  const bones = [...matches].flatMap(([from, to]): Misfit | [] => {
    const [donorParent, a] = boneOf(donors, from, (joint) => matches.has(joint));
    const [parent, b] = boneOf(joints, to, (joint) => matched.has(joint));
    const [lengthA, lengthB] = [Math.hypot(a[0], a[1], a[2]), Math.hypot(b[0], b[1], b[2])];
    if (matches.get(donorParent) !== parent || lengthA * lengthB === 0) return [];
    const cosine = (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / (lengthA * lengthB);
    return {
      ratio: lengthB / lengthA,
      angle: (Math.acos(Math.min(Math.max(cosine, -1), 1)) * 180) / Math.PI,
    };
  });
  if (bones.length < FEWEST_BONES) return { ratio: 1, angle: 0 };
  const median = (field: keyof Misfit): number =>
    bones.map((bone) => bone[field]).sort((a, b) => a - b)[bones.length >> 1];
  return { ratio: median('ratio'), angle: median('angle') };
}
