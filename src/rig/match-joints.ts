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

export function measureMisfit(
  joints: readonly Joint[],
  donors: readonly Joint[],
  matches: ReadonlyMap<number, number>,
): Misfit {
  const bones = [...matches].flatMap(([from, to]): Misfit | [] => {
    const [a, b] = [donors[from].translation, joints[to].translation];
    const [lengthA, lengthB] = [Math.hypot(...a), Math.hypot(...b)];
    if (matches.get(donors[from].parent) !== joints[to].parent || lengthA * lengthB === 0) return [];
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
