// The part of glTF 2.0 that is drawn or played. The rest is kept unchecked, so it cannot spoil a file.

import { anything, boolean, choice, indexInto, object, string, whole } from '../../../rig/check/schema.ts';
import { RigstageError } from '../../../rig/error.ts';
import { wrongVersion } from './container.ts';
import { isObject } from './json.ts';
import {
  float,
  floats,
  label,
  listOf,
  mapOf,
  nullish,
  optionalIndexInto,
  parseJson,
  withDefault,
} from './lenient.ts';
import { material } from './material-schema.ts';

/** The `mode` of a primitive that is a list of triangles. Those below it are points and lines. */
export const TRIANGLES = 4;

/** Whether a vertex attribute is none of those that a mesh has a field for. */
export const isUndrawn = (name: string): boolean =>
  !/^(POSITION|NORMAL|COLOR_0|(TEXCOORD|JOINTS|WEIGHTS)_\d+)$/.test(name);

const name = withDefault(string, '');
const byteOffset = withDefault(whole(), 0);

const accessor = object({
  bufferView: optionalIndexInto('bufferViews'),
  byteOffset,
  componentType: choice([5120, 5121, 5122, 5123, 5125, 5126]),
  normalized: withDefault(boolean, false),
  count: whole(),
  type: choice(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  sparse: nullish(
    object({
      count: whole(),
      indices: object({
        bufferView: indexInto('bufferViews'),
        byteOffset,
        componentType: choice([5121, 5123, 5125]),
      }),
      values: object({ bufferView: indexInto('bufferViews'), byteOffset }),
    }),
  ),
});

const byteRange = { buffer: indexInto('buffers'), byteOffset, byteLength: whole() };

const meshopt = object({
  ...byteRange,
  byteStride: whole(),
  count: whole(),
  mode: choice(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
  filter: withDefault(choice(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR']), 'NONE'),
});

const bufferView = object({
  ...byteRange,
  byteStride: nullish(whole()),
  extensions: nullish(
    object({ EXT_meshopt_compression: nullish(meshopt), KHR_meshopt_compression: nullish(meshopt) }),
  ),
});

const sampler = object({
  magFilter: nullish(float),
  minFilter: nullish(float),
  wrapS: nullish(float),
  wrapT: nullish(float),
});

const texture = object({
  source: optionalIndexInto('images'),
  sampler: optionalIndexInto('samplers'),
  extensions: mapOf(object({ source: optionalIndexInto('images') })),
});

const attributes = mapOf(optionalIndexInto('accessors'));

const draco = object({ bufferView: indexInto('bufferViews'), attributes: mapOf(whole(0, 2 ** 31 - 1)) });

const primitive = object({
  attributes,
  indices: optionalIndexInto('accessors'),
  material: optionalIndexInto('materials'),
  mode: withDefault(whole(0, 6), TRIANGLES),
  targets: listOf(attributes),
  extras: anything,
  extensions: nullish(object({ KHR_draco_mesh_compression: nullish(draco) })),
});

const node = object({
  name,
  children: listOf(indexInto('nodes')),
  matrix: nullish(floats(16)),
  translation: withDefault(floats(3), [0, 0, 0]),
  rotation: withDefault(floats(4), [0, 0, 0, 1]),
  scale: withDefault(floats(3), [1, 1, 1]),
  mesh: optionalIndexInto('meshes'),
  skin: optionalIndexInto('skins'),
  weights: nullish(listOf(float)),
  extensions: nullish(object({ EXT_mesh_gpu_instancing: nullish(object({ attributes })) })),
});

const animation = object({
  name,
  channels: listOf(
    object({ sampler: whole(), target: object({ node: optionalIndexInto('nodes'), path: name }) }),
  ),
  samplers: listOf(
    object({ input: indexInto('accessors'), output: indexInto('accessors'), interpolation: anything }),
  ),
});

const textureLists = { samplers: listOf(sampler), textures: listOf(texture) };

/** A material as a rig keeps it. */
export const passthroughMaterial = object({ entry: material, ...textureLists });

const header = object({ asset: object({ version: string }) });

const gltf = object({
  extensionsUsed: listOf(string),
  extensionsRequired: listOf(string),
  buffers: listOf(object({ uri: nullish(string) })),
  bufferViews: listOf(bufferView),
  accessors: listOf(accessor),
  images: listOf(object({ name, uri: nullish(string), bufferView: optionalIndexInto('bufferViews') })),
  ...textureLists,
  materials: listOf(material),
  meshes: listOf(object({ name, primitives: listOf(primitive), weights: listOf(float), extras: anything })),
  skins: listOf(
    object({
      name: label,
      joints: listOf(indexInto('nodes')),
      inverseBindMatrices: optionalIndexInto('accessors'),
    }),
  ),
  nodes: listOf(node),
  scenes: listOf(object({ name: label, nodes: listOf(indexInto('nodes')) })),
  scene: nullish(float),
  animations: listOf(animation),
  extensions: anything,
});

/** A file's JSON, with every type and every index into a top-level list checked. */
export type Gltf = ReturnType<typeof gltf>;
export type TextureLists = Pick<Gltf, keyof typeof textureLists>;
export type GltfAccessor = ReturnType<typeof accessor>;
export type GltfAnimation = ReturnType<typeof animation>;
export type GltfDraco = ReturnType<typeof draco>;
export type GltfMeshopt = ReturnType<typeof meshopt>;
export type GltfNode = ReturnType<typeof node>;
export type GltfPrimitive = ReturnType<typeof primitive>;

export function checkJson(json: unknown): Gltf {
  if (!isObject(json) || !isObject(json.asset)) {
    throw new RigstageError(
      'invalid-file',
      'it is JSON, but not glTF: it has no "asset". Export the model as glTF 2.0 (.glb or .gltf).',
    );
  }
  // glTF 1.0 made the version optional, and kept its nodes in an object.
  const stated = json.asset.version ?? (isObject(json.nodes) ? '1.0' : undefined);
  const version =
    typeof stated === 'number'
      ? stated.toFixed(1)
      : parseJson(header, { asset: { version: stated } }).asset.version;
  if (Number.parseInt(version, 10) !== 2) throw wrongVersion(version);
  return parseJson(gltf, json);
}
