import type { Picture, Texture } from '../../../rig/material.ts';

/** A `map_` statement of an MTL file. */
export interface TextureMap {
  readonly path: string;
  readonly scale: readonly [u: number, v: number];
  readonly offset: readonly [u: number, v: number];
  readonly clamps: boolean;
  /** `-bm`, for a bump or normal map. */
  readonly strength: number;
}

/** An option with its values: up to three numbers, or one word. The rest is the path, which may hold spaces. */
const OPTION =
  /-(?:(s|o|t|mm|bm|boost|texres)((?:\s+[-+]?[\d.,]+(?:e[-+]?\d+)?(?=\s|$)){1,3})|(clamp|blend[uv]|cc|imfchan|type|colorspace)\s+(\S+))(?:\s+|$)/gi;

export function parseTextureMap(text: string): TextureMap | undefined {
  const options = new Map<string, string>();
  // Maya writes some options after the path.
  const path = text.replace(OPTION, (whole, numeric, numbers, worded, word, at: number) => {
    if (at > 0 && !/\s/.test(text[at - 1])) return whole;
    options.set((numeric ?? worded).toLowerCase(), (numbers ?? word).trim());
    return '';
  });
  const pair = (option: string, otherwise: number): [number, number] => {
    const written = options.get(option)?.split(/\s+/) ?? [];
    const [u, v] = [0, 1].map((i) => Number(written[i]?.replace(',', '.')));
    return [Math.abs(u) < 1e30 ? u : otherwise, Math.abs(v) < 1e30 ? v : otherwise];
  };
  // Blender writes "." for a texture with no picture.
  if (/^\.?$/.test(path.trim())) return undefined;
  return {
    path: path.trim(),
    scale: pair('s', 1),
    offset: pair('o', 0),
    clamps: options.get('clamp') === 'on',
    strength: pair('bm', 1)[0],
  };
}

export function toTexture({ scale, offset, clamps }: TextureMap, picture: Picture): Texture {
  const wrap = clamps ? 'clamp' : 'repeat';
  const isMoved = scale.some((factor) => factor !== 1) || offset.some((shift) => shift !== 0);
  return {
    picture,
    uvSet: 0,
    // The file's v runs up the picture, and a rig's runs down.
    ...(isMoved && { transform: [scale[0], 0, 0, scale[1], offset[0], 1 - scale[1] - offset[1]] }),
    wrap: [wrap, wrap],
    magnify: 'linear',
  };
}
