import type { CrowdClips } from '../../members/crowd-clips.ts';
import { DueTimes } from '../../members/due-times.ts';
import { ANIMATION_WORDS, Animation, BLEND, clipOf, loops, targetLayer } from '../../members/layers.ts';
import type { Blends } from '../blends/blends.ts';

/** Seconds of a clip. Records have 32 bits, so a playhead that is this near to a marker stands on it. */
const ON_MARKER = 1e-6;

/** What markers need of their crowd. */
export interface MarkedCrowd {
  readonly count: number;
  readonly durations: readonly number[];
  readonly blends: Blends;
  /** Its own clips, and those of its layers. */
  readonly players: readonly { readonly clips: CrowdClips }[];
}

/** Some times in one clip, and when each member will next pass one. */
export class Markers {
  clip: number;
  readonly due = new DueTimes();
  /** The same times, which outlast their being taken. */
  readonly #passes: number[] = [];
  readonly #times: readonly number[];
  readonly #crowd: MarkedCrowd;

  constructor(crowd: MarkedCrowd, clip: number, times: readonly number[]) {
    [this.#crowd, this.clip, this.#times] = [crowd, clip, times];
  }

  /** Seconds of the clip from a playhead to the next marker in the way that it runs, which is at least `least` off. */
  #ahead(playhead: number, direction: number, isLoop: boolean, least: number): number {
    const duration = this.#crowd.durations[this.clip];
    let nearest = Infinity;
    for (const time of this.#times) {
      let way = direction * (time - playhead);
      if (isLoop && duration > 0) way -= duration * Math.floor((way - least) / duration);
      if (way >= least) nearest = Math.min(nearest, way);
    }
    return nearest;
  }

  #nextIn({ records }: CrowdClips, member: number, time: number, least: number): number {
    const { blends, durations } = this.#crowd;
    if (member >= records.count) return Infinity;
    const at = member * ANIMATION_WORDS;
    const layer = targetLayer(records, at);
    const word = records.words[layer + Animation.layers];
    const speed = records.floats[at + Animation.speed];
    const duration = durations[this.clip];
    if (speed === 0 || !(duration > 0)) return Infinity;
    if (clipOf(word) === this.clip) {
      const playhead = records.floats[layer + Animation.times] + speed * records.elapsed(at, time);
      return time + this.#ahead(playhead, Math.sign(speed), loops(word), least) / Math.abs(speed);
    }
    if (clipOf(word) !== BLEND || !blends.spaceOf(member)?.clips.includes(this.clip)) return Infinity;
    const way = this.#ahead(blends.states.phaseAt(member, time) * duration, Math.sign(speed), true, least);
    return way > 0 ? blends.states.timeAfter(member, time, way / duration) : time;
  }

  /** Call after any edit of a member. A clip that `isStarting` passes a marker that it stands on. */
  schedule(member: number, time: number, isStarting = false): void {
    let next = Infinity;
    for (const { clips } of this.#crowd.players)
      next = Math.min(next, this.#nextIn(clips, member, time, isStarting ? -ON_MARKER : ON_MARKER));
    this.due.set(member, next);
    this.#passes[member] = next;
  }

  scheduleAll(time: number): void {
    for (let member = 0; member < this.#crowd.count; member++) this.schedule(member, time);
  }

  /** In a blend, only the clip that weighs most has its markers told. */
  #isHeard(member: number, time: number): boolean {
    const { blends, players } = this.#crowd;
    return players.some(({ clips: { records } }) => {
      const clip = clipOf(records.words[targetLayer(records, member * ANIMATION_WORDS) + Animation.layers]);
      const space = clip === BLEND && blends.spaceOf(member);
      return (
        (space ? space.clips[Math.round(space.placeOf(blends.states.valueAt(member, time)))] : clip) ===
        this.clip
      );
    });
  }

  /** The members that have passed any by `time`, each once and in order. */
  take(time: number): Uint32Array {
    const passed = this.due.take(time);
    const heard = passed.filter((member) => this.#isHeard(member, this.#passes[member]));
    for (const member of passed) this.schedule(member, time);
    return heard;
  }
}
