import { RigstageError } from '../../../rig/error.ts';
import { Budget } from '../../budget.ts';
import { damaged } from '../../damage.ts';
import { decodeLink } from '../../files/paths.ts';
import type { Bytes, ModelFile } from '../../model-file.ts';
import type { Gltf, GltfMeshopt } from '../file/schema.ts';

export function isDataUri(uri: string): boolean {
  return /^data:/i.test(uri);
}

export function decodeDataUri(uri: string): Bytes {
  const text = atob(uri.slice(uri.indexOf(',') + 1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** The bytes of a buffer or an image, whether its URI holds them or links to them. */
export async function readUri(file: ModelFile, uri: string, place: string): Promise<Bytes> {
  const isEmbedded = isDataUri(uri);
  if (isEmbedded && !/^[^,]*;base64,/.test(uri)) throw damaged(`${place} has a data URI that is not base64`);
  try {
    return isEmbedded ? decodeDataUri(uri) : (await file.openLinked(uri)).bytes;
  } catch (error) {
    if (isEmbedded)
      throw damaged(`${place} has a data URI whose base64 is cut short or has stray characters`);
    if (!(error instanceof RigstageError)) throw error;
    throw new RigstageError(error.code, `${place}: ${error.message}`, { cause: error.cause });
  }
}

function meshoptOf({ extensions }: Gltf['bufferViews'][number]): GltfMeshopt | undefined {
  return extensions?.KHR_meshopt_compression ?? extensions?.EXT_meshopt_compression;
}

async function readBuffers(
  indices: ReadonlySet<number>,
  gltf: Gltf,
  file: ModelFile,
  binary: Bytes | undefined,
): Promise<Map<number, Bytes>> {
  const byUri = new Map<string, Promise<Bytes>>();
  const read = async (index: number): Promise<[number, Bytes]> => {
    const { uri } = gltf.buffers[index];
    if (!uri && index === 0 && binary) return [index, binary];
    if (!uri) throw damaged(`buffers[${index}] has no data: neither a uri nor a GLB's binary chunk`);
    const bytes = byUri.get(uri) ?? readUri(file, uri, `buffers[${index}]`);
    byUri.set(uri, bytes);
    return [index, await bytes];
  };
  return new Map(await Promise.all([...indices].map(read)));
}

/**
 * The bytes of each buffer view, and the budget that the size of the files allows.
 * Buffers that no view uses are not fetched, nor those that only stand in for compressed data.
 */
export async function readViews(
  gltf: Gltf,
  file: ModelFile,
  binary: Bytes | undefined,
): Promise<{ views: Bytes[]; budget: Budget }> {
  const compressed = gltf.bufferViews.map(meshoptOf);
  const ranges = gltf.bufferViews.map((view, i) => compressed[i] ?? view);
  const buffers = await readBuffers(new Set(ranges.map(({ buffer }) => buffer)), gltf, file, binary);
  const memory = new Set([file.bytes, ...buffers.values()].map(({ buffer }) => buffer));
  const budget = new Budget([...memory].reduce((sum, { byteLength }) => sum + byteLength, 0));

  const views = ranges.map(({ buffer, byteOffset, byteLength }, i) => {
    const bytes = buffers.get(buffer) as Bytes;
    const end = byteOffset + byteLength;
    if (end <= bytes.length) return bytes.subarray(byteOffset, end);
    const { uri } = gltf.buffers[buffer];
    const link = uri && !isDataUri(uri) ? ` ("${decodeLink(uri)}")` : '';
    throw damaged(
      `bufferViews[${i}] ends at byte ${end} of buffers[${buffer}]${link}, which has only ${bytes.length}`,
    );
  });
  if (!compressed.some(Boolean)) return { views, budget };
  const { decompressViews } = await import('./meshopt.ts');
  return { views: await decompressViews(views, compressed, budget), budget };
}
