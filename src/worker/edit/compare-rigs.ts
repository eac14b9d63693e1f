import type { Clip } from '../../rig/clip.ts';
import type { Joint, Part, Rig } from '../../rig/rig.ts';

export function everyPair<Item>(
  a: readonly Item[],
  b: readonly Item[],
  agree: (a: Item, b: Item) => boolean = Object.is,
): boolean {
  return a.length === b.length && a.every((item, index) => agree(item, b[index]));
}

const samePart = (a: Part, b: Part): boolean =>
  a.joint === b.joint && a.mesh === b.mesh && a.material === b.material && a.skin === b.skin;

const handedness = ({ scale }: Joint): number => Math.sign(scale[0] * scale[1] * scale[2]);

const sameLink = (a: Joint, b: Joint): boolean =>
  a.parent === b.parent && a.weights?.length === b.weights?.length && handedness(a) === handedness(b);

/** Whether the vertices and the palette that were packed for one rig serve the other. */
export function sameBody(a: Rig, b: Rig): boolean {
  return everyPair(a.parts, b.parts, samePart) && everyPair(a.joints, b.joints, sameLink);
}

/** The index in `after` of each clip of `before`, or -1: the same object, else the same name, else the same place. */
export function matchClips(before: readonly Clip[], after: readonly Clip[]): number[] {
  const places = before.map(() => -1);
  const taken = new Set<number>();
  const keys: ((clip: Clip, index: number) => unknown)[] = [
    (clip) => clip,
    ({ name }) => name,
    (_, index) => index,
  ];
  for (const keyOf of keys) {
    const free = new Map<unknown, number[]>();
    after.forEach((clip, index) => {
      const key = keyOf(clip, index);
      if (!taken.has(index)) free.get(key)?.push(index) ?? free.set(key, [index]);
    });
    before.forEach((clip, index) => {
      if (places[index] < 0) places[index] = free.get(keyOf(clip, index))?.shift() ?? -1;
      taken.add(places[index]);
    });
  }
  return places;
}
