import { messageOf, RigstageError } from '../../rig/error.ts';
import type { Picture } from '../../rig/material.ts';
import { baseName, decodeLink } from '../link-path.ts';
import type { Bytes, ModelFile } from '../model-file.ts';
import { findPictureFault } from '../picture-format.ts';
import { isDataUri, readUri } from './buffers.ts';
import { entryName } from './damage.ts';
import type { Reading } from './reading.ts';
import { NO_IMAGE } from './textures.ts';

/** Reads the images of these indices. One that is missing or of an unknown format is left out, with a warning. */
export async function readPictures(
  indices: readonly number[],
  file: ModelFile,
  { gltf, views, budget, warnings }: Reading,
): Promise<Map<number, Picture>> {
  const read = async (index: number): Promise<Picture> => {
    if (index === NO_IMAGE) throw new RigstageError('invalid-file', 'a texture names no image.');
    const { name: title, uri, bufferView } = gltf.images[index];
    const name = uri && !isDataUri(uri) ? baseName(decodeLink(uri)) : title;
    const place = entryName('images', index, name);
    let bytes: Bytes = new Uint8Array();
    if (bufferView !== undefined) bytes = views[bufferView];
    else if (uri) bytes = await readUri(file, uri, `images[${index}]`);
    const fault = findPictureFault(bytes);
    if (fault) throw new RigstageError('unsupported', `${place} ${fault}. Save it as PNG, JPEG or WebP.`);

    // A view would keep the whole of its file alive, and carry it along in every structured clone.
    if (bytes.length < bytes.buffer.byteLength) {
      budget.spend(bytes.length, place);
      bytes = new Uint8Array(bytes);
    }
    return { name: name || place, bytes };
  };

  // Exporters often list one file once for each material that shows it.
  const bySource = new Map<string | number, Promise<Picture>>();
  const readOnce = (index: number): Promise<Picture> => {
    const source = gltf.images[index]?.uri || index;
    const picture = bySource.get(source) ?? read(index);
    bySource.set(source, picture);
    return picture;
  };

  const pictures = new Map<number, Picture>();
  for (const [i, result] of (await Promise.allSettled(indices.map(readOnce))).entries()) {
    if (result.status === 'fulfilled') pictures.set(indices[i], result.value);
    else warnings.add(`A picture is left out: ${messageOf(result.reason)}`);
  }
  return pictures;
}
