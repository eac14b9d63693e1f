import { MeshoptEncoder } from 'meshoptimizer/encoder';
import type { LevelMesh } from '../pack/pack-detail.ts';
import { VERTEX_WORDS } from '../pack/vertex-layout.ts';

/**
 * Orders triangles so that a GPU skins as few vertices twice as it can, and gives each run of them its own
 * vertices, in the order of first use. The same order makes full clusters.
 */
export async function inCacheOrder(
  source: Uint32Array,
  meshes: readonly LevelMesh[],
): Promise<{ vertices: Uint32Array<ArrayBuffer>; levels: LevelMesh[] }> {
  await MeshoptEncoder.ready;
  const origins: number[] = [];
  const reorder = (run: Uint32Array): Uint32Array => {
    const indices = run.slice();
    if (indices.length === 0) return indices;
    const [places, count] = MeshoptEncoder.reorderMesh(indices, true, false);
    const first = origins.length;
    origins.length += count;
    for (let from = 0; from < places.length; from++)
      if (places[from] < count) origins[first + places[from]] = from;
    return indices.map((index) => first + index);
  };
  const levels = meshes.map((mesh) => ({ ...mesh, indices: mesh.indices.map(reorder) }));
  const vertices = new Uint32Array(origins.length * VERTEX_WORDS);
  for (const [to, from] of origins.entries())
    vertices.set(source.subarray(from * VERTEX_WORDS, (from + 1) * VERTEX_WORDS), to * VERTEX_WORDS);
  return { vertices, levels };
}
