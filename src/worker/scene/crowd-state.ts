import type { PackedModel } from '../pack/packed-model.ts';
import { Extent } from './extent.ts';
import { Grid } from './grid.ts';
import { advanceLayers, type Playback, playLayer, setSpeed } from './layers.ts';
import { Field, MEMBER_WORDS, MemberRecords, progress } from './member-records.ts';

/** Values for a run of members. Each array may cover a different number of them. */
export interface MemberArrays {
  readonly positions?: Float32Array;
  readonly rotations?: Float32Array;
  readonly scales?: Float32Array;
  readonly tints?: Float32Array;
  readonly visible?: Float32Array;
  readonly speeds?: Float32Array;
}

export interface CrowdSetup extends Playback, MemberArrays {
  readonly count: number;
  readonly timeOffsets?: Float32Array;
}

/** Its multiples, wrapped, spread any number of members evenly over a clip. */
const GOLDEN_FRACTION = (Math.sqrt(5) - 1) / 2;
const ONES = [1, 1, 1];
const NO_TURN = [0, 0, 0, 1];

/** A crowd as the worker keeps it. Every `time` is on the stage's clock. */
export class CrowdState {
  readonly model: PackedModel;
  records = new MemberRecords(0);
  extent = new Extent();
  /** The members whose records have changed since the GPU had them. */
  changed: [first: number, end: number] | undefined;
  /** Counts the edits that can change which members are in view. */
  placements = 0;
  readonly #grid: Grid;
  readonly #timeOffsets: Float32Array | undefined;
  /** What members that are added later join in with. */
  #playing: Playback & { readonly since: number; readonly spread: boolean };

  constructor(model: PackedModel, setup: CrowdSetup, time: number) {
    this.model = model;
    this.#grid = new Grid(model.restBounds, setup.positions ? 0 : setup.count);
    this.#timeOffsets = setup.timeOffsets;
    this.#playing = { clip: setup.clip, loop: setup.loop, since: time, spread: true };
    this.setCount(setup.count, setup.speeds);
    this.set(setup, 0, time);
    this.measure();
  }

  get count(): number {
    return this.records.count;
  }

  setCount(count: number, speeds?: Float32Array): void {
    const first = this.count;
    const records = new MemberRecords(count, this.records);
    this.records = records;
    for (let member = first; member < count; member++) {
      const at = member * MEMBER_WORDS;
      records.setMoment(at, this.#playing.since);
      records.setFloats(at + Field.scale, ONES, 0);
      records.setRotation(at, NO_TURN, 0);
      records.setTint(at, ONES, 0);
      records.setVisible(at, true);
      this.#startClip(member, 0, speeds?.[member]);
    }
    if (count > first) this.#grid.fill(records, first);
    this.changed = undefined;
    this.measure();
  }

  /** Forgets where members used to be. */
  measure(): void {
    this.extent = new Extent();
    for (let at = 0; at < this.records.words.length; at += MEMBER_WORDS)
      this.extent.include(this.records, at);
  }

  play({ clip, loop }: Playback, fade: number, time: number): void {
    // A clip that plays once should be seen whole, so it is not spread.
    this.#playing = { clip, loop, since: time, spread: loop };
    this.#edit(0, this.count, time, (_, member) => this.#startClip(member, fade));
  }

  set(
    { positions, rotations, scales, tints, visible, speeds }: MemberArrays,
    first: number,
    time: number,
  ): void {
    const { records } = this;
    const each = (
      values: Float32Array | undefined,
      size: number,
      write: (at: number, values: Float32Array, from: number) => void,
    ): void => {
      if (values)
        this.#edit(first, values.length / size, time, (at, index) => write(at, values, index * size));
    };
    if (rotations || scales || visible) this.placements++;
    if (positions) this.glide(positions, 0, first, time);
    each(rotations, 4, (at, values, from) => records.setRotation(at, values, from));
    each(scales, 3, (at, values, from) => records.setFloats(at + Field.scale, values, from));
    each(tints, 3, (at, values, from) => records.setTint(at, values, from));
    each(visible, 1, (at, values, from) => records.setVisible(at, values[from] !== 0));
    each(speeds, 1, (at, values, from) => setSpeed(records, at, values[from]));
  }

  glide(goals: Float32Array, seconds: number, first: number, time: number): void {
    const { records } = this;
    this.placements++;
    this.#edit(first, goals.length / 3, time, (at, index) => {
      if (seconds === 0) records.setFloats(at + Field.position, goals, 3 * index);
      records.setFloats(at + Field.goal, goals, 3 * index);
      records.floats[at + Field.glide] = seconds;
    });
  }

  #startClip(member: number, fade: number, speed?: number): void {
    const duration = this.model.durations[this.#playing.clip] ?? 0;
    const spread = this.#playing.spread ? ((member * GOLDEN_FRACTION) % 1) * duration : 0;
    const time = this.#timeOffsets?.[member] ?? spread;
    playLayer(this.records, member * MEMBER_WORDS, this.#playing, { duration, time, speed }, fade);
  }

  /** Brings each member's record up to `time`, so that `change` starts from what is on screen. */
  #edit(first: number, count: number, time: number, change: (at: number, index: number) => void): void {
    const { records } = this;
    if (count === this.count) this.extent = new Extent();
    for (let index = 0; index < count; index++) {
      const at = (first + index) * MEMBER_WORDS;
      const elapsed = records.elapsed(at, time);
      const glided = progress(elapsed, records.floats[at + Field.glide]);
      for (let axis = 0; axis < 3; axis++)
        records.floats[at + Field.position + axis] = records.coordinate(at, axis, glided);
      records.floats[at + Field.glide] *= 1 - glided;
      advanceLayers(records, at, elapsed, this.model.durations);
      records.setMoment(at, time);
      change(at, index);
      this.extent.include(records, at);
    }
    const [from, to] = this.changed ?? [first, first];
    this.changed = [Math.min(from, first), Math.max(to, first + count)];
  }
}
