import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import type { Influences, Mesh, MorphTarget } from '../../rig/rig.ts';
import { clamp } from '../../view/color.ts';

type Attribute = BufferAttribute | InterleavedBufferAttribute;
type Group = Pick<BufferGeometry['groups'][number], 'start' | 'count'>;

/** `size` numbers for each of `vertices`, however they are stored. Those that the attribute lacks are 1. */
function gather(attribute: Attribute, size: number, vertices: Uint32Array): Float32Array {
  const floats = new Float32Array(size * vertices.length).fill(1);
  for (let place = 0; place < vertices.length; place++)
    for (let axis = 0; axis < Math.min(size, attribute.itemSize); axis++)
      floats[size * place + axis] = attribute.getComponent(vertices[place], axis);
  return floats;
}

function toInfluences(joints: Float32Array, weights: Float32Array): Influences {
  for (let at = 0; at < weights.length; at += 4) {
    const sum = weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3];
    for (let i = 0; i < 4; i++) weights[at + i] = sum > 0 ? weights[at + i] / sum : Number(i === 0);
  }
  return { joints: Uint16Array.from(joints), weights };
}

/** The vertices that some groups' corners use, and the corners as indices into those. */
function compact(geometry: BufferGeometry, groups: readonly Group[]): [Uint32Array, Uint32Array | undefined] {
  const { attributes, index, drawRange } = geometry;
  const last = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count);
  const listed: number[] = [];
  for (const { start, count } of groups)
    for (let at = Math.max(start, drawRange.start); at + 3 <= Math.min(last, start + count); at += 3)
      listed.push(at, at + 1, at + 2);
  const corners = Uint32Array.from(listed).map((corner) => index?.getX(corner) ?? corner);
  if (!index) return [corners, undefined];
  const places = new Int32Array(attributes.position.count).fill(-1);
  const vertices: number[] = [];
  const indices = corners.map((vertex) => {
    if (places[vertex] < 0) places[vertex] = vertices.push(vertex) - 1;
    return places[vertex];
  });
  return [Uint32Array.from(vertices), indices];
}

/** The triangles of some groups of a geometry, as far as its draw range goes. `targetNames` are in the targets' order. */
export function readMesh(
  geometry: BufferGeometry,
  groups: readonly Group[],
  targetNames: readonly (string | undefined)[],
): Mesh {
  const { attributes, morphAttributes } = geometry;
  const [vertices, indices] = compact(geometry, groups);
  const read = (attribute: Attribute | undefined, size: number): Float32Array | undefined =>
    attribute && gather(attribute, size, vertices);
  const [positions, normals] = [read(attributes.position, 3) as Float32Array, read(attributes.normal, 3)];
  const offsets = (
    attribute: Attribute | undefined,
    base: Float32Array | undefined,
  ): Float32Array | undefined =>
    base && read(attribute, 3)?.map((value, at) => value - (geometry.morphTargetsRelative ? 0 : base[at]));
  const targets = targetNames.map(
    (name, index): MorphTarget => ({
      name,
      positions: offsets(morphAttributes.position?.[index], positions),
      normals: offsets(morphAttributes.normal?.[index], normals),
    }),
  );
  const [joints, weights] = [read(attributes.skinIndex, 4), read(attributes.skinWeight, 4)];
  const [uv, uv1] = [read(attributes.uv, 2), read(attributes.uv1, 2)];
  return {
    name: geometry.name || undefined,
    positions,
    indices,
    normals,
    uvs: uv1 ? [uv ?? uv1, uv1] : uv && [uv],
    colors: read(attributes.color, 4)?.map((value) => clamp(value)),
    influences: joints && weights && toInfluences(joints, weights),
    targets: targets.length > 0 ? targets : undefined,
  };
}
