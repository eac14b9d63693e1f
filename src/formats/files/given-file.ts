import { messageOf, RigstageError } from '../../rig/error.ts';
import { enforceLimit } from '../limits.ts';
import type { Bytes, ModelFile } from '../model-file.ts';
import type { Progress } from '../progress.ts';

/** How many bytes tell what kind a file is. */
export const HEAD_SIZE = 4096;
/** Up to this size, one read of the whole file is quicker than one of its head and another of all. */
const SMALL = 2 ** 18;
/** The same for a file given alone, which is nearly sure to be needed. */
const SMALL_ALONE = 2 ** 26;

export type Inspector = (beginning: Bytes) => void;

/** A file of a source, which may not have been read yet: loose, downloaded or in a zip. */
export interface GivenFile {
  /** With the folders and zips around it. */
  readonly path: string;
  readonly size: number;
  /** How many zips it is in. */
  readonly zipDepth: number;
  /** At least the first `HEAD_SIZE` bytes, if it has so many. */
  head(): Promise<Bytes>;
  /** Errors do not name the file. One in a zip shows `inspect` ever more of its beginning, and stops if that throws. */
  read(progress?: Progress, inspect?: Inspector): Promise<Bytes>;
  /** Only a download has this. Other files link to those given with them. */
  readonly openLinked?: ModelFile['openLinked'];
}

async function readBlob(blob: Blob): Promise<Bytes> {
  enforceLimit('bytes', blob.size);
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch (cause) {
    const message = `it could not be read (${messageOf(cause)}). Choose the file again.`;
    throw new RigstageError('missing-file', message, { cause });
  }
}

export function fromFile(file: File, isAlone = false): GivenFile {
  const isLarge = file.size > (isAlone ? SMALL_ALONE : SMALL);
  let small: Promise<Bytes> | undefined;
  const read = (): Promise<Bytes> => {
    if (isLarge) return readBlob(file);
    small ??= readBlob(file);
    return small;
  };
  const head = (): Promise<Bytes> => (isLarge ? readBlob(file.slice(0, HEAD_SIZE)) : read());
  return { path: file.webkitRelativePath || file.name, size: file.size, zipDepth: 0, head, read };
}
