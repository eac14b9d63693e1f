import type { Rgb } from '../view/color.ts';
import type { GltfData } from './gltf-data.ts';

/** Phong: emissive + colour · (ambient + diffuse light) + specular · highlight. Colours are sRGB. */
export interface Material {
  readonly name?: string;
  readonly color: Rgb;
  /** From 0 to 1. Ignored when `alpha` is `'opaque'`. */
  readonly opacity: number;
  /** Multiplies `color` and `opacity`. */
  readonly texture?: Texture;
  readonly specular: Rgb;
  /** The exponent of the highlight, at least 1. */
  readonly shininess: number;
  /** May exceed 1. */
  readonly emissive: Rgb;
  /** Multiplies `emissive`. */
  readonly emissiveTexture?: Texture;
  /** Shows `color` as it is, whatever the lights. */
  readonly unlit: boolean;
  /** `'mask'` cuts out what is less opaque than `cutoff`; `'blend'` shows what lies behind. */
  readonly alpha: 'opaque' | 'mask' | 'blend';
  readonly cutoff: number;
  readonly twoSided: boolean;
  /** The share of light that passes through, from 0 to 1, as through glass. It is drawn by blending. */
  readonly transmission?: number;
  /** The material as its file has it, with every map. An export writes this, but for the fields above that differ. */
  readonly gltf?: GltfData;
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

/** A PNG, JPEG or WebP file, still encoded. */
export interface Picture {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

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
