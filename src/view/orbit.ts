import { type Camera, cameraAxes, distanceToTarget, moved, spread, subtract } from './camera.ts';

/** What pointers and the wheel have done since the last frame. */
export interface Gesture {
  /** Degrees that the eye goes to the viewer's right, and up. */
  readonly orbit: readonly [number, number];
  /** How far the picture is dragged right and up, in heights of the view. */
  readonly pan: readonly [number, number];
  /** The factor by which the eye's distance grows. */
  readonly zoom: number;
}

const RADIANS = Math.PI / 180;
/** At a pole the view would spin about its own axis. */
const MAX_PITCH = 89.5 * RADIANS;

export function orbit(camera: Camera, right: number, up: number): Camera {
  const [x, y, z] = subtract(camera.eye, camera.target);
  const yaw = Math.atan2(x, z) + right * RADIANS;
  const pitch = Math.min(Math.max(Math.atan2(y, Math.hypot(x, z)) + up * RADIANS, -MAX_PITCH), MAX_PITCH);
  const direction = [
    Math.cos(pitch) * Math.sin(yaw),
    Math.sin(pitch),
    Math.cos(pitch) * Math.cos(yaw),
  ] as const;
  return { ...camera, eye: moved(camera.target, direction, distanceToTarget(camera)) };
}

/** What is at the target's depth follows the pointer. */
function pan(camera: Camera, right: number, up: number): Camera {
  const axes = cameraAxes(camera);
  const span =
    camera.projection === 'perspective' ? distanceToTarget(camera) * spread(camera) : camera.height;
  const shift = moved(moved([0, 0, 0], axes.right, right), axes.up, up);
  return { ...camera, eye: moved(camera.eye, shift, -span), target: moved(camera.target, shift, -span) };
}

/** Stays between a thousandth of `sceneSize` and a hundred times it, unless it is outside already. */
function zoom(camera: Camera, factor: number, sceneSize: number): Camera {
  const scale = (size: number): number =>
    Math.min(Math.max(size * factor, Math.min(size, sceneSize / 1000)), Math.max(size, sceneSize * 100));
  if (camera.projection === 'orthographic') return { ...camera, height: scale(camera.height) };
  return {
    ...camera,
    eye: moved(camera.target, cameraAxes(camera).forward, -scale(distanceToTarget(camera))),
  };
}

export function applyGesture(camera: Camera, gesture: Gesture, sceneSize: number): Camera {
  const turned = gesture.orbit.some(Boolean) ? orbit(camera, ...gesture.orbit) : camera;
  return zoom(pan(turned, ...gesture.pan), gesture.zoom, sceneSize);
}
