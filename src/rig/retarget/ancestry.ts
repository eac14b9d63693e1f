/** For each joint, the index of its parent, or -1. */
export type Parents = ArrayLike<number>;

/** The joint, its parent, and so on to its root. */
export function lineOf(parents: Parents, joint: number): number[] {
  const line: number[] = [];
  for (let above = joint; above >= 0; above = parents[above]) line.push(above);
  return line;
}

/** Whether `joint` is `top` or hangs from it. */
export function isWithin(parents: Parents, joint: number, top: number): boolean {
  return lineOf(parents, joint).includes(top);
}

/** The lowest joint that is or carries both, or -1. */
export function commonAncestor(parents: Parents, a: number, b: number): number {
  const line = new Set(lineOf(parents, a));
  return lineOf(parents, b).find((joint) => line.has(joint)) ?? -1;
}

/** The joints after `top`, down to `bottom` itself. None if `bottom` does not hang from `top`. */
export function pathDown(parents: Parents, top: number, bottom: number): number[] {
  const line = lineOf(parents, bottom);
  return line.slice(0, Math.max(line.indexOf(top), 0)).reverse();
}

/** The item with the highest score, the first of them if several tie. */
export function best<Item>(items: Iterable<Item>, score: (item: Item) => number): Item | undefined {
  let chosen: Item | undefined;
  let highest = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    const value = score(item);
    if (value > highest) [chosen, highest] = [item, value];
  }
  return chosen;
}
