import type { GltfData } from '../../rig/gltf-data.ts';
import type { Material, Picture, Texture } from '../../rig/material.ts';
import { mapSlots } from '../../rig/material.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Mesh, MorphTarget, Skin } from '../../rig/rig.ts';
import type { Project } from '../project.ts';
import type { Numbers } from './asset-blob.ts';
import { BUNDLE_BYTES, bundleArrays, bundleChannels, bundleCurves } from './bundles.ts';
import { mapValues } from './map-values.ts';
import { type StoredArray, VERSION } from './schema.ts';

/** A project as JSON, and the binary files that the JSON names, each as the pieces to write in turn. */
export interface Packed {
  readonly json: string;
  readonly assets: ReadonlyMap<string, readonly Numbers[]>;
}

/** A list in which each object stands once, and the function that gives an object's index there. */
function table<Item extends object>(describe: (item: Item) => object): [object[], (item: Item) => number] {
  const rows: object[] = [];
  return [rows, memoize((item: Item) => rows.push(describe(item)) - 1)];
}

/**
 * Copies no array. `nameOf` names the file of an array, or of a bundle; if it returns the same name for the same object
 * every time, a store need write only the names that it lacks.
 */
export function packProject(project: Project, nameOf: (asset: object, fileName?: string) => string): Packed {
  const assets = new Map<string, readonly Numbers[]>();
  const add = (asset: object, pieces: readonly Numbers[], fileName?: string): string => {
    const name = nameOf(asset, fileName);
    assets.set(name, pieces);
    return name;
  };
  const small = new Set<Numbers>();
  const spans = new Map<Numbers, StoredArray>();
  const array = (numbers: Numbers | undefined, fileName?: string) => {
    if (!numbers || numbers.byteLength >= BUNDLE_BYTES) return numbers && add(numbers, [numbers], fileName);
    small.add(numbers);
    // Its place is known only when all the small arrays are.
    return { toJSON: () => spans.get(numbers) };
  };

  const [pictures, picture] = table(({ name, bytes }: Picture) => ({ name, bytes: array(bytes, name) }));
  const withPictures = (given: GltfData) => ({ ...given, pictures: given.pictures?.map(picture) });
  const [gltf, gltfIndex] = table(withPictures);
  const withGltf = <Owner extends { readonly gltf?: GltfData }>(owner: Owner) => ({
    ...owner,
    gltf: owner.gltf && gltfIndex(owner.gltf),
  });
  const texture = (given: Texture | undefined) => given && { ...given, picture: picture(given.picture) };
  const [materials, material] = table((given: Material) => ({
    ...withGltf(given),
    ...mapSlots((slot) => texture(given[slot])),
  }));
  const [skins, skin] = table((given: Skin) => ({
    ...withGltf(given),
    inverseBinds: array(given.inverseBinds),
  }));
  const shape = ({ name, positions, normals, attributes }: MorphTarget) => ({
    name,
    positions: array(positions),
    normals: array(normals),
    attributes: attributes && mapValues(attributes, array),
  });
  const [meshes, mesh] = table((given: Mesh) => ({
    ...withGltf(given),
    ...shape(given),
    indices: array(given.indices),
    uvs: given.uvs?.map((set) => array(set)),
    colors: array(given.colors),
    influences: given.influences && {
      joints: array(given.influences.joints),
      weights: array(given.influences.weights),
    },
    targets: given.targets?.map(shape),
  }));

  const { rendering, backdrop, music } = project;
  const document = {
    format: 'rigstage',
    version: VERSION,
    ...project,
    joints: project.joints.map(withGltf),
    parts: project.parts.map((part) => ({
      ...part,
      mesh: mesh(part.mesh),
      material: material(part.material),
      skin: part.skin && skin(part.skin),
    })),
    clips: project.clips.map(({ camera, ...clip }) => {
      const files = bundleChannels(clip.channels);
      const paths = files.map((file) => add(file, file.pieces));
      const curves = files.flatMap(({ spans }, i) =>
        i > 0 ? spans.map((span) => ({ ...span, keys: paths[i] })) : spans,
      );
      const shots = camera && bundleCurves([camera]);
      return {
        ...withGltf(clip),
        keys: paths[0],
        channels: clip.channels.map((channel, i) => ({ ...channel, curve: curves[i] })),
        camera: shots && { keys: add(shots, shots.pieces), curve: shots.spans[0] },
      };
    }),
    rendering: { ...rendering, environment: rendering.environment && picture(rendering.environment) },
    backdrop: { ...backdrop, picture: backdrop.picture && picture(backdrop.picture) },
    music: music && {
      ...music,
      file: { name: music.file.name, bytes: add(music.file.bytes, [music.file.bytes], music.file.name) },
    },
    sources: project.sources?.map(withPictures),
    meshes,
    materials,
    skins,
    gltf,
    pictures,
  };
  for (const bundle of bundleArrays(small)) {
    const file = add(bundle, bundle.pieces);
    for (const [i, numbers] of bundle.items.entries())
      spans.set(numbers, { file, at: bundle.spans[i], count: numbers.length });
  }
  return { json: JSON.stringify(document), assets };
}
