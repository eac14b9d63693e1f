/**
 * For each record of `size` words, the index of the first record that is the same. Sharing vertices lets the GPU
 * skin each of them once. meshoptimizer's JavaScript build compares only positions, which would weld across seams.
 */
export function firstDuplicates(words: Uint32Array, size: number): Uint32Array<ArrayBuffer> {
  const duplicates = new Uint32Array(words.length / size);
  const mask = 2 ** Math.ceil(Math.log2(2 * duplicates.length + 1)) - 1;
  // Open addressing. A slot holds a record's index plus one.
  const slots = new Uint32Array(mask + 1);
  const same = (a: number, b: number): boolean => {
    for (let i = 0; i < size; i++) if (words[a * size + i] !== words[b * size + i]) return false;
    return true;
  };
  for (let record = 0; record < duplicates.length; record++) {
    let hash = 0;
    for (let i = 0; i < size; i++) {
      hash = Math.imul(hash ^ words[record * size + i], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    let slot = hash & mask;
    while (slots[slot] !== 0 && !same(slots[slot] - 1, record)) slot = (slot + 1) & mask;
    slots[slot] ||= record + 1;
    duplicates[record] = slots[slot] - 1;
  }
  return duplicates;
}
