import type { Clip } from '../clip.ts';
import { memoize } from '../memoize.ts';
import type { Bounds, Joint, Rig } from '../rig.ts';
import { isTurning, traceRoot } from './find-root.ts';
import { distanceOf, type Trace, Tracer } from './trace-joints.ts';

const STEPS = 40;
/** As shares of the figure's size: how far a foot swings at least, and how near to the lowest one it comes. */
const [LEAST_STRIDE, NEAR_GROUND] = [0.08, 0.05];
/** Of a foot's mean pace. One that goes forwards more slowly than this may be standing. */
const STANDING = 0.1;
/** Of the time in which a foot does not swing forwards: the share that it is surely down for, even in a sprint. */
const PLANTED = 1 / 3;

const sumOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);
const rangeOf = (values: readonly number[]): number => Math.max(...values) - Math.min(...values);
const stepsOf = (values: readonly number[]): number[] =>
  values.slice(1).map((value, step) => value - values[step]);

/** How far a foot goes backwards in each of the steps in which it is planted. */
function plantedSteps({ x, y, z }: Trace): number[] {
  const [dx, dz] = [stepsOf(x), stepsOf(z)];
  // The line along which it swings most.
  const angle =
    Math.atan2(
      2 * sumOf(dx.map((each, i) => each * dz[i])),
      sumOf(dx.map((each, i) => each ** 2 - dz[i] ** 2)),
    ) / 2;
  const steps = dx.map((each, i) => each * Math.cos(angle) + dz[i] * Math.sin(angle));
  const heights = steps.map((_, i) => y[i] + y[i + 1]);
  // Backwards is the way that it goes while it is low.
  const middle = sumOf(heights) / STEPS;
  const sign = Math.sign(sumOf(steps.map((step, i) => step * (middle - heights[i])))) || 1;
  const least = (-STANDING * sumOf(steps.map(Math.abs))) / STEPS;
  const stance = [...steps.keys()]
    .filter((i) => sign * steps[i] > least)
    .sort((a, b) => heights[a] - heights[b]);
  return stance.slice(0, Math.ceil(PLANTED * stance.length)).map((i) => sign * steps[i]);
}

/** How far the ground goes by under a figure that walks in place. */
function treadmillDistance(tracer: Tracer, clip: Clip): number {
  const { size, legs, soles } = tracer;
  const swinging = tracer
    .trace(clip, legs, STEPS, soles)
    .filter(
      ({ x, z }, index) => soles[legs[index]] && Math.hypot(rangeOf(x), rangeOf(z)) > LEAST_STRIDE * size,
    );
  const lowest = ({ y }: Trace): number => Math.min(...y);
  const ground = Math.min(...swinging.map(lowest)) + NEAR_GROUND * size;
  const steps = swinging.filter((trace) => lowest(trace) <= ground).flatMap(plantedSteps);
  const distance = STEPS * steps.sort((a, b) => a - b)[steps.length >> 1];
  return distance > 2 * LEAST_STRIDE * size ? distance : 0;
}

/** Units a second that a clip goes over the ground: its root's travel or, for a walk in place, what its planted feet imply. */
function groundSpeed(tracer: Tracer, clip: Clip): number {
  const root = traceRoot(tracer, clip, STEPS);
  let distance = root ? distanceOf(root, 0, STEPS) : treadmillDistance(tracer, clip);
  if (root && isTurning(root))
    distance = sumOf(root.x.slice(1).map((_, step) => distanceOf(root, step, step + 1)));
  return distance && distance / clip.duration;
}

const known = /* @__PURE__ */ memoize((_: Clip): { joints?: readonly Joint[]; speed?: number } => ({}));

/** For each of a rig's clips. `bounds` are those of its rest pose. An edit of the rig costs only the clips that it changes. */
export function groundSpeeds(rig: Rig, bounds: Bounds): number[] {
  let tracer: Tracer | undefined;
  return rig.clips.map((clip) => {
    const last = known(clip);
    if (
      last.joints?.length !== rig.joints.length ||
      rig.joints.some((joint, index) => joint !== last.joints?.[index])
    ) {
      tracer ??= new Tracer(rig, bounds);
      [last.joints, last.speed] = [rig.joints, groundSpeed(tracer, clip)];
    }
    return last.speed || 0;
  });
}
