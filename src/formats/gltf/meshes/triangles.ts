import { damaged } from '../../damage.ts';
import type { GltfPrimitive } from '../file/schema.ts';
import { TRIANGLES } from '../file/schema.ts';
import type { Reading } from '../reading.ts';

const TRIANGLE_STRIP = 5;

/** A primitive's indices as a list of triangles, or nothing if its vertices already are one. */
export function readTriangles(
  { indices, mode }: GltfPrimitive,
  place: string,
  vertices: number,
  { accessors, arrays, budget, warnings }: Reading,
): Uint32Array | undefined {
  if (indices === undefined && mode === TRIANGLES && vertices % 3 === 0) return undefined;
  const stored =
    indices === undefined
      ? undefined
      : accessors.stored(indices, { place: `${place}.indices`, types: ['SCALAR'] });
  const count = stored?.length ?? vertices;
  budget.spend(4 * count * (mode === TRIANGLES ? 1 : 4), place);

  const order = stored ? accessors.toIndices(stored) : new Uint32Array(count).map((_, i) => i);
  if (stored && (stored instanceof Float32Array || arrays.largest(order) >= vertices)) {
    const stray = stored.find((vertex, i) => vertex !== order[i] || vertex >= vertices);
    if (stray !== undefined) {
      throw damaged(`${place}.indices refers to vertex ${stray}, but there are ${vertices} vertices`);
    }
  }
  if (mode === TRIANGLES) {
    if (count % 3 === 0) return order;
    warnings.add(`${place} ends in an incomplete triangle, which is left out.`);
    return order.slice(0, count - (count % 3));
  }

  const triangles = new Uint32Array(3 * Math.max(count - 2, 0));
  const isStrip = mode === TRIANGLE_STRIP;
  for (let i = 0; i < count - 2; i++) {
    // Every other triangle of a strip is turned over, so that all face the same way.
    triangles[3 * i] = order[isStrip ? i : i + 1];
    triangles[3 * i + 1] = order[isStrip ? i + 1 + (i % 2) : i + 2];
    triangles[3 * i + 2] = order[isStrip ? i + 2 - (i % 2) : 0];
  }
  return triangles;
}
