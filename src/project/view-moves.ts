import { vec3n as vec3 } from 'wgpu-matrix';
import { centreOf, cornersOf, sizeOf } from '../rig/box.ts';
import { type Camera, cameraAxes, distanceToTarget, dot, moved, spread, subtract } from '../rig/camera.ts';
import type { Bounds } from '../rig/rig.ts';
import { toVec3 } from './rest-pose.ts';

export interface Gesture {
  /** Degrees that the eye goes right and up. */
  readonly orbit: readonly [number, number];
  /** Heights of the view by which the picture goes right and up. */
  readonly pan: readonly [number, number];
  readonly zoom: number;
}

const RADIANS = Math.PI / 180;

/** Zooming stops at a thousandth of `sceneSize`, and at a hundred times it. */
export function applyGesture(camera: Camera, { orbit, pan, zoom }: Gesture, sceneSize: number): Camera {
  const { right, up, forward } = cameraAxes(camera);
  const isFlat = camera.projection === 'orthographic';
  const distance = distanceToTarget(camera);
  const span = isFlat ? camera.height : distance * spread(camera);
  const factor = (zoom < 1 ? span < sceneSize / 1000 : span > sceneSize * 100) ? 1 : zoom;
  const pitch = Math.asin(Math.min(Math.max(-forward[1], -1), 1));
  const tilt = orbit.some(Boolean)
    ? Math.min(Math.max(pitch / RADIANS + orbit[1], -89.5), 89.5) * RADIANS - pitch
    : 0;
  const tilted = moved(moved([0, 0, 0], forward, -Math.cos(tilt)), up, Math.sin(tilt));
  const back = toVec3(vec3.rotateY([...tilted], [0, 0, 0], orbit[0] * RADIANS));
  const target = moved(moved(camera.target, right, -pan[0] * span), up, -pan[1] * span);
  return {
    ...camera,
    target,
    eye: moved(target, back, distance * (isFlat ? 1 : factor)),
    height: camera.height * factor,
  };
}

/** Looks from the same side at a box that has some size, from where it just fits. */
export function frameBounds(camera: Camera, bounds: Bounds, aspect: number): Camera {
  const { right, up, forward } = cameraAxes(camera);
  const target = centreOf(bounds);
  const offsets = cornersOf(bounds).map((corner) => subtract(corner, target));
  const spans = offsets.map(
    (offset) => 2 * Math.max(dot(offset, up), -dot(offset, up), Math.abs(dot(offset, right)) / aspect),
  );
  const distances = offsets.map((offset, n) => spans[n] / spread(camera) - dot(offset, forward));
  const distance = Math.max(...distances, Math.hypot(...sizeOf(bounds)));
  return {
    ...camera,
    target,
    eye: moved(target, forward, -distance),
    height: Math.max(...spans) || distance,
  };
}
