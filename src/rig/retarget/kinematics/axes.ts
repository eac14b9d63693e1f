import { mat3, quat, vec3 } from 'wgpu-matrix';
import { rotate, type Series } from './series.ts';
import { best } from './statistics.ts';

/** The axes of a figure that stands as glTF asks. Retargeting brings both skeletons to these. */
export const LEFT: Series = /* @__PURE__ */ Float32Array.of(1, 0, 0);
export const UP: Series = /* @__PURE__ */ Float32Array.of(0, 1, 0);
export const FORWARD: Series = /* @__PURE__ */ Float32Array.of(0, 0, 1);

export const AXES: readonly Series[] = /* @__PURE__ */ [UP, FORWARD, LEFT].flatMap((axis) => [
  axis,
  axis.map((part) => 0 - part),
]);

export const cosineOf = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);

/** The axis that lies within so many degrees of the vector, or else the vector at unit length. */
export function snapToAxis(vector: Series, degrees = 90): Series {
  const unit = vec3.normalize(vector);
  const axis = best(AXES, (one) => vec3.dot(one, unit)) ?? UP;
  return vec3.dot(axis, unit) >= cosineOf(degrees) - 1e-6 ? axis : unit;
}

/** What is left of the vector without its part along the unit vector `axis`. */
export function across(vector: Series, axis: Series): Series {
  return vec3.addScaled(vector, axis, -vec3.dot(vector, axis));
}

/** The rotation that takes `UP` to the unit vector `up`, and `LEFT` as near to `left` as that allows. */
export function frameOf(left: Series, up: Series): Series {
  const level = across(left, up);
  const x = vec3.normalize(
    vec3.length(level) > 1e-4 * vec3.length(left) ? level : [up[1], -up[0] || up[2], 0],
  );
  return quat.normalize(quat.fromMat(mat3.create(...x, ...up, ...vec3.cross(x, up))));
}

/** The rotation that maps axes onto axes within so many degrees of this one, or else this one. */
export function snapRotation(rotation: Series, degrees: number): Series {
  const snapped = frameOf(snapToAxis(rotate(rotation, LEFT)), snapToAxis(rotate(rotation, UP)));
  return Math.abs(quat.dot(snapped, rotation)) >= cosineOf(degrees / 2) ? snapped : rotation;
}
