import {
  BufferAttribute,
  InstancedBufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
} from 'three';
import { VERTEX, VERTEX_BYTES } from '../../engine/pack/mesh/vertex-layout.ts';
import type { Detail } from '../../engine/pack/packed-model.ts';
import type { ListedMaterial } from '../material-list.ts';

/** Where each attribute starts among a vertex's floats, and its size. The last three are for shaders/three/pose_vertex.wgsl. */
const ATTRIBUTES = {
  position: [0, 3],
  normal: [3, 3],
  uv: [8, 2],
  uv1: [10, 2],
  color: [12, 4],
  rigstageEntries: [16, 4],
  rigstageWeights: [20, 4],
  rigstageTags: [6, 2],
} as const;
const FLOATS = 24;

/** three.js takes one type of number for all the attributes of a buffer. */
function unpack({ buffer, byteOffset, byteLength }: Detail['vertices']): Float32Array {
  const packed = new DataView(buffer, byteOffset, byteLength);
  const floats = new Float32Array((FLOATS * byteLength) / VERTEX_BYTES);
  for (let from = 0, to = 0; from < byteLength; from += VERTEX_BYTES, to += FLOATS) {
    const half = (field: keyof typeof VERTEX, i: number): number =>
      packed.getUint16(from + VERTEX[field].offset + 2 * i, true);
    for (let i = 0; i < 4; i++) {
      const normal = packed.getInt16(from + VERTEX.normal.offset + 2 * i, true) / 32767;
      if (i < 3) floats[to + i] = packed.getFloat32(from + 4 * i, true);
      floats[to + (i < 3 ? ATTRIBUTES.normal[0] + i : ATTRIBUTES.rigstageTags[0] + 1)] = normal;
      floats[to + ATTRIBUTES.uv[0] + i] = packed.getFloat32(from + VERTEX.uvs.offset + 4 * i, true);
      floats[to + ATTRIBUTES.color[0] + i] = half('color', i) / 65535;
      floats[to + ATTRIBUTES.rigstageEntries[0] + i] = half('entries', i);
      floats[to + ATTRIBUTES.rigstageWeights[0] + i] = half('weights', i) / 65535;
    }
    floats[to + ATTRIBUTES.rigstageTags[0]] = packed.getUint32(from + VERTEX.morphList.offset, true);
  }
  return floats;
}

/** Gives a function that makes a geometry over all of a model's levels. Each has the attributes that a material expects. */
export function shareVertices({
  vertices,
  indices,
}: Detail): (listed: ListedMaterial) => InstancedBufferGeometry {
  const buffer = new InterleavedBuffer(unpack(vertices), FLOATS);
  const index = new BufferAttribute(indices, 1);
  return ({ colorSize, hasNormals }) => {
    const geometry = new InstancedBufferGeometry().setIndex(index);
    for (const [name, [offset, size]] of Object.entries(ATTRIBUTES)) {
      const used = name === 'color' ? colorSize : name === 'normal' && !hasNormals ? 0 : size;
      if (used > 0) geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, used, offset));
    }
    // Only its centre is used, to order the crowd among other objects.
    geometry.boundingSphere = new Sphere(undefined, 0);
    geometry.instanceCount = 0;
    return geometry;
  };
}
