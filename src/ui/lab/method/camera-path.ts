import type { Camera, Vec3 } from '../../../index.ts';
import { subtract } from '../../../view/camera.ts';

/** Radians to either side. Little enough that a framed crowd stays in view. */
const SWING = 0.15;
/** Seconds of animation that the path covers. */
const DURATION = 4;

export interface Moment extends Pick<Camera, 'eye' | 'target'> {
  readonly seconds: number;
}

/** The camera swings once each way about its target while `place` runs from 0 to 1. */
export function momentAt({ eye, target }: Pick<Camera, 'eye' | 'target'>, place: number): Moment {
  const angle = SWING * Math.sin(2 * Math.PI * place);
  const [x, , z] = subtract(eye, target);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const swung: Vec3 = [target[0] + x * cos + z * sin, eye[1], target[2] + z * cos - x * sin];
  return { eye: swung, target, seconds: DURATION * place };
}
