import { RigstageError } from '../../../rig/error.ts';
import { damaged } from '../../damage.ts';
import type { Bytes } from '../../model-file.ts';
import { decodeText } from '../../text/text-encoding.ts';
import { describeJsonFault } from './json-fault.ts';

export const GLB_MAGIC = 'glTF';
export const GLB_HEADER_SIZE = 12;
export const CHUNK_HEADER_SIZE = 8;
export const JSON_CHUNK = 0x4e4f534a;
export const BINARY_CHUNK = 0x004e4942;
/** How much of a file tells what kind it is. */
const HEAD_SIZE = 1024;
const JSON_START = /^\s*\{/;

/** A file's JSON, not yet checked, and the binary chunk if it is a GLB that has one. */
export interface Container {
  readonly json: unknown;
  readonly binary?: Bytes;
}

export function wrongVersion(version: string | number): RigstageError {
  return new RigstageError(
    'unsupported',
    `it is glTF ${version}, and only glTF 2 can be read. Export or convert it to glTF 2.0.`,
  );
}

function parseJson(bytes: Bytes): unknown {
  const padded = decodeText(bytes);
  // Some exporters pad a GLB's JSON chunk with zeros rather than spaces.
  const end = padded.indexOf('\0', padded.lastIndexOf('}'));
  const text = end < 0 ? padded : padded.slice(0, end);
  try {
    return JSON.parse(text);
  } catch {
    throw damaged(describeJsonFault(text));
  }
}

function readGlb(bytes: Bytes): Container {
  const cutShort = (needed: number): RigstageError =>
    damaged(`the GLB is cut short: it has ${bytes.length} bytes, and needs at least ${needed}`);
  if (bytes.length < GLB_HEADER_SIZE + CHUNK_HEADER_SIZE) throw cutShort(GLB_HEADER_SIZE + CHUNK_HEADER_SIZE);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4, true);
  if (version !== 2) throw wrongVersion(`${version}.0`);

  const readChunk = (offset: number, type: number): Bytes | undefined => {
    const start = offset + CHUNK_HEADER_SIZE;
    if (start > bytes.length || view.getUint32(offset + 4, true) !== type) return undefined;
    const end = start + view.getUint32(offset, true);
    if (end > bytes.length) throw cutShort(end);
    return bytes.subarray(start, end);
  };
  const json = readChunk(GLB_HEADER_SIZE, JSON_CHUNK);
  if (!json) throw damaged("the GLB's first chunk is not its JSON");
  const binary = readChunk(GLB_HEADER_SIZE + CHUNK_HEADER_SIZE + json.length, BINARY_CHUNK);
  return { json: parseJson(json), binary };
}

export function readContainer(bytes: Bytes): Container {
  const head = decodeText(bytes.subarray(0, HEAD_SIZE));
  if (head.startsWith(GLB_MAGIC)) return readGlb(bytes);
  if (JSON_START.test(head)) return { json: parseJson(bytes) };
  if (bytes.length === 0) throw damaged('it is empty');
  throw new RigstageError(
    'invalid-file',
    'it is neither a GLB nor glTF JSON. Export the model as glTF 2.0 (.glb or .gltf).',
  );
}
