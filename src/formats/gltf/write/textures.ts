import { type Texture as Image, ImageUtils, TextureInfo } from '@gltf-transform/core';
import { EXTTextureWebP, KHRTextureTransform } from '@gltf-transform/extensions';
import type { Picture, Texture } from '../../../rig/material.ts';
import type { Writing } from './writing.ts';

const { WrapMode, MagFilter, MinFilter } = TextureInfo;
const WRAPS = { repeat: WrapMode.REPEAT, mirror: WrapMode.MIRRORED_REPEAT, clamp: WrapMode.CLAMP_TO_EDGE };

/** The picture as it is encoded, or nothing if glTF cannot hold its format. */
export function writePicture({ name, bytes }: Picture, { document, warnings }: Writing): Image | null {
  const type = ImageUtils.getMimeType(bytes);
  if (type !== 'image/png' && type !== 'image/jpeg' && type !== 'image/webp') {
    warnings.add(`The picture "${name}" is left out, because it is not a PNG, JPEG or WebP file.`);
    return null;
  }
  if (type === 'image/webp') document.createExtension(EXTTextureWebP).setRequired(true);
  return document.createTexture(name).setImage(bytes).setMimeType(type);
}

export function layTexture(info: TextureInfo, texture: Texture, { document, warnings }: Writing): void {
  const { picture, uvSet, wrap, magnify, transform } = texture;
  info.setTexCoord(uvSet).setWrapS(WRAPS[wrap[0]]).setWrapT(WRAPS[wrap[1]]);
  info.setMagFilter(magnify === 'nearest' ? MagFilter.NEAREST : MagFilter.LINEAR);
  info.setMinFilter(MinFilter.LINEAR_MIPMAP_LINEAR);
  if (!transform) return;

  const [a, b, c, d, e, f] = transform;
  const rotation = a === 0 && b === 0 ? Math.atan2(c, d) : Math.atan2(-b, a);
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  if (Math.abs(c * cos - d * sin) > 1e-5 * Math.hypot(c, d)) {
    warnings.add(
      `The picture "${picture.name}" is laid on at a slant, which glTF cannot hold. The slant is left out.`,
    );
  }
  const written = document.createExtension(KHRTextureTransform).createTransform();
  written
    .setOffset([e, f])
    .setRotation(rotation)
    .setScale([Math.hypot(a, b), c * sin + d * cos]);
  info.setExtension(KHRTextureTransform.EXTENSION_NAME, written);
}
