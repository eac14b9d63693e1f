import {
  createMaterial,
  highlightRoughness,
  type Material,
  mapSlots,
  type Picture,
  type Slots,
  TEXTURE_SLOTS,
} from '../../../rig/material.ts';
import { clamp, type Rgb, toSrgb } from '../../../view/color.ts';
import { dig } from '../file/json.ts';
import {
  type GltfGlossy,
  type GltfMaterial,
  type GltfTextureUse,
  SLOT_PATHS,
} from '../file/material-schema.ts';
import type { TextureLists } from '../file/schema.ts';
import type { Reading } from '../reading.ts';
import { savedHighlight, toHighlight } from './highlight.ts';
import { imagesOf, toTexture } from './textures.ts';

/** What all but metals reflect of light that falls straight on. */
export const DIELECTRIC_REFLECTANCE = 0.04;
/**
 * Factors beside a roughness or glossiness map are usually 1, leaving the look to the map, which Phong has
 * no use for. Taken alone they would make everything dull metal or a mirror, so a satin non-metal stands in.
 */
const TYPICAL_ROUGHNESS = 0.6;

/** Likewise for a transmission map: taken alone, its factor would make the parts that it masks vanish too. */
const TYPICAL_TRANSMISSION = 0.5;

const ALPHA_MODES = { OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const;

/** What glTF's two material models have in common. Colours are linear. */
interface Surface {
  readonly color: readonly number[];
  readonly reflectance: Rgb;
  readonly roughness: number;
  readonly metallic: number;
}

const mapRgb = (rgb: readonly number[], map: (channel: number) => number): Rgb => [
  map(rgb[0]),
  map(rgb[1]),
  map(rgb[2]),
];

function fromMetallicRoughness(source: GltfMaterial['pbrMetallicRoughness']): Surface {
  const { baseColorFactor: color, metallicRoughnessTexture: map } = source;
  const metallic = map ? 0 : clamp(source.metallicFactor);
  return {
    color,
    reflectance: mapRgb(color, (c) => metallic * clamp(c) + (1 - metallic) * DIELECTRIC_REFLECTANCE),
    roughness: clamp(source.roughnessFactor) * (map ? TYPICAL_ROUGHNESS : 1),
    metallic,
  };
}

function fromSpecularGlossiness(source: GltfGlossy): Surface {
  const map = source.specularGlossinessTexture;
  return {
    color: source.diffuseFactor,
    reflectance: mapRgb(source.specularFactor, (c) => clamp(c) * (map ? DIELECTRIC_REFLECTANCE : 1)),
    roughness: 1 - clamp(source.glossinessFactor) * (map ? 1 - TYPICAL_ROUGHNESS : 1),
    metallic: 0,
  };
}

/** A material that still lacks its textures, and where they are to come from. */
export function toMaterial(source: GltfMaterial): { material: Material; slots: Slots<GltfTextureUse> } {
  const { extensions } = source;
  const glossy = extensions.KHR_materials_pbrSpecularGlossiness;
  const surface = glossy
    ? fromSpecularGlossiness(glossy)
    : fromMetallicRoughness(source.pbrMetallicRoughness);
  const unlit = extensions.KHR_materials_unlit !== undefined;
  const gain = unlit ? 0 : extensions.KHR_materials_emissive_strength.emissiveStrength;
  const emissive = mapRgb(source.emissiveFactor, (channel) => Math.max(channel * gain, 0));
  const isEmissive = emissive.some((channel) => channel > 0);
  const { transmissionFactor, transmissionTexture } = extensions.KHR_materials_transmission;
  // No light passes through metal.
  const transmission =
    clamp(transmissionFactor) * (1 - surface.metallic) * (transmissionTexture ? TYPICAL_TRANSMISSION : 1);

  const slots = mapSlots((slot) => {
    if (slot === 'texture' && glossy) return glossy.diffuseTexture;
    if (slot === 'metallicRoughnessTexture' && glossy) return undefined;
    if ((slot === 'emissiveTexture' && !isEmissive) || (unlit && TEXTURE_SLOTS[slot].isLit)) return undefined;
    return dig(source, ...SLOT_PATHS[slot]) as GltfTextureUse | undefined;
  });
  const metallic = clamp(source.pbrMetallicRoughness.metallicFactor);
  const roughness = clamp(source.pbrMetallicRoughness.roughnessFactor);
  const saved = savedHighlight(source);
  // An export of a Phong material has the factors that its highlight implies.
  const isPhong =
    saved &&
    !metallic &&
    !slots.metallicRoughnessTexture &&
    Math.abs(highlightRoughness(saved) - roughness) < 1e-6;
  const normalScale = slots.normalTexture?.scale ?? 1;
  const occlusionStrength = clamp(slots.occlusionTexture?.strength ?? 1);

  const material = createMaterial({
    color: toSrgb(mapRgb(surface.color, clamp)),
    opacity: clamp(surface.color[3]),
    emissive: toSrgb(emissive),
    unlit,
    alpha: ALPHA_MODES[source.alphaMode],
    cutoff: source.alphaCutoff,
    twoSided: source.doubleSided,
  });
  Object.assign(
    material,
    source.name && { name: source.name },
    saved ?? (!unlit && toHighlight(surface.reflectance, surface.roughness)),
    transmission > 0 && !unlit && { transmission },
    !unlit && !glossy && !isPhong && { metallic, roughness },
    normalScale !== 1 && { normalScale },
    occlusionStrength < 1 && { occlusionStrength },
  );
  return { material, slots };
}

/** The material as it is drawn. `pictures` has, by index, the images that can be. */
export function withTextures(
  { material, slots }: ReturnType<typeof toMaterial>,
  lists: TextureLists,
  pictures: ReadonlyMap<number, Picture>,
): Material {
  const textures = mapSlots((slot) => {
    const use = slots[slot];
    const picture =
      use &&
      imagesOf(use, lists)
        .map((image) => pictures.get(image))
        .find(Boolean);
    return picture && toTexture(picture, use, lists);
  });
  // The emissive factor is usually white, so without its texture the whole surface would be white.
  const isMapLost = slots.emissiveTexture && !textures.emissiveTexture;
  return Object.assign({}, material, textures, isMapLost && { emissive: [0, 0, 0] });
}

/** The materials of these indices, each with the nearest Phong highlight. Each keeps all that the file says of it. */
export async function readMaterials(
  indices: readonly number[],
  { gltf, pictures, passthrough, warnings }: Reading,
): Promise<Map<number, Material>> {
  const kept = indices.map((index) => passthrough.material(index));
  const mapped = indices.map((index) => toMaterial(gltf.materials[index]));
  const slots = mapped.flatMap((each) => Object.values(each.slots));
  const drawn = await pictures.readDrawn(
    slots.map((use) => imagesOf(use, gltf)),
    warnings,
  );
  return new Map(
    indices.map((index, i) => [
      index,
      Object.assign(withTextures(mapped[i], gltf, drawn), { gltf: kept[i] }),
    ]),
  );
}
