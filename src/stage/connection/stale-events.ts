import { type ChosenMembers, forEachRun } from '../../rig/threads/member-fields.ts';
import type { CrowdEvent } from '../protocol.ts';

/** Members whose glide or clip a change replaces. `name` is the event in which that would have ended. */
export type Replacement = readonly [crowd: number, name: CrowdEvent['name'], members: ChosenMembers];

/** The members of whom an event is still true after changes that the host had not seen, in a crowd of `total`. */
export function stillTrue(event: CrowdEvent, total: number, unseen: Iterable<Replacement>): Uint32Array {
  let replaced: Uint8Array | undefined;
  for (const [crowd, name, members] of unseen) {
    if (crowd !== event.crowd || name !== event.name) continue;
    replaced ??= new Uint8Array(total);
    forEachRun(members, (first, count) => replaced?.fill(1, first, first + count));
  }
  return event.members.filter((member) => member < total && !replaced?.[member]);
}
