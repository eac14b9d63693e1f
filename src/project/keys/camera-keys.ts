import type { Camera } from '../../view/camera.ts';
import { sampleCamera } from '../curves/camera-curve.ts';
import type { ProjectClip } from '../project.ts';
import { setKey } from './key-edits.ts';

export type Shot = Pick<Camera, 'eye' | 'target' | 'fov' | 'height'>;

export function keyCamera(clip: ProjectClip, time: number, { eye, target, fov, height }: Shot): ProjectClip {
  const camera = setKey(clip.camera, time, [...eye, ...target, fov, height], 'smooth');
  return { ...clip, camera, duration: Math.max(clip.duration, time) };
}

/** Undefined for a clip with no camera keys. */
export function shotAt({ camera }: ProjectClip, time: number): Shot | undefined {
  if (!camera) return undefined;
  const [x, y, z, toX, toY, toZ, fov, height] = sampleCamera(camera, time);
  return { eye: [x, y, z], target: [toX, toY, toZ], fov, height };
}
