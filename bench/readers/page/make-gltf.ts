// Each function fills a file to about `bytes`, and gives the rest of its JSON.
import type { GltfFile } from './gltf-file.ts';
import { createSurface } from './surface.ts';

const RIGID_VERTEX_BYTES = 44;
const SKINNED_VERTEX_BYTES = 64;
const MESH_VERTICES = 60_000;
/** What an accessor and its view take in the JSON. */
const ACCESSOR_BYTES = 150;
const MOST_NODES = 16_000;
const MATERIALS = [{ pbrMetallicRoughness: { baseColorFactor: [0.8, 0.5, 0.3, 1], metallicFactor: 0 } }];

const times = <Item>(length: number, make: (i: number) => Item): Item[] =>
  Array.from({ length }, (_, i) => make(i));
const turn = (angle: number): number[] =>
  [0.6 * Math.sin(angle), 0, 0.8 * Math.sin(angle), Math.cos(angle)].map(Math.fround);

/** Gives a function that adds one more copy of a mesh, with data of its own. With `joints`, it is skinned. */
function meshMaker(file: GltfFile, vertices: number, joints = 0): () => object {
  const { positions, normals, uvs, quads } = createSurface(vertices);
  const corners = [0, 1, 2, 0, 2, 3];
  const indices = new Uint16Array(1.5 * quads.length).map(
    (_, i) => quads[4 * Math.floor(i / 6) + corners[i % 6]],
  );
  const slots = joints > 0 ? 2 * uvs.length : 0;
  const bones = new Uint8Array(slots).map((_, i) => (Math.floor((joints * i) / slots) + (i % 4)) % joints);
  const weights = new Float32Array(slots).map((_, i) => {
    const [u, v] = uvs.subarray(2 * (i >> 2));
    return [u * v, u * (1 - v), (1 - u) * v, (1 - u) * (1 - v)][i % 4];
  });
  return () => {
    const attributes = {
      POSITION: file.accessor(positions, 3, { min: [-13, -13, -13], max: [13, 13, 13] }),
      NORMAL: file.accessor(normals, 3),
      TEXCOORD_0: file.accessor(uvs, 2),
      ...(joints > 0 && { JOINTS_0: file.accessor(bones, 4), WEIGHTS_0: file.accessor(weights, 4) }),
    };
    return { primitives: [{ attributes, indices: file.accessor(indices, 1), material: 0 }] };
  };
}

/** Nodes with three children each, whose root is node 0. */
function tree(count: number): object[] {
  return times(count, (i) => {
    const children = [1, 2, 3].map((n) => 3 * i + n).filter((child) => child < count);
    const translation = [Math.sin(i), 1.5, Math.cos(i)].map(Math.fround);
    return { name: `Node${i}`, translation, rotation: turn(i), ...(children.length > 0 && { children }) };
  });
}

/** A skeleton, and large meshes that hang from it or are skinned to it. */
function figure(file: GltfFile, bytes: number, joints: number, isSkinned: boolean): object {
  const vertices = bytes / (isSkinned ? SKINNED_VERTEX_BYTES : RIGID_VERTEX_BYTES);
  const count = Math.ceil(vertices / MESH_VERTICES);
  const meshes = times(count, meshMaker(file, vertices / count, isSkinned ? joints : 0));
  const holders = times(count, (mesh) => ({ name: `Mesh${mesh}`, mesh, ...(isSkinned && { skin: 0 }) }));
  const binds = new Float32Array(16 * joints).map((_, i) => ((i % 16) % 5 === 0 ? 1 : 0));
  return {
    scenes: [{ nodes: [0, ...times(count, (i) => joints + i)] }],
    nodes: [...tree(joints), ...holders],
    meshes,
    materials: MATERIALS,
    ...(isSkinned && {
      skins: [{ joints: times(joints, (i) => i), inverseBindMatrices: file.accessor(binds, 16) }],
    }),
  };
}

const jointsFor = (bytes: number): number => Math.min(Math.ceil(bytes / 3000), 60);

export function rigidMeshes(file: GltfFile, bytes: number): object {
  return figure(file, bytes, 1, false);
}

export function skinnedMeshes(file: GltfFile, bytes: number): object {
  return figure(file, bytes, jointsFor(bytes), true);
}

/** A small figure whose clips key every property of every joint for two seconds, as a baked export does. */
export function manyClips(file: GltfFile, bytes: number): object {
  const [joints, keys] = [jointsFor(bytes), bytes < 50_000 ? 20 : 60];
  const curveOf = (make: (time: number) => number[]): Float32Array =>
    new Float32Array(times(keys, (key) => make(key / 30)).flat());
  const curves = Object.entries({
    translation: curveOf((time) => [Math.sin(time), 1.5, time]),
    rotation: curveOf(turn),
    scale: curveOf((time) => [1, 1 + time / 10, 1]),
  });
  const clock = curveOf((time) => [time]);
  const clipBytes = joints * (40 * keys + 3 * 1.7 * ACCESSOR_BYTES);
  const animations = times(Math.max(Math.round((0.95 * bytes) / clipBytes), 1), (clip) => {
    const input = file.accessor(clock, 1, { min: [0], max: [clock[keys - 1]] });
    return {
      name: `Clip${clip}`,
      channels: times(3 * joints, (i) => ({
        sampler: i,
        target: { node: Math.floor(i / 3), path: curves[i % 3][0] },
      })),
      samplers: times(3 * joints, (i) => {
        const [, curve] = curves[i % 3];
        return { input, interpolation: 'LINEAR', output: file.accessor(curve, curve.length / keys) };
      }),
    };
  });
  return { ...figure(file, Math.min(0.05 * bytes, 5e5), joints, true), animations };
}

/** An assembly of small parts, each with its own node and mesh, as an export from CAD is. */
export function manyNodes(file: GltfFile, bytes: number): object {
  const count = Math.min(Math.round(bytes / 1500), MOST_NODES);
  const vertices = (bytes / count - 6 * ACCESSOR_BYTES) / RIGID_VERTEX_BYTES;
  return {
    scenes: [{ nodes: [0] }],
    nodes: tree(count).map((node, mesh) => ({ ...node, mesh })),
    meshes: times(count, meshMaker(file, vertices)),
    materials: MATERIALS,
  };
}
