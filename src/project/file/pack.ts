import type { Material, Picture, Texture } from '../../rig/material.ts';
import type { Mesh, Skin } from '../../rig/rig.ts';
import type { Curve } from '../curve.ts';
import type { Channel, Project } from '../project.ts';
import { remember } from '../remember.ts';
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
  const place = remember((array: Numbers) => {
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

const layOutCamera = remember((camera: Curve) => layOut([camera]));
const layOutChannels = remember((channels: readonly Channel[]) => {
  const { pieces, spans } = layOut(channels.map(({ curve }) => curve));
  return { pieces, channels: channels.map((channel, i) => ({ ...channel, curve: spans[i] })) };
});

/** A list in which each object stands once, and the function that gives an object's index there. */
function table<Item extends object>(describe: (item: Item) => object): [object[], (item: Item) => number] {
  const rows: object[] = [];
  return [rows, remember((item: Item) => rows.push(describe(item)) - 1)];
}

/**
 * Copies no array. `nameOf` names the file of an array, or of a clip's keys; if it gives the same name for the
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
      const { pieces, channels } = layOutChannels(clip.channels);
      const shots = camera && layOutCamera(camera);
      return {
        ...clip,
        keys: add(clip.channels, pieces),
        channels,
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
