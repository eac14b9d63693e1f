import { RigstageError } from '../../../rig/error.ts';
import type { Bytes, Warnings } from '../../model-file.ts';
import { ELEMENT_SIZES } from '../buffers/unpack-accessor.ts';
import {
  BINARY_CHUNK,
  CHUNK_HEADER_SIZE,
  GLB_HEADER_SIZE,
  GLB_MAGIC,
  JSON_CHUNK,
} from '../file/container.ts';
import { isObject, type JsonObject } from '../file/json.ts';

/** JSON that is being written. Fields that are `undefined` do not reach the file. */
export type Draft = Record<string, unknown>;

type Numbers = Float32Array | Uint16Array | Uint32Array;

/** What an accessor is for. glTF forbids sharing one across uses. */
export interface Use<Source extends Numbers> {
  /** Tells the uses of one array apart. */
  readonly name: string;
  readonly type: keyof typeof ELEMENT_SIZES;
  readonly target?: keyof typeof TARGETS;
  /** Whether it states its least and greatest values. */
  readonly isBounded?: boolean;
  /** Whether to store only the elements that are not zero, if those are few. */
  readonly maySkipZeros?: boolean;
  /** Makes the array fit the use. */
  readonly repair?: (array: Source) => Numbers;
}

const TARGETS = { vertices: 34962, indices: 34963 } as const;
/** An array with a smaller share of elements that are not zero is stored sparsely. */
const SPARSE_SHARE = 0.25;

const padded = (length: number): number => 4 * Math.ceil(length / 4);

function componentTypeOf(array: Numbers): number {
  if (array instanceof Float32Array) return 5126;
  return array instanceof Uint16Array ? 5123 : 5125;
}

function boundsOf(array: Numbers, size: number): { min: number[]; max: number[] } {
  const [min, max] = [[...array.subarray(0, size)], [...array.subarray(0, size)]];
  for (let at = size; at < array.length; at += size) {
    for (let i = 0; i < size; i++) {
      min[i] = Math.min(min[i], array[at + i]);
      max[i] = Math.max(max[i], array[at + i]);
    }
  }
  return { min, max };
}

/** The object at a path in `draft`. Whatever is missing on the way, or is no object, becomes one. */
export function objectAt(draft: Draft, ...path: readonly string[]): Draft {
  return path.reduce((parent, key) => {
    if (!isObject(parent[key])) parent[key] = {};
    return parent[key] as Draft;
  }, draft);
}

/** Calls `visit` with every field of every object, but not with those in extras, which mean nothing to glTF. */
export function visitFields(json: unknown, visit: (key: string, value: unknown) => void): void {
  if (typeof json !== 'object' || json === null) return;
  for (const [key, value] of Object.entries(json)) {
    if (key === 'extras' || value === undefined) continue;
    visit(key, value);
    visitFields(value, visit);
  }
}

/** A GLB under way: its JSON, and the pieces of its binary chunk, which is buffer 0. */
export class GlbBuilder {
  readonly json: Draft;
  readonly warnings: Warnings;
  readonly #pieces: { readonly bytes: Uint8Array; readonly offset: number }[] = [];
  #length = 0;
  readonly #accessors = new Map<Numbers, Map<string, number>>();

  constructor(json: Draft, warnings: Warnings) {
    this.json = json;
    this.warnings = warnings;
  }

  /** Appends an entry to the list at a path, and returns its index. */
  add(list: string | readonly string[], entry: JsonObject): number {
    const path = typeof list === 'string' ? [list] : list;
    const [parent, key] = [objectAt(this.json, ...path.slice(0, -1)), path[path.length - 1]];
    parent[key] ??= [];
    return (parent[key] as unknown[]).push(entry) - 1;
  }

  declare(list: 'extensionsUsed' | 'extensionsRequired', extension: string): void {
    const names = (this.json[list] ?? []) as string[];
    if (!names.includes(extension)) this.json[list] = [...names, extension];
  }

  /** Returns where the bytes start in the binary chunk. They are not copied until `toBytes`. */
  append({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const offset = padded(this.#length);
    this.#pieces.push({ bytes: new Uint8Array(buffer, byteOffset, byteLength), offset });
    this.#length = offset + byteLength;
    return offset;
  }

  view(array: ArrayBufferView, target?: keyof typeof TARGETS): number {
    return this.add('bufferViews', {
      buffer: 0,
      byteOffset: this.append(array),
      byteLength: array.byteLength,
      target: target && TARGETS[target],
    });
  }

  #sparse(array: Numbers, size: number): JsonObject | undefined {
    const elements: number[] = [];
    for (let at = 0; at < array.length; at++) {
      const element = Math.floor(at / size);
      if (array[at] !== 0 && elements.at(-1) !== element) elements.push(element);
    }
    if (size * elements.length >= SPARSE_SHARE * array.length) return undefined;
    // Some programs take an accessor with no data at all for a fault.
    if (elements.length === 0) elements.push(0);
    const indices = new Uint32Array(elements);
    const values = array
      .slice(0, size * indices.length)
      .map((_, i) => array[size * indices[Math.floor(i / size)] + (i % size)]);
    return {
      count: indices.length,
      indices: { bufferView: this.view(indices), componentType: componentTypeOf(indices) },
      values: { bufferView: this.view(values) },
    };
  }

  /** One accessor for each array and use, however many meshes or tracks share it. */
  accessor<Source extends Numbers>(source: Source, use: Use<Source>): number {
    const { name, type, target, isBounded, maySkipZeros, repair } = use;
    const byUse = this.#accessors.get(source) ?? new Map<string, number>();
    this.#accessors.set(source, byUse);
    const known = byUse.get(name + type);
    if (known !== undefined) return known;
    const [array, size] = [repair?.(source) ?? source, ELEMENT_SIZES[type]];
    const sparse = maySkipZeros ? this.#sparse(array, size) : undefined;
    const index = this.add('accessors', {
      sparse,
      bufferView: sparse ? undefined : this.view(array, target),
      componentType: componentTypeOf(array),
      count: array.length / size,
      type,
      ...(isBounded && boundsOf(array, size)),
    });
    byUse.set(name + type, index);
    return index;
  }

  toBytes(): Bytes {
    if (this.#length > 0) {
      const [first, ...others] = (this.json.buffers ?? []) as Draft[];
      this.json.buffers = [{ ...first, byteLength: this.#length }, ...others];
    }
    const text = new TextEncoder().encode(JSON.stringify(this.json));
    const jsonStart = GLB_HEADER_SIZE + CHUNK_HEADER_SIZE;
    const jsonEnd = jsonStart + padded(text.length);
    const binaryStart = jsonEnd + CHUNK_HEADER_SIZE;
    const length = this.#length > 0 ? binaryStart + padded(this.#length) : jsonEnd;
    if (length >= 2 ** 32)
      throw new RigstageError(
        'too-large',
        'The model takes more than the 4 GiB that a GLB can hold. Split it.',
      );

    const bytes = new Uint8Array(length);
    const view = new DataView(bytes.buffer);
    const setWords = (offset: number, ...words: number[]): void => {
      for (const [i, word] of words.entries()) view.setUint32(offset + 4 * i, word, true);
    };
    bytes.set(new TextEncoder().encode(GLB_MAGIC));
    setWords(GLB_MAGIC.length, 2, length, jsonEnd - jsonStart, JSON_CHUNK);
    bytes.fill(' '.charCodeAt(0), jsonStart, jsonEnd).set(text, jsonStart);
    if (this.#length > 0) setWords(jsonEnd, length - binaryStart, BINARY_CHUNK);
    for (const piece of this.#pieces) bytes.set(piece.bytes, binaryStart + piece.offset);
    return bytes;
  }
}
