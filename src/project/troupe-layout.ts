import { mat4d as mat4 } from 'wgpu-matrix';
import { Box, sizeOf } from '../rig/box.ts';
import { clipTime } from '../rig/clip.ts';
import type { Bounds } from '../rig/rig.ts';
import type { Troupe } from './project.ts';

/** x and z in gaps between neighbours, and degrees about Y. */
type Place = readonly [x: number, z: number, heading?: number];

/** The most members in a single ring or line. A larger troupe has several. */
const LONGEST = 36;
/** Members from one crest of a wave to the next. */
const WAVELENGTH = 8;

/** 0, 1, -1, 2, -2, … */
const fromTheMiddle = (n: number): number => (n % 2 === 1 ? (n + 1) / 2 : -n / 2 + 0);

function rows(columns: number, depthAt: (x: number, row: number) => number): (member: number) => Place {
  return (member) => {
    const x = fromTheMiddle(member % columns);
    return [x, 0 - depthAt(x, Math.floor(member / columns))];
  };
}

/** Rings that face outwards, the outermost first. */
function rings(count: number): (member: number) => Place {
  const outermost = count <= LONGEST ? count : Math.max(LONGEST, Math.ceil(Math.sqrt(16 * count)));
  const radiusOf = (size: number): number => 0.5 / Math.sin(Math.PI / Math.max(size, 2));
  const places: Place[] = [];
  // Seven members fewer make a ring a little over one gap narrower.
  for (let room = outermost; places.length < count; room -= 7) {
    const size = Math.min(room, count - places.length);
    for (let n = 0; n < size; n++) {
      const angle = (2 * Math.PI * n) / size;
      const [x, z] = [Math.sin(angle), Math.cos(angle)].map((share) => share * radiusOf(room));
      places.push([x, z - radiusOf(outermost), (360 * n) / size]);
    }
  }
  return (member) => places[member];
}

const FORMERS: Record<Troupe['formation'], (count: number) => (member: number) => Place> = {
  grid: (count) => rows(Math.ceil(Math.sqrt(count)), (_, row) => row),
  circle: rings,
  wave: (count) =>
    rows(
      Math.max(LONGEST, Math.ceil(Math.sqrt(2 * count))),
      (x, row) => 2 * row + 1 - Math.cos((2 * Math.PI * x) / WAVELENGTH),
    ),
};

export interface TroupeLayout {
  readonly positions: Float32Array;
  readonly headings: Float32Array;
}

/** The usual distance between members that fill this box at rest. An upright figure needs room for its arms. */
export function usualGap(rest: Bounds): number {
  const [width, height, depth] = sizeOf(rest);
  return 1.25 * Math.max(width, depth, 0.6 * height) || 1;
}

/** The first member, which is the one that is edited, stays as it is, in front of the others. */
export function layOutTroupe({ count, formation, spacing }: Troupe, gap: number): TroupeLayout {
  const placeOf = FORMERS[formation](count);
  const positions = new Float32Array(3 * count);
  const headings = new Float32Array(count);
  for (let member = 0; member < count; member++) {
    const [x, z, heading = 0] = placeOf(member);
    positions[3 * member] = x * gap * spacing;
    positions[3 * member + 2] = z * gap * spacing;
    headings[member] = heading;
  }
  return { positions, headings };
}

/** Where each member's playhead stands when the first's is at `time`. Followers go round the clip. */
export function troupeTimes({ count, stagger }: Troupe, time: number, duration: number): Float32Array {
  return new Float32Array(count).map((_, member) =>
    member === 0 ? time : clipTime(duration, time - member * stagger, true),
  );
}

/** A box around all the members, from the box around one. */
export function troupeBounds({ positions, headings }: TroupeLayout, figure: Bounds): Bounds {
  const box = new Box();
  const matrix = mat4.create();
  headings.forEach((heading, member) => {
    mat4.rotationY((heading * Math.PI) / 180, matrix);
    matrix[12] = positions[3 * member];
    matrix[14] = positions[3 * member + 2];
    box.addTransformed(figure, matrix);
  });
  return box.toBounds();
}
