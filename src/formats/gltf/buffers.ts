import { BufferUtils } from '@gltf-transform/core';
import { messageOf, RigstageError } from '../../rig/error.ts';
import { decodeLink } from '../link-path.ts';
import { memoize } from '../memoize.ts';
import type { Bytes, ModelFile } from '../model-file.ts';
import { damaged } from './damage.ts';
import { meshoptOf, needsExtension } from './extensions.ts';
import type { Gltf } from './schema.ts';

export function isDataUri(uri: string): boolean {
  return /^data:/i.test(uri);
}

/** The bytes of a buffer or an image, whether its URI holds them or links to them. */
export async function readUri(file: ModelFile, uri: string, place: string): Promise<Bytes> {
  const isEmbedded = isDataUri(uri);
  if (isEmbedded && !/^[^,]*;base64,/.test(uri)) throw damaged(`${place} has a data URI that is not base64`);
  try {
    return isEmbedded ? BufferUtils.createBufferFromDataURI(uri) : await file.readLinked(uri);
  } catch (error) {
    if (!(error instanceof RigstageError)) throw damaged(`${place} cannot be decoded (${messageOf(error)})`);
    throw new RigstageError(error.code, `${place}: ${error.message}`, { cause: error.cause });
  }
}

/** The bytes of each buffer view, in place in their buffers. Buffers that no view uses are not fetched. */
export function readViews(gltf: Gltf, file: ModelFile, binary: Bytes | undefined): Promise<Bytes[]> {
  const byUri = new Map<string, Promise<Bytes>>();
  const readBuffer = memoize(async (index: number): Promise<Bytes> => {
    const { uri } = gltf.buffers[index];
    if (!uri && index === 0 && binary) return binary;
    if (!uri) throw damaged(`buffers[${index}] has no data: neither a uri nor a GLB's binary chunk`);
    const bytes = byUri.get(uri) ?? readUri(file, uri, `buffers[${index}]`);
    byUri.set(uri, bytes);
    return bytes;
  });

  return Promise.all(
    gltf.bufferViews.map(async (view, i) => {
      const bytes = await readBuffer(view.buffer).catch((error: unknown) => {
        const compression = meshoptOf(view);
        throw compression ? needsExtension(compression) : error;
      });
      const end = view.byteOffset + view.byteLength;
      if (end <= bytes.length) return bytes.subarray(view.byteOffset, end);
      const { uri } = gltf.buffers[view.buffer];
      const link = uri && !isDataUri(uri) ? ` ("${decodeLink(uri)}")` : '';
      throw damaged(
        `bufferViews[${i}] ends at byte ${end} of buffers[${view.buffer}]${link}, which has only ${bytes.length}`,
      );
    }),
  );
}
