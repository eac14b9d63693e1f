import { createMaterial, type Material, type Texture } from '../../../rig/material.ts';
import { memoize } from '../../../rig/memoize.ts';
import { clamp, type Rgb, toSrgb } from '../../../view/color.ts';
import type { ModelFile, Warnings } from '../../model-file.ts';
import { alphaModeOf } from '../../pictures/alpha-mode.ts';
import { carrySpecularMap } from '../../pictures/carried-maps.ts';
import { fieldsOf, textOf } from '../file/record.ts';
import type { Properties } from '../scene/properties.ts';
import type { FbxObject, Scene } from '../scene/scene.ts';
import {
  createPictureReader,
  createSourceFinder,
  guessPicture,
  type PictureReader,
  type PictureSource,
} from './pictures.ts';
import { findMaps, type Maps, READ_SLOTS, type Slot, toTexture, uvSetOf } from './textures.ts';

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [1, 1, 1];
const MOST_SHININESS = 1000;
const MAX_EMISSIVE = 1000;
/** A file with more materials than this is no game asset, and no pictures are guessed for it. */
const MOST_GUESSED = 64;
/** Where physically based materials have their colour. FBX's own property is then often black, or absent. */
const BASE_COLORS = [
  'Maya|baseColor',
  'Maya|base_color',
  '3dsMax|Parameters|base_color',
  '3dsMax|main|basecolor',
];

/** Modelling programs show both sides of a face. */
export const PLAIN = createMaterial({ color: [0.8, 0.8, 0.8], twoSided: true });

function scaleRgb([red, green, blue]: Rgb, factor: number, most = 1): Rgb {
  return [clamp(red * factor, most), clamp(green * factor, most), clamp(blue * factor, most)];
}

/**
 * Transparency is a colour times a factor, so Maya's and Mixamo's opaque materials have a factor of 1 and a black
 * colour. Most programs also write the result, as `Opacity`. Nobody means a surface to vanish without saying so there.
 */
function readOpacity(properties: Properties): number {
  if (properties.hasOwn('Opacity')) return clamp(properties.number('Opacity', 1));
  const [red, green, blue] = properties.hasOwn('TransparentColor')
    ? properties.vector('TransparentColor')
    : WHITE;
  const transparency = (properties.number('TransparencyFactor', 0) * (red + green + blue)) / 3;
  return transparency < 1 ? clamp(1 - transparency) : 1;
}

/** Unless the material takes its opacity from a map, soft alpha is something else that was packed there, such as gloss. */
async function readAlpha(texture: Texture | undefined, hasOpacityMap: boolean): Promise<Material['alpha']> {
  const mode = texture ? await alphaModeOf(texture.picture) : 'opaque';
  return mode === 'blend' && !hasOpacityMap ? 'opaque' : mode;
}

/** Blender writes its colours as it computes with them, `isLinear`, and other programs as they show them. */
function readPhong(
  { properties, record }: FbxObject,
  isLinear: boolean,
): Pick<Material, 'color' | 'specular' | 'shininess' | 'emissive'> {
  const encode = (color: Rgb): Rgb => (isLinear ? toSrgb(color) : color);
  const factored = (kind: string, otherwise: number, most = 1): Rgb =>
    scaleRgb(properties.vector(`${kind}Color`, otherwise), properties.number(`${kind}Factor`, 1), most);
  const base = BASE_COLORS.find((property) => properties.hasOwn(property));
  const exponent = properties.hasOwn('ShininessExponent') ? 'ShininessExponent' : 'Shininess';
  const shininess = properties.number(exponent, 20);
  const isMatt = shininess <= 0 || /lambert/i.test(textOf(fieldsOf(record).get('ShadingModel')));
  return {
    color: base ? scaleRgb(properties.vector(base), 1) : encode(factored('Diffuse', 0.8)),
    specular: isMatt ? BLACK : factored('Specular', 0.2),
    shininess: Math.max(clamp(shininess, MOST_SHININESS), 1),
    emissive: encode(factored('Emissive', 0, MAX_EMISSIVE)),
  };
}

export class MaterialReader {
  readonly #file: ModelFile;
  readonly #scene: Scene;
  readonly #warnings: Warnings;
  readonly #sourceOf: (texture: FbxObject) => PictureSource;
  readonly #pictureOf: PictureReader;
  readonly #mapsOf = memoize(findMaps);
  readonly #variants = memoize((_: FbxObject) => new Map<string, Promise<Material>>());
  readonly #leftOut = new Set<string>();

  constructor(file: ModelFile, scene: Scene, warnings: Warnings) {
    this.#file = file;
    this.#scene = scene;
    this.#warnings = warnings;
    this.#sourceOf = createSourceFinder(scene);
    this.#pictureOf = createPictureReader(file, warnings);
  }

  /** The material on a mesh with these uv sets. Meshes on which it looks the same get the same object. */
  async read(object: FbxObject | undefined, uvNames: readonly string[]): Promise<Material> {
    if (!object) return PLAIN;
    const textures = Object.values(this.#mapsOf(object).bySlot);
    const key = uvNames.length > 0 ? textures.map((texture) => uvSetOf(texture, uvNames)).join() : 'no uvs';
    const material = this.#variants(object).get(key) ?? this.#convert(object, uvNames);
    this.#variants(object).set(key, material);
    return material;
  }

  /** Tells of the maps of all the materials read that the rig does not have. */
  warnOfLeftOut(): void {
    if (this.#leftOut.size === 0) return;
    this.#warnings.add(
      `These maps of the materials are left out: ${[...this.#leftOut].slice(0, 12).join(', ')}.`,
    );
  }

  async #readTexture(
    object: FbxObject,
    slot: Slot,
    uvNames: readonly string[],
  ): Promise<Texture | undefined> {
    const texture = this.#mapsOf(object).bySlot[slot];
    if (!texture) return undefined;
    const source = this.#sourceOf(texture);
    if (uvNames.length > 0 && (source.content || source.paths.length > 0)) {
      const picture = await this.#pictureOf(source, slot === 'specular' ? 'carried' : 'drawn');
      return picture && toTexture(texture, picture, uvNames);
    }
    this.#leftOut.add(
      `the ${slot} of "${object.name}" (${uvNames.length > 0 ? 'it has no picture' : 'its mesh has no uvs'})`,
    );
    return undefined;
  }

  async #guessTexture(material: string): Promise<Texture | undefined> {
    const { objects } = this.#scene;
    const { length } = objects('Material');
    if (!this.#file.isAmongFiles || objects('Texture').length > 0 || length > MOST_GUESSED) return undefined;
    const source = await guessPicture(this.#file, material, length === 1);
    const picture = source && (await this.#pictureOf(source, 'drawn'));
    if (!picture) return undefined;
    this.#warnings.add(
      `The file links to no picture, so ${picture.name} is used for the material "${material}".`,
    );
    return { picture, uvSet: 0, wrap: ['repeat', 'repeat'], magnify: 'linear' };
  }

  #noteLeftOut({ bySlot, others }: Maps): void {
    const pictureName = (texture?: FbxObject): string | undefined => texture && this.#sourceOf(texture).name;
    for (const map of others) this.#leftOut.add(map);
    if (bySlot.opacity && pictureName(bySlot.opacity) !== pictureName(bySlot.color)) {
      this.#leftOut.add('opacity (put it in the alpha of the colour map)');
    }
  }

  async #convert(object: FbxObject, uvNames: readonly string[]): Promise<Material> {
    const { name, properties } = object;
    const maps = this.#mapsOf(object);
    const { bySlot } = maps;
    this.#noteLeftOut(maps);
    const [linked, emissiveTexture, normalTexture, specular, occlusionTexture] = await Promise.all(
      READ_SLOTS.map((slot) => this.#readTexture(object, slot, uvNames)),
    );
    const texture = linked ?? (uvNames.length > 0 ? await this.#guessTexture(name) : undefined);
    const phong = readPhong(object, this.#scene.creator.startsWith('Blender'));
    // A map replaces the value that it is connected to. Without its map, a glow or a highlight would cover everything.
    const opacity = bySlot.opacity ? 1 : readOpacity(properties);
    const glow = scaleRgb(WHITE, emissiveTexture ? properties.number('EmissiveFactor', 1) : 0, MAX_EMISSIVE);
    return {
      ...PLAIN,
      ...(name && { name }),
      ...phong,
      ...(bySlot.color && phong.color.every((channel) => channel === 0) && { color: PLAIN.color }),
      ...(texture && { color: WHITE, texture }),
      ...(bySlot.specular && { specular: BLACK }),
      ...(bySlot.emissive && { emissive: glow }),
      ...(emissiveTexture && { emissiveTexture }),
      ...(normalTexture && { normalTexture }),
      ...(occlusionTexture && { occlusionTexture }),
      opacity,
      alpha: opacity < 1 ? 'blend' : await readAlpha(texture, Boolean(bySlot.opacity)),
      ...(specular && { gltf: carrySpecularMap(specular) }),
    };
  }
}
