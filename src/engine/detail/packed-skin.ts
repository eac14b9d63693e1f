import { mat4 } from 'wgpu-matrix';
import type { Bind } from '../../rig/binds.ts';
import type { Influences } from '../../rig/rig.ts';
import { VERTEX, VERTEX_BYTES, VERTEX_WORDS } from '../pack/mesh/vertex-layout.ts';

/** The influences of packed vertices, as indices into their model's binds. */
export function unpackInfluences(vertices: Uint32Array, firstBindEntry: number): Influences {
  const halves = new Uint16Array(vertices.buffer, vertices.byteOffset);
  const length = (4 * vertices.length) / VERTEX_WORDS;
  const [joints, weights] = [new Uint16Array(length), new Float32Array(length)];
  for (let at = 0; at < length; at++) {
    const half = (at >> 2) * (VERTEX_BYTES / 2) + (at % 4);
    joints[at] = Math.max(halves[half + VERTEX.entries.offset / 2] - firstBindEntry, 0);
    // A rigid vertex has no weights, and follows its first entry.
    weights[at] = halves[half + VERTEX.weights.offset / 2] / 65535 || Number(at % 4 === 0);
  }
  return { joints, weights };
}

export function bindTransforms(binds: readonly Bind[], worlds: readonly Float32Array[]): Float32Array[] {
  return binds.map(({ joint, inverse }) => mat4.multiply(worlds[joint], inverse));
}
