import type { CrowdState } from '../members/crowd-state.ts';
import { CLIP, clipOf, LAYERS } from '../members/layers.ts';
import { Field, MEMBER_WORDS } from '../members/member-records.ts';

/** Has a crowd follow an edit of its model's clips. `places` has the new index of each old clip, or -1 for the rest pose. */
export function followClips(
  { clips, records, count, changed }: CrowdState,
  places: readonly number[],
  time: number,
): void {
  const { words } = records;
  clips.playing = { ...clips.playing, clip: places[clips.playing.clip] ?? -1 };
  for (let member = 0, at = 0; member < count; member++, at += MEMBER_WORDS) {
    for (let layer = at + Field.layers; layer < at + Field.layers + LAYERS; layer++)
      words[layer] = (words[layer] & ~CLIP) | ((places[clipOf(words[layer])] ?? -1) + 1);
    clips.scheduleEnd(member, records.elapsed(at, time));
  }
  if (count > 0) changed.add(0, count);
}
