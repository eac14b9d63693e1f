import { checked } from '../../rig/check/check-value.ts';
import { messageOf, RigstageError } from '../../rig/error.ts';
import { readKtx2Header } from '../../rig/ktx2-header.ts';
import { isKtx2, type Picture, type Texture } from '../../rig/material.ts';
import { toUrl } from './model-source.ts';

async function download(url: string): Promise<Blob> {
  const fail = (cause: string): never => {
    throw new RigstageError(
      'missing-file',
      `${url} could not be fetched (${cause}). Check its address, and that the page may read it.`,
    );
  };
  const response = await fetch(url).catch((error) => fail(messageOf(error)));
  if (!response.ok) fail(`status ${response.status}`);
  const blob = await response.blob().catch((error) => fail(messageOf(error)));
  return blob.type.startsWith('text/html') ? fail('the server sent an HTML page in its place') : blob;
}

/**
 * Reads a PNG, JPEG, WebP or KTX2 picture, and tells its size in pixels.
 *
 * @example
 * const material = createMaterial({ texture: createTexture(await loadPicture('wood.png')) });
 */
export async function loadPicture(
  source: string | URL | Blob,
): Promise<Picture & { width: number; height: number }> {
  const url = source instanceof Blob ? '' : checked('loadPicture', () => toUrl(source));
  const blob = source instanceof Blob ? source : await download(url);
  const name =
    source instanceof File
      ? source.name
      : (/^(?:http|file)[^?#]*\/([^/?#]+)/.exec(url)?.[1] ?? 'The picture');
  const picture = { name, bytes: new Uint8Array(await blob.arrayBuffer()) };
  if (isKtx2(picture)) {
    const { width, height } = readKtx2Header(picture);
    return { ...picture, width, height };
  }
  const bitmap = await createImageBitmap(blob).catch(() => {
    throw new RigstageError(
      'invalid-file',
      `${name} is damaged, or is not a picture. Use a PNG, JPEG or WebP file.`,
    );
  });
  const { width, height } = bitmap;
  bitmap.close();
  return { ...picture, width, height };
}

/** Lays a picture smoothly on a mesh's first uvs, clamped at its edges, except as `changes` says. */
export function createTexture(picture: Picture, changes: Partial<Texture> = {}): Texture {
  return { picture, uvSet: 0, wrap: ['clamp', 'clamp'], magnify: 'linear', ...changes };
}
