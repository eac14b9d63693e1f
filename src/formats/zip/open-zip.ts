import { Inflate } from 'fflate';
import { messageOf, RigstageError } from '../../rig/error.ts';
import { type GivenFile, HEAD_SIZE, type Inspector } from '../files/given-file.ts';
import { splitPath } from '../files/paths.ts';
import { enforceLimit } from '../limits.ts';
import type { Bytes } from '../model-file.ts';
import type { Progress } from '../progress.ts';
import { crc32 } from './crc32.ts';
import { damagedZip, readDirectory, type ZipEntry } from './directory.ts';

const STORED = 0;
const DEFLATED = 8;
/** Packed bytes inflated at a time. Each can give about 1,000, so a false size is caught within 16 MB. */
const STEP = 2 ** 14;
const HEAD_STEP = 2 ** 9;

/** The entry's bytes in pieces, which never pass its stated size. */
function* unpack({ packed, method, size }: ZipEntry, step: number): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const inflater = method === DEFLATED ? new Inflate((piece) => pieces.push(piece)) : undefined;
  let length = 0;
  for (let at = 0; at < packed.length; at += step) {
    const input = packed.subarray(at, at + step);
    try {
      if (inflater) inflater.push(input, at + step >= packed.length);
      else pieces.push(input);
    } catch (error) {
      throw damagedZip(`it cannot be unzipped (${messageOf(error)})`);
    }
    for (const piece of pieces.splice(0)) {
      length += piece.length;
      if (length > size) throw damagedZip(`it unzips to more than the ${size} bytes stated`);
      yield piece;
    }
  }
}

function readHead(entry: ZipEntry): Bytes {
  const head = new Uint8Array(Math.min(entry.size, HEAD_SIZE));
  let length = 0;
  for (const piece of unpack(entry, HEAD_STEP)) {
    head.set(piece.subarray(0, head.length - length), length);
    length += piece.length;
    if (length >= head.length) break;
  }
  return head;
}

async function readEntry(entry: ZipEntry, progress: Progress, inspect?: Inspector): Promise<Bytes> {
  const bytes = new Uint8Array(entry.size);
  let length = 0;
  let crc = 0;
  for (const piece of unpack(entry, STEP)) {
    bytes.set(piece, length);
    length += piece.length;
    inspect?.(bytes.subarray(0, length));
    crc = crc32(piece, crc);
    await progress.pause(length / entry.size);
  }
  if (length < entry.size || crc !== entry.crc) throw damagedZip('its checksum is wrong');
  return bytes;
}

function checkReadable({ name, isEncrypted, method }: ZipEntry): void {
  if (!isEncrypted && (method === STORED || method === DEFLATED)) return;
  const fault = isEncrypted ? 'needs a password' : `is packed by method ${method}, not by Deflate`;
  throw new RigstageError('unsupported', `${name} ${fault}. Unzip it, and choose the files.`);
}

/** Lists a zip's files, each of which is inflated only when read. `total` counts over all zips of a source. */
export async function openZip(
  zip: GivenFile,
  total: { bytes: number; files: number },
  progress: Progress,
  checkCount = (files: number): void => enforceLimit('zippedFiles', files),
): Promise<GivenFile[]> {
  const zipDepth = zip.zipDepth + 1;
  enforceLimit('zipNesting', zipDepth);
  const entries = readDirectory(await zip.read(), checkCount).filter(({ name }) => !/[/\\]$/.test(name));
  const bytes = entries.reduce((sum, { size, packed }) => sum + Math.max(size, packed.length), total.bytes);
  enforceLimit('unzippedBytes', bytes);
  checkCount(total.files + entries.length);
  entries.forEach(checkReadable);
  total.bytes = bytes;
  total.files += entries.length;

  const unmeasured = progress.between(0, 0);
  return entries.map((entry) => ({
    path: [zip.path, ...splitPath(entry.name)].join('/'),
    size: entry.size,
    zipDepth,
    head: async () => readHead(entry),
    read: (measured = unmeasured, inspect = undefined) => readEntry(entry, measured, inspect),
  }));
}
