/** The value that this share of the values lie below. NaN if there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))] ?? Number.NaN;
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
