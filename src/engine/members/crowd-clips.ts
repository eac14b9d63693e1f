import { clipTime } from '../../rig/clip.ts';
import type { CrowdState, MemberArrays } from './crowd-state.ts';
import { clipOf, loops, type Playback, playLayer, setSpeed, targetLayer } from './layers.ts';
import { Field, MEMBER_WORDS } from './member-records.ts';
import type { MemberRun } from './placement.ts';

export interface PlayOrder extends Playback {
  readonly first: number;
  readonly count: number;
  readonly fade: number;
  /** Seconds into the clip at which to start it afresh, even if it shows already. */
  readonly time: number | undefined;
}

/** Its multiples, wrapped, spread any number of members evenly over a clip. */
const GOLDEN_FRACTION = (Math.sqrt(5) - 1) / 2;

/** Several times as quick as `% 1`. */
const fractionOf = (value: number): number => value - Math.floor(value);

/** What a crowd's members play, and when their clips end. A record must be up to date before it is edited here. */
export class CrowdClips {
  readonly #crowd: CrowdState;
  readonly #loop: boolean;
  /** What members that are added later join in with. */
  playing: Playback & { readonly since: number; readonly spread: boolean };
  /** 1 for each member that was given its time offset, and so keeps it from loop to loop. */
  #hasOffset = new Uint8Array();

  constructor(crowd: CrowdState, { clip, loop }: Playback, time: number) {
    this.#crowd = crowd;
    this.#loop = loop;
    this.playing = { clip, loop, since: time, spread: true };
  }

  /** Starts the new members, from `first` on. */
  join(first: number, { speeds, clips, timeOffsets }: MemberArrays): void {
    const { records, count } = this.#crowd;
    const { clip, loop, since, spread } = this.playing;
    const hasOffset = new Uint8Array(count);
    hasOffset.set(this.#hasOffset.subarray(0, count));
    this.#hasOffset = hasOffset.fill(1, 0, timeOffsets?.length ?? 0);
    for (let member = first; member < count; member++) {
      records.setMoment(member * MEMBER_WORDS, since);
      records.floats[member * MEMBER_WORDS + Field.speed] = speeds?.[member] ?? 1;
      records.floats[member * MEMBER_WORDS + Field.offset] = timeOffsets?.[member] ?? 0;
      this.#start(member, clips?.[member] ?? clip, loop, spread, 0);
    }
  }

  play({ clip, loop, first, count, fade, time }: PlayOrder, now: number): void {
    // A clip that plays once should be seen whole, so no time offset applies to it.
    if (count === this.#crowd.count) this.playing = { clip, loop, since: now, spread: loop };
    for (let member = first; member < first + count; member++)
      this.#start(member, clip, loop, loop, fade, time);
  }

  set(
    field: 'speeds' | 'clips' | 'timeOffsets' | 'times',
    { first, count, values, stride }: MemberRun,
    now: number,
  ): void {
    const { records, model } = this.#crowd;
    if (field === 'clips' && count === records.count && values.every((clip) => clip === values[0]))
      this.playing = { clip: values[0], loop: this.#loop, since: now, spread: this.#loop };
    for (let member = first, from = 0; member < first + count; member++, from += stride) {
      const at = member * MEMBER_WORDS;
      const playhead = targetLayer(records, at) + Field.times;
      const value = values[from];
      if (field === 'clips') this.#start(member, value, this.#loop, this.#loop, 0);
      else {
        if (field === 'speeds') setSpeed(records, at, value, model.durations);
        else if (field === 'times') records.floats[playhead] = value;
        else {
          records.floats[playhead] += value - records.floats[at + Field.offset];
          records.floats[at + Field.offset] = value;
          this.#hasOffset[member] = 1;
        }
        // Days into a loop, 32 bits would have no room left for the frames' steps.
        const word = records.words[playhead - Field.times + Field.layers];
        if (loops(word))
          records.floats[playhead] = clipTime(
            model.durations[clipOf(word)] ?? 0,
            records.floats[playhead],
            true,
          );
        this.scheduleEnd(member);
      }
    }
  }

  #start(member: number, wanted: number, loop: boolean, spread: boolean, fade: number, time?: number): void {
    const { records, model, due } = this.#crowd;
    // The page names clips of the model as it will be, and an update may have been refused.
    const clip = wanted < model.durations.length ? wanted : -1;
    const duration = model.durations[clip] ?? 0;
    const at = member * MEMBER_WORDS;
    const hasOffset = this.#hasOffset[member];
    const own = hasOffset
      ? records.floats[at + Field.offset]
      : fractionOf(member * GOLDEN_FRACTION) * duration;
    const offset = spread ? own : 0;
    const start = { clip, loop, duration, time: time ?? offset, fade, isForced: time !== undefined };
    if (playLayer(records, at, start) && !hasOffset) records.floats[at + Field.offset] = offset;
    if (loop) due.end.set(member, Infinity);
    else this.scheduleEnd(member, -Infinity);
  }

  /** An end that is no more than `past` seconds after the record's moment is over already, and is not told again. */
  scheduleEnd(member: number, past = 0): void {
    const { records, model, due } = this.#crowd;
    const at = member * MEMBER_WORDS;
    const layer = targetLayer(records, at);
    const word = records.words[layer + Field.layers];
    const speed = records.floats[at + Field.speed];
    const isEndless = loops(word) || clipOf(word) < 0 || speed === 0;
    const end = isEndless || speed < 0 ? 0 : model.durations[clipOf(word)];
    const left = (end - records.floats[layer + Field.times]) / speed;
    due.end.set(member, isEndless || left <= past ? Infinity : left - records.elapsed(at, 0));
  }
}
