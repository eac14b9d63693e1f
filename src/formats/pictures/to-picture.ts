import { messageOf, RigstageError } from '../../rig/error.ts';
import type { Picture } from '../../rig/material.ts';
import { stemOf } from '../files/paths.ts';
import type { ModelFile } from '../model-file.ts';
import { findPictureFault } from './picture-format.ts';

/** BMP and TGA, which OpenGL exercises and older models use, become PNG, so that they draw and export as any other. */
export async function toPicture({ name, bytes }: ModelFile): Promise<Picture> {
  let fault = findPictureFault(bytes);
  if (!fault) return { name, bytes };
  const isBmp = String.fromCharCode(bytes[0], bytes[1]) === 'BM';
  if (isBmp || /\.tga$/i.test(name)) {
    const { convertToPng } = await import('./convert-to-png.ts');
    try {
      return { name: `${stemOf(name)}.png`, bytes: convertToPng(bytes, isBmp ? 'bmp' : 'tga') };
    } catch (error) {
      fault = messageOf(error);
    }
  }
  throw new RigstageError('unsupported', `${name} ${fault}. Save it as PNG, JPEG or WebP.`);
}
