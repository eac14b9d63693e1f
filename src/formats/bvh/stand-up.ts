import { createJoint, type Rig, type Vec3 } from '../../rig/rig.ts';
import type { Warnings } from '../model-file.ts';

/** A head must lie this many times farther along Z than along Y from the feet. */
const STEEPNESS = 2;
/** The share of the way to the head within which all feet must lie. Those of an animal that faces +Z do not. */
const FOOT_SPREAD = 0.35;
/** The cosine of the most that the root may tilt its Z axis. Some files stand the figure up that way themselves. */
const LEAST_UPRIGHT = Math.SQRT1_2;

function standsAlongZ(places: readonly Vec3[], head: number, feet: readonly number[]): boolean {
  const heights = feet.map((foot) => places[head][2] - places[foot][2]);
  const [least, most] = [Math.min(...heights), Math.max(...heights)];
  const isSteep = feet.every((foot) => least > STEEPNESS * Math.abs(places[head][1] - places[foot][1]));
  return isSteep && most - least < FOOT_SPREAD * most;
}

/**
 * BVH does not say which way is up. If the head is along +Z from the feet, at rest, and the first frame keeps it so,
 * the figure gets one more root joint that stands it up. The file's own joints and keys stay as they are.
 */
export function standUp(rig: Rig, origins: readonly Vec3[], warnings: Warnings): Rig {
  const head = rig.joints.findIndex(({ name }) => /head|neck/i.test(name));
  const feet = [...origins.keys()].filter((joint) => /foot|ankle/i.test(rig.joints[joint].name));
  if (head < 0 || feet.length < 2 || !standsAlongZ(origins, head, feet)) return rig;
  const turn = rig.clips[0]?.tracks.find(({ joint, property }) => joint === 0 && property === 'rotation');
  const [x, y] = turn?.values ?? [0, 0];
  if (1 - 2 * (x * x + y * y) < LEAST_UPRIGHT) return rig;

  warnings.add('The file has Z up. The joint "Z up" turns its skeleton upright.');
  const top = rig.joints.length;
  const joints = rig.joints.map((joint) => (joint.parent < 0 ? { ...joint, parent: top } : joint));
  const upright = createJoint('Z up', -1, { rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] });
  return { ...rig, joints: [...joints, upright] };
}
