import { centreOf, cornersOf, sizeOf } from './box.ts';
import { type Camera, cameraAxes, distanceToTarget, dot, moved, spread, subtract } from './camera.ts';
import type { Bounds } from './rig.ts';

const MARGIN = 1.06;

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

/**
 * Clipping planes that hold `bounds`, except for those in `fixed`. They are powers of two, so that they seldom
 * change. From inside the scene, `near` is small beside `figureSize`, but not so small as to waste the depth buffer.
 */
export function fitClipping(
  camera: Camera,
  bounds: Bounds,
  figureSize: number,
  fixed: Partial<Camera>,
): Camera {
  const { forward } = cameraAxes(camera);
  const depths = cornersOf(bounds).map((corner) => dot(subtract(corner, camera.eye), forward));
  const distance = distanceToTarget(camera);
  const far =
    fixed.far ?? 2 ** Math.ceil(Math.log2(1.01 * Math.max(...depths, distance, 2 * (fixed.near ?? 0))));
  const closest = Math.max(Math.min(...depths), Math.min(distance, figureSize) / 32, far / 2 ** 17);
  const fitted =
    camera.projection === 'perspective' ? 2 ** Math.floor(Math.log2(Math.min(0.99 * closest, far / 2))) : 0;
  return { ...camera, near: fixed.near ?? fitted, far };
}
