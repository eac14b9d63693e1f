// The cheapest ball that looks round when shaded smoothly. A skeleton may need hundreds.
const [SHORT, LONG] = [1, (1 + Math.sqrt(5)) / 2].map((side, _, both) => side / Math.hypot(...both));
/** At length 1, so that they are normals too: the corners of a golden rectangle around each axis. */
export const ICOSAHEDRON_POINTS = new Float32Array(
  [0, 1, 2].flatMap((axis) =>
    [0, 1, 2, 3].flatMap((corner) => {
      const point = [0, corner & 1 ? -SHORT : SHORT, corner & 2 ? -LONG : LONG];
      return [...point.slice(axis), ...point.slice(0, axis)];
    }),
  ),
);
// biome-ignore format: a triangle is three numbers
export const ICOSAHEDRON_INDICES = new Uint32Array([
  0, 1, 8,  0, 10, 1,  0, 4, 5,  0, 8, 4,  0, 5, 10,  1, 7, 6,  1, 6, 8,  1, 10, 7,  2, 9, 3,  2, 3, 11,
  2, 5, 4,  2, 4, 9,  2, 11, 5,  3, 6, 7,  3, 9, 6,  3, 7, 11,  4, 8, 9,  5, 11, 10,  6, 9, 8,  7, 10, 11,
]);
