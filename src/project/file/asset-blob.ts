import { nextTask } from '../../rig/threads/time-slice.ts';

export type Numbers = Float32Array | Uint32Array | Uint16Array | Uint8Array;

/** Bytes copied in one task. A browser takes some milliseconds over each megabyte. */
export const STEP = 2 << 20;

export const blobOf = (pieces: readonly Numbers[]): Blob => new Blob([...pieces] as BlobPart[]);

/** Views of the pieces' bytes, none longer than `most`. */
export function* slicesOf(pieces: readonly Numbers[], most: number): Generator<Uint8Array> {
  for (const { buffer, byteOffset, byteLength } of pieces) {
    for (let at = 0; at < byteLength; at += most)
      yield new Uint8Array(buffer, byteOffset + at, Math.min(most, byteLength - at));
  }
}

/** The same as `blobOf`, but other tasks can run while a large asset is copied. */
export async function blobInSteps(pieces: readonly Numbers[]): Promise<Blob> {
  const done: Blob[] = [];
  let waiting: Uint8Array[] = [];
  let size = 0;
  for (const slice of slicesOf(pieces, STEP)) {
    waiting.push(slice);
    size += slice.length;
    if (size < STEP) continue;
    done.push(blobOf(waiting));
    [waiting, size] = [[], 0];
    await nextTask();
  }
  return new Blob([...done, ...waiting] as BlobPart[]);
}
