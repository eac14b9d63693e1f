import { memoize } from '../rig/memoize.ts';

/** For each joint that has any, the indices of its channels or parts. The list must never change once it has been given here. */
export const indicesByJoint = memoize(
  (items: readonly { readonly joint: number }[]): readonly (readonly number[] | undefined)[] => {
    const lists: number[][] = [];
    items.forEach(({ joint }, index) => {
      lists[joint] ??= [];
      lists[joint].push(index);
    });
    return lists;
  },
);
