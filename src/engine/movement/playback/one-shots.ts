import type { RootMotion } from '../../../rig/threads/movement-options.ts';
import type { CrowdClips, PlayOrder } from '../../members/crowd-clips.ts';
import { DueTimes } from '../../members/due-times.ts';
import { ANIMATION_WORDS, Animation, BLEND, clipOf, loops, targetLayer } from '../../members/layers.ts';
import { rootMotionOf } from '../root-motion/root-motion.ts';

/** What a member played before its one-shot, which goes on unseen. */
interface Resumed {
  clip: number;
  readonly loop: boolean;
  readonly rootMotion: RootMotion;
  /** Its playhead at `since`, and how fast that runs. */
  playhead: number;
  since: number;
  speed: number;
  fade: number;
}

/** The members that will go back to an earlier clip when their present one ends, in a crowd's own clips or in one layer. */
export class OneShots {
  readonly due = new DueTimes();
  readonly #clips: CrowdClips;
  readonly #resumed = new Map<number, Resumed>();

  constructor(clips: CrowdClips) {
    this.#clips = clips;
  }

  /** Call before a member's one-shot starts, with its record up to date. One that interrupts another goes back to the same. */
  remember(member: number, fade: number, time: number): void {
    const { records } = this.#clips;
    const at = member * ANIMATION_WORDS;
    const layer = targetLayer(records, at);
    const word = records.words[layer + Animation.layers];
    const resumed = this.#resumed.get(member) ?? {
      clip: clipOf(word),
      loop: loops(word),
      rootMotion: rootMotionOf(word),
      playhead: records.floats[layer + Animation.times],
      since: time,
      speed: records.floats[at + Animation.speed],
    };
    this.#resumed.set(member, { ...resumed, fade });
  }

  forget(member: number): void {
    if (this.#resumed.delete(member)) this.due.set(member, Infinity);
  }

  /** Call after any edit of a member's record. */
  schedule(member: number, time: number): void {
    const resumed = this.#resumed.get(member);
    if (!resumed) return;
    resumed.playhead += resumed.speed * (time - resumed.since);
    resumed.since = time;
    resumed.speed = this.#clips.records.floats[member * ANIMATION_WORDS + Animation.speed];
    const end = this.#clips.ends.timeOf(member);
    // A clip that runs and has no end ahead is past it.
    this.due.set(member, end === Infinity && resumed.speed !== 0 ? time : Math.max(end, time));
  }

  renumber(places: readonly number[], time: number): void {
    for (const [member, resumed] of this.#resumed) {
      resumed.clip = places[resumed.clip] ?? -1;
      this.schedule(member, time);
    }
  }

  /** Has `play` take back the members whose one-shots have ended by `time`, each as of its end. Tells whether there were any. */
  resume(time: number, play: (order: PlayOrder, rootMotion: RootMotion, time: number) => void): boolean {
    const hasAny = this.due.next <= time;
    while (this.due.next <= time) {
      const end = this.due.next;
      for (const member of this.due.take(end)) {
        const { clip, loop, rootMotion, playhead, since, speed, fade } = this.#resumed.get(member) as Resumed;
        const start = clip === BLEND || clip < 0 ? undefined : playhead + speed * (end - since);
        play({ clip, loop, first: member, count: 1, fade, time: start }, rootMotion, end);
        // A clip that had ended already does not end again.
        if (this.#clips.ends.timeOf(member) <= end) this.#clips.ends.set(member, Infinity);
      }
    }
    return hasAny;
  }
}
