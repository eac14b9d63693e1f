import type { Clip } from '../../rig/clip.ts';
import type { Joint, Part, Rig, Skin } from '../../rig/rig.ts';

export function everyPair<Item>(
  a: readonly Item[],
  b: readonly Item[],
  agree: (a: Item, b: Item) => boolean = Object.is,
): boolean {
  return a.length === b.length && a.every((item, index) => agree(item, b[index]));
}

/** A graft gives a skin a new object each time. */
const sameSkin = (a?: Skin, b?: Skin): boolean =>
  a === b || Boolean(a && b && a.inverseBinds === b.inverseBinds && everyPair(a.joints, b.joints));

const sameShape = (a: Part, b: Part): boolean =>
  a.joint === b.joint && a.mesh === b.mesh && sameSkin(a.skin, b.skin);

const samePart = (a: Part, b: Part): boolean => sameShape(a, b) && a.material === b.material;

const handedness = ({ scale }: Joint): number => Math.sign(scale[0] * scale[1] * scale[2]);

const sameLink = (a: Joint, b: Joint): boolean =>
  a.name === b.name &&
  a.parent === b.parent &&
  a.weights?.length === b.weights?.length &&
  handedness(a) === handedness(b);

/** Whether the vertices, the parts' names and the palette that were packed for one rig serve the other. */
export function sameBody(a: Rig, b: Rig): boolean {
  return everyPair(a.parts, b.parts, samePart) && everyPair(a.joints, b.joints, sameLink);
}

/** Whether two rigs differ in nothing but their materials. */
export function sameButMaterials(a: Rig, b: Rig): boolean {
  return (
    a.name === b.name &&
    everyPair(a.parts, b.parts, sameShape) &&
    everyPair(a.joints, b.joints) &&
    everyPair(a.clips, b.clips)
  );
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
