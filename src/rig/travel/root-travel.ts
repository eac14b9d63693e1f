import type { Clip } from '../clip.ts';
import { isTurning, traceRoot } from './find-root.ts';
import { distanceOf, type Tracer } from './trace-joints.ts';

const STEPS_A_SECOND = 60;
const [FEWEST_STEPS, MOST_STEPS] = [16, 4096];
/** Degrees. A straight clip that ends nearer than this to the way that it began has not turned. */
const NO_TURN = 0.5;

/** A turn about the model's Y, in degrees, and then a step along its x and z. */
export type Travel = readonly [x: number, z: number, yaw: number];

/**
 * The root motion of a clip, at even steps from its start to its end: what the whole figure must undergo for its root to
 * get there. Height is no part of it, nor is the sway about a straight line. Nothing if the clip goes nowhere.
 */
export function rootTravel(tracer: Tracer, clip: Clip): Travel[] | undefined {
  const steps = Math.min(Math.max(Math.ceil(clip.duration * STEPS_A_SECOND), FEWEST_STEPS), MOST_STEPS);
  const root = traceRoot(tracer, clip, steps);
  if (!root) return undefined;
  const { x, z, yaw } = root;
  const [alongX, alongZ] = [x[steps] - x[0], z[steps] - z[0]];
  const netYaw = Math.abs(yaw[steps]) > NO_TURN ? yaw[steps] : 0;
  return x.map((_, step) => {
    let place: Travel = [x[step], z[step], yaw[step]];
    if (!isTurning(root)) {
      const share = ((x[step] - x[0]) * alongX + (z[step] - z[0]) * alongZ) / distanceOf(root, 0, steps) ** 2;
      place = [x[0] + share * alongX, z[0] + share * alongZ, share * netYaw];
    }
    const [sine, cosine] = [Math.sin((place[2] * Math.PI) / 180), Math.cos((place[2] * Math.PI) / 180)];
    return [place[0] - cosine * x[0] - sine * z[0], place[1] - cosine * z[0] + sine * x[0], place[2]];
  });
}
