import { mat4, vec3 } from 'wgpu-matrix';
import type { Bind } from '../../rig/binds.ts';
import type { Rig } from '../../rig/rig.ts';
import { samplePose, worldMatrices } from '../../rig/sample-pose.ts';
import { VERTEX, VERTEX_BYTES } from '../pack/vertex-layout.ts';

/** Where each kind of attribute starts among a vertex's, and how many there are. */
export const ATTRIBUTE = { normal: 0, color: 3, uv: 6, pivot: 8, count: 11 } as const;

/** Packed vertices as they stand in the rest pose, in the model's units whatever space each part has. */
export interface RestMesh {
  readonly positions: Float32Array;
  /** `pivot` is the weighted mean of the places of a vertex's joints: vertices that agree in it bend together. */
  readonly attributes: Float32Array;
}

/** A different point near the origin for each bind, within a cube of side 1. */
function signature(bind: number, axis: number): number {
  return (((bind + 1) * [0.8191725, 0.6710436, 0.5497005][axis]) % 1) - 0.5;
}

/** `size` is about the model's. `binds` are the palette's, from `firstBindEntry` on. */
export function restMesh(
  rig: Rig,
  binds: readonly Bind[],
  firstBindEntry: number,
  vertices: Uint32Array,
  size: number,
): RestMesh {
  const worlds = worldMatrices(rig, samplePose(rig));
  const transforms = binds.map(({ joint, inverse }) => mat4.multiply(worlds[joint], inverse));
  const count = vertices.byteLength / VERTEX_BYTES;
  const floats = new Float32Array(vertices.buffer);
  const halves = new Uint16Array(vertices.buffer);
  const signed = new Int16Array(vertices.buffer);
  const positions = new Float32Array(3 * count);
  const attributes = new Float32Array(ATTRIBUTE.count * count);
  const [position, moved] = [vec3.create(), vec3.create()];
  for (let vertex = 0; vertex < count; vertex++) {
    const byte = vertex * VERTEX_BYTES;
    const out = vertex * ATTRIBUTE.count;
    for (let axis = 0; axis < 3; axis++) {
      position[axis] = floats[byte / 4 + axis];
      attributes[out + ATTRIBUTE.normal + axis] = signed[(byte + VERTEX.normal.offset) / 2 + axis] / 32767;
      // The square root is near enough to sRGB, in which differences look even.
      attributes[out + ATTRIBUTE.color + axis] = Math.sqrt(
        halves[(byte + VERTEX.color.offset) / 2 + axis] / 65535,
      );
      if (axis < 2) attributes[out + ATTRIBUTE.uv + axis] = floats[(byte + VERTEX.uvs.offset) / 4 + axis];
    }
    const weights = (byte + VERTEX.weights.offset) / 2;
    const isRigid = halves[weights] === 0;
    for (let influence = 0; influence < 4; influence++) {
      const weight = isRigid ? Number(influence === 0) : halves[weights + influence] / 65535;
      if (weight === 0) break;
      const bind = halves[(byte + VERTEX.entries.offset) / 2 + influence] - firstBindEntry;
      vec3.transformMat4(position, transforms[bind], moved);
      for (let axis = 0; axis < 3; axis++) {
        // Joints may rest in one place and still move apart. The simplifier joins vertices that coincide,
        // so rigid parts are nudged off each other, and every bind's pivot is made its own.
        const offset = size * signature(bind, axis);
        positions[3 * vertex + axis] += weight * moved[axis] + (isRigid ? offset * 1e-4 : 0);
        attributes[out + ATTRIBUTE.pivot + axis] +=
          weight * (worlds[binds[bind].joint][12 + axis] + offset / 4);
      }
    }
  }
  return { positions, attributes };
}
