import * as v from 'valibot';
import type { Bytes } from '../../formats/model-file.ts';
import { ArrayChecker } from '../../rig/check-arrays.ts';
import { checkRig } from '../../rig/check-rig.ts';
import { checkIndex } from '../../rig/check-value.ts';
import { messageOf, RigstageError } from '../../rig/error.ts';
import { memoize } from '../../rig/memoize.ts';
import { restValue } from '../channels.ts';
import { compile } from '../compile.ts';
import { type Curve, EASES, sameNumbers } from '../curve.ts';
import type { Project } from '../project.ts';
import type { Scene } from '../scenes.ts';
import { VERSION } from './pack.ts';
import {
  HEADER,
  PROJECT,
  type StoredCurve,
  type StoredProject,
  type StoredTexture,
  WORKPLACE,
} from './schema.ts';

export interface Unpacked extends Scene {
  /** The file that each array of a mesh, skin, picture or piece of music came from. */
  readonly names: Map<object, string>;
}

type Kind<Numbers> = {
  new (buffer: ArrayBuffer, at: number, count: number): Numbers;
  BYTES_PER_ELEMENT: number;
};

export function damaged(name: string, cause: string): RigstageError {
  const message = `${name} is damaged, or is not a Rigstage project: ${cause.replace(/\.$/, '')}. Open another copy of it.`;
  return new RigstageError('invalid-file', message);
}

function parse<Schema extends v.GenericSchema>(schema: Schema, json: unknown): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, json, { abortEarly: true });
  if (success) return output;
  throw new Error(`at ${v.getDotPath(issues[0]) ?? 'the top'}, ${issues[0].message}`);
}

function entry<Item>(items: readonly Item[], index: number, things: string): Item {
  checkIndex(index, `an index into ${things}`, items.length, things);
  return items[index];
}

function assemble(
  stored: StoredProject,
  files: ReadonlyMap<string, Bytes>,
  names: Map<object, string>,
): Project {
  const checker = new ArrayChecker();
  const reader = <Numbers extends object>(kind: Kind<Numbers>) => {
    const known = new Map<string, Numbers>();
    return (name: string, at = 0, count?: number): Numbers => {
      const bytes = files.get(name);
      if (!bytes) throw new Error(`${name} is missing`);
      const length = count ?? bytes.length / kind.BYTES_PER_ELEMENT;
      if (length % 1 !== 0 || at + length * kind.BYTES_PER_ELEMENT > bytes.length)
        throw new Error(`${name} is cut short`);
      const key = `${at} ${length} ${name}`;
      const numbers = known.get(key) ?? new kind(bytes.buffer, bytes.byteOffset + at, length);
      known.set(key, numbers);
      if (count === undefined) names.set(numbers, name);
      return numbers;
    };
  };
  const floats = reader<Float32Array>(Float32Array);
  const words = reader<Uint32Array>(Uint32Array);
  const shorts = reader<Uint16Array>(Uint16Array);
  const bytes = reader<Bytes>(Uint8Array);
  const anyFloats = (name: string | undefined) => (name === undefined ? undefined : floats(name));

  let lastTimes: Float32Array = new Float32Array();
  const curveOf = (usual: string, { keys: name = usual, count, size, ...at }: StoredCurve): Curve => {
    const eases = bytes(name, at.eases, count);
    if (eases.some((ease) => ease >= EASES.length)) throw new Error(`${name} holds an unknown ease`);
    const [times, values] = [floats(name, at.times, count), floats(name, at.values, count * size)];
    const slopes = at.slopes === undefined ? undefined : floats(name, at.slopes, 2 * count * size);
    for (const numbers of [times, values, slopes]) if (numbers) checker.floats(numbers, name);
    // Channels that were keyed together share their times again, across files too.
    if (!sameNumbers(times, lastTimes)) lastTimes = times;
    return { times: lastTimes, values, eases, ...(slopes && { slopes }) };
  };
  const { meshes, materials, skins, pictures, music, backdrop, ...plain } = stored;
  const fileOf = (file: { name: string; bytes: string }) => ({ name: file.name, bytes: bytes(file.bytes) });
  const picture = memoize((index: number) => fileOf(entry(pictures, index, 'pictures')));
  const texture = (given: StoredTexture | undefined) =>
    given && { ...given, picture: picture(given.picture) };
  const material = memoize((index: number) => {
    const given = entry(materials, index, 'materials');
    return { ...given, texture: texture(given.texture), emissiveTexture: texture(given.emissiveTexture) };
  });
  const skin = memoize((index: number) => {
    const { joints, inverseBinds } = entry(skins, index, 'skins');
    return { joints, inverseBinds: floats(inverseBinds) };
  });
  const mesh = memoize((index: number) => {
    const { positions, indices, normals, uvs, colors, influences, targets } = entry(meshes, index, 'meshes');
    return {
      positions: floats(positions),
      indices: indices === undefined ? undefined : words(indices),
      normals: anyFloats(normals),
      uvs: uvs?.map((name) => floats(name)),
      colors: anyFloats(colors),
      influences: influences && { joints: shorts(influences.joints), weights: floats(influences.weights) },
      targets: targets?.map((target) => ({
        positions: anyFloats(target.positions),
        normals: anyFloats(target.normals),
      })),
    };
  });

  for (const { joint } of plain.columnMaps.flatMap(({ columns }) => columns.flat()))
    entry(plain.joints, joint, 'joints');
  return {
    jointMaps: [],
    ...plain,
    parts: plain.parts.map((part) => ({
      ...part,
      mesh: mesh(part.mesh),
      material: material(part.material),
      skin: part.skin === undefined ? undefined : skin(part.skin),
    })),
    clips: plain.clips.map(({ keys, channels, camera, ...clip }) => ({
      ...clip,
      channels: channels.map((channel) => ({ ...channel, curve: curveOf(keys, channel.curve) })),
      camera: camera && curveOf(camera.keys, camera.curve),
    })),
    backdrop: {
      ...backdrop,
      picture: backdrop.picture === undefined ? undefined : picture(backdrop.picture),
    },
    music: music && { ...music, file: fileOf(music.file) },
  };
}

/** A place that does not fit is no reason to refuse the work: the project then opens as a new one would. */
function readPlace({ joints }: Project, json: string | undefined): Scene['place'] {
  const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), WORKPLACE), json);
  if (!success) return {};
  const fits = output.draft.every(
    (set) => set.joint < joints.length && set.value.length === restValue(joints, set).length,
  );
  return fits ? output : { ...output, draft: [] };
}

/** Reads what `packProject` wrote, trusting none of it. `name` is the file's, for messages. */
export function unpackProject(
  name: string,
  json: string,
  files: ReadonlyMap<string, Bytes>,
  placeJson?: string,
): Unpacked {
  try {
    const data: unknown = JSON.parse(json);
    const { version } = parse(HEADER, data);
    if (version > VERSION) {
      const message = `${name} was saved by a newer Rigstage, in version ${version} of the format, and this one reads version ${VERSION}. It is left as it is. Update Rigstage to open it.`;
      throw new RigstageError('unsupported', message);
    }
    const names = new Map<object, string>();
    const project = assemble(parse(PROJECT, data), files, names);
    checkRig(compile(project));
    return { project, place: readPlace(project, placeJson), names };
  } catch (error) {
    if (error instanceof RigstageError && error.code === 'unsupported') throw error;
    throw damaged(name, messageOf(error));
  }
}
