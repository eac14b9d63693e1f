import { clipTime } from '../../../rig/clip.ts';
import type { FollowOrder } from './follow-order.ts';
import { Piece, POINT_WORDS } from './route-curve.ts';
import type { RoutePlan } from './routes.ts';

type Point = readonly [x: number, y: number, z: number];

/** A route has at most so many points besides its path's: where the member was, and two to close a loop. */
export const EXTRA_POINTS = 3;
/** Of an offset: the most that it moves a sharp corner. */
const MITRE_LIMIT = 2;

/** A member, as a path finds it. */
export interface Follower {
  /** Its place among the members of the call. */
  readonly index: number;
  readonly position: Point;
  /** Its longest side. */
  readonly size: number;
  /** Whether it stands on a height field, so that it keeps its own y. */
  readonly isGrounded: boolean;
}

const piece = new Piece();

/** A shorter leg would have no direction in 32 bits. */
const areApart = (a: Point, b: Point): boolean =>
  a.some((value, axis) => Math.abs(value - b[axis]) > 1e-6 * Math.abs(value) + 1e-12);

function withoutRepeats(points: readonly Point[], isClosed: boolean): Point[] {
  const kept = [points[0]];
  for (const point of points) if (areApart(point, kept[kept.length - 1])) kept.push(point);
  while (isClosed && kept.length > 1 && !areApart(kept[0], kept[kept.length - 1])) kept.pop();
  return kept;
}

/** The level unit vector to the right of a leg, as x and z. It is 0 for a leg that is missing or upright. */
function rightOf(from: Point | undefined, to: Point | undefined): [x: number, z: number] {
  if (!from || !to) return [0, 0];
  const [x, z] = [to[0] - from[0], to[2] - from[2]];
  const length = Math.sqrt(x * x + z * z) || 1;
  return [-z / length, x / length];
}

/** The path whose legs lie `offset` to the right of these. */
function shifted(points: readonly Point[], offset: number, isClosed: boolean): Point[] {
  const neighbour = (index: number): Point | undefined =>
    isClosed ? points.at(index % points.length) : points[index];
  return points.map((point, index) => {
    const [before, after] = [rightOf(neighbour(index - 1), point), rightOf(point, neighbour(index + 1))];
    const [x, z] = [before[0] + after[0], before[1] + after[1]];
    const length = Math.sqrt(x * x + z * z);
    const reach = 1 / (1 + before[0] * after[0] + before[1] * after[1]);
    const scale = length > 1e-6 ? offset * Math.min(reach, MITRE_LIMIT / length) : 0;
    return [point[0] + scale * x, point[1], point[2] + scale * z];
  });
}

/** Lays out one member's route. One that goes nowhere has a single point. */
export function planRoute(order: FollowOrder, { index, position, size, isGrounded }: Follower): RoutePlan {
  const path = order.pathOf(index);
  const [offset, distance] = [order.offsets?.[index], order.distances?.[index]];
  const given: Point[] = [];
  for (let at = 0; at < path.length; at += 3)
    given.push([path[at], isGrounded ? position[1] : path[at + 1], path[at + 2]]);
  let corners = withoutRepeats(given, order.loop);
  if (offset) corners = withoutRepeats(shifted(corners, offset, order.loop), order.loop);
  const loops = order.loop && corners.length > 1;
  const lead = distance === undefined ? position : corners[loops ? corners.length - 1 : 0];
  const all = [
    ...(areApart(lead, corners[0]) ? [lead] : []),
    ...corners,
    ...(loops ? corners.slice(0, 2) : []),
  ];

  const radius = Math.fround(order.radius ?? size / 2);
  const points = new Float32Array(POINT_WORDS * all.length);
  for (const [point, xyz] of all.entries()) points.set(xyz, POINT_WORDS * point);
  const last = all.length - 1;
  let length = 0;
  for (let point = 0; point <= last && last > 0; point++) {
    points[POINT_WORDS * point + 3] = length;
    piece.select(points, 0, last, point, radius);
    length += piece.before + piece.after;
  }
  // A lap runs from the middle of the first leg to there again, since no corner reaches that far.
  const startOf = (point: number): number => points[POINT_WORDS * point + 3];
  const end = loops ? startOf(last) : length;
  const lap = loops ? end - startOf(last - corners.length) : 0;
  let start = Math.min(distance ?? 0, end);
  if (loops && distance !== undefined)
    start = startOf(1) + piece.select(points, 0, last, 1, radius).before + clipTime(lap, distance, true);
  if (start > end) start -= lap;
  const speed = order.speedOf(index) ?? Math.min((lap || end - start || 1) / order.seconds, 1e30);
  return { points, start, speed, radius, end, lap, faces: order.face !== false };
}
