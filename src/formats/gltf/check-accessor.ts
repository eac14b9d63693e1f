// glTF-Transform checks no bounds: it would read a neighbour's bytes, or allocate whatever a count says.
import { Accessor } from '@gltf-transform/core';
import type { Bytes } from '../model-file.ts';
import type { Budget } from './budget.ts';
import { damaged } from './damage.ts';
import type { Gltf, GltfAccessor } from './schema.ts';

type Span = Pick<GltfAccessor, 'byteOffset' | 'componentType' | 'count' | 'type'> & { bufferView: number };

/** Checks that an accessor's data lies inside its views, and charges for unpacking it. */
export function checkAccessor(index: number, gltf: Gltf, views: readonly Bytes[], budget: Budget): void {
  const accessor = gltf.accessors[index];
  const { bufferView, sparse } = accessor;
  const place = `accessors[${index}]`;

  /** Gives the bytes from one element to the next. */
  const checkSpan = (span: Span, place: string): number => {
    const size = Accessor.getElementSize(span.type) * Accessor.getComponentSize(span.componentType);
    const stride = gltf.bufferViews[span.bufferView].byteStride || size;
    const view = `bufferViews[${span.bufferView}]`;
    if (stride < size)
      throw damaged(`${place} has elements of ${size} bytes, but ${view} a stride of ${stride}`);
    const end = span.byteOffset + (span.count === 0 ? 0 : stride * (span.count - 1) + size);
    const { length } = views[span.bufferView];
    if (end > length) throw damaged(`${place} ends at byte ${end} of ${view}, which has only ${length}`);
    return stride;
  };

  if (bufferView !== undefined) checkSpan({ ...accessor, bufferView }, place);
  budget.spend(4 * accessor.count * Accessor.getElementSize(accessor.type), place);
  if (!sparse) return;

  const { count, indices, values } = sparse;
  if (count > accessor.count)
    throw damaged(`${place}.sparse replaces ${count} of only ${accessor.count} elements`);
  checkSpan({ ...accessor, ...values, count }, `${place}.sparse.values`);
  const stride = checkSpan({ ...indices, count, type: 'SCALAR' }, `${place}.sparse.indices`);
  const size = Accessor.getComponentSize(indices.componentType);
  const bytes = views[indices.bufferView];
  for (let i = 0; i < count; i++) {
    let element = 0;
    for (let byte = size - 1; byte >= 0; byte--)
      element = 256 * element + bytes[indices.byteOffset + i * stride + byte];
    if (element >= accessor.count) {
      throw damaged(`${place}.sparse replaces element ${element}, but there are only ${accessor.count}`);
    }
  }
}
