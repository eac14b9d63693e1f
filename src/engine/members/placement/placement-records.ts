import structs from '../../../../shaders/engine/member.wgsl?layout';
import type { Mover } from '../mover.ts';
import { progress, TimedRecords } from '../records.ts';

export const { words: PLACEMENT_WORDS, offsets: Placement } = structs.Placement;

/** Seconds that a member takes to face a new way. */
export const TURN_SECONDS = 0.3;
/** The flags in a placement's `state`. */
export const Flag = { HIDDEN: 1 << 16, HAS_ANIMATION: 1 << 17, HAS_LOOKS: 1 << 18 } as const;
/** A flag that only the CPU reads: the member has been removed, so it stays hidden. */
export const REMOVED = 1 << 30;

/** Where each of a crowd's members is, how it is turned and scaled, and where it is going. */
export class PlacementRecords extends TimedRecords {
  /** If there is one, members may be elsewhere than their records say. */
  mover: Mover | undefined;

  constructor() {
    super(structs.Placement);
  }

  setFloats(at: number, values: ArrayLike<number>, from: number): void {
    for (let i = 0; i < 3; i++) this.floats[at + i] = values[from + i];
  }

  /** How much of the glide is done at `time`. */
  glided(at: number, time: number): number {
    return progress(this.elapsed(at, time), this.floats[at + Placement.glide]);
  }

  /** One coordinate of the position, a `share` of the way through the glide. */
  coordinate(at: number, axis: number, share: number): number {
    const start = this.floats[at + Placement.position + axis];
    return start + share * (this.floats[at + Placement.goal + axis] - start);
  }

  /** Writes where the record puts the member at `time`, and then the degrees about Y that add to its rotation. */
  sample(at: number, time: number, out: Float64Array): Float64Array {
    const elapsed = this.elapsed(at, time);
    const glided = progress(elapsed, this.floats[at + Placement.glide]);
    const turn = this.floats[at + Placement.turn];
    for (let axis = 0; axis < 3; axis++) out[axis] = this.coordinate(at, axis, glided);
    out[3] = turn && turn * (1 - progress(elapsed, this.turnSeconds(at)));
    return out;
  }

  /** The same, whatever moves the member. For a clip that plays in place, its model `isDrawn` somewhere behind it. */
  locate(member: number, time: number, out: Float64Array, isDrawn = false): Float64Array {
    return this.mover?.locate(member, time, out, isDrawn) ?? this.sample(member * PLACEMENT_WORDS, time, out);
  }

  /** Not quite of length 1. */
  readRotation(at: number, out: Float64Array): Float64Array {
    for (let i = 0; i < 4; i++) out[i] = this.shorts[2 * (at + Placement.rotation) + i] / 32767;
    return out;
  }

  setRotation(at: number, values: ArrayLike<number>, from: number): void {
    const length = Math.sqrt(
      values[from] ** 2 + values[from + 1] ** 2 + values[from + 2] ** 2 + values[from + 3] ** 2,
    );
    for (let i = 0; i < 4; i++)
      this.shorts[2 * (at + Placement.rotation) + i] = Math.round((32767 * values[from + i]) / length);
  }

  isMoving(at: number): boolean {
    return this.floats[at + Placement.glide] > 0 || this.floats[at + Placement.turn] !== 0;
  }

  /** Whether it may be. */
  isTurned(at: number): boolean {
    const axis = this.words[at + Placement.rotation] | this.shorts[2 * (at + Placement.rotation) + 2];
    return axis !== 0 || this.floats[at + Placement.turn] !== 0 || this.mover !== undefined;
  }

  isTilted(at: number): boolean {
    const x = 2 * (at + Placement.rotation);
    return (this.shorts[x] | this.shorts[x + 2]) !== 0;
  }

  /** The most that the member stretches its model along any axis. */
  stretch(at: number): number {
    const { floats } = this;
    return Math.max(
      Math.abs(floats[at + Placement.scale]),
      Math.abs(floats[at + Placement.scale + 1]),
      Math.abs(floats[at + Placement.scale + 2]),
    );
  }

  /** Its largest scale over its least. Infinity if it is not upright, or has no volume. */
  skew(at: number): number {
    const { floats } = this;
    const scale = at + Placement.scale;
    const least = Math.min(Math.abs(floats[scale]), floats[scale + 1], Math.abs(floats[scale + 2]));
    return least > 0 && !this.isTilted(at) ? this.stretch(at) / least : Infinity;
  }

  /** Seconds left of the turn. */
  turnSeconds(at: number): number {
    return ((this.words[at + Placement.state] & 0xffff) / 0xffff) * TURN_SECONDS;
  }

  setTurnSeconds(at: number, seconds: number): void {
    this.shorts[2 * (at + Placement.state)] = Math.round((seconds / TURN_SECONDS) * 0xffff);
  }

  isVisible(at: number): boolean {
    return (this.words[at + Placement.state] & Flag.HIDDEN) === 0;
  }

  setVisible(at: number, visible: boolean): void {
    const state = this.words[at + Placement.state];
    this.words[at + Placement.state] =
      visible && !(state & REMOVED) ? state & ~Flag.HIDDEN : state | Flag.HIDDEN;
  }

  /** Says that these members have a record in another stream. Only news has to be uploaded. */
  setFlag(flag: number, first: number, count: number): void {
    const { words } = this;
    let common = flag;
    for (let member = first; member < first + count; member++) {
      common &= words[member * PLACEMENT_WORDS + Placement.state];
      words[member * PLACEMENT_WORDS + Placement.state] |= flag;
    }
    if (!common) this.touch(first, count);
  }
}
