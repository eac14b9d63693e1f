// Where everything on the island is, in metres from the maypole. A bearing is in degrees, from +Z towards +X.
import type { HeightField, Vec3 } from 'rigstage';
import { createRandom } from './art/random.ts';
import { RADIANS } from './art/shapes.ts';

export type Point = readonly [x: number, z: number];

/** The island fits in a square that reaches this far from its middle. The ground has a corner every `CELL`. */
export const [REACH, CELL] = [240, 4];
/** Radii: of the dance around the maypole, of the paving, and of the ring of houses around that. */
export const [DANCE, SQUARE, TOWN] = [29, 43, 76];
/** Streets leave the square this many degrees apart, the first at half as many. */
export const BLOCK = 36;
export const ROAD_WIDTH = 9;
/** The colours of the guilds. Each has a road of its own. */
export const GUILDS = [0xe23b32, 0xffb61e, 0x2f7fe8, 0xf268b0, 0x7b4fe0];

export const polar = (radius: number, bearing: number): Point => [
  radius * Math.sin(bearing * RADIANS),
  radius * Math.cos(bearing * RADIANS),
];
export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const bearingOf = ([x, z]: Point): number => Math.atan2(x, z) / RADIANS;

export function smoothstep(from: number, to: number, value: number): number {
  const share = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return share * share * (3 - 2 * share);
}

/** The distance to the shore. It reaches out around each road, and comes in as a bay between them. */
export function coast(bearing: number): number {
  const angle = bearing * RADIANS;
  return 196 + 20 * Math.cos(5 * angle) + 7 * Math.sin(3 * angle + 1) + 4 * Math.sin(11 * angle);
}

// biome-ignore format: a row for each hill
const HILLS = [
  [128, 0, 19, 42], [128, 70, 17, 40], [132, 146, 31, 46], [126, 214, 37, 48], [130, 290, 22, 42], [122, 180, 10, 30],
].map(([radius, bearing, height, width]) => ({ top: polar(radius, bearing), height, width }));

/** The sea is at 0. */
export function heightAt(x: number, z: number): number {
  const radius = Math.hypot(x, z);
  const inland = coast(bearingOf([x, z])) - radius;
  let hills = 1.5 + 1.5 * Math.sin(x / 14) * Math.sin(z / 17 + 1);
  for (const { top, height, width } of HILLS)
    hills += height * Math.exp(-((x - top[0]) ** 2 + (z - top[1]) ** 2) / width ** 2);
  const beach = 6 * smoothstep(-20, 20, inland) - 3;
  return beach + hills * smoothstep(4, 70, inland) * smoothstep(SQUARE + 4, TOWN + 50, radius);
}

export const onGround = ([x, z]: Point): Vec3 => [x, heightAt(x, z), z];

/** Where the grid's lines are, along X and along Z. */
export const LINES = Array.from({ length: (2 * REACH) / CELL + 1 }, (_, line) => CELL * line - REACH);

export const GROUND: HeightField = {
  heights: LINES.flatMap((z) => LINES.map((x) => heightAt(x, z))),
  min: [-REACH, -REACH],
  max: [REACH, REACH],
};

export const nearestStreet = (point: Point): number => BLOCK * (Math.floor(bearingOf(point) / BLOCK) + 0.5);

/** Whether one can stand there: on land, and not among the houses or on the maypole's steps. */
export function isOpen(point: Point): boolean {
  const [radius, bearing] = [Math.hypot(...point), bearingOf(point)];
  if (radius < SQUARE) return radius > 3;
  if (radius > TOWN) return radius < coast(bearing) - 2;
  return radius * Math.abs(bearing - nearestStreet(point)) * RADIANS < ROAD_WIDTH / 2;
}

/** Cuts each corner of a loop, which Chaikin showed to make a smooth curve in a few rounds. */
function cutCorners(loop: readonly Point[]): Point[] {
  return loop.flatMap(([x, z], index) => {
    const next = loop[(index + 1) % loop.length];
    return [0.25, 0.75].map((share): Point => [x + share * (next[0] - x), z + share * (next[1] - z)]);
  });
}

/** Each is a loop: out by one street, over a hill, and back to the square by the next. */
export const ROADS = GUILDS.map((_, guild) => {
  const random = createRandom(guild + 1);
  const street = BLOCK / 2;
  // biome-ignore format: radius and bearing
  const corners = [
    [33, -street], [50, -street], [88, -street], [random(120, 130), -random(24, 29)], [random(140, 150), -random(0, 8)],
    [random(176, 190), -random(6, 12)], [random(182, 192), random(10, 16)], [random(138, 150), random(12, 24)],
    [random(104, 114), random(26, 30)], [88, street], [50, street], [33, street],
  ];
  return cutCorners(
    cutCorners(corners.map(([radius, bearing]) => polar(radius, 2 * BLOCK * guild - bearing))),
  );
});

/** Roughly the distance to the middle of the nearest road. */
export function distanceToRoad(point: Point): number {
  return Math.min(...ROADS.flat().map((corner) => distance(point, corner)));
}

/** A crowd that stands on `GROUND` ignores the y of its paths. */
export const toPath = (points: readonly Point[]): number[] => points.flatMap(([x, z]) => [x, 0, z]);
