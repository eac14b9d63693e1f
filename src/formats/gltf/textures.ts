import { TextureInfo } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import type { Picture, Texture, Wrap } from '../../rig/material.ts';

function toWrap(mode: number): Wrap {
  if (mode === TextureInfo.WrapMode.CLAMP_TO_EDGE) return 'clamp';
  return mode === TextureInfo.WrapMode.MIRRORED_REPEAT ? 'mirror' : 'repeat';
}

/** Scales, turns, then offsets. The turn is counter-clockwise with v pointing down: +u goes towards -v. */
function toMatrix(transform: Transform): Texture['transform'] {
  const [scaleU, scaleV] = transform.getScale();
  const [cos, sin] = [Math.cos(transform.getRotation()), Math.sin(transform.getRotation())];
  return [cos * scaleU, 0 - sin * scaleU, sin * scaleV, cos * scaleV, ...transform.getOffset()];
}

export function toTexture(picture: Picture, info: TextureInfo): Texture {
  const transform = info.getExtension<Transform>('KHR_texture_transform');
  return {
    picture,
    uvSet: transform?.getTexCoord() ?? info.getTexCoord(),
    ...(transform && { transform: toMatrix(transform) }),
    wrap: [toWrap(info.getWrapS()), toWrap(info.getWrapT())],
    magnify: info.getMagFilter() === TextureInfo.MagFilter.NEAREST ? 'nearest' : 'linear',
  };
}
