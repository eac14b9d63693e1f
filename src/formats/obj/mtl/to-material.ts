import { createMaterial, type Material, type Picture } from '../../../rig/material.ts';
import type { Rgb } from '../../../view/color.ts';
import { clamp } from '../../../view/color.ts';
import type { MtlMaterial } from './parse-mtl.ts';
import { toTexture } from './texture-map.ts';

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [1, 1, 1];
/** The top of the range that the MTL specification gives. */
const MAX_SHININESS = 1000;
const MAX_EMISSIVE = 1000;

const clampRgb = ([r, g, b]: Rgb, most = 1): Rgb => [clamp(r, most), clamp(g, most), clamp(b, most)];

/** Maya and Blender write a black factor beside a map, which would hide it. */
function besideMap(factor: Rgb | undefined): Rgb {
  return factor?.some((channel) => channel > 0) ? factor : WHITE;
}

export interface Pictures {
  readonly color?: Picture;
  readonly emissiveMap?: Picture;
  readonly normalMap?: Picture;
  readonly occlusionMap?: Picture;
  /** How the alpha of the colour's picture is used. */
  readonly alpha?: Material['alpha'];
}

export function toMaterial(mtl: MtlMaterial, pictures: Pictures): Material {
  const { color, emissiveMap, normalMap, occlusionMap, alpha = 'opaque' } = pictures;
  const { kd, ks = BLACK, ke, pr, pm, d, tr = 0, illum = 2, map_kd, map_ke, norm, map_ao } = mtl;
  // Blender writes either `Pr` or `Ns`, and relates them so.
  const ns = mtl.ns ?? (pr === undefined ? 32 : MAX_SHININESS * (1 - clamp(pr)) ** 2);
  // Some exporters write `Tr 1` for opaque. None means a surface that cannot be seen.
  const opacity = clamp(d ?? (tr < 1 ? 1 - tr : 1));
  const emissive = map_ke ? emissiveMap && besideMap(ke) : ke;
  return createMaterial({
    color: clampRgb(map_kd ? besideMap(kd) : (kd ?? WHITE)),
    opacity,
    ...(map_kd && color && { texture: toTexture(map_kd, color) }),
    // Models 0 and 1 have no highlight, and Blender writes `Ns 0` for fully rough.
    specular: illum < 2 || ns <= 0 ? BLACK : clampRgb(ks),
    shininess: Math.max(clamp(ns, MAX_SHININESS), 1),
    ...(pr !== undefined && { roughness: clamp(pr) }),
    ...(pm !== undefined && { metallic: clamp(pm) }),
    emissive: clampRgb(emissive ?? BLACK, MAX_EMISSIVE),
    ...(map_ke && emissiveMap && { emissiveTexture: toTexture(map_ke, emissiveMap) }),
    ...(norm && normalMap && { normalTexture: toTexture(norm, normalMap), normalScale: norm.strength }),
    ...(map_ao && occlusionMap && { occlusionTexture: toTexture(map_ao, occlusionMap) }),
    alpha: opacity < 1 ? 'blend' : alpha,
    // Parts cut from one model are open at the cuts, and modellers show both sides of a face.
    twoSided: true,
  });
}
