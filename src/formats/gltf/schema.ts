// The part of glTF 2.0 that is read. Nothing else of a file is looked at, so nothing else can spoil it.
import { RigstageError } from '../../rig/error.ts';
import { wrongVersion } from './container.ts';
import {
  anything,
  flag,
  float,
  floats,
  indexInto,
  isObject,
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

const LAST_UV_SET = 31;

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
      // Without offsets of their own, glTF-Transform would give these the accessor's.
      indices: objectOf({
        bufferView: indexInto('bufferViews'),
        byteOffset,
        componentType: oneOf([5121, 5123, 5125]),
      }),
      values: objectOf({ bufferView: indexInto('bufferViews'), byteOffset }),
    }),
  ),
});

const bufferView = objectOf({
  buffer: indexInto('buffers'),
  byteOffset,
  byteLength: whole(),
  byteStride: optional(whole()),
  extensions: mapOf(anything),
});

const textureUse = optional(
  objectOf({
    index: indexInto('textures'),
    texCoord: optional(whole(LAST_UV_SET)),
    extensions: optional(
      objectOf({
        KHR_texture_transform: optional(
          objectOf({
            offset: optional(floats(2)),
            rotation: optional(float),
            scale: optional(floats(2)),
            texCoord: optional(whole(LAST_UV_SET)),
          }),
        ),
      }),
    ),
  }),
);

const material = objectOf({
  pbrMetallicRoughness: optional(
    objectOf({
      baseColorFactor: optional(floats(4)),
      baseColorTexture: textureUse,
      metallicFactor: optional(float),
      roughnessFactor: optional(float),
      metallicRoughnessTexture: textureUse,
    }),
  ),
  emissiveFactor: optional(floats(3)),
  emissiveTexture: textureUse,
  alphaMode: optional(oneOf(['OPAQUE', 'MASK', 'BLEND'])),
  alphaCutoff: optional(float),
  doubleSided: optional(flag),
  extensions: optional(
    objectOf({
      KHR_materials_unlit: optional(objectOf({})),
      KHR_materials_emissive_strength: optional(objectOf({ emissiveStrength: optional(float) })),
      KHR_materials_pbrSpecularGlossiness: optional(
        objectOf({
          diffuseFactor: optional(floats(4)),
          diffuseTexture: textureUse,
          specularFactor: optional(floats(3)),
          glossinessFactor: optional(float),
          specularGlossinessTexture: textureUse,
        }),
      ),
    }),
  ),
});

const texture = objectOf({
  source: optionalIndexInto('images'),
  sampler: optionalIndexInto('samplers'),
  extensions: mapOf(objectOf({ source: optionalIndexInto('images') })),
});

const attributes = mapOf(optionalIndexInto('accessors'));

const primitive = objectOf({
  attributes,
  indices: optionalIndexInto('accessors'),
  material: optionalIndexInto('materials'),
  mode: withDefault(whole(6), 4),
  targets: listOf(attributes),
  extensions: mapOf(anything),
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

const gltf = objectOf({
  extensionsUsed: listOf(text),
  extensionsRequired: listOf(text),
  buffers: listOf(objectOf({ uri: optional(text) })),
  bufferViews: listOf(bufferView),
  accessors: listOf(accessor),
  images: listOf(objectOf({ name, uri: optional(text), bufferView: optionalIndexInto('bufferViews') })),
  samplers: listOf(objectOf({ magFilter: optional(float), wrapS: optional(float), wrapT: optional(float) })),
  textures: listOf(texture),
  materials: listOf(material),
  meshes: listOf(objectOf({ name, primitives: listOf(primitive), weights: listOf(float) })),
  skins: listOf(
    objectOf({ joints: listOf(indexInto('nodes')), inverseBindMatrices: optionalIndexInto('accessors') }),
  ),
  nodes: listOf(node),
  scenes: listOf(objectOf({ nodes: listOf(indexInto('nodes')) })),
  scene: optional(float),
  animations: listOf(animation),
});

/** A file's JSON, with every type and every index into a top-level list checked. */
export type Gltf = ReturnType<typeof gltf>;
export type GltfAccessor = ReturnType<typeof accessor>;
export type GltfAnimation = ReturnType<typeof animation>;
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
  const version = typeof stated === 'number' ? stated.toFixed(1) : text(stated, 'asset.version', json);
  if (Number.parseInt(version, 10) !== 2) throw wrongVersion(version);
  return gltf(json, '', json);
}
