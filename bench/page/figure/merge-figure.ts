import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { type Bind, bindsOf } from '../../../src/rig/binds.ts';
import type { Material } from '../../../src/rig/material.ts';
import type { Part, Rig } from '../../../src/rig/rig.ts';

await MeshoptEncoder.ready;

/** A rig as the peers draw it: one skin, and one welded mesh a material. Morph targets are left out. */
export interface Figure {
  readonly rig: Rig;
  /** Only those that some vertex follows. */
  readonly binds: readonly Bind[];
  readonly batches: readonly Batch[];
}

export interface Batch {
  readonly material: Material;
  readonly indices: Uint32Array;
  /** Influences come heaviest first. An attribute that the parts lack is absent. */
  readonly attributes: Record<'positions' | 'joints' | 'weights', Float32Array> &
    Partial<Record<Attribute, Float32Array>>;
}

export const ATTRIBUTE_SIZES = {
  positions: 3,
  normals: 3,
  uvs: 2,
  colors: 4,
  joints: 4,
  weights: 4,
} as const;
export type Attribute = keyof typeof ATTRIBUTE_SIZES;
type Vertex = Partial<Record<Attribute, number[]>>;

function readVertex({ mesh, material, skin }: Part, index: number, slotOf: (bind: number) => number): Vertex {
  const read = (array: Float32Array | Uint16Array | undefined, size: number): number[] | undefined =>
    array && [...array.subarray(size * index, size * (index + 1))];
  const weights = (skin && read(mesh.influences?.weights, 4)) ?? [1, 0, 0, 0];
  const joints = (skin && read(mesh.influences?.joints, 4)) ?? [0, 0, 0, 0];
  const order = [0, 1, 2, 3].sort((a, b) => weights[b] - weights[a]);
  const uv = material.texture && read(mesh.uvs?.[material.texture.uvSet], 2);
  const [a, b, c, d, e, f] = material.texture?.transform ?? [1, 0, 0, 1, 0, 0];
  return {
    positions: read(mesh.positions, 3),
    normals: material.unlit ? undefined : read(mesh.normals, 3),
    uvs: uv && [a * uv[0] + c * uv[1] + e, b * uv[0] + d * uv[1] + f],
    colors: read(mesh.colors, 4),
    joints: order.map((i) => (weights[i] > 0 ? slotOf(joints[i]) : 0)),
    weights: order.map((i) => weights[i]),
  };
}

/** The batch with these triangles and only their vertices, both in the order that suits the GPU's cache. */
export function withTriangles({ material, attributes }: Batch, triangles: Uint32Array): Batch {
  const indices = triangles.slice();
  const [places, count] = MeshoptEncoder.reorderMesh(indices, true, false);
  const reordered = Object.entries(attributes).map(([name, values]) => {
    const size = ATTRIBUTE_SIZES[name as Attribute];
    const kept = new Float32Array(size * count);
    places.forEach((place, from) => {
      if (place < count) kept.set(values.subarray(size * from, size * (from + 1)), size * place);
    });
    return [name, kept];
  });
  return { material, indices, attributes: Object.fromEntries(reordered) };
}

function weld(material: Material, corners: readonly Vertex[]): Batch {
  const places = new Map<string, number>();
  const vertices: Vertex[] = [];
  const indices = Uint32Array.from(corners, (vertex) => {
    const key = JSON.stringify(vertex);
    if (!places.has(key)) places.set(key, vertices.push(vertex) - 1);
    return places.get(key) as number;
  });
  const present = (Object.keys(ATTRIBUTE_SIZES) as Attribute[]).filter((name) => vertices[0][name]);
  const arrays = present.map((name) => [
    name,
    new Float32Array(vertices.flatMap((vertex) => vertex[name] ?? [])),
  ]);
  return withTriangles({ material, indices, attributes: Object.fromEntries(arrays) }, indices);
}

export function mergeFigure(rig: Rig): Figure {
  const binds: Bind[] = [];
  const slots = new Map<string, number>();
  const groups = new Map<string, { material: Material; corners: Vertex[] }>();
  for (const part of rig.parts) {
    const { mesh, material } = part;
    const own = bindsOf(part);
    const keys = own.map(({ joint, inverse }) => `${joint} ${inverse.join()}`);
    const slotOf = (bind: number): number => {
      if (!slots.has(keys[bind])) slots.set(keys[bind], binds.push(own[bind]) - 1);
      return slots.get(keys[bind]) as number;
    };
    const vertices = Array.from({ length: mesh.positions.length / 3 }, (_, index) =>
      readVertex(part, index, slotOf),
    );
    // Parts merge only if they have the same attributes.
    const key = [
      rig.parts.findIndex((other) => other.material === material),
      !mesh.normals,
      !mesh.colors,
      !mesh.uvs,
    ].join();
    const group = groups.get(key) ?? { material, corners: [] };
    for (const index of mesh.indices ?? vertices.keys()) group.corners.push(vertices[index]);
    if (group.corners.length > 0) groups.set(key, group);
  }
  return {
    rig,
    binds,
    batches: [...groups.values()].map(({ material, corners }) => weld(material, corners)),
  };
}
