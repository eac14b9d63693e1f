import structs from '../../../shaders/engine/member.wgsl?layout';
import { clipTime } from '../../rig/clip.ts';
import type { ChosenMembers, MemberField } from '../../rig/threads/member-fields.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import { DueTimes } from './due-times.ts';
import {
  ANIMATION_WORDS,
  Animation,
  advanceLayers,
  BLEND,
  CLIP,
  clipOf,
  LAYERS,
  loops,
  type Playback,
  playLayer,
  setSpeed,
  targetLayer,
} from './layers.ts';
import { Flag, type PlacementRecords } from './placement/placement-records.ts';
import { type MemberRun, TimedRecords } from './records.ts';
import { resized } from './resized.ts';

/** Values for the first members. Each array may cover a different number of them. */
export type MemberArrays = { readonly [Name in MemberField]?: Float32Array };

interface Crowd {
  readonly model: PackedModel;
  readonly placement: PlacementRecords;
}

export interface PlayOrder extends Playback, ChosenMembers {
  readonly fade: number;
  /** Seconds into the clip at which to start it afresh, even if it shows already. */
  readonly time: number | undefined;
}

/** Its multiples, wrapped, spread any number of members evenly over a clip. */
export const GOLDEN_FRACTION = (Math.sqrt(5) - 1) / 2;

/** Several times as quick as `% 1`. */
const fractionOf = (value: number): number => value - Math.floor(value);

/** What a crowd's members play, and when their clips end. A crowd that has only ever rested has no records. */
export class CrowdClips {
  readonly records = new TimedRecords(structs.Animation);
  readonly ends = new DueTimes();
  /** What members that are added later join in with. */
  playing: Playback & { readonly since: number; readonly spread: boolean };
  readonly #crowd: Crowd;
  readonly #loop: boolean;
  /** The time offset that each member was given, or else the one that its clip started with. */
  #offsets = new Float32Array();
  /** 1 for each member that was given its time offset, and so keeps it from loop to loop. */
  #hasOffset = new Uint8Array();

  constructor(crowd: Crowd, { clip, loop }: Playback, time: number) {
    this.#crowd = crowd;
    this.#loop = loop;
    this.playing = { clip, loop, since: time, spread: true };
  }

  /** The time offset that a member was given, if any. */
  offsetOf(member: number): number | undefined {
    return this.#hasOffset[member] ? this.#offsets[member] : undefined;
  }

  forgetOffset(member: number): void {
    this.#hasOffset[member] = 0;
  }

  /** Follows a change of the crowd's count, and starts the new members, from `first` on. */
  join(first: number, starts: MemberArrays): void {
    const plays = this.playing.clip in this.#crowd.model.durations;
    if (plays || this.records.count > 0 || starts.clips || starts.speeds || starts.timeOffsets)
      this.#resize(first, starts);
  }

  /** Gives every member a record. Those before `first` that had none have been resting. */
  #resize(first: number, { speeds, clips, timeOffsets = new Float32Array() }: MemberArrays): void {
    const { records } = this;
    const { placement } = this.#crowd;
    const { clip, loop, since, spread } = this.playing;
    const [kept, count] = [records.count, placement.count];
    records.resize(count);
    this.ends.cancel(count, kept);
    this.#offsets = resized(this.#offsets, count);
    this.#offsets.set(timeOffsets.subarray(0, count));
    this.#hasOffset = resized(this.#hasOffset, count).fill(1, 0, timeOffsets.length);
    for (let member = kept; member < count; member++) {
      records.setMoment(member * ANIMATION_WORDS, since);
      records.floats[member * ANIMATION_WORDS + Animation.speed] = speeds?.[member] ?? 1;
      this.#start(member, member < first ? -1 : (clips?.[member] ?? clip), loop, spread, 0);
    }
    records.touch(kept, count - kept);
    placement.setFlag(Flag.HAS_ANIMATION, kept, count - kept);
  }

  /** Readies some members' records for an edit at `now`. */
  advance(first: number, count: number, now: number): void {
    const { records } = this;
    const { model, placement } = this.#crowd;
    if (records.count < placement.count) this.#resize(placement.count, {});
    for (let member = first; member < first + count; member++)
      advanceLayers(records, member * ANIMATION_WORDS, now, model.durations);
    records.touch(first, count);
  }

  play({ clip, loop, first, count, fade, time }: PlayOrder, now: number): void {
    this.advance(first, count, now);
    // A clip that plays once should be seen whole, so no time offset applies to it.
    if (count === this.records.count) this.playing = { clip, loop, since: now, spread: loop };
    for (let member = first; member < first + count; member++)
      this.#start(member, clip, loop, loop, fade, time);
  }

  /** Follows an edit of the model's clips. `places` has the new index of each old clip, or -1 for the rest pose. */
  renumber(places: readonly number[], now: number): void {
    const { records } = this;
    const { words, count } = records;
    this.playing = { ...this.playing, clip: places[this.playing.clip] ?? -1 };
    for (let member = 0, at = 0; member < count; member++, at += ANIMATION_WORDS) {
      for (let layer = at + Animation.layers; layer < at + Animation.layers + LAYERS; layer++)
        words[layer] = (words[layer] & ~CLIP) | ((places[clipOf(words[layer])] ?? -1) + 1);
      this.#scheduleEnd(member, records.elapsed(at, now));
    }
    records.touch(0, count);
  }

  set(
    field: 'speeds' | 'clips' | 'timeOffsets' | 'times',
    { first, count, values, stride }: MemberRun,
    now: number,
  ): void {
    const { records } = this;
    const { model } = this.#crowd;
    this.advance(first, count, now);
    if (field === 'clips' && count === records.count && values.every((clip) => clip === values[0]))
      this.playing = { clip: values[0], loop: this.#loop, since: now, spread: this.#loop };
    for (let member = first, from = 0; member < first + count; member++, from += stride) {
      const at = member * ANIMATION_WORDS;
      const playhead = targetLayer(records, at) + Animation.times;
      const value = values[from];
      if (field === 'clips') this.#start(member, value, this.#loop, this.#loop, 0);
      else {
        if (field === 'speeds') setSpeed(records, at, value, model.durations);
        else if (field === 'times') records.floats[playhead] = value;
        else {
          records.floats[playhead] += value - this.#offsets[member];
          this.#offsets[member] = value;
          this.#hasOffset[member] = 1;
        }
        // Days into a loop, 32 bits would have no room left for the frames' steps.
        const word = records.words[playhead - Animation.times + Animation.layers];
        if (loops(word))
          records.floats[playhead] = clipTime(
            model.durations[clipOf(word)] ?? 0,
            records.floats[playhead],
            true,
          );
        this.#scheduleEnd(member);
      }
    }
  }

  #start(member: number, wanted: number, loop: boolean, spread: boolean, fade: number, time?: number): void {
    const { records, ends } = this;
    const { model } = this.#crowd;
    // The page names clips of the model as it will be, and an update may have been refused.
    const clip = wanted < model.durations.length || wanted === BLEND ? wanted : -1;
    const duration = model.durations[clip] ?? 0;
    const at = member * ANIMATION_WORDS;
    const hasOffset = this.#hasOffset[member];
    const own = hasOffset ? this.#offsets[member] : fractionOf(member * GOLDEN_FRACTION) * duration;
    const offset = spread ? own : 0;
    const start = { clip, loop, duration, time: time ?? offset, fade, isForced: time !== undefined };
    if (playLayer(records, at, start) && !hasOffset) this.#offsets[member] = offset;
    if (loop) ends.set(member, Infinity);
    else this.#scheduleEnd(member, -Infinity);
  }

  /** An end that is no more than `past` seconds after the record's moment is over already, and is not told again. */
  #scheduleEnd(member: number, past = 0): void {
    const { records, ends } = this;
    const { model } = this.#crowd;
    const at = member * ANIMATION_WORDS;
    const layer = targetLayer(records, at);
    const word = records.words[layer + Animation.layers];
    const speed = records.floats[at + Animation.speed];
    const isEndless = loops(word) || clipOf(word) < 0 || speed === 0;
    const end = isEndless || speed < 0 ? 0 : model.durations[clipOf(word)];
    const left = (end - records.floats[layer + Animation.times]) / speed;
    ends.set(member, isEndless || left <= past ? Infinity : left - records.elapsed(at, 0));
  }
}
