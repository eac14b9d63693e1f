// The part of glTF 2.0 that is drawn or played. The rest is kept unchecked, so it cannot spoil a file.
import { RigstageError } from '../../../rig/error.ts';
import { wrongVersion } from './container.ts';
import { material } from './material-schema.ts';
import {
  anything,
  conform,
  flag,
  float,
  floats,
  indexInto,
  isObject,
  label,
  listOf,
  mapOf,
  objectOf,
  oneOf,
  optional,
  optionalIndexInto,
  text,
  whole,
  withDefault,
} from './shape.ts';

const name = withDefault(text, '');
const byteOffset = withDefault(whole(), 0);

const accessor = objectOf({
  bufferView: optionalIndexInto('bufferViews'),
  byteOffset,
  componentType: oneOf([5120, 5121, 5122, 5123, 5125, 5126]),
  normalized: withDefault(flag, false),
  count: whole(),
  type: oneOf(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  sparse: optional(
    objectOf({
      count: whole(),
      indices: objectOf({
        bufferView: indexInto('bufferViews'),
        byteOffset,
        componentType: oneOf([5121, 5123, 5125]),
      }),
      values: objectOf({ bufferView: indexInto('bufferViews'), byteOffset }),
    }),
  ),
});

const byteRange = { buffer: indexInto('buffers'), byteOffset, byteLength: whole() };

const meshopt = objectOf({
  ...byteRange,
  byteStride: whole(),
  count: whole(),
  mode: oneOf(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
  filter: withDefault(oneOf(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR']), 'NONE'),
});

const bufferView = objectOf({
  ...byteRange,
  byteStride: optional(whole()),
  extensions: optional(
    objectOf({ EXT_meshopt_compression: optional(meshopt), KHR_meshopt_compression: optional(meshopt) }),
  ),
});

const sampler = objectOf({
  magFilter: optional(float),
  minFilter: optional(float),
  wrapS: optional(float),
  wrapT: optional(float),
});

const texture = objectOf({
  source: optionalIndexInto('images'),
  sampler: optionalIndexInto('samplers'),
  extensions: mapOf(objectOf({ source: optionalIndexInto('images') })),
});

const attributes = mapOf(optionalIndexInto('accessors'));

const draco = objectOf({ bufferView: indexInto('bufferViews'), attributes: mapOf(whole(2 ** 31 - 1)) });

const primitive = objectOf({
  attributes,
  indices: optionalIndexInto('accessors'),
  material: optionalIndexInto('materials'),
  mode: withDefault(whole(6), 4),
  targets: listOf(attributes),
  extras: anything,
  extensions: optional(objectOf({ KHR_draco_mesh_compression: optional(draco) })),
});

const node = objectOf({
  name,
  children: listOf(indexInto('nodes')),
  matrix: optional(floats(16)),
  translation: withDefault(floats(3), [0, 0, 0]),
  rotation: withDefault(floats(4), [0, 0, 0, 1]),
  scale: withDefault(floats(3), [1, 1, 1]),
  mesh: optionalIndexInto('meshes'),
  skin: optionalIndexInto('skins'),
  weights: optional(listOf(float)),
  extensions: optional(objectOf({ EXT_mesh_gpu_instancing: optional(objectOf({ attributes })) })),
});

const animation = objectOf({
  name,
  channels: listOf(
    objectOf({ sampler: whole(), target: objectOf({ node: optionalIndexInto('nodes'), path: name }) }),
  ),
  samplers: listOf(
    objectOf({ input: indexInto('accessors'), output: indexInto('accessors'), interpolation: anything }),
  ),
});

const textureLists = { samplers: listOf(sampler), textures: listOf(texture) };

/** A material as a rig keeps it. */
export const keptMaterial = objectOf({ entry: material, ...textureLists });

const header = objectOf({ asset: objectOf({ version: text }) });

const gltf = objectOf({
  extensionsUsed: listOf(text),
  extensionsRequired: listOf(text),
  buffers: listOf(objectOf({ uri: optional(text) })),
  bufferViews: listOf(bufferView),
  accessors: listOf(accessor),
  images: listOf(objectOf({ name, uri: optional(text), bufferView: optionalIndexInto('bufferViews') })),
  ...textureLists,
  materials: listOf(material),
  meshes: listOf(objectOf({ name, primitives: listOf(primitive), weights: listOf(float), extras: anything })),
  skins: listOf(
    objectOf({
      name: label,
      joints: listOf(indexInto('nodes')),
      inverseBindMatrices: optionalIndexInto('accessors'),
    }),
  ),
  nodes: listOf(node),
  scenes: listOf(objectOf({ name: label, nodes: listOf(indexInto('nodes')) })),
  scene: optional(float),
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
      : conform(header, { asset: { version: stated } }).asset.version;
  if (Number.parseInt(version, 10) !== 2) throw wrongVersion(version);
  return conform(gltf, json);
}
