import { PLACEMENT_WORDS, Placement, type PlacementRecords } from './placement-records.ts';

/** The part that a crowd takes in shadows. */
export interface Shadowing {
  readonly castShadow: boolean;
  readonly receiveShadow: boolean;
}

/** Flags of a placement's `state`, as in shaders/engine/member.wgsl. */
export const CASTS_NO_SHADOW = 1 << 28;
export const RECEIVES_NO_SHADOW = 1 << 29;

/** Notes it in the records from `first` on, and marks those as changed. */
export function writeShadowing(records: PlacementRecords, shadows: Shadowing, first: number): void {
  const { words } = records;
  const flags = (shadows.castShadow ? 0 : CASTS_NO_SHADOW) | (shadows.receiveShadow ? 0 : RECEIVES_NO_SHADOW);
  for (let at = first * PLACEMENT_WORDS + Placement.state; at < words.length; at += PLACEMENT_WORDS)
    words[at] = (words[at] & ~(CASTS_NO_SHADOW | RECEIVES_NO_SHADOW)) | flags;
  records.touch(first, records.count - first);
}
