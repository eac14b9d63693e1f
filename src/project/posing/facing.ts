import { mat4n as mat4, vec3n as vec3 } from 'wgpu-matrix';
import { centreOf } from '../../rig/bounds/box.ts';
import { anatomyOf } from '../../rig/retarget/anatomy.ts';
import { readNames } from '../../rig/retarget/match/joint-names.ts';
import type { Rig, Vec3 } from '../../rig/rig.ts';
import { pivotOf, restWorlds, toVec3, withDescendants } from '../rigging/rest-pose.ts';
import { type Limb, limbEnds, limbOf } from './limbs.ts';
import { originOf, type Posed, parentWorld } from './model-space.ts';
import { posedBounds } from './posed-bounds.ts';

/** Feet point somewhere if their middles lie this far beside the lines of the shins, as a share of a shin's length. */
const LEAST_TOES = 0.03;

/** The way that the feet point at rest. Undefined if there are none, or they do not show it. */
function toesOf(rig: Rig): Vec3 | undefined {
  const { joints } = rig;
  const toes = limbEnds(joints).flatMap((foot) => {
    const { kind, lower } = limbOf(joints, foot) as Required<Limb>;
    if (kind !== 'leg') return [];
    const ankle = [...pivotOf(joints, foot)];
    const shin = vec3.subtract(ankle, [...pivotOf(joints, lower)]);
    const bounds = posedBounds(rig, restWorlds(joints), new Set(withDescendants(joints, [foot])));
    const out = vec3.subtract([...centreOf(bounds)], ankle);
    const beside = vec3.addScaled(out, shin, -vec3.dot(out, shin) / vec3.lengthSq(shin));
    return [vec3.divScalar(beside, vec3.length(shin))];
  });
  const sum = toes.reduce((total, one) => vec3.add(total, one), [0, 0, 0]);
  return vec3.length(sum) > LEAST_TOES * toes.length ? toVec3(sum) : undefined;
}

/** The way that the body faces in this pose, where the limb joins it. A clip may have turned it from how it rests. */
export function facingAt(rig: Rig, posed: Posed, limb: Limb): Vec3 {
  const { humanoid, forward } = anatomyOf(rig);
  // Where no name tells left from right, the anatomy can only assume a side to be the front.
  const toes = readNames(rig.joints).some(({ side }) => side) ? undefined : toesOf(rig);
  const corners = [
    humanoid?.leftUpperArm,
    humanoid?.rightUpperArm,
    humanoid?.leftUpperLeg,
    humanoid?.rightUpperLeg,
  ];
  // A humanoid may rest lying down, so its shoulders and hips are a surer guide than its rest pose.
  if (!toes && corners.every((joint) => joint !== undefined)) {
    const [leftArm, rightArm, leftLeg, rightLeg] = corners.map((joint) => [...originOf(posed.worlds[joint])]);
    const left = limb.kind === 'leg' ? vec3.subtract(leftLeg, rightLeg) : vec3.subtract(leftArm, rightArm);
    const up = vec3.subtract(vec3.add(leftArm, rightArm), vec3.add(leftLeg, rightLeg));
    return toVec3(vec3.normalize(vec3.cross(vec3.normalize(left), vec3.normalize(up))));
  }
  const atRest = parentWorld({ joints: rig.joints, worlds: restWorlds(rig.joints) }, limb.upper);
  const sinceRest = mat4.multiply(parentWorld(posed, limb.upper), mat4.inverse(atRest));
  return toVec3(vec3.normalize(vec3.transformMat4Upper3x3([...(toes ?? forward)], sinceRest)));
}
