import { isKtx2, type Picture, texturesOf } from '../../rig/material.ts';
import type { Rig } from '../../rig/rig.ts';

/** The longest side that every WebGPU device accepts. */
const MAX_SIDE = 8192;
export const AS_STORED = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;

/** A KTX2 picture stays as it is, since what it becomes depends on the GPU. It has nothing to close. */
export type DecodedPicture = ImageBitmap | (Picture & { readonly close?: undefined });

async function decode(picture: Picture, warnings: string[]): Promise<DecodedPicture | undefined> {
  if (isKtx2(picture)) return picture;
  const { name, bytes } = picture;
  const bitmap = await createImageBitmap(new Blob([bytes]), AS_STORED).catch(() => undefined);
  if (!bitmap) {
    warnings.push(`The picture "${name}" is damaged, or is not a PNG, JPEG or WebP file. It was left out.`);
    return undefined;
  }
  const shrink = MAX_SIDE / Math.max(bitmap.width, bitmap.height);
  if (shrink >= 1) return bitmap;
  warnings.push(`The picture "${name}" was scaled down to ${MAX_SIDE} pixels on its longer side.`);
  const smaller = await createImageBitmap(bitmap, {
    ...AS_STORED,
    resizeWidth: Math.max(1, Math.floor(bitmap.width * shrink)),
    resizeHeight: Math.max(1, Math.floor(bitmap.height * shrink)),
    resizeQuality: 'high',
  });
  bitmap.close();
  return smaller;
}

/** The pictures of a rig's materials, without repeats. */
export function picturesOf({ parts }: Rig): Picture[] {
  const textures = parts.flatMap(({ material }) => texturesOf(material));
  return [...new Set(textures.map(({ picture }) => picture))];
}

/** Decodes those of a rig's pictures that are not `known`. One that cannot be decoded is left out, with a warning. */
export async function decodePictures(
  rig: Rig,
  warnings: string[],
  known?: ReadonlyMap<Picture, DecodedPicture>,
): Promise<Map<Picture, DecodedPicture>> {
  const pictures = picturesOf(rig);
  const bitmaps = await Promise.all(
    pictures.map((picture) => known?.get(picture) ?? decode(picture, warnings)),
  );
  return new Map(bitmaps.flatMap((bitmap, index) => (bitmap ? [[pictures[index], bitmap]] : [])));
}
