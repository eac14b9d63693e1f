import type { Bytes } from '../../formats/model-file.ts';
import type { StoredArray } from './schema.ts';

type Kind<Numbers> = {
  new (buffer: ArrayBuffer, at: number, count: number): Numbers;
  BYTES_PER_ELEMENT: number;
};

/** Returns views of a project's files. The same range gives the same view, so what was shared is shared again. */
export class AssetReader {
  /** The name of each array that is a whole file. */
  readonly names = new Map<object, string>();
  readonly #files: ReadonlyMap<string, Bytes>;
  /** For each file, how many of its bytes are in views. */
  readonly #taken = new Map<string, number>();

  readonly floats = this.#reader<Float32Array>(Float32Array);
  readonly words = this.#reader<Uint32Array>(Uint32Array);
  readonly shorts = this.#reader<Uint16Array>(Uint16Array);
  readonly bytes = this.#reader<Bytes>(Uint8Array);

  constructor(files: ReadonlyMap<string, Bytes>) {
    this.#files = files;
  }

  #reader<Numbers extends object>(kind: Kind<Numbers>): (stored: StoredArray) => Numbers {
    const known = new Map<string, Numbers>();
    const unit = kind.BYTES_PER_ELEMENT;
    return (stored) => {
      const name = typeof stored === 'string' ? stored : stored.file;
      const bytes = this.#files.get(name);
      if (!bytes) throw new Error(`${name} is missing`);
      const { at, count } = typeof stored === 'string' ? { at: 0, count: bytes.length / unit } : stored;
      const key = `${at} ${count} ${name}`;
      const shared = known.get(key);
      if (shared) return shared;

      if (count % 1 !== 0 || at + count * unit > bytes.length) throw new Error(`${name} is cut short`);
      if (at % unit !== 0)
        throw new Error(`an array of ${name} starts at byte ${at}, not at a multiple of ${unit}`);
      // Views that overlap would let a small file stand for any amount of work.
      const taken = (this.#taken.get(name) ?? 0) + count * unit;
      if (taken > bytes.length) throw new Error(`the arrays in ${name} overlap`);
      this.#taken.set(name, taken);
      const numbers = new kind(bytes.buffer, bytes.byteOffset + at, count);
      known.set(key, numbers);
      if (typeof stored === 'string') this.names.set(numbers, name);
      return numbers;
    };
  }
}
