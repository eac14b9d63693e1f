import { describeValue } from './check/check-value.ts';
import type { Joint } from './rig.ts';

const MOST_NAMED = 4;

/** The first few of these joints, for a message. */
export function nameJoints(joints: readonly Joint[], indices: Iterable<number>): string {
  const all = [...new Set(indices)];
  const named = all
    .slice(0, MOST_NAMED)
    .map((i) => (joints[i].name ? describeValue(joints[i].name) : `joint ${i}`));
  return named.join(', ') + (all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : '');
}
