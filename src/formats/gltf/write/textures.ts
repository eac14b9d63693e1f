import type { Picture, Texture } from '../../../rig/material.ts';
import type { Warnings } from '../../model-file.ts';
import type { JsonObject } from '../file/json.ts';
import { FILTERS, WRAPS } from '../materials/textures.ts';
import type { Fragment } from './entries.ts';

function toTransform({ picture, transform }: Texture, warnings: Warnings): JsonObject | undefined {
  if (!transform) return undefined;
  const [a, b, c, d, e, f] = transform;
  const rotation = a === 0 && b === 0 ? Math.atan2(c, d) : Math.atan2(-b, a);
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  if (Math.abs(c * cos - d * sin) > 1e-5 * Math.hypot(c, d)) {
    warnings.add(
      `The picture "${picture.name}" is laid on at a slant, which glTF cannot hold. The slant is left out.`,
    );
  }
  return {
    KHR_texture_transform: { offset: [e, f], rotation, scale: [Math.hypot(a, b), c * sin + d * cos] },
  };
}

/** Adds the texture to a fragment and its pictures, and gives what a material refers to it by. */
export function addTexture(
  texture: Texture,
  fragment: Fragment,
  pictures: Picture[],
  warnings: Warnings,
): JsonObject {
  const { picture, uvSet, wrap, magnify, minify = 'linear', mipmaps = 'linear' } = texture;
  const add = (list: 'images' | 'samplers' | 'textures', entry: JsonObject): number => {
    fragment[list] ??= [];
    return fragment[list].push(entry) - 1;
  };
  const source = add('images', { name: picture.name });
  pictures[source] = picture;
  const sampler = add('samplers', {
    magFilter: FILTERS.none[magnify],
    minFilter: FILTERS[mipmaps][minify],
    wrapS: WRAPS[wrap[0]],
    wrapT: WRAPS[wrap[1]],
  });
  return {
    index: add('textures', { source, sampler }),
    texCoord: uvSet || undefined,
    extensions: toTransform(texture, warnings),
  };
}
