import { QUADS_AN_INSTANCE } from './table-rows.ts';

/** Two triangles for each quad of an instance, whose corners go across and then up. */
export const QUAD_INDICES = Uint32Array.from(
  { length: 6 * QUADS_AN_INSTANCE },
  (_, index) => 4 * Math.floor(index / 6) + [0, 1, 2, 2, 1, 3][index % 6],
);
