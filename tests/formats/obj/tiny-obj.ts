import { readModel } from '../../../src/formats/read-model.ts';

export const SQUARE = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n';
export const TRIANGLE = `${SQUARE}f 1 2 3\n`;

/** `contents` maps each file's path to its text or bytes. */
export const toFiles = (contents) =>
  Object.entries(contents).map(([path, content]) => new File([content], path));
export const read = (contents, options) => readModel({ files: toFiles(contents) }, options);
export const meshOf = async (text) => (await read({ 'a.obj': text })).rig.parts[0].mesh;

/** An attribute's values for each corner of each triangle in turn. */
export const perCorner = ({ indices }, values, size = 3) =>
  [...indices].flatMap((index) => [...values.subarray(size * index, size * (index + 1))]);

/** For each triangle, a vector along its normal that is as long as its area. */
export function areaVectors(positions) {
  return Array.from({ length: positions.length / 9 }, (_, triangle) => {
    const edge = (corner) =>
      [0, 1, 2].map((axis) => positions[9 * triangle + 3 * corner + axis] - positions[9 * triangle + axis]);
    const [u, v] = [edge(1), edge(2)];
    return [0, 1, 2].map((i) => (u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]) / 2);
  });
}

export const areaOf = (positions) =>
  areaVectors(positions).reduce((sum, vector) => sum + Math.hypot(...vector), 0);

/** A grid of `side` by `side` quads. */
export function gridText(side) {
  const lines = [];
  for (let y = 0; y <= side; y++)
    for (let x = 0; x <= side; x++) lines.push(`v ${x}.000000 ${y}.000000 0.000000`);
  for (let y = 0; y < side; y++) {
    for (let at = y * (side + 1) + 1; at < (y + 1) * (side + 1); at++)
      lines.push(`f ${at} ${at + 1} ${at + side + 2} ${at + side + 1}`);
  }
  return lines.join('\n');
}
