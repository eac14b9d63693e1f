import { Box, cornersOf } from '../../rig/box.ts';
import type { Bounds } from '../../rig/rig.ts';
import { Field, MEMBER_WORDS, type MemberRecords } from './member-records.ts';

/**
 * A summary of where a crowd's members are or have been. An edit costs only its own members, because the summary
 * only grows, unless the edit covers them all.
 */
export class Extent {
  #positions = new Box();
  #scales = new Box();
  #turned = false;
  /** Whether some member is turned about another axis than Y. */
  #tilted = false;
  /** Whether some member's scale turns it inside out. */
  mirrored = false;

  includePlaces(records: MemberRecords, first: number, count: number): void {
    const { floats } = records;
    if (count === records.count) this.#positions = new Box();
    for (let at = first * MEMBER_WORDS; at < (first + count) * MEMBER_WORDS; at += MEMBER_WORDS) {
      this.#positions.add(floats[at + Field.goal], floats[at + Field.goal + 1], floats[at + Field.goal + 2]);
      if (floats[at + Field.glide] > 0)
        this.#positions.add(
          floats[at + Field.position],
          floats[at + Field.position + 1],
          floats[at + Field.position + 2],
        );
    }
  }

  /** The same for members that were just put at `points`, xyz each, which are quicker to read than their records. */
  includePoints(points: Float32Array, isEveryMember: boolean): void {
    if (isEveryMember) this.#positions = new Box();
    for (let i = 0; i < points.length; i += 3) this.#positions.add(points[i], points[i + 1], points[i + 2]);
  }

  includeScales(records: MemberRecords, first: number, count: number): void {
    const { floats } = records;
    if (count === records.count) [this.#scales, this.mirrored] = [new Box(), false];
    for (let at = first * MEMBER_WORDS; at < (first + count) * MEMBER_WORDS; at += MEMBER_WORDS) {
      const x = floats[at + Field.scale];
      const y = floats[at + Field.scale + 1];
      const z = floats[at + Field.scale + 2];
      this.#scales.add(x, y, z);
      this.mirrored ||= x * y * z < 0;
    }
  }

  includeTurns(records: MemberRecords, first: number, count: number): void {
    if (count === records.count) this.#turned = this.#tilted = false;
    for (let member = first; member < first + count && !this.#tilted; member++) {
      this.#turned ||= records.isTurned(member * MEMBER_WORDS);
      this.#tilted = records.isTilted(member * MEMBER_WORDS);
    }
  }

  /** 1, unless every member is smaller than its model or every one larger: then the scale that is nearest to 1. */
  get scale(): number {
    const { min, max } = this.#scales;
    return Math.max(...min, Math.min(1, Math.max(...[...min, ...max].map(Math.abs))));
  }

  /** A box that holds `figure`, a box in the model's space, as any member places it. There must be a member. */
  around(figure: Bounds): Box {
    const box = new Box();
    const scaled = new Box();
    for (const [x, y, z] of cornersOf(figure)) {
      for (const scale of [this.#scales.min, this.#scales.max])
        scaled.add(x * scale[0], y * scale[1], z * scale[2]);
    }
    if (this.#turned) {
      const tilt = Number(this.#tilted);
      const radius = Math.max(...cornersOf(scaled).map(([x, y, z]) => Math.hypot(x, tilt * y, z)));
      for (const reach of [-radius, radius]) scaled.add(reach, tilt ? reach : scaled.min[1], reach);
    }
    for (const end of ['min', 'max'] as const) {
      const [x, y, z] = this.#positions[end];
      box.add(x + scaled[end][0], y + scaled[end][1], z + scaled[end][2]);
    }
    return box;
  }
}
