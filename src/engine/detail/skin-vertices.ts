import { mat4 } from 'wgpu-matrix';
import type { Bind } from '../../rig/binds.ts';
import { VERTEX, VERTEX_BYTES } from '../pack/vertex-layout.ts';

const HALVES = VERTEX_BYTES / 2;

/** Calls `visit` for each palette entry that a packed vertex follows. */
export function forEachInfluence(
  halves: Uint16Array,
  vertex: number,
  visit: (entry: number, weight: number) => void,
): void {
  const weights = vertex * HALVES + VERTEX.weights.offset / 2;
  const entries = vertex * HALVES + VERTEX.entries.offset / 2;
  if (halves[weights] === 0) visit(halves[entries], 1);
  for (let influence = 0; influence < 4 && halves[weights + influence] > 0; influence++)
    visit(halves[entries + influence], halves[weights + influence] / 65535);
}

/** Gives the function that finds a packed vertex's matrix, which holds until its next call. */
export function skinning(
  vertices: Uint32Array,
  binds: readonly Bind[],
  firstBindEntry: number,
  worlds: readonly Float32Array[],
): (vertex: number) => Float32Array {
  const halves = new Uint16Array(vertices.buffer);
  const transforms = binds.map(({ joint, inverse }) => mat4.multiply(worlds[joint], inverse));
  const matrix = new Float32Array(16);
  const add = (entry: number, weight: number): void => {
    const transform = transforms[entry - firstBindEntry];
    for (let term = 0; term < 16; term++) matrix[term] += weight * transform[term];
  };
  return (vertex) => {
    matrix.fill(0);
    forEachInfluence(halves, vertex, add);
    return matrix;
  };
}
