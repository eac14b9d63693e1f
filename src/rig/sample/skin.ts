// Morphing and linear blend skinning on the CPU. The GPU's twin is skin.wgsl.
import type { Influences, Mesh } from '../rig.ts';

/** A column-major 4x4 matrix for each bind. */
export type BindTransforms = readonly ArrayLike<number>[];

/**
 * Transforms a homogeneous vector in place, by the weighted mean of the transforms that a vertex follows.
 * A rigid part has no `influences`, and follows the first.
 */
export function skinVector(
  vector: Float64Array,
  influences: Influences | undefined,
  vertex: number,
  transforms: BindTransforms,
): Float64Array {
  const x = vector[0];
  const y = vector[1];
  const z = vector[2];
  const w = vector[3];
  let total = 0;
  vector[0] = vector[1] = vector[2] = vector[3] = 0;
  for (let at = 4 * vertex, end = at + (influences ? 4 : 1); at < end; at++) {
    const weight = influences ? influences.weights[at] : 1;
    if (weight === 0) continue;
    const m = transforms[influences ? influences.joints[at] : 0];
    total += weight;
    for (let row = 0; row < 4; row++)
      vector[row] += weight * (m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row] * w);
  }
  for (let row = 0; row < 4; row++) vector[row] /= total;
  return vector;
}

/** Returns the function that morphs and skins a vertex. Its result is homogeneous, and holds until its next call. */
export function vertexPoser(
  { positions, targets = [] }: Pick<Mesh, 'positions' | 'targets'>,
  influences: Influences | undefined,
  transforms: BindTransforms,
  morphWeights: ArrayLike<number>,
): (vertex: number) => Float64Array {
  const morphs = targets.flatMap(({ positions: offsets }, target) =>
    offsets && morphWeights[target] !== 0 ? { offsets, weight: morphWeights[target] } : [],
  );
  const point = new Float64Array(4);
  return (vertex) => {
    for (let axis = 0; axis < 3; axis++) point[axis] = positions[3 * vertex + axis];
    for (const { offsets, weight } of morphs)
      for (let axis = 0; axis < 3; axis++) point[axis] += weight * offsets[3 * vertex + axis];
    point[3] = 1;
    return skinVector(point, influences, vertex, transforms);
  };
}
