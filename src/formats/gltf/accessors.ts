import type { Accessor, GLTF, TypedArray } from '@gltf-transform/core';
import { memoize } from '../memoize.ts';
import { damaged } from './damage.ts';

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
  readonly types: readonly GLTF.AccessorType[];
  /** For a vertex attribute, how many elements it must have. */
  readonly vertices?: number;
  /** Integers are fractions here even if the file forgets to say `normalized`. */
  readonly fractions?: boolean;
}

function toFloats(accessor: Accessor, normalized: boolean): Float32Array {
  const array = accessor.getArray() as TypedArray;
  if (array instanceof Float32Array) return array;
  const floats = new Float32Array(array);
  if (!normalized) return floats;
  const scale = FULL_SCALE[accessor.getComponentType()];
  for (let i = 0; i < floats.length; i++) floats[i] = Math.max(floats[i] / scale, -1);
  return floats;
}

/** A file's unpacked accessors. Each gives the same array to all its users, who must not change it. */
export class Accessors {
  readonly #list: readonly Accessor[];
  readonly #plain = memoize((accessor: Accessor) => toFloats(accessor, false));
  readonly #normalized = memoize((accessor: Accessor) => toFloats(accessor, true));
  readonly #firstNonFinite = memoize((array: Float32Array): number => {
    for (let i = 0; i < array.length; i++) if (!Number.isFinite(array[i])) return i;
    return -1;
  });

  constructor(list: readonly Accessor[]) {
    this.#list = list;
  }

  #find(index: number, { place, types, vertices }: AccessorUse): Accessor {
    const accessor = this.#list[index];
    const [type, count] = [accessor.getType(), accessor.getCount()];
    if (!types.includes(type)) {
      throw damaged(`${place} must be ${types.join(' or ')}, but accessors[${index}] is ${type}`);
    }
    if (vertices !== undefined && count !== vertices) {
      throw damaged(`${place} has ${count} elements in accessors[${index}], for ${vertices} vertices`);
    }
    return accessor;
  }

  /** The numbers as they are stored. */
  stored(index: number, use: AccessorUse): TypedArray {
    return this.#find(index, use).getArray() as TypedArray;
  }

  /** May hold NaN or Infinity, for a caller that repairs them. */
  uncheckedFloats(index: number, use: AccessorUse): Float32Array {
    const accessor = this.#find(index, use);
    return (use.fractions || accessor.getNormalized() ? this.#normalized : this.#plain)(accessor);
  }

  isFinite(array: Float32Array): boolean {
    return this.#firstNonFinite(array) < 0;
  }

  floats(index: number, use: AccessorUse): Float32Array {
    const array = this.uncheckedFloats(index, use);
    const at = this.#firstNonFinite(array);
    if (at >= 0) throw damaged(`${use.place} holds ${array[at]}, as number ${at} of accessors[${index}]`);
    return array;
  }
}
