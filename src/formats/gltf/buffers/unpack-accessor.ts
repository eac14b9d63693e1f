import { damaged } from '../../damage.ts';
import type { Bytes } from '../../model-file.ts';
import type { Gltf, GltfAccessor } from '../file/schema.ts';

export const ARRAY_TYPES = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
} as const;

/** How many numbers make an element. */
export const ELEMENT_SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 } as const;

export type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;

type Span = Pick<GltfAccessor, 'bufferView' | 'byteOffset' | 'componentType' | 'count' | 'type'>;

/** Takes `size` numbers from the start of each `stride`. */
function gather<Source extends Numbers>(from: Source, to: Source, size: number, stride: number): Source {
  for (let start = 0, at = 0; at < to.length; start += stride) {
    for (let i = 0; i < size; i++) to[at++] = from[start + i];
  }
  return to;
}

function readSpan(span: Span, place: string, gltf: Gltf, views: readonly Bytes[]): Numbers {
  const { bufferView, byteOffset, count } = span;
  const Type = ARRAY_TYPES[span.componentType];
  const unit = Type.BYTES_PER_ELEMENT;
  const length = count * ELEMENT_SIZES[span.type];
  if (bufferView === undefined || count === 0) return new Type(length);

  const view = views[bufferView];
  const size = unit * ELEMENT_SIZES[span.type];
  // Some exporters write 0 for tightly packed data.
  const stride = gltf.bufferViews[bufferView].byteStride || size;
  if (stride < size) {
    throw damaged(
      `${place} has elements of ${size} bytes, but bufferViews[${bufferView}] a stride of ${stride}`,
    );
  }
  const end = byteOffset + stride * (count - 1) + size;
  if (end > view.length) {
    throw damaged(
      `${place} ends at byte ${end} of bufferViews[${bufferView}], which has only ${view.length}`,
    );
  }
  const start = view.byteOffset + byteOffset;
  if (start % unit !== 0 || stride % unit !== 0) {
    return new Type(gather(view.subarray(byteOffset), new Uint8Array(length * unit), size, stride).buffer);
  }
  const numbers = new Type(view.buffer, start, (end - byteOffset) / unit);
  return stride === size ? numbers : gather(numbers, new Type(length), size / unit, stride / unit);
}

/** An accessor's numbers, tightly packed. Where the file has them so, this is a view of the file's own bytes. */
export function unpackAccessor(index: number, gltf: Gltf, views: readonly Bytes[]): Numbers {
  const accessor = gltf.accessors[index];
  const place = `accessors[${index}]`;
  const dense = readSpan(accessor, place, gltf, views);
  if (!accessor.sparse) return dense;

  const { count, indices, values } = accessor.sparse;
  if (count > accessor.count) {
    throw damaged(`${place}.sparse replaces ${count} of only ${accessor.count} elements`);
  }
  const replacements = readSpan({ ...accessor, ...values, count }, `${place}.sparse.values`, gltf, views);
  const elements = readSpan({ ...indices, count, type: 'SCALAR' }, `${place}.sparse.indices`, gltf, views);
  const numbers = accessor.bufferView === undefined ? dense : dense.slice();
  const size = ELEMENT_SIZES[accessor.type];
  for (let i = 0; i < count; i++) {
    const element = elements[i];
    if (element >= accessor.count) {
      throw damaged(`${place}.sparse replaces element ${element}, but there are only ${accessor.count}`);
    }
    for (let part = 0; part < size; part++) numbers[size * element + part] = replacements[size * i + part];
  }
  return numbers;
}
