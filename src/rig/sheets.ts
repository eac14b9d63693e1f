import type { Mesh, Vec3 } from './rig.ts';

export interface SheetVertex {
  readonly position: Vec3;
  readonly normal: Vec3;
  /** The vertex's own place on the sheet, unless given. */
  readonly uv?: readonly [u: number, v: number];
}

/** A bent rectangle of cells. Seen from its front, u runs from 0 to 1 rightwards and v downwards. */
export interface Sheet {
  readonly columns: number;
  readonly rows: number;
  readonly vertexAt: (u: number, v: number) => SheetVertex;
}

/** One mesh of all the sheets. Where an edge of a cell shrinks to a point, as at a pole, so does its triangle. */
export function meshSheets(sheets: readonly Sheet[]): Mesh {
  const positions: number[] = [];
  const normals: number[] = [];
  const uvs: number[] = [];
  const indices: number[] = [];
  const differ = (a: number, b: number): boolean =>
    [0, 1, 2].some((axis) => positions[3 * a + axis] !== positions[3 * b + axis]);
  const addTriangle = (a: number, b: number, c: number): void => {
    if (differ(a, b) && differ(b, c) && differ(c, a)) indices.push(a, b, c);
  };
  for (const { columns, rows, vertexAt } of sheets) {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [u, v] = [column / columns, row / rows];
        const { position, normal, uv = [u, v] } = vertexAt(u, v);
        const vertex = positions.length / 3;
        positions.push(...position);
        normals.push(...normal);
        uvs.push(...uv);
        if (row === 0 || column === 0) continue;
        const above = vertex - columns - 1;
        addTriangle(above - 1, vertex - 1, vertex);
        addTriangle(above - 1, vertex, above);
      }
    }
  }
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    uvs: [new Float32Array(uvs)],
    indices: new Uint32Array(indices),
  };
}
