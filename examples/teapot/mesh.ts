import type { Mesh } from 'rigstage';
import teapot from 'teapot';

type Vector = number[];

const subtract = (a: Vector, b: Vector): Vector => a.map((value, i) => value - b[i]);
const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const unit = (a: Vector): Vector => a.map((value) => value / Math.hypot(...a));
const cross = (a: Vector, b: Vector): Vector =>
  a.map((_, i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

/** The Utah teapot, 1.575 tall and centred, with its spout towards +X. The package's is ten times that size. */
export function createTeapot(): Mesh {
  const { positions, cells } = teapot;

  // The package has no normals. A vertex takes those of the faces around it, each weighted by its angle there.
  const own = positions.map(() => [0, 0, 0]);
  for (const cell of cells) {
    for (const [corner, vertex] of cell.entries()) {
      const [a, b] = [1, 2].map((step) =>
        unit(subtract(positions[cell[(corner + step) % 3]], positions[vertex])),
      );
      const face = unit(cross(a, b));
      own[vertex] = own[vertex].map((sum, i) => sum + face[i] * Math.acos(dot(a, b)));
    }
  }

  // Patches repeat the vertices on their seams. Those share a normal, unless they meet at a crease.
  const normals = positions.map((position, vertex) =>
    own
      .filter((_, other) => position.every((value, i) => value === positions[other][i]))
      .filter((normal) => dot(unit(normal), unit(own[vertex])) > 0.5)
      .reduce((sum, normal) => sum.map((value, i) => value + normal[i])),
  );

  return {
    positions: Float32Array.from(positions.flat(), (value) => value / 10),
    normals: Float32Array.from(normals.flatMap(unit)),
    indices: Uint32Array.from(cells.flat()),
  };
}
