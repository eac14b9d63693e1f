import { checkIndex } from '../../rig/check/check-value.ts';
import { memoize } from '../../rig/memoize.ts';
import { type Curve, EASES, sameNumbers } from '../curves/curve.ts';
import type { Project } from '../project.ts';
import type { AssetReader } from './asset-reader.ts';
import { mapValues } from './map-values.ts';
import type {
  StoredArray,
  StoredCurve,
  StoredGltfData,
  StoredProject,
  StoredShape,
  StoredTexture,
} from './schema.ts';

/** Gives what an index into a table stands for, made once. `place` is where the index was found. */
function lookUp<Row, Item>(rows: readonly Row[], things: string, make: (row: Row, place: string) => Item) {
  const itemAt = memoize((index: number) => make(rows[index], `${things}[${index}]`));
  return (index: number, place: string): Item => {
    checkIndex(index, place, rows.length, things);
    return itemAt(index);
  };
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
  const { meshes, materials, skins, gltf, pictures, music, backdrop, sources, ...plain } = stored;
  const { floats, words, shorts, bytes } = assets;
  const curveOf = curveReader(assets);
  const fileOf = (file: { name: string; bytes: StoredArray }) => ({
    name: file.name,
    bytes: bytes(file.bytes),
  });
  const picture = lookUp(pictures, 'pictures', fileOf);
  const withPictures = <Data extends StoredGltfData>({ pictures, ...data }: Data, place: string) => ({
    ...data,
    ...optional('pictures', pictures, (all) =>
      all.map((index, i) => picture(index, `${place}.pictures[${i}]`)),
    ),
  });
  const gltfData = lookUp(gltf, 'gltf', withPictures);
  const withGltf = <Owner extends { gltf?: number }>({ gltf, ...owner }: Owner, place: string) => ({
    ...owner,
    ...optional('gltf', gltf, (index) => gltfData(index, `${place}.gltf`)),
  });

  const material = lookUp(materials, 'materials', ({ texture, emissiveTexture, ...rest }, place) => {
    const textureIn = (slot: string) => (given: StoredTexture) => ({
      ...given,
      picture: picture(given.picture, `${place}.${slot}.picture`),
    });
    return {
      ...withGltf(rest, place),
      ...optional('texture', texture, textureIn('texture')),
      ...optional('emissiveTexture', emissiveTexture, textureIn('emissiveTexture')),
    };
  });
  const skin = lookUp(skins, 'skins', (given, place) => ({
    ...withGltf(given, place),
    inverseBinds: floats(given.inverseBinds),
  }));
  const shape = ({ name, positions, normals, attributes }: StoredShape) => ({
    ...optional('name', name, String),
    ...optional('positions', positions, floats),
    ...optional('normals', normals, floats),
    ...optional('attributes', attributes, (all) => mapValues(all, floats)),
  });
  const mesh = lookUp(meshes, 'meshes', (given, place) => ({
    ...withGltf({ gltf: given.gltf }, place),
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

  for (const [i, { columns }] of plain.columnMaps.entries()) {
    for (const { joint } of columns.flat())
      checkIndex(joint, `a joint in columnMaps[${i}]`, plain.joints.length, 'joints');
  }
  return {
    ...plain,
    joints: plain.joints.map((joint, i) => withGltf(joint, `joints[${i}]`)),
    parts: plain.parts.map(({ skin: skinIndex, ...part }, i) => ({
      ...part,
      mesh: mesh(part.mesh, `parts[${i}].mesh`),
      material: material(part.material, `parts[${i}].material`),
      ...optional('skin', skinIndex, (index) => skin(index, `parts[${i}].skin`)),
    })),
    clips: plain.clips.map(({ keys, channels, camera, ...clip }, i) => ({
      ...withGltf(clip, `clips[${i}]`),
      channels: channels.map((channel) => ({ ...channel, curve: curveOf(keys, channel.curve) })),
      ...optional('camera', camera, ({ keys, curve }) => curveOf(keys, curve)),
    })),
    backdrop: {
      ...backdrop,
      picture: backdrop.picture === undefined ? undefined : picture(backdrop.picture, 'backdrop.picture'),
    },
    ...optional('music', music, (given) => ({ ...given, file: fileOf(given.file) })),
    ...optional('sources', sources, (all) => all.map((source, i) => withPictures(source, `sources[${i}]`))),
  };
}
