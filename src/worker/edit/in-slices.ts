import type { Mesh } from '../../rig/rig.ts';

/** Milliseconds of work after which a frame may be drawn. */
const SLICE = 4;
/** About a millisecond of packing. */
const PIECE_VERTICES = 4096;

/** A timer would wait 4 ms, or far longer in a hidden tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** Takes all the steps, and lets frames be drawn between them. */
export async function inSlices<Result>(steps: Generator<void, Result>): Promise<Result> {
  for (let since = performance.now(); ; ) {
    const { done, value } = steps.next();
    if (done) return value;
    if (performance.now() - since < SLICE) continue;
    await nextTask();
    since = performance.now();
  }
}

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
