import { createJoint, type Rig, type Vec3 } from '../../rig/rig.ts';
import { samplePose, worldMatrices } from '../../rig/sample-pose.ts';
import type { Warnings } from '../model-file.ts';

/** A head must lie this many times farther along Z than along Y from the feet. */
const STEEPNESS = 2;
/** The share of the way to the head within which all feet must lie. Those of an animal that faces +Z do not. */
const FOOT_SPREAD = 0.35;

function standsAlongZ(places: readonly ArrayLike<number>[], head: number, feet: readonly number[]): boolean {
  const heights = feet.map((foot) => places[head][2] - places[foot][2]);
  const [least, most] = [Math.min(...heights), Math.max(...heights)];
  const isSteep = feet.every((foot) => least > STEEPNESS * Math.abs(places[head][1] - places[foot][1]));
  return isSteep && most - least < FOOT_SPREAD * most;
}

/**
 * BVH does not say which way is up. If the head is along +Z from the feet, both at rest and in the first frame,
 * the figure is hung from one more joint that stands it up. The file's own joints and keys stay as they are.
 */
export function standUp(rig: Rig, origins: readonly Vec3[], warnings: Warnings): Rig {
  const head = rig.joints.findIndex(({ name }) => /head|neck/i.test(name));
  const feet = rig.joints.flatMap(({ name }, i) => (/foot|ankle/i.test(name) ? i : []));
  if (head < 0 || feet.length < 2 || !standsAlongZ(origins, head, feet)) return rig;
  const start = rig.clips.map((clip) => ({ clip, time: 0, weight: 1 }));
  const posed = worldMatrices(rig, samplePose(rig, start)).map((matrix) => matrix.subarray(12));
  if (!standsAlongZ(posed, head, feet)) return rig;

  warnings.add('The file has Z up. The joint "Z up" is added above its root, and turns it upright.');
  const top = rig.joints.length;
  const joints = rig.joints.map((joint) => (joint.parent < 0 ? { ...joint, parent: top } : joint));
  const upright = createJoint('Z up', -1, { rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] });
  return { ...rig, joints: [...joints, upright] };
}
