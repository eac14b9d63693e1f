import type { MemberField } from '../../rig/threads/member-fields.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import { PLACEMENT_WORDS, Placement, REMOVED } from '../members/placement/placement-records.ts';
import { Movement } from './movement.ts';

/** Makes a member as a new one is, where it stands. It stays hidden until the page has given it its values. */
export function renewMember(crowd: CrowdState, member: number, time: number): void {
  const { edits, placement, clips, looks } = crowd;
  const set = (field: MemberField, ...values: number[]): void =>
    edits.set(field, { first: member, count: 1, values: Float32Array.from(values), stride: 0 }, time);
  const wasRemoved = placement.words[member * PLACEMENT_WORDS + Placement.state] & REMOVED;
  placement.words[member * PLACEMENT_WORDS + Placement.state] &= ~REMOVED;
  set('visible', 0);
  if (!wasRemoved) return;
  set('positions', ...placement.locate(member, time, new Float64Array(4)).subarray(0, 3));
  set('headings', 0);
  set('scales', 1, 1, 1);
  crowd.appearance?.reset(member, 1);
  if (looks.count > 0) set('tints', 1, 1, 1);
  if (clips.records.count === 0) return;
  set('speeds', 1);
  for (const player of edits instanceof Movement ? edits.players : [crowd]) player.clips.forgetOffset(member);
  // By way of the rest pose, the crowd's clip starts afresh even if the member showed it.
  const { playing } = clips;
  const order = { loop: playing.loop, first: member, count: 1, fade: 0, time: undefined };
  edits.play({ ...order, clip: -1 }, time);
  clips.play({ ...order, clip: playing.clip }, time);
  clips.playing = playing;
  if (edits instanceof Movement) edits.renew(member, time);
}
