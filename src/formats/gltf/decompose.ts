import { MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import { vec3d } from 'wgpu-matrix';
import type { Joint } from '../../rig/rig.ts';

export type Placement = Pick<Joint, 'translation' | 'rotation' | 'scale'>;

/** An axis scaled to 0 has lost its direction. Any that is square to the others gives the same matrix. */
function restoreAxes(axes: ArrayLike<number>[], lengths: readonly number[]): void {
  const kept = lengths.findIndex((length) => length > 0);
  if (kept < 0) axes[0] = [1, 0, 0];
  const first = Math.max(kept, 0);
  const [second, third] = [(first + 1) % 3, (first + 2) % 3];
  const across = (a: ArrayLike<number>, b: ArrayLike<number>): Float64Array =>
    vec3d.normalize(vec3d.cross(Array.from(a), Array.from(b)));
  if (lengths[second] === 0) {
    const aside = Math.abs(axes[first][0]) < 0.5 ? [1, 0, 0] : [0, 1, 0];
    axes[second] = across(lengths[third] > 0 ? axes[third] : aside, axes[first]);
  }
  if (lengths[third] === 0) axes[third] = across(axes[first], axes[second]);
}

/** Splits a column-major matrix. `exact` is false if it also shears, which a joint cannot do. */
export function decompose(matrix: readonly number[]): { placement: Placement; exact: boolean } {
  const columns = [0, 4, 8].map((start) => matrix.slice(start, start + 3));
  const lengths = columns.map((column) => Math.hypot(...column));
  const axes: ArrayLike<number>[] = columns.map((column, i) => column.map((value) => value / lengths[i]));
  restoreAxes(axes, lengths);

  const translation: vec3 = [0, 0, 0];
  const rotation: vec4 = [0, 0, 0, 1];
  const signs: vec3 = [1, 1, 1];
  const unscaled = [...axes.flatMap((axis) => [...Array.from(axis), 0]), ...matrix.slice(12, 15), 1];
  MathUtils.decompose(unscaled as mat4, translation, rotation, signs);
  const scale: vec3 = [signs[0] < 0 ? -lengths[0] : lengths[0], lengths[1], lengths[2]];

  const rebuilt = MathUtils.compose(translation, rotation, scale, [...matrix] as mat4);
  const tolerance = 1e-3 * Math.max(...lengths);
  const exact = rebuilt.slice(0, 11).every((value, i) => Math.abs(value - matrix[i]) <= tolerance);
  return { placement: { translation, rotation, scale }, exact };
}
