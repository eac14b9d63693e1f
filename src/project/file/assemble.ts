import type { Material } from '../../rig/material.ts';
import { SLOT_NAMES } from '../../rig/material.ts';
import { memoize } from '../../rig/memoize.ts';
import { type Curve, EASES, sameNumbers } from '../curves/curve.ts';
import { DEFAULT_RENDERING, type Project } from '../project.ts';
import type { AssetReader } from './asset-reader.ts';
import type { StoredArray, StoredCurve, StoredGltfData, StoredProject, StoredShape } from './schema.ts';

/** Returns what an index into a table stands for, made once. */
function lookUp<Row, Item>(rows: readonly Row[], make: (row: Row) => Item): (index: number) => Item {
  return memoize((index: number) => make(rows[index]));
}

/** The field as `read` makes it, to be spread into its owner; or nothing, if it was left out. */
function optional<Name extends string, Stored, Value>(
  name: Name,
  stored: Stored | undefined,
  read: (stored: Stored) => Value,
): { [Key in Name]?: Value } {
  return stored === undefined ? {} : ({ [name]: read(stored) } as Record<Name, Value>);
}

function curveReader({ floats, bytes }: AssetReader): (file: string, stored: StoredCurve) => Curve {
  const checkEases = memoize((eases: Uint8Array) => eases.every((ease) => ease < EASES.length));
  let lastTimes: Float32Array = new Float32Array();
  // Channels that were keyed together share their times again, across files too.
  const shared = memoize((times: Float32Array) => {
    if (!sameNumbers(times, lastTimes)) lastTimes = times;
    return lastTimes;
  });
  return (usual, { keys: file = usual, count, size, ...at }) => {
    const eases = bytes({ file, at: at.eases, count });
    if (!checkEases(eases)) throw new Error(`${file} holds an unknown ease`);
    return {
      times: shared(floats({ file, at: at.times, count })),
      values: floats({ file, at: at.values, count: count * size }),
      eases,
      ...optional('slopes', at.slopes, (at) => floats({ file, at, count: 2 * count * size })),
    };
  };
}

/** Puts objects and arrays in place of a stored project's indices and paths. */
export function assemble(stored: StoredProject, assets: AssetReader): Project {
  const { meshes, materials, skins, gltf, pictures, music, rendering, backdrop, sources, ...plain } = stored;
  const { floats, words, shorts, bytes } = assets;
  const curveOf = curveReader(assets);
  const fileOf = (file: { name: string; bytes: StoredArray }) => ({
    name: file.name,
    bytes: bytes(file.bytes),
  });
  const picture = lookUp(pictures, fileOf);
  const withPictures = <Data extends StoredGltfData>({ pictures, ...data }: Data) => ({
    ...data,
    ...optional('pictures', pictures, (all) => all.map(picture)),
  });
  const gltfData = lookUp(gltf, withPictures);
  const withGltf = <Owner extends { gltf?: number }>({ gltf, ...owner }: Owner) => ({
    ...owner,
    ...optional('gltf', gltf, gltfData),
  });

  const material = lookUp(materials, (given): Material => {
    const textures = SLOT_NAMES.map((slot) =>
      optional(slot, given[slot], (texture) => ({ ...texture, picture: picture(texture.picture) })),
    );
    return Object.assign(withGltf(given), ...textures);
  });
  const skin = lookUp(skins, (given) => ({ ...withGltf(given), inverseBinds: floats(given.inverseBinds) }));
  const shape = ({ name, positions, normals, attributes }: StoredShape) => ({
    ...optional('name', name, String),
    ...optional('positions', positions, floats),
    ...optional('normals', normals, floats),
    ...optional('attributes', attributes, (all) =>
      Object.fromEntries([...all].map(([name, data]) => [name, floats(data)])),
    ),
  });
  const mesh = lookUp(meshes, (given) => ({
    ...withGltf({ gltf: given.gltf }),
    ...shape(given),
    positions: floats(given.positions),
    ...optional('indices', given.indices, words),
    ...optional('uvs', given.uvs, (sets) => sets.map(floats)),
    ...optional('colors', given.colors, floats),
    ...optional('influences', given.influences, ({ joints, weights }) => ({
      joints: shorts(joints),
      weights: floats(weights),
    })),
    ...optional('targets', given.targets, (targets) => targets.map(shape)),
  }));

  return {
    ...plain,
    joints: plain.joints.map(withGltf),
    parts: plain.parts.map(({ skin: skinIndex, ...part }) => ({
      ...part,
      mesh: mesh(part.mesh),
      material: material(part.material),
      ...optional('skin', skinIndex, skin),
    })),
    clips: plain.clips.map(({ keys, channels, camera, ...clip }) => ({
      ...withGltf(clip),
      channels: channels.map((channel) => ({ ...channel, curve: curveOf(keys, channel.curve) })),
      ...optional('camera', camera, ({ keys, curve }) => curveOf(keys, curve)),
    })),
    rendering: rendering
      ? {
          ...rendering,
          environment: rendering.environment === undefined ? undefined : picture(rendering.environment),
        }
      : DEFAULT_RENDERING,
    backdrop: {
      ...backdrop,
      picture: backdrop.picture === undefined ? undefined : picture(backdrop.picture),
    },
    ...optional('music', music, (given) => ({ ...given, file: fileOf(given.file) })),
    ...optional('sources', sources, (all) => all.map(withPictures)),
  };
}
