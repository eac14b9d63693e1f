import { MeshoptDecoder } from 'meshoptimizer/decoder';
import type { Budget } from '../../budget.ts';
import { damaged } from '../../damage.ts';
import type { Bytes } from '../../model-file.ts';
import type { GltfMeshopt } from '../file/schema.ts';

const LONGEST_STRIDE = 256;
/** The strides of the filters that do not take every one. */
const FILTER_STRIDES: Partial<Record<GltfMeshopt['filter'], number[]>> = {
  OCTAHEDRAL: [4, 8],
  QUATERNION: [8],
  COLOR: [4, 8],
};

/** The decoder takes these rules of the extension on trust, and would write outside its output. */
function isAllowed({ mode, filter, byteStride, count }: GltfMeshopt): boolean {
  if (mode !== 'ATTRIBUTES') {
    return filter === 'NONE' && [2, 4].includes(byteStride) && (mode === 'INDICES' || count % 3 === 0);
  }
  const fits = byteStride > 0 && byteStride <= LONGEST_STRIDE && byteStride % 4 === 0;
  return fits && (FILTER_STRIDES[filter]?.includes(byteStride) ?? true);
}

/** `views` with each one decompressed that has an entry in `compressed`. */
export async function decompressViews(
  views: readonly Bytes[],
  compressed: readonly (GltfMeshopt | undefined)[],
  budget: Budget,
): Promise<Bytes[]> {
  for (const [i, meshopt] of compressed.entries()) {
    if (!meshopt) continue;
    const { mode, filter, byteStride, count } = meshopt;
    if (!isAllowed(meshopt)) {
      throw damaged(
        `bufferViews[${i}] has ${count} elements of ${byteStride} bytes, which meshopt's mode ${mode} with filter ${filter} does not allow`,
      );
    }
    budget.spend(count * byteStride, `bufferViews[${i}]`);
  }

  await MeshoptDecoder.ready;
  return views.map((source, i) => {
    if (!compressed[i]) return source;
    const { mode, filter, byteStride, count } = compressed[i];
    const bytes = new Uint8Array(count * byteStride);
    try {
      MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, source, mode, filter);
    } catch {
      throw damaged(`bufferViews[${i}] holds meshopt data that does not decode to its ${count} elements`);
    }
    return bytes;
  });
}
