import { describeValue } from './check/check-value.ts';
import type { Joint } from './rig.ts';

/**
 * `wanted`, or `stem` with the lowest number after it that makes it new. To name many things while `taken` only
 * grows, give the same `lastNumbers` each time: no number is then tried twice.
 */
export function freeName(
  wanted: string,
  taken: ReadonlySet<string>,
  stem: string = wanted,
  lastNumbers = new Map<string, number>(),
): string {
  let name = wanted;
  for (let number = lastNumbers.get(stem) ?? 2; taken.has(name); number++) {
    name = `${stem} ${number}`;
    lastNumbers.set(stem, number);
  }
  return name;
}

const MAX_NAMED = 4;

/** The first few of these joints, for a message. */
export function nameJoints(joints: readonly Joint[], indices: Iterable<number>): string {
  const all = [...new Set(indices)];
  const named = all
    .slice(0, MAX_NAMED)
    .map((i) => (joints[i].name ? describeValue(joints[i].name) : `joint ${i}`));
  return named.join(', ') + (all.length > MAX_NAMED ? ` and ${all.length - MAX_NAMED} more` : '');
}
