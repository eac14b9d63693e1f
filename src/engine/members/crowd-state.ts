import type { Vec3 } from '../../rig/rig.ts';
import {
  type ChosenMembers,
  type Column,
  FIELD_NAMES,
  MEMBER_FIELDS,
  type MemberField,
} from '../../rig/threads/member-fields.ts';
import type { RootMotion } from '../../rig/threads/movement-options.ts';
import type { Appearance } from '../appearance/appearance.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import { CrowdClips, type MemberArrays, type PlayOrder } from './crowd-clips.ts';
import { DueTimes } from './due-times.ts';
import type { Playback } from './layers.ts';
import { LooksRecords } from './looks.ts';
import type { Stream } from './member-array.ts';
import type { MovementEvents, MovementSize } from './mover.ts';
import { Extent } from './placement/extent.ts';
import { Grid } from './placement/grid.ts';
import { advancePlacement, faceGoal, move, place } from './placement/placement.ts';
import { Flag, PLACEMENT_WORDS, Placement, PlacementRecords } from './placement/placement-records.ts';
import { type Shadowing, writeShadowing } from './placement/shadowing.ts';
import type { MemberRun, Records } from './records.ts';

export interface CrowdSetup extends Playback, MemberArrays {
  readonly count: number;
  readonly shadows?: Shadowing;
  /** Left out for `'keep'`. */
  readonly rootMotion?: RootMotion;
  /** Each with a number for its first members. */
  readonly columns?: readonly (readonly [Column, Float32Array])[];
}

/** A glide takes `seconds` plus its length over `speed`. */
export interface GlideOrder extends ChosenMembers {
  readonly seconds: number;
  readonly speed: number;
  /** The direction in the model's space to turn towards the goal, if any. */
  readonly face: Vec3 | false;
}

/** The edits that a crowd takes. */
export type CrowdEdits = Pick<CrowdState, 'set' | 'play' | 'glide'> & {
  setCount(count: number, arePlaced: boolean): void;
};

const ONES = [1, 1, 1];
const NO_TURN = [0, 0, 0, 1];
/** A new crowd's clips start with these, so they are not set again. */
const STARTING_FIELDS: readonly MemberField[] = ['speeds', 'clips', 'timeOffsets'];

/** A crowd as the worker keeps it. Every `time` is on the stage's clock. */
export class CrowdState {
  model: PackedModel;
  shadows: Shadowing;
  readonly placement = new PlacementRecords();
  readonly looks = new LooksRecords();
  appearance: Appearance | undefined;
  readonly extent = new Extent();
  /** Counts the edits that can change which members are in view. */
  placementEdits = 0;
  readonly due: Readonly<Record<'arrive' | 'end', DueTimes>>;
  readonly clips: CrowdClips;
  /** A crowd that has one takes its edits through it. */
  movement: (CrowdEdits & MovementSize & MovementEvents) | undefined;
  readonly #grid: Grid;

  constructor(model: PackedModel, setup: CrowdSetup, time: number) {
    this.model = model;
    this.shadows = setup.shadows ?? { castShadow: true, receiveShadow: true };
    this.#grid = new Grid(model.restBounds, setup.positions ? 0 : setup.count);
    this.clips = new CrowdClips(this, setup, time);
    this.due = { arrive: new DueTimes(), end: this.clips.ends };
    this.setCount(setup.count, false, setup);
    for (const field of FIELD_NAMES) {
      const [values, stride] = [setup[field], MEMBER_FIELDS[field]];
      if (values && !STARTING_FIELDS.includes(field))
        this.set(field, { first: 0, count: values.length / stride, values, stride }, time);
    }
    this.measure();
  }

  get count(): number {
    return this.placement.count;
  }

  get edits(): CrowdEdits {
    return this.movement ?? this;
  }

  /** A stream that the crowd has not used has no records. */
  get streams(): Record<Stream, Records> {
    return { placement: this.placement, animation: this.clips.records, looks: this.looks };
  }

  /** New members that `arePlaced` by the next edit are spared the search for free places, which looks at all. */
  setCount(count: number, arePlaced: boolean, starts: MemberArrays = {}): void {
    const first = this.count;
    const records = this.placement;
    records.resize(count);
    if (this.looks.count > 0) this.looks.resize(count);
    this.appearance?.resize(count);
    for (let at = first * PLACEMENT_WORDS; at < records.words.length; at += PLACEMENT_WORDS) {
      records.setFloats(at + Placement.scale, ONES, 0);
      records.setRotation(at, NO_TURN, 0);
    }
    this.clips.join(first, starts);
    this.due.arrive.cancel(count, first);
    if (count > first && !arePlaced) this.#grid.fill(records, first);
    writeShadowing(records, this.shadows, first);
    this.measure(count > first ? first : 0);
  }

  /** Takes in the members from `first` on. From 0, it forgets where members used to be. */
  measure(first = 0): void {
    const count = this.count - first;
    this.placementEdits++;
    this.extent.includePlaces(this.placement, first, count);
    this.extent.includeScales(this.placement, first, count);
    this.extent.includeTurns(this.placement, first, count);
  }

  /** How many of these members there are. The page may have named some whose memory was then refused. */
  #present({ first, count }: Pick<MemberRun, 'first' | 'count'>): number {
    return Math.max(0, Math.min(count, this.count - first));
  }

  /** This and `glide` take a run of members, and no list. */
  play(order: PlayOrder, time: number): void {
    this.clips.play({ ...order, count: this.#present(order) }, time);
  }

  set(field: MemberField, given: MemberRun, time: number): void {
    const run = { ...given, count: this.#present(given) };
    const { first, count } = run;
    if (count === 0) return;
    if (field === 'speeds' || field === 'clips' || field === 'timeOffsets' || field === 'times') {
      this.clips.set(field, run, time);
      return;
    }
    if (field === 'tints') {
      if (this.looks.count === 0) this.looks.resize(this.count);
      this.looks.setTints(run);
      this.placement.setFlag(Flag.HAS_LOOKS, first, count);
      return;
    }
    if (field === 'positions') move(this.placement, run);
    else place(this.placement, field, run);
    this.placement.touch(first, count);
    this.placementEdits++;
    if (field === 'positions') {
      this.due.arrive.cancel(first, first + count);
      this.extent.includePoints(this.placement, run);
    } else if (field === 'scales') this.extent.includeScales(this.placement, first, count);
    else if (field === 'visible') this.extent.includePlaces(this.placement, first, count);
    else this.extent.includeTurns(this.placement, first, count);
  }

  setColumn(column: number, run: MemberRun): void {
    this.appearance?.set(column, { ...run, count: this.#present(run) });
  }

  glide(goals: Float32Array, { first, seconds, speed, face }: GlideOrder, time: number): void {
    const records = this.placement;
    const { floats } = records;
    const count = this.#present({ first, count: goals.length / 3 });
    for (let index = 0, at = first * PLACEMENT_WORDS; index < count; index++, at += PLACEMENT_WORDS) {
      advancePlacement(records, at, time);
      let squares = 0;
      for (let axis = 0; axis < 3; axis++)
        squares += (goals[3 * index + axis] - floats[at + Placement.position + axis]) ** 2;
      const duration = seconds + Math.sqrt(squares) / speed;
      records.setFloats(at + Placement.goal, goals, 3 * index);
      floats[at + Placement.glide] = duration;
      if (face) faceGoal(records, at, face);
      if (duration === 0) {
        records.setFloats(at + Placement.position, goals, 3 * index);
        floats[at + Placement.turn] = 0;
      }
      this.due.arrive.set(first + index, time + duration);
    }
    records.touch(first, count);
    this.placementEdits++;
    this.extent.includePlaces(records, first, count);
    if (face) this.extent.includeTurns(records, first, count);
  }
}
