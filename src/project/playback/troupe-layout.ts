import { Box, cornersOf, sizeOf } from '../../rig/bounds/box.ts';
import { clipTime } from '../../rig/clip.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Bounds, Vec3 } from '../../rig/rig.ts';
import { moved } from '../../view/camera.ts';
import type { Span } from '../curves/excerpt.ts';
import type { Troupe } from '../project.ts';

/** Puts a member at x and z, in gaps between neighbours, turned by degrees about Y. */
type Put = (member: number, x: number, z: number, heading?: number) => void;

/** The most members in a single ring or line. A larger troupe has several. */
const LONGEST = 36;
/** Members from one crest of a wave to the next. */
const WAVELENGTH = 8;

/** 0, 1, -1, 2, -2, … */
const fromTheMiddle = (n: number): number => (n % 2 === 1 ? (n + 1) / 2 : -n / 2 + 0);

function rows(count: number, columns: number, depthAt: (x: number, row: number) => number, put: Put): void {
  for (let member = 0; member < count; member++) {
    const x = fromTheMiddle(member % columns);
    put(member, x, 0 - depthAt(x, Math.floor(member / columns)));
  }
}

/** Rings that face outwards, the outermost first. */
function rings(count: number, put: Put): void {
  const outermost = count <= LONGEST ? count : Math.max(LONGEST, Math.ceil(Math.sqrt(16 * count)));
  const radiusOf = (size: number): number => 0.5 / Math.sin(Math.PI / Math.max(size, 2));
  const middle = radiusOf(outermost);
  // Seven members fewer make a ring a little over one gap narrower.
  for (let room = outermost, member = 0; member < count; room -= 7) {
    const [size, radius] = [Math.min(room, count - member), radiusOf(room)];
    for (let n = 0; n < size; n++) {
      const angle = (2 * Math.PI * n) / size;
      put(member++, radius * Math.sin(angle), radius * Math.cos(angle) - middle, (360 * n) / size);
    }
  }
}

const FORMATION_LAYOUTS: Record<Troupe['formation'], (count: number, put: Put) => void> = {
  grid: (count, put) => rows(count, Math.ceil(Math.sqrt(count)), (_, row) => row, put),
  circle: rings,
  wave: (count, put) =>
    rows(
      count,
      Math.max(LONGEST, Math.ceil(Math.sqrt(2 * count))),
      (x, row) => 2 * row + 1 - Math.cos((2 * Math.PI * x) / WAVELENGTH),
      put,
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
  const positions = new Float32Array(3 * count);
  const headings = new Float32Array(count);
  FORMATION_LAYOUTS[formation](count, (member, x, z, heading = 0) => {
    positions[3 * member] = x * gap * spacing;
    positions[3 * member + 2] = z * gap * spacing;
    headings[member] = heading;
  });
  return { positions, headings };
}

/** Where each member's playhead stands when the first's is at `time`. Followers come round from the clip's end, and stop there. */
export function troupeTimes({ count, stagger }: Troupe, time: number, duration: number): Float32Array {
  return new Float32Array(count).map((_, member) => {
    const own = time - member * stagger;
    return member === 0 ? time : clipTime(duration, own, own < 0);
  });
}

/** Spans, in order of their starts, that hold all of `troupeTimes`. */
export function troupeSpans({ count, stagger }: Troupe, time: number, duration: number): Span[] {
  const first = clipTime(duration, time, false);
  const spans: Span[] = [[first, time]];
  if (count === 1) return spans;
  const start = time - (count - 1) * stagger;
  spans.push([clipTime(duration, start, false), first]);
  // Rounding can put a member who stands on the seam at either end of the clip.
  spans.push([0, 0], [duration + Math.min(start, 0), duration]);
  return spans.sort((a, b) => a[0] - b[0]);
}

/** Where the members stand, in gaps. */
const floorPlanOf = memoize(({ count, formation }: Troupe): Bounds => {
  const box = new Box();
  FORMATION_LAYOUTS[formation](count, (_, x, z) => box.add(x, 0, z));
  return box;
});

/** A box around all the members, from the box around one. */
export function troupeBounds(troupe: Troupe, gap: number, figure: Bounds): Bounds {
  const radius = Math.max(...cornersOf(figure).map(([x, , z]) => Math.hypot(x, z)));
  const isTurned = troupe.formation === 'circle' && troupe.count > 1;
  const around = (side: keyof Bounds, way: number): Vec3 =>
    moved(
      isTurned ? [way * radius, figure[side][1], way * radius] : figure[side],
      floorPlanOf(troupe)[side],
      gap * troupe.spacing,
    );
  return { min: around('min', -1), max: around('max', 1) };
}
