import { mat4d as mat4 } from 'wgpu-matrix';
import type { Vec3 } from '../rig/rig.ts';

export interface Camera {
  readonly projection: 'perspective' | 'orthographic';
  readonly eye: Vec3;
  readonly target: Vec3;
  /** Vertical, in degrees. For a perspective camera. */
  readonly fov: number;
  /** How many units the view spans from bottom to top. For an orthographic camera. */
  readonly height: number;
  readonly near: number;
  readonly far: number;
}

export const DEFAULT_CAMERA: Camera = {
  projection: 'perspective',
  eye: [1, 1.6, 3.6],
  target: [0, 0, 0],
  fov: 40,
  height: 3,
  near: 0.1,
  far: 100,
};

export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** `from + direction · amount`. */
export function moved(from: Vec3, direction: Vec3, amount: number): Vec3 {
  return [from[0] + direction[0] * amount, from[1] + direction[1] * amount, from[2] + direction[2] * amount];
}

export function distanceToTarget({ eye, target }: Camera): number {
  return Math.hypot(...subtract(eye, target));
}

/** Units from the bottom of a perspective view to its top, one unit in front of the eye. */
export function spread({ fov }: Camera): number {
  return 2 * Math.tan((fov * Math.PI) / 360);
}

/** Unit vectors. Y is up, except that a camera looking straight up or down keeps X to its right. */
export function cameraAxes(camera: Camera): Record<'right' | 'up' | 'forward', Vec3> {
  const forward = moved([0, 0, 0], subtract(camera.target, camera.eye), 1 / distanceToTarget(camera));
  const [x, y, z] = forward;
  const level = Math.hypot(x, z);
  const right: Vec3 = level > 1e-9 ? [-z / level, 0, x / level] : [1, 0, 0];
  return { right, up: [-right[2] * y, right[2] * x - right[0] * z, right[0] * y], forward };
}

/** Column-major, from offsets from the eye to clip space with depth from 0 to 1. */
export function viewProjection(camera: Camera, aspect: number): Float64Array {
  const { fov, near, far } = camera;
  const { up, forward } = cameraAxes(camera);
  const top = camera.height / 2;
  const lens =
    camera.projection === 'perspective'
      ? mat4.perspective((fov * Math.PI) / 180, aspect, near, far)
      : mat4.ortho(-top * aspect, top * aspect, -top, top, near, far);
  return mat4.multiply(lens, mat4.lookAt([0, 0, 0], [...forward], [...up]));
}

/** Where a point shows in a view of this size, from its top left. Null when it is behind the eye. */
export function projectPoint(
  camera: Camera,
  point: Vec3,
  width: number,
  height: number,
): [x: number, y: number] | null {
  const { right, up, forward } = cameraAxes(camera);
  const offset = subtract(point, camera.eye);
  const span = camera.projection === 'perspective' ? dot(offset, forward) * spread(camera) : camera.height;
  if (span <= 0) return null;
  return [width / 2 + (dot(offset, right) * height) / span, height / 2 - (dot(offset, up) * height) / span];
}

export interface Ray {
  readonly origin: Vec3;
  /** Of length 1. */
  readonly direction: Vec3;
}

/** The points that show at (x, y) from the top left of a view of this size, from the eye's plane on. */
export function rayThrough(camera: Camera, x: number, y: number, width: number, height: number): Ray {
  const { right, up, forward } = cameraAxes(camera);
  const offset = moved(moved([0, 0, 0], right, x - width / 2), up, height / 2 - y);
  const pixel = 1 / (height || 1);
  if (camera.projection === 'orthographic')
    return { origin: moved(camera.eye, offset, camera.height * pixel), direction: forward };
  const way = moved(forward, offset, spread(camera) * pixel);
  return { origin: [...camera.eye], direction: moved([0, 0, 0], way, 1 / Math.hypot(...way)) };
}

/** Applies changes. A change of projection keeps the size of what is at the target, unless told otherwise. */
export function changeCamera(camera: Camera, changes: Partial<Camera>): Camera {
  const changed = { ...camera, ...changes };
  if (changed.projection === camera.projection) return changed;
  if (changed.projection === 'orthographic') {
    return { ...changed, height: changes.height ?? distanceToTarget(changed) * spread(changed) };
  }
  const eye = moved(changed.target, cameraAxes(changed).forward, -changed.height / spread(changed));
  return { ...changed, eye: changes.eye ?? eye };
}
