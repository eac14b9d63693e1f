import { array, assert, nat, property, tuple } from 'fast-check';
import { MeshoptClusterizer } from 'meshoptimizer/clusterizer';
import { expect, test } from 'vitest';
import { packClusters } from '../../src/engine/detail/clusters.ts';
import { VERTEX, VERTEX_WORDS } from '../../src/engine/pack/mesh/vertex-layout.ts';
import { Rows } from '../../src/engine/pack/rows.ts';
import { constantsOf } from './wgsl.ts';

const { MOST_VERTICES, MOST_TRIANGLES } = constantsOf('render/webgpu/cluster');
await MeshoptClusterizer.ready;

/** Each has its own number for x, and every third has a second influence. */
const VERTICES = new Uint32Array(700 * VERTEX_WORDS);
for (let vertex = 0; vertex < 700; vertex++) {
  new Float32Array(VERTICES.buffer).set([vertex, vertex % 7, vertex % 11], vertex * VERTEX_WORDS);
  VERTICES[vertex * VERTEX_WORDS + VERTEX.weights.offset / 4] = vertex % 3 ? 0xffff : 0x7fff8000;
}

/** The triangles of each cluster, read as the shader reads them. */
function clustered(triangles) {
  const rows = new Rows();
  const batch = { index: 0, features: 0, material: [], textures: {} };
  const level = { smallScale: 1, indices: [Uint32Array.from(triangles.flat())] };
  const table = packClusters(rows, VERTICES, [batch], level);
  return Array.from({ length: rows.words[4 * table] }, (_, cluster) => {
    const [vertices, vertexCount, first, count] = rows.words.subarray(4 * (table + 1 + 2 * cluster));
    expect(vertexCount).toBeLessThanOrEqual(MOST_VERTICES);
    expect(count).toBeLessThanOrEqual(MOST_TRIANGLES);
    return [...rows.words.subarray(4 * first, 4 * first + count)].map((word) =>
      [0, 8, 16].map((shift) => rows.floats[4 * vertices + VERTEX_WORDS * ((word >> shift) & 255)]),
    );
  });
}

/** The same for any order of the triangles, and whichever corner each starts at. */
const canonical = (triangles) =>
  triangles.map(([a, b, c]) => [`${a} ${b} ${c}`, `${b} ${c} ${a}`, `${c} ${a} ${b}`].sort()[0]).sort();

test('no triangles, no clusters', () => expect(clustered([])).toEqual([]));

test('every triangle comes back with its winding, in a cluster that a workgroup can hold', () => {
  const run = nat(600).chain((most) => {
    const vertex = nat(most).map((index) => 50 + index);
    return array(tuple(vertex, vertex, vertex), { maxLength: 1200, size: 'max' });
  });
  const check = (triangles) =>
    void expect(canonical(clustered(triangles).flat())).toEqual(canonical(triangles));
  assert(property(run, check), { numRuns: 30 });
});
