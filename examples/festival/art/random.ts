/** Numbers between two bounds, which are the same on every visit. */
export function createRandom(seed: number): (from?: number, to?: number) => number {
  let state = Math.imul(seed, 0x9e3779b9);
  return (from = 0, to = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return from + ((to - from) * (Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0)) / 2 ** 32;
  };
}

export function oneOf<Item>(items: readonly Item[], random: () => number): Item {
  return items[Math.floor(random() * items.length)];
}
