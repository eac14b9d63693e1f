import type { Texture as Image, Material as PbrMaterial, Root, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, PBRSpecularGlossiness } from '@gltf-transform/extensions';
import { type Rgb, toSrgb } from '../../rig/color.ts';
import { createMaterial, type Material, type Picture, type Texture } from '../../rig/material.ts';
import { toHighlight } from './highlight.ts';
import { toTexture } from './textures.ts';

/** What all but metals reflect of light that falls straight on. */
const DIELECTRIC_REFLECTANCE = 0.04;
/**
 * Factors beside a roughness or glossiness map are usually 1, leaving the look to the map, which Phong has
 * no use for. Taken alone they would make everything dull metal or a mirror, so a satin non-metal stands in.
 */
const TYPICAL_ROUGHNESS = 0.6;

const ALPHA_MODES = { OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const;

type Slot = readonly [image: Image | null, info: TextureInfo | null];
const NO_TEXTURE: Slot = [null, null];

/** What glTF's two material models have in common. Colours are linear. */
interface Surface {
  readonly color: readonly number[];
  readonly texture: Slot;
  readonly reflectance: Rgb;
  readonly roughness: number;
}

const clamp = (value: number): number => Math.min(Math.max(value, 0), 1);
const mapRgb = (rgb: readonly number[], map: (channel: number) => number): Rgb => [
  map(rgb[0]),
  map(rgb[1]),
  map(rgb[2]),
];

function fromMetallicRoughness(source: PbrMaterial): Surface {
  const hasMap = source.getMetallicRoughnessTexture() !== null;
  const metallic = hasMap ? 0 : clamp(source.getMetallicFactor());
  const color = source.getBaseColorFactor();
  return {
    color,
    texture: [source.getBaseColorTexture(), source.getBaseColorTextureInfo()],
    reflectance: mapRgb(color, (c) => metallic * clamp(c) + (1 - metallic) * DIELECTRIC_REFLECTANCE),
    roughness: clamp(source.getRoughnessFactor()) * (hasMap ? TYPICAL_ROUGHNESS : 1),
  };
}

function fromSpecularGlossiness(source: PBRSpecularGlossiness): Surface {
  const hasMap = source.getSpecularGlossinessTexture() !== null;
  return {
    color: source.getDiffuseFactor(),
    texture: [source.getDiffuseTexture(), source.getDiffuseTextureInfo()],
    reflectance: mapRgb(source.getSpecularFactor(), (c) => clamp(c) * (hasMap ? DIELECTRIC_REFLECTANCE : 1)),
    roughness: 1 - clamp(source.getGlossinessFactor()) * (hasMap ? 1 - TYPICAL_ROUGHNESS : 1),
  };
}

/** A material that still lacks its textures, and where they are to come from. */
function toPhong(source: PbrMaterial): { material: Material; slots: [color: Slot, emissive: Slot] } {
  const glossy = source.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  const surface = glossy ? fromSpecularGlossiness(glossy) : fromMetallicRoughness(source);
  const unlit = source.getExtension('KHR_materials_unlit') !== null;
  const strength = source.getExtension<EmissiveStrength>('KHR_materials_emissive_strength');
  const gain = unlit ? 0 : (strength?.getEmissiveStrength() ?? 1);
  const emissive = mapRgb(source.getEmissiveFactor(), (channel) => Math.max(channel * gain, 0));
  const glows = emissive.some((channel) => channel > 0);

  const material = createMaterial({
    color: toSrgb(mapRgb(surface.color, clamp)),
    opacity: clamp(surface.color[3]),
    ...(!unlit && toHighlight(surface.reflectance, surface.roughness)),
    emissive: toSrgb(emissive),
    unlit,
    alpha: ALPHA_MODES[source.getAlphaMode()],
    cutoff: source.getAlphaCutoff(),
    twoSided: source.getDoubleSided(),
  });
  const glow: Slot = glows ? [source.getEmissiveTexture(), source.getEmissiveTextureInfo()] : NO_TEXTURE;
  return { material, slots: [surface.texture, glow] };
}

/** Maps the materials of these indices onto Phong, reading only the pictures that they show. */
export async function readMaterials(
  indices: readonly number[],
  root: Root,
  readPictures: (images: number[]) => Promise<Map<number, Picture>>,
): Promise<Map<number, Material>> {
  const sources = root.listMaterials();
  const imageIndices = new Map<Image | null, number>(root.listTextures().map((image, i) => [image, i]));
  const mapped = indices.map((index) => toPhong(sources[index]));
  const shown = mapped.flatMap(({ slots }) => slots.flatMap(([image]) => imageIndices.get(image) ?? []));
  const pictures = await readPictures([...new Set(shown)]);

  const fill = ([image, info]: Slot): Texture | undefined => {
    const picture = pictures.get(imageIndices.get(image) ?? -1);
    return picture && info ? toTexture(picture, info) : undefined;
  };
  const materials = new Map<number, Material>();
  for (const [i, { material, slots }] of mapped.entries()) {
    const [texture, emissiveTexture] = slots.map(fill);
    // A glow's factor is usually white: without the picture that masks it, it would drown the whole surface.
    const lostGlow = slots[1][0] !== null && !emissiveTexture;
    materials.set(indices[i], {
      ...material,
      ...(texture && { texture }),
      ...(emissiveTexture && { emissiveTexture }),
      ...(lostGlow && { emissive: [0, 0, 0] }),
    });
  }
  return materials;
}
