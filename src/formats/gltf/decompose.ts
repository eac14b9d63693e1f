import { quatd, vec3d } from 'wgpu-matrix';
import type { Joint } from '../../rig/rig.ts';

export type Placement = Pick<Joint, 'translation' | 'rotation' | 'scale'>;

/** The cosine between two axes that rounding may leave. */
const SQUARE_TOLERANCE = 2e-3;

/** An axis scaled to 0 has lost its direction. Any that is square to the others gives the same matrix. */
function restoreAxes(axes: number[][], lengths: readonly number[]): void {
  const kept = lengths.findIndex((length) => length > 0);
  if (kept < 0) axes[0] = [1, 0, 0];
  const first = Math.max(kept, 0);
  const [second, third] = [(first + 1) % 3, (first + 2) % 3];
  const across = (a: number[], b: number[]): number[] => vec3d.normalize(vec3d.cross(a, b, []), []);
  if (lengths[second] === 0) {
    const aside = Math.abs(axes[first][0]) < 0.5 ? [1, 0, 0] : [0, 1, 0];
    axes[second] = across(lengths[third] > 0 ? axes[third] : aside, axes[first]);
  }
  if (lengths[third] === 0) axes[third] = across(axes[first], axes[second]);
}

/** Splits a column-major matrix. `exact` is false if it also shears, which a joint cannot do. */
export function decompose(matrix: readonly number[]): { placement: Placement; exact: boolean } {
  const columns = [0, 4, 8].map((start) => matrix.slice(start, start + 3));
  const lengths = columns.map((column) => vec3d.length(column));
  const axes = columns.map((column, i) => column.map((value) => value / lengths[i]));
  if (lengths.includes(0)) restoreAxes(axes, lengths);
  const [x, y, z] = axes;
  const sign = vec3d.dot(vec3d.cross(x, y, []), z) < 0 ? -1 : 1;
  vec3d.scale(x, sign, x);

  const rotation = quatd.fromMat(x.concat(0, y, 0, z, 0), [] as number[]);
  const placement: Placement = {
    translation: [matrix[12], matrix[13], matrix[14]],
    rotation: [rotation[0], rotation[1], rotation[2], rotation[3]],
    scale: [sign * lengths[0], lengths[1], lengths[2]],
  };
  const exact = axes.every((axis, i) => Math.abs(vec3d.dot(axis, axes[(i + 1) % 3])) <= SQUARE_TOLERANCE);
  return { placement, exact };
}
