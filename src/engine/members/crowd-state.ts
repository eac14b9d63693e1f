import { FIELD_NAMES, MEMBER_FIELDS, type MemberField } from '../../rig/member-fields.ts';
import type { Vec3 } from '../../rig/rig.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import type { CrowdBounds } from '../scene/scene-bounds.ts';
import { ChangedRanges } from './changed-ranges.ts';
import { CrowdClips, type PlayOrder } from './crowd-clips.ts';
import { DueTimes } from './due-times.ts';
import { Extent } from './extent.ts';
import { Grid } from './grid.ts';
import { advanceLayers, type Playback } from './layers.ts';
import { Field, MEMBER_WORDS, MemberRecords } from './member-records.ts';
import { advancePlacement, faceGoal, type MemberRun, move, place } from './placement.ts';

/** Values for the first members. Each array may cover a different number of them. */
export type MemberArrays = { readonly [Name in MemberField]?: Float32Array };

export interface CrowdSetup extends Playback, MemberArrays {
  readonly count: number;
}

/** A glide takes `seconds` plus its length over `speed`. */
export interface GlideOrder {
  readonly first: number;
  readonly seconds: number;
  readonly speed: number;
  /** The direction in the model's space to turn towards the goal, if any. */
  readonly face: Vec3 | false;
}

const ONES = [1, 1, 1];
const NO_TURN = [0, 0, 0, 1];
/** A new crowd's clips start with these, so they are not set again. */
const STARTING_FIELDS: readonly MemberField[] = ['speeds', 'clips', 'timeOffsets'];

/** A crowd as the worker keeps it. Every `time` is on the stage's clock. */
export class CrowdState {
  model: PackedModel;
  records = new MemberRecords(0);
  readonly extent = new Extent();
  /** The members whose records have changed since the GPU had them. */
  readonly changed = new ChangedRanges();
  /** Counts the edits that can change which members are in view. */
  placements = 0;
  /** Kept by scene-bounds.ts. */
  bounds: CrowdBounds | undefined;
  readonly due = { arrive: new DueTimes(), end: new DueTimes() };
  readonly clips: CrowdClips;
  readonly #grid: Grid;

  constructor(model: PackedModel, setup: CrowdSetup, time: number) {
    this.model = model;
    this.#grid = new Grid(model.restBounds, setup.positions ? 0 : setup.count);
    this.clips = new CrowdClips(this, setup, time);
    this.setCount(setup.count, setup);
    for (const field of FIELD_NAMES) {
      const [values, stride] = [setup[field], MEMBER_FIELDS[field]];
      if (values && !STARTING_FIELDS.includes(field))
        this.set(field, { first: 0, count: values.length / stride, values, stride }, time);
    }
    this.measure();
  }

  get count(): number {
    return this.records.count;
  }

  setCount(count: number, starts: MemberArrays = {}): void {
    const first = this.count;
    const records = new MemberRecords(count, this.records);
    this.records = records;
    for (let at = first * MEMBER_WORDS; at < records.words.length; at += MEMBER_WORDS) {
      records.setFloats(at + Field.scale, ONES, 0);
      records.setRotation(at, NO_TURN, 0);
      records.setTint(at, ONES, 0);
      records.setVisible(at, true);
    }
    this.clips.join(first, starts);
    for (const times of Object.values(this.due)) times.cancel(count, first);
    if (count > first) this.#grid.fill(records, first);
    this.#touch(first, count - first);
    this.placements++;
    this.measure();
  }

  /** Forgets where members used to be. */
  measure(): void {
    this.bounds = undefined;
    this.extent.includePlaces(this.records, 0, this.count);
    this.extent.includeScales(this.records, 0, this.count);
    this.extent.includeTurns(this.records, 0, this.count);
  }

  /** How many of these members there are. A lack of memory may have cut the crowd since the page named them. */
  #present({ first, count }: Pick<MemberRun, 'first' | 'count'>): number {
    return Math.max(0, Math.min(count, this.count - first));
  }

  play(order: PlayOrder, time: number): void {
    const count = this.#present(order);
    this.#advance(order.first, count, time);
    this.clips.play({ ...order, count }, time);
  }

  set(field: MemberField, given: MemberRun, time: number): void {
    const run = { ...given, count: this.#present(given) };
    const { first, count } = run;
    if (count === 0) return;
    if (field === 'speeds' || field === 'clips' || field === 'timeOffsets' || field === 'times') {
      this.#advance(first, count, time);
      this.clips.set(field, run, time);
      return;
    }
    if (field === 'positions') move(this.records, run);
    else place(this.records, field, run);
    this.#touch(first, count);
    if (field !== 'tints') this.placements++;
    if (field === 'positions') {
      this.due.arrive.cancel(first, first + count);
      this.extent.includePoints(this.records, run);
    } else if (field === 'scales') this.extent.includeScales(this.records, first, count);
    else if (field === 'visible') this.extent.includePlaces(this.records, first, count);
    else if (field !== 'tints') this.extent.includeTurns(this.records, first, count);
  }

  glide(goals: Float32Array, { first, seconds, speed, face }: GlideOrder, time: number): void {
    const { records } = this;
    const { floats } = records;
    const count = this.#present({ first, count: goals.length / 3 });
    this.#advance(first, count, time);
    for (let index = 0, at = first * MEMBER_WORDS; index < count; index++, at += MEMBER_WORDS) {
      let squares = 0;
      for (let axis = 0; axis < 3; axis++)
        squares += (goals[3 * index + axis] - floats[at + Field.position + axis]) ** 2;
      const duration = seconds + Math.sqrt(squares) / speed;
      records.setFloats(at + Field.goal, goals, 3 * index);
      floats[at + Field.glide] = duration;
      if (face) faceGoal(records, at, face);
      if (duration === 0) advancePlacement(records, at, 0);
      this.due.arrive.set(first + index, time + duration);
    }
    this.placements++;
    this.extent.includePlaces(records, first, count);
    if (face) this.extent.includeTurns(records, first, count);
  }

  /** Brings the members' records up to `time`, so that an edit starts from what is on screen. */
  #advance(first: number, count: number, time: number): void {
    const { records } = this;
    for (let at = first * MEMBER_WORDS; at < (first + count) * MEMBER_WORDS; at += MEMBER_WORDS) {
      const elapsed = records.elapsed(at, time);
      if (records.isMoving(at)) advancePlacement(records, at, elapsed);
      advanceLayers(records, at, elapsed, this.model.durations);
      records.setMoment(at, time);
    }
    this.#touch(first, count);
  }

  #touch(first: number, count: number): void {
    if (count > 0) this.changed.add(first, first + count);
  }
}
