import type { ArrayChecker } from '../../../rig/check/check-arrays.ts';
import { damaged } from '../../damage.ts';
import type { Bytes } from '../../model-file.ts';
import type { Gltf, GltfAccessor } from '../file/schema.ts';
import { ELEMENT_SIZES, type Numbers, unpackAccessor } from './unpack-accessor.ts';

/** The value that stands for 1 in each kind of normalised integer. */
const FULL_SCALE: Readonly<Record<number, number>> = {
  5120: 127,
  5121: 255,
  5122: 32_767,
  5123: 65_535,
  5125: 4_294_967_295,
};

/** What a use of an accessor asks of it. */
export interface AccessorUse {
  readonly place: string;
  readonly types: readonly GltfAccessor['type'][];
  /** For a vertex attribute, how many elements it must have. */
  readonly vertices?: number;
  /** Integers are fractions here even if the file forgets to say `normalized`. */
  readonly fractions?: boolean;
}

/** Always a copy: a view would carry the whole file along in every structured clone. */
function toFloats(numbers: Numbers, fullScale: number | undefined): Float32Array {
  if (numbers instanceof Float32Array) return numbers.slice();
  const floats = new Float32Array(numbers);
  if (fullScale) for (let i = 0; i < floats.length; i++) floats[i] = Math.max(floats[i] / fullScale, -1);
  return floats;
}

/** Unpacks a file's accessors when first asked. Each gives the same array to all its users, who must not change it. */
export class Accessors {
  readonly #list: GltfAccessor[];
  readonly #statedCount: number;
  readonly #unpack: (index: number) => Numbers;
  readonly #onUnpacked: (numbers: number) => void;
  readonly #stored: (Numbers | undefined)[];
  /** Two for each accessor: as stored, and as fractions. */
  readonly #floats: (Float32Array | undefined)[];
  readonly #indices = new Map<Numbers, Uint32Array>();
  readonly #arrays: ArrayChecker;

  /** `onUnpacked` is told how many numbers each accessor brings. */
  constructor(
    gltf: Gltf,
    views: readonly Bytes[],
    arrays: ArrayChecker,
    onUnpacked: (numbers: number) => void,
  ) {
    this.#list = [...gltf.accessors];
    this.#statedCount = this.#list.length;
    this.#stored = new Array(this.#statedCount);
    this.#floats = new Array(2 * this.#statedCount);
    this.#unpack = (index) => unpackAccessor(index, gltf, views);
    this.#arrays = arrays;
    this.#onUnpacked = onUnpacked;
  }

  #keep(index: number, numbers: Numbers): Numbers {
    this.#stored[index] = numbers;
    this.#onUnpacked(numbers.length);
    return numbers;
  }

  /** Adds an accessor for numbers that were decompressed, and returns its index. */
  add(like: GltfAccessor, numbers: Numbers): number {
    const index = this.#list.push({ ...like, count: numbers.length / ELEMENT_SIZES[like.type] }) - 1;
    this.#keep(index, numbers);
    return index;
  }

  #fullScale(index: number, { fractions }: AccessorUse): number | undefined {
    const { componentType, normalized } = this.#list[index];
    return fractions || normalized ? FULL_SCALE[componentType] : undefined;
  }

  #name(index: number): string {
    return index < this.#statedCount ? `accessors[${index}]` : 'its compressed data';
  }

  /** The numbers as they are stored. They may be a view of the file, and so must not end up in the rig. */
  stored(index: number, { place, types, vertices }: AccessorUse): Numbers {
    const { type, count } = this.#list[index];
    if (!types.includes(type)) {
      throw damaged(`${place} must be ${types.join(' or ')}, but ${this.#name(index)} is ${type}`);
    }
    if (vertices !== undefined && count !== vertices) {
      throw damaged(`${place} has ${count} elements in ${this.#name(index)}, for ${vertices} vertices`);
    }
    return this.#stored[index] ?? this.#keep(index, this.#unpack(index));
  }

  /** Stored numbers as 32-bit indices, which have yet to be checked. */
  toIndices(stored: Numbers): Uint32Array {
    const indices = this.#indices.get(stored) ?? new Uint32Array(stored);
    this.#indices.set(stored, indices);
    return indices;
  }

  /** May hold NaN or Infinity, for a caller that repairs them. */
  uncheckedFloats(index: number, use: AccessorUse): Float32Array {
    const numbers = this.stored(index, use);
    const fullScale = this.#fullScale(index, use);
    const slot = 2 * index + (fullScale ? 1 : 0);
    this.#floats[slot] ??= toFloats(numbers, fullScale);
    return this.#floats[slot];
  }

  /** The same, in an array that the caller may change. */
  ownFloats(index: number, use: AccessorUse): Float32Array {
    return toFloats(this.stored(index, use), this.#fullScale(index, use));
  }

  floats(index: number, use: AccessorUse): Float32Array {
    const array = this.uncheckedFloats(index, use);
    const at = this.#arrays.firstNonFinite(array);
    if (at >= 0) throw damaged(`${use.place} holds ${array[at]}, as number ${at} of ${this.#name(index)}`);
    return array;
  }
}
