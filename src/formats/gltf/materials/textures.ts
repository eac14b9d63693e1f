import type { Picture, Texture, Wrap } from '../../../rig/material.ts';
import { BASISU, WEBP } from '../file/extensions.ts';
import type { GltfTextureUse, GltfTransform } from '../file/material-schema.ts';
import type { TextureLists } from '../file/schema.ts';

export const WRAPS = { repeat: 10497, mirror: 33648, clamp: 33071 } as const;
/** By `mipmaps`, then by `minify`. The codes without mipmaps are also those of `magnify`. */
export const FILTERS = {
  none: { nearest: 9728, linear: 9729 },
  nearest: { nearest: 9984, linear: 9985 },
  linear: { nearest: 9986, linear: 9987 },
} as const;

/** A texture's images, best first. One in a format that we lack is still a last resort, so that a warning can name it. */
export function imagesOf({ index }: GltfTextureUse, { textures }: TextureLists): number[] {
  const { source, extensions } = textures[index];
  const others = [...extensions.values()].map((extension) => extension.source);
  const preferred = [BASISU, WEBP].map((name) => extensions.get(name)?.source);
  return [...preferred, source, ...others].filter((image) => image !== undefined);
}

function toWrap(mode: number | undefined): Wrap {
  if (mode === WRAPS.clamp) return 'clamp';
  return mode === WRAPS.mirror ? 'mirror' : 'repeat';
}

function toMinification(code: number | undefined): Pick<Texture, 'minify' | 'mipmaps'> {
  if (code === FILTERS.linear.linear) return {};
  for (const mipmaps of ['none', 'nearest', 'linear'] as const) {
    for (const minify of ['nearest', 'linear'] as const)
      if (FILTERS[mipmaps][minify] === code) return { minify, mipmaps };
  }
  return {};
}

/** Scales, turns, then offsets. The turn is counter-clockwise with v pointing down: +u goes towards -v. */
function toMatrix({ offset, rotation, scale: [scaleU, scaleV] }: GltfTransform): Texture['transform'] {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [cos * scaleU, 0 - sin * scaleU, sin * scaleV, cos * scaleV, offset[0], offset[1]];
}

export function toTexture(
  picture: Picture,
  use: GltfTextureUse,
  { textures, samplers }: TextureLists,
): Texture {
  const transform = use.extensions?.KHR_texture_transform;
  const { sampler: index } = textures[use.index];
  const sampler = index === undefined ? undefined : samplers[index];
  return {
    picture,
    uvSet: transform?.texCoord ?? use.texCoord,
    ...(transform && { transform: toMatrix(transform) }),
    wrap: [toWrap(sampler?.wrapS), toWrap(sampler?.wrapT)],
    magnify: sampler?.magFilter === FILTERS.none.nearest ? 'nearest' : 'linear',
    ...toMinification(sampler?.minFilter),
  };
}
