import { array, assert, nat, property, tuple } from 'fast-check';
import { expect, test } from 'vitest';
import { clustersOf, sortVertices } from '../../src/engine/pack/clusters.ts';

const sizesOf = (length, vertexAt) =>
  clustersOf(Uint32Array.from({ length: 3 * length }, (_, corner) => vertexAt(corner))).map(
    ({ vertices, triangles }) => [vertices.length, triangles.length],
  );

test('no triangles, no clusters', () => expect(sizesOf(0)).toEqual([]));

test('loose triangles fill a cluster with vertices', () =>
  expect(sizesOf(43, (corner) => corner)).toEqual([
    [126, 42],
    [3, 1],
  ]));

test('a strip uses the last place too', () =>
  expect(sizesOf(127, (corner) => Math.floor(corner / 3) + (corner % 3))).toEqual([
    [128, 126],
    [3, 1],
  ]));

test('shared vertices fill a cluster with triangles', () =>
  expect(sizesOf(193, (corner) => corner % 3)).toEqual([
    [3, 192],
    [3, 1],
  ]));

test('sorting vertices leaves the triangles as they were', () =>
  expect(
    sortVertices({ vertices: [7, 5, 9, 6], triangles: [0x020100, 0x010203] }, (vertex) => vertex),
  ).toEqual({
    vertices: [5, 6, 7, 9],
    triangles: [0x030002, 0x000301],
  }));

test('every triangle comes back, in order and with its winding', () => {
  const run = nat(600).chain((most) =>
    array(tuple(nat(most), nat(most), nat(most)), { maxLength: 1200, size: 'max' }),
  );
  const check = (triangles) => {
    const back = clustersOf(Uint32Array.from(triangles.flat())).flatMap(({ vertices, triangles }) =>
      triangles.map((word) => [0, 8, 16].map((shift) => vertices[(word >> shift) & 255])),
    );
    expect(back).toEqual(triangles);
  };
  assert(property(run, check), { numRuns: 30 });
});
