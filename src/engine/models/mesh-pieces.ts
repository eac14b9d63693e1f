import type { Mesh } from '../../rig/rig.ts';

/** About a millisecond of packing. */
const PIECE_VERTICES = 4096;

/** A mesh's vertices in short runs, uncopied and without their triangles. */
export function* piecesOf({ positions, normals, uvs, colors, influences, targets }: Mesh): Iterable<Mesh> {
  for (let first = 0; 3 * first < positions.length; first += PIECE_VERTICES) {
    const cut = <Values extends Float32Array | Uint16Array | undefined>(
      values: Values,
      size: number,
    ): Values => values?.subarray(size * first, size * (first + PIECE_VERTICES)) as Values;
    yield {
      positions: cut(positions, 3),
      normals: cut(normals, 3),
      uvs: uvs?.map((set) => cut(set, 2)),
      colors: cut(colors, 4),
      influences: influences && { joints: cut(influences.joints, 4), weights: cut(influences.weights, 4) },
      targets: targets?.map((target) => ({
        positions: cut(target.positions, 3),
        normals: cut(target.normals, 3),
      })),
    };
  }
}
