import { sizeOf } from '../../rig/bounds/box.ts';
import type { Bounds, Rig } from '../../rig/rig.ts';
import { type Camera, DEFAULT_CAMERA, moved, spread } from '../../view/camera.ts';
import { frameBounds } from '../../view/framing.ts';
import { shotAt } from '../keys/camera-keys.ts';
import { boundsAtRest, boundsThroughClip } from '../posing/posed-bounds.ts';
import type { ProjectClip, Troupe } from '../project.ts';
import { troupeBounds, usualGap } from './troupe-layout.ts';

/** A camera whose `fov` and `height` span the shorter side of the picture, so that a square shows whole in any shape. */
export type Viewpoint = Omit<Camera, 'near' | 'far'>;

export const toCamera = (viewpoint: Viewpoint): Camera => ({ ...DEFAULT_CAMERA, ...viewpoint });
export const toViewpoint = ({ near, far, ...viewpoint }: Camera): Viewpoint => viewpoint;

/** What a stage of this width over height needs to show the viewpoint. */
export function fitToPicture(viewpoint: Viewpoint, aspect: number): Viewpoint {
  if (aspect >= 1) return viewpoint;
  const fov = (360 / Math.PI) * Math.atan(spread(toCamera(viewpoint)) / 2 / aspect);
  return { ...viewpoint, fov: Math.min(fov, 179), height: viewpoint.height / aspect };
}

/** Looks from the same side at all of `bounds`. A mere point counts as `least` across. */
export function frameBox(from: Viewpoint, bounds: Bounds, aspect: number, least = 1): Viewpoint {
  const border = Math.max(...sizeOf(bounds)) > 0 ? 0 : least / 2;
  const [min, max] = [moved(bounds.min, [1, 1, 1], -border), moved(bounds.max, [1, 1, 1], border)];
  return toViewpoint(frameBounds(toCamera(from), { min, max }, Math.max(aspect, 1)));
}

/** Shows the whole troupe all through the rig's first clip: from the side of `from`, or else from the front right. */
export function frameTroupe(rig: Rig, troupe: Troupe, aspect: number, from?: Viewpoint): Viewpoint {
  const bounds = troupeBounds(troupe, usualGap(boundsAtRest(rig)), boundsThroughClip(rig));
  const usual = toViewpoint({ ...DEFAULT_CAMERA, eye: [1.3, troupe.count > 1 ? 1.9 : 0.9, 3.6] });
  return frameBox(from ?? usual, bounds, aspect, 2);
}

/** The clip's camera at `time`, with the projection of `free`; `free` itself if the clip has no camera keys. */
export function keyedViewpoint(clip: ProjectClip, time: number, free: Viewpoint): Viewpoint {
  const shot = shotAt(clip, time);
  if (!shot) return free;
  // A key may have its eye on its target, and a curve with handles may overshoot.
  const isBlind = shot.eye.every((value, axis) => value === shot.target[axis]);
  return {
    projection: free.projection,
    eye: isBlind ? moved(shot.eye, [0, 0, 1], 1e-3 * (1 + Math.abs(shot.eye[2]))) : shot.eye,
    target: shot.target,
    fov: Math.min(Math.max(shot.fov, 1), 170),
    height: Math.max(shot.height, 1e-6),
  };
}
