import { FRAME, type FrameData } from '../frame-data.ts';
import { shownLevels } from '../pack/packed-model.ts';
import { Cell, type Cells } from './cells.ts';

/** A sort key is a float64 that holds a rank times this, plus an index. */
const INDICES = 2 ** 20;
const DEPTHS = 2 ** 29;

export interface CellsInView {
  /** Level by level, nearest first. */
  readonly order: Float64Array;
  /** The number of their members at each level. */
  readonly counts: readonly number[];
}

/** With `mostLevels`, only so many of the finest levels are used. */
export function cullCells(
  { entry, fields, count }: Cells,
  { floats: view }: FrameData,
  mostLevels = Infinity,
): CellsInView {
  const { levels } = entry.detail;
  const coarsest = Math.min(view[FRAME.casting] ? levels.length : shownLevels(levels), mostLevels) - 1;
  const keys = new Float64Array(count);
  const counts = levels.map(() => 0);
  let found = 0;
  for (let cell = 0, at = 0; cell < count; cell++, at += Cell.size) {
    const x = fields[at + Cell.centre] - view[FRAME.eye];
    const y = fields[at + Cell.centre + 1] - view[FRAME.eye + 1];
    const z = fields[at + Cell.centre + 2] - view[FRAME.eye + 2];
    const stretch = fields[at + Cell.stretch];
    const radius = stretch * entry.crowd.model.boundingSphere.radius;
    let inside = fields[at + Cell.shown] > 0;
    for (let plane = FRAME.planes; inside && plane < FRAME.planes + 24; plane += 4) {
      const clearance = view[plane] * x + view[plane + 1] * y + view[plane + 2] * z + view[plane + 3];
      inside = clearance >= -radius - reachAlong(view, plane, fields, at);
    }
    if (!inside) continue;
    const depth = view[FRAME.forward] * x + view[FRAME.forward + 1] * y + view[FRAME.forward + 2] * z;
    // The cell's nearest and largest member decides its level.
    const nearest = depth - radius - reachAlong(view, FRAME.forward, fields, at);
    const magnification =
      (stretch * view[FRAME.focalLength]) / (view[FRAME.perspective] ? Math.max(nearest, 0) : 1);
    let level = coarsest;
    while (level > 0 && magnification > levels[level].largestScale) level--;
    // Ranks go by the logarithm of depth, so near members keep their order however far the farthest is.
    const rank = Math.floor(DEPTHS * (0.5 + Math.asinh(depth * 1e6) / 256));
    keys[found++] = (level * DEPTHS + rank) * INDICES + cell;
    counts[level] += fields[at + Cell.shown];
  }
  const order = keys.subarray(0, found).sort();
  for (let place = 0; place < found; place++) order[place] -= Math.floor(order[place] / INDICES) * INDICES;
  return { order, counts };
}

/** How far the box of the cell at `at` reaches from its centre, along the unit vector at `axis` in `view`. */
function reachAlong(view: Float32Array, axis: number, fields: Float32Array, at: number): number {
  return (
    Math.abs(view[axis]) * fields[at + Cell.half] +
    Math.abs(view[axis + 1]) * fields[at + Cell.half + 1] +
    Math.abs(view[axis + 2]) * fields[at + Cell.half + 2]
  );
}
