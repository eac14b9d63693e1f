import { centreOf, cornersOf, sizeOf } from '../rig/bounds/box.ts';
import type { Bounds } from '../rig/rig.ts';
import { type Camera, cameraAxes, distanceToTarget, dot, moved, spread, subtract } from './camera.ts';

const MARGIN = 1.06;
/** How far an orthographic view reaches beyond its target, in its heights or in figures. A step of depth is then 1/2,048 of that. */
const ORTHOGRAPHIC_DEPTH = 2 ** 13;

/** Keeps the camera's direction, and moves it to where all of `bounds` just shows. */
export function frameBounds(camera: Camera, bounds: Bounds, aspect: number): Camera {
  const { right, up, forward } = cameraAxes(camera);
  const target = centreOf(bounds);
  let height = 0;
  let distance = Math.hypot(...sizeOf(bounds)) * 0.55;
  if (distance === 0) return camera;
  for (const corner of cornersOf(bounds)) {
    const offset = subtract(corner, target);
    const needed = 2 * MARGIN * Math.max(Math.abs(dot(offset, up)), Math.abs(dot(offset, right)) / aspect);
    height = Math.max(height, needed);
    distance = Math.max(distance, needed / spread(camera) - dot(offset, forward));
  }
  return { ...camera, target, eye: moved(target, forward, -distance), height: height || distance };
}

/** What the clipping planes must hold. */
export interface Clipped {
  /** What no visible member ever leaves. */
  readonly conservative: Bounds;
  /** The sizes of the smallest figure and of the largest. */
  readonly figure: number;
  readonly largestFigure: number;
}

/**
 * Clipping planes that hold the scene, except for those in `fixed`. They are powers of two, so that they seldom change.
 * From inside the scene, `near` is small beside the smallest figure. A deep scene raises it, so as not to waste the
 * depth buffer, but never until it would cut into the largest figure or the target.
 */
export function fitClipping(
  camera: Camera,
  { conservative, figure, largestFigure }: Clipped,
  fixed: Partial<Camera>,
): Camera {
  const { forward } = cameraAxes(camera);
  const depths = cornersOf(conservative).map((corner) => dot(subtract(corner, camera.eye), forward));
  const isPerspective = camera.projection === 'perspective';
  const distance = distanceToTarget(camera);
  const nearest = Math.min(...depths);
  // Without perspective, depth is spread evenly, so one far member would leave the others too few steps of it.
  const limit = isPerspective
    ? Infinity
    : Math.max(nearest, distance) + ORTHOGRAPHIC_DEPTH * Math.max(camera.height, largestFigure);
  const farthest = Math.max(Math.min(Math.max(...depths), limit), distance, 2 * (fixed.near ?? 0));
  const far = fixed.far ?? 2 ** Math.ceil(Math.log2(1.01 * farthest));
  const beside = (size: number): number => Math.min(distance, size) / 32;
  const closest = Math.max(nearest, beside(figure), Math.min(far / 2 ** 17, beside(largestFigure)));
  const fitted = isPerspective ? 2 ** Math.floor(Math.log2(Math.min(0.99 * closest, far / 2))) : 0;
  return { ...camera, near: fixed.near ?? fitted, far };
}
