import type { Rgb } from '../view/color.ts';
import type { GltfData } from './gltf-data.ts';

/**
 * The textures that a material may have, by their fields. Its type, its checks, packing, the GPU's bindings and
 * the project file all follow from this table. What a slot does to a surface is in shaders/render/textures.wgsl.
 *
 * `name` starts the names of its bindings. `isColor` says that its texels are sRGB, and not linear data.
 * `isLit` says that an unlit material has no use for it.
 */
export const TEXTURE_SLOTS = {
  /** Multiplies `color` and `opacity`. */
  texture: { name: 'color', isColor: true, isLit: false },
  /** Multiplies `emissive`. */
  emissiveTexture: { name: 'emissive', isColor: true, isLit: true },
  /** Tilts the normal. Red is to the picture's right, and green towards its top. */
  normalTexture: { name: 'normal', isColor: false, isLit: true },
  /** Its red multiplies the light of the surroundings, but not that of the stage's lights. */
  occlusionTexture: { name: 'occlusion', isColor: false, isLit: true },
  /** For PBR. Its blue multiplies `metallic`, and its green `roughness`. */
  metallicRoughnessTexture: { name: 'finish', isColor: false, isLit: true },
} as const;

export type TextureSlot = keyof typeof TEXTURE_SLOTS;
export const SLOT_NAMES = Object.keys(TEXTURE_SLOTS) as TextureSlot[];

/** A value for some of the slots. */
export type Slots<Value> = { readonly [Slot in keyof typeof TEXTURE_SLOTS]?: Value };

/** What `valueFor` gives for each slot, without those for which it gives nothing. */
export function mapSlots<Value>(valueFor: (slot: TextureSlot) => Value | undefined): Slots<Value> {
  const entries = SLOT_NAMES.map((slot) => [slot, valueFor(slot)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The textures that a material has, in the order of their slots. */
export const texturesOf = (material: Slots<Texture>): Texture[] =>
  SLOT_NAMES.flatMap((slot) => material[slot] ?? []);

/** Colours are sRGB. Only Phong uses `specular` and `shininess`, and only PBR `metallic` and `roughness`. */
export interface Material extends Slots<Texture> {
  readonly name?: string;
  readonly color: Rgb;
  /** From 0 to 1. Ignored when `alpha` is `'opaque'`. */
  readonly opacity: number;
  readonly specular: Rgb;
  /** The exponent of the highlight, at least 1. */
  readonly shininess: number;
  /** May exceed 1. */
  readonly emissive: Rgb;
  /** Shows `color` as it is, whatever the lights. */
  readonly unlit: boolean;
  /** `'mask'` cuts out what is less opaque than `cutoff`; `'blend'` shows what lies behind. */
  readonly alpha: 'opaque' | 'mask' | 'blend';
  readonly cutoff: number;
  readonly twoSided: boolean;
  /** The share of light that passes through, from 0 to 1, as through glass. It is drawn by blending. */
  readonly transmission?: number;
  /** From 0 to 1. Unless given it is 0, or 1 beside a `metallicRoughnessTexture`. */
  readonly metallic?: number;
  /** From 0 to 1. Unless given it is that of a highlight as wide as Phong's, or 1 beside a `metallicRoughnessTexture`. */
  readonly roughness?: number;
  /** Multiplies the slopes of `normalTexture`. 1 unless given. */
  readonly normalScale?: number;
  /** How much of `occlusionTexture` applies, from 0 to 1. 1 unless given. */
  readonly occlusionStrength?: number;
  /** @internal Another renderer draws it, with its own material of this number, and needs the vertices as they are. */
  readonly external?: { readonly index: number; readonly isTextured: boolean };
  /** The material as its file has it, with every map. An export writes this, but for the fields above that differ. */
  readonly gltf?: GltfData;
}

/** The roughness whose highlight is as wide as a material's under Phong. */
export const highlightRoughness = ({
  specular,
  shininess,
}: Pick<Material, 'specular' | 'shininess'>): number =>
  specular.some((channel) => channel > 0) ? (2 * shininess + 1) ** -0.25 : 1;

/** The factors that PBR draws a material with. */
export function finishOf(material: Material): { metallic: number; roughness: number } {
  const map = material.metallicRoughnessTexture;
  const { metallic = map ? 1 : 0, roughness = map ? 1 : highlightRoughness(material) } = material;
  return { metallic, roughness };
}

export type Wrap = 'repeat' | 'mirror' | 'clamp';

/** A picture, and how it is laid on a mesh. */
export interface Texture {
  readonly picture: Picture;
  /** Which of the mesh's `uvs` to use. */
  readonly uvSet: number;
  /** `[a, b, c, d, e, f]` maps (u, v) to (a·u + c·v + e, b·u + d·v + f). */
  readonly transform?: readonly [number, number, number, number, number, number];
  readonly wrap: readonly [u: Wrap, v: Wrap];
  /** How the picture looks from close by. */
  readonly magnify: 'linear' | 'nearest';
  /** How it looks from afar. `'linear'` unless given. */
  readonly minify?: 'linear' | 'nearest';
  /** How the smaller copies of the picture are chosen, or that there are none. `'linear'` unless given. */
  readonly mipmaps?: 'linear' | 'nearest' | 'none';
}

/** A PNG, JPEG, WebP or KTX2 file, still encoded. */
export interface Picture {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** Of the formats that are drawn, only KTX2 starts with this byte. */
export const isKtx2 = ({ bytes }: Picture): boolean => bytes[0] === 0xab;

/** A white, matt, opaque, one-sided material, except as `changes` says. */
export function createMaterial(changes: Partial<Material> = {}): Material {
  return {
    color: [1, 1, 1],
    opacity: 1,
    specular: [0, 0, 0],
    shininess: 32,
    emissive: [0, 0, 0],
    unlit: false,
    alpha: 'opaque',
    cutoff: 0.5,
    twoSided: false,
    ...changes,
  };
}
