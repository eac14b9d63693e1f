/** A bumpy ball on a square grid of vertices, as a scan or a sculpt would be. */
export interface Surface {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
  /** Four corners each, counter-clockwise. */
  readonly quads: Uint32Array;
}

export function createSurface(vertices: number): Surface {
  const side = Math.max(Math.round(Math.sqrt(vertices)), 2);
  const [positions, normals, uvs] = [3, 3, 2].map((size) => new Float32Array(size * side * side));
  const quads = new Uint32Array(4 * (side - 1) ** 2);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const at = row * side + column;
      const [u, v] = [column / (side - 1), (row + 0.5) / side];
      const ring = Math.sin(Math.PI * v);
      const normal = [
        ring * Math.sin(2 * Math.PI * u),
        -Math.cos(Math.PI * v),
        ring * Math.cos(2 * Math.PI * u),
      ];
      const radius = 12 + (ring * Math.sin(column / 3) * Math.sin(row / 5) * 2) / side;
      normals.set(normal, 3 * at);
      positions.set(
        normal.map((component) => radius * component),
        3 * at,
      );
      uvs.set([u, v], 2 * at);
      if (row > 0 && column > 0) quads.set([at - side - 1, at - side, at, at - 1], 4 * (at - side - row));
    }
  }
  return { positions, normals, uvs, quads };
}
