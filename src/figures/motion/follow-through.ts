import { quatn as quat, vec3n as vec3 } from 'wgpu-matrix';
import type { JointName, Skeleton } from '../skeleton.ts';
import type { Solution } from './solve-pose.ts';

/** An end joint with secondary motion, which trails behind the motion of its joint as if on a spring. */
export interface LooseEnd {
  readonly joint: JointName;
  /** In the joint's space. */
  readonly tip: number[];
  /** Per second squared. */
  readonly stiffness: number;
}

/** The share of critical damping: low enough for one visible overshoot. */
const DAMPING = 0.35;
/** The furthest that a tip strays, as a share of its length. */
const SLACK = 0.7;
const SUBSTEPS = 4;

/** Where the tip would be if it were rigid, and how its joint would be turned, in the model's space. */
function rigidTip(
  { joints, indexOf }: Skeleton,
  end: LooseEnd,
  key: Solution,
): Record<'place' | 'turn', number[]> {
  const place = [...end.tip];
  const turn = quat.identity();
  for (let joint = indexOf[end.joint]; joint >= 0; joint = joints[joint].parent) {
    const { name, translation } = joints[joint];
    const rotation = key.rotations[name as JointName] ?? quat.identity();
    vec3.add(
      vec3.transformQuat(place, rotation, place),
      name === 'Hips' ? key.hips : [...translation],
      place,
    );
    quat.multiply(rotation, turn, turn);
  }
  return { place, turn };
}

/** The joint's quaternion at each key of a loop whose keys are `interval` seconds apart. */
export function followThrough(
  skeleton: Skeleton,
  end: LooseEnd,
  keys: readonly Solution[],
  interval: number,
): number[][] {
  const targets = keys.map((key) => rigidTip(skeleton, end, key));
  const step = interval / SUBSTEPS;
  const drag = 2 * DAMPING * Math.sqrt(end.stiffness);
  const lags = keys.map(() => [0, 0, 0]);
  for (let axis = 0; axis < 3; axis++) {
    let lag = 0;
    let speed = 0;
    // The first lap only settles the spring, so that the second ends as it began.
    for (let i = 1; i <= 2 * keys.length; i++) {
      const key = i % keys.length;
      const pace = (targets[key].place[axis] - targets[(i - 1) % keys.length].place[axis]) / interval;
      for (let substep = 0; substep < SUBSTEPS; substep++) {
        speed -= step * (end.stiffness * lag + drag * (speed - pace));
        lag += step * (speed - pace);
      }
      lags[key][axis] = lag;
    }
  }
  const length = vec3.length(end.tip);
  return lags.map((lag, key) => {
    const stray = vec3.truncate(vec3.transformQuat(lag, quat.conjugate(targets[key].turn)), SLACK * length);
    return quat.rotationTo(vec3.normalize(end.tip), vec3.normalize(vec3.add(end.tip, stray)));
  });
}
