import structs from '../../../../shaders/engine/movement/route.wgsl?layout';
import { clipTime } from '../../../rig/clip.ts';
import type { Extremes } from '../../members/placement/extremes.ts';
import { Records } from '../../members/records.ts';
import { findPiece, Piece, POINT_WORDS } from './route-curve.ts';

const { words: ROUTE_WORDS, offsets: Route } = structs.Route;
/** As in route.wgsl. */
export const FACES = 2 ** 31;

/** One member's path, with the fields of `Route` in route.wgsl. */
export interface RoutePlan extends Record<'start' | 'speed' | 'radius' | 'end' | 'lap', number> {
  /** At least two, as rows. */
  readonly points: Float32Array;
  readonly faces: boolean;
}

const piece = new Piece();

/** The paths that a crowd's members are on. It has no records until one is. `elapsed` counts from a path's start. */
export class Routes {
  readonly records = new Records(structs.Route);
  /** Each member has a run of its own. New runs go at the end, until they are all packed again. */
  readonly points = new Records({ words: POINT_WORDS, offsets: {} });
  #used = 0;
  #live = 0;

  /** How many points a member's path has. */
  lengthOf(member: number): number {
    return member < this.records.count ? this.records.words[member * ROUTE_WORDS + Route.count] & ~FACES : 0;
  }

  speedOf(member: number): number {
    return this.records.floats[member * ROUTE_WORDS + Route.speed];
  }

  /** Seconds. Infinity for a path that loops. */
  durationOf(member: number): number {
    const { floats } = this.records;
    const at = member * ROUTE_WORDS;
    if (floats[at + Route.lap] > 0) return Infinity;
    return (floats[at + Route.end] - floats[at + Route.start]) / floats[at + Route.speed];
  }

  /** Follows a change of the crowd's count, or makes the first records. */
  resize(count: number): void {
    for (let member = count; member < this.records.count; member++) this.clear(member);
    this.records.resize(count);
  }

  /** The room for points that it needs, to take `added` more in place of `replaced`. */
  capacityFor(added: number, replaced: number): number {
    if (this.#used + added <= this.points.count) return this.points.count;
    return Math.ceil(1.5 * (this.#live - replaced + added));
  }

  /** Makes room for so many more points. The paths that they replace must have been cleared. */
  makeRoom(added: number): void {
    const { points, records } = this;
    if (this.#used + added <= points.count) return;
    const old = points.words.slice();
    points.resize(this.capacityFor(added, 0));
    this.#used = 0;
    for (let member = 0, at = Route.first; member < records.count; member++, at += ROUTE_WORDS) {
      const [from, length] = [records.words[at], this.lengthOf(member)];
      points.words.set(
        old.subarray(POINT_WORDS * from, POINT_WORDS * (from + length)),
        POINT_WORDS * this.#used,
      );
      records.words[at] = this.#used;
      this.#used += length;
    }
    records.touch(0, records.count);
  }

  /** Puts a member on a path, for which there must be room. Gives its heading at the start. */
  set(member: number, plan: RoutePlan): number {
    const { words, floats } = this.records;
    const at = member * ROUTE_WORDS;
    const count = plan.points.length / POINT_WORDS;
    this.clear(member);
    this.points.floats.set(plan.points, POINT_WORDS * this.#used);
    this.points.touch(this.#used, count);
    words[at + Route.first] = this.#used;
    words[at + Route.count] = count + (plan.faces ? FACES : 0);
    for (const field of ['start', 'speed', 'radius', 'end', 'lap'] as const)
      floats[at + Route[field]] = plan[field];
    floats[at + Route.heading] = this.#pieceAt(member, plan.start).heading(plan.start, plan.speed);
    this.records.touch(member, 1);
    this.#used += count;
    this.#live += count;
    return floats[at + Route.heading];
  }

  clear(member: number): void {
    if (this.lengthOf(member) === 0) return;
    this.#live -= this.lengthOf(member);
    this.records.words[member * ROUTE_WORDS + Route.count] = 0;
    this.records.touch(member, 1);
  }

  /** The member goes on along its path, but no longer turns with it. */
  stopFacing(member: number): void {
    if (this.lengthOf(member) === 0) return;
    this.records.words[member * ROUTE_WORDS + Route.count] &= ~FACES;
    this.records.touch(member, 1);
  }

  #distance(member: number, elapsed: number): number {
    const { floats } = this.records;
    const at = member * ROUTE_WORDS;
    const gone = floats[at + Route.start] + floats[at + Route.speed] * Math.max(elapsed, 0);
    const end = floats[at + Route.end];
    const lap = floats[at + Route.lap];
    return gone < end || lap === 0 ? Math.min(gone, end) : end - lap + clipTime(lap, gone - end, true);
  }

  #pieceAt(member: number, along: number): Piece {
    const { words, floats } = this.records;
    const at = member * ROUTE_WORDS;
    const first = words[at + Route.first];
    const last = first + this.lengthOf(member) - 1;
    const points = this.points.floats;
    return piece.select(
      points,
      first,
      last,
      findPiece(points, first, last, along),
      floats[at + Route.radius],
    );
  }

  /** Writes the position of a member that is on a path, and adds the degrees that it has turned to the fourth number. */
  sample(member: number, elapsed: number, out: Float64Array): void {
    const { words, floats } = this.records;
    const at = member * ROUTE_WORDS;
    const along = this.#distance(member, elapsed);
    const piece = this.#pieceAt(member, along);
    piece.position(along, out);
    if (words[at + Route.count] & FACES)
      out[3] += piece.heading(along, floats[at + Route.speed]) - floats[at + Route.heading];
  }

  /** Adds the points that a member has yet to round. With its position, they hold the rest of its path. */
  addPoints(places: Pick<Extremes, 'add'>, member: number, elapsed: number): void {
    const { words, floats } = this.records;
    const at = member * ROUTE_WORDS;
    const points = this.points.floats;
    const first = words[at + Route.first];
    const last = first + this.lengthOf(member) - 1;
    const along = Math.min(this.#distance(member, elapsed), floats[at + Route.end] - floats[at + Route.lap]);
    for (let point = findPiece(points, first, last, along); point <= last; point++)
      places.add(
        member,
        points[POINT_WORDS * point],
        points[POINT_WORDS * point + 1],
        points[POINT_WORDS * point + 2],
      );
  }
}
