import type { Material, Picture, Texture } from '../../rig/material.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Mesh, Skin } from '../../rig/rig.ts';
import type { Curve } from '../curve.ts';
import type { Channel, Project } from '../project.ts';
import type { Numbers } from './asset-blob.ts';

export const VERSION = 1;

/** A project as JSON, and the binary files that the JSON names, each as the pieces to write in turn. */
export interface Packed {
  readonly json: string;
  readonly assets: ReadonlyMap<string, readonly Numbers[]>;
}

/** Lays the curves' arrays end to end, each once, at multiples of 4 bytes. */
function layOut(curves: readonly Curve[]) {
  const pieces: Numbers[] = [];
  let end = 0;
  const place = memoize((array: Numbers) => {
    const padding = -end & 3;
    if (padding > 0) pieces.push(new Uint8Array(padding));
    pieces.push(array);
    end += padding + array.byteLength;
    return end - array.byteLength;
  });
  const spans = curves.map(({ times, values, eases, slopes }) => ({
    count: times.length,
    size: values.length / times.length,
    times: place(times),
    values: place(values),
    eases: place(eases),
    slopes: slopes && place(slopes),
  }));
  return { pieces, spans };
}

const layOutCamera = memoize((camera: Curve) => layOut([camera]));
const EMPTY = layOut([]);
/** By its first curve, the last bundle that was laid out. */
const bundles = new WeakMap<Curve, ReturnType<typeof layOut> & { readonly curves: readonly Curve[] }>();

/** The same curves in a row give the same object, so that their file keeps its name through edits of others. */
function bundle(curves: readonly Curve[]): ReturnType<typeof layOut> {
  if (curves.length === 0) return EMPTY;
  const known = bundles.get(curves[0]);
  if (known?.curves.length === curves.length && curves.every((curve, i) => curve === known.curves[i]))
    return known;
  const fresh = { curves, ...layOut(curves) };
  bundles.set(curves[0], fresh);
  return fresh;
}

/** Bytes of times and values after which a clip's keys go on in another file. An edit rewrites only its own file. */
const KEYS_IN_A_FILE = 1 << 18;

function splitCurves(channels: readonly Channel[]): Curve[][] {
  const groups: Curve[][] = [[]];
  let bytes = 0;
  for (const { curve } of channels) {
    if (bytes >= KEYS_IN_A_FILE) {
      groups.push([]);
      bytes = 0;
    }
    groups[groups.length - 1].push(curve);
    bytes += curve.times.byteLength + curve.values.byteLength;
  }
  return groups;
}

const layOutChannels = memoize((channels: readonly Channel[]) => splitCurves(channels).map(bundle));

/** A list in which each object stands once, and the function that gives an object's index there. */
function table<Item extends object>(describe: (item: Item) => object): [object[], (item: Item) => number] {
  const rows: object[] = [];
  return [rows, memoize((item: Item) => rows.push(describe(item)) - 1)];
}

/**
 * Copies no array. `nameOf` names the file of an array, or of some curves' keys; if it gives the same name for the
 * same object every time, a store need write only the names that it lacks.
 */
export function packProject(project: Project, nameOf: (asset: object, fileName?: string) => string): Packed {
  const assets = new Map<string, readonly Numbers[]>();
  const add = (asset: object, pieces: readonly Numbers[], fileName?: string): string => {
    const name = nameOf(asset, fileName);
    assets.set(name, pieces);
    return name;
  };
  const array = (numbers: Numbers | undefined): string | undefined => numbers && add(numbers, [numbers]);
  const file = ({ name, bytes }: Picture) => ({ name, bytes: add(bytes, [bytes], name) });

  const [pictures, picture] = table(file);
  const texture = (given: Texture | undefined) => given && { ...given, picture: picture(given.picture) };
  const [materials, material] = table((given: Material) => ({
    ...given,
    texture: texture(given.texture),
    emissiveTexture: texture(given.emissiveTexture),
  }));
  const [skins, skin] = table(({ joints, inverseBinds }: Skin) => ({
    joints,
    inverseBinds: array(inverseBinds),
  }));
  const [meshes, mesh] = table(({ positions, indices, normals, uvs, colors, influences, targets }: Mesh) => ({
    positions: array(positions),
    indices: array(indices),
    normals: array(normals),
    uvs: uvs?.map(array),
    colors: array(colors),
    influences: influences && { joints: array(influences.joints), weights: array(influences.weights) },
    targets: targets?.map((target) => ({
      positions: array(target.positions),
      normals: array(target.normals),
    })),
  }));

  const { backdrop, music } = project;
  const json = JSON.stringify({
    format: 'rigstage',
    version: VERSION,
    ...project,
    parts: project.parts.map((part) => ({
      ...part,
      mesh: mesh(part.mesh),
      material: material(part.material),
      skin: part.skin && skin(part.skin),
    })),
    clips: project.clips.map(({ camera, ...clip }) => {
      const files = layOutChannels(clip.channels);
      const paths = files.map((file) => add(file, file.pieces));
      const curves = files.flatMap(({ spans }, i) =>
        i > 0 ? spans.map((span) => ({ ...span, keys: paths[i] })) : spans,
      );
      const shots = camera && layOutCamera(camera);
      return {
        ...clip,
        keys: paths[0],
        channels: clip.channels.map((channel, i) => ({ ...channel, curve: curves[i] })),
        camera: shots && { keys: add(camera, shots.pieces), curve: shots.spans[0] },
      };
    }),
    backdrop: { ...backdrop, picture: backdrop.picture && picture(backdrop.picture) },
    music: music && { ...music, file: file(music.file) },
    meshes,
    materials,
    skins,
    pictures,
  });
  return { json, assets };
}
