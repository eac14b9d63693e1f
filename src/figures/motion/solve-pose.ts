import { quatn as quat, vec3n as vec3 } from 'wgpu-matrix';
import { type Build, type JointName, OUTWARD, SIDES, type Side } from '../skeleton.ts';
import { type Arm, type BodyPose, type Foot, mix, type Turn } from './body-pose.ts';

/** A body pose fitted to a build: where the hips are, and each joint's quaternion in its parent's space. */
export interface Solution {
  readonly hips: number[];
  readonly rotations: Partial<Record<JointName, number[]>>;
}

const RADIANS = Math.PI / 180;
/** The share of its length that a leg may reach. A knee snaps if it is let go quite straight. */
const FULL_REACH = 0.996;

function orient([pitch, yaw, roll]: Turn): number[] {
  return quat.fromEuler(pitch * RADIANS, yaw * RADIANS, roll * RADIANS, 'yxz');
}

function relative(parent: number[], child: number[]): number[] {
  return quat.multiply(quat.conjugate(parent), child);
}

function solveArm({ rotations }: Solution, side: Side, [raise, reach, twist, elbow]: Arm): void {
  const out = OUTWARD[side];
  const shrug = 0.25 * Math.max(raise - 60, 0);
  const lift = out * (raise - 90 - shrug);
  rotations[`${side}Shoulder`] = orient([0, 0, out * shrug]);
  rotations[`${side}UpperArm`] = quat.fromEuler(
    -twist * RADIANS,
    -out * reach * RADIANS,
    lift * RADIANS,
    'zyx',
  );
  rotations[`${side}Forearm`] = orient([0, -out * elbow, 0]);
}

/** Where the ankle is when the foot has rolled about its toe or heel. */
function placeAnkle({ leg, sole }: Build, side: Side, [out, up, forward, pitch, splay]: Foot): number[] {
  const length = leg.hip - leg.ankle;
  const edge = pitch > 0 ? sole.toe : sole.heel;
  const rolled = vec3.transformQuat([0, leg.ankle, -edge], orient([pitch, 0, 0]));
  const ahead = rolled[2] + edge;
  return [
    OUTWARD[side] * (leg.x + out * length + ahead * Math.sin(splay * RADIANS)),
    up * length + rolled[1],
    forward * length + ahead * Math.cos(splay * RADIANS),
  ];
}

/** Two-bone inverse kinematics, with the knee over the toe. `span` runs from the hip to the ankle. */
function solveLeg({ rotations }: Solution, { leg }: Build, side: Side, foot: Foot, span: number[]): void {
  const thigh = leg.hip - leg.knee;
  const shin = leg.knee - leg.ankle;
  const distance = vec3.length(span);
  const cornerFacing = (far: number, near: number): number =>
    Math.acos((near ** 2 + distance ** 2 - far ** 2) / (2 * near * distance)) / RADIANS;
  const atHip = cornerFacing(shin, thigh);
  const yaw = OUTWARD[side] * foot[4];
  const upper = quat.multiply(quat.rotationTo([0, -1, 0], vec3.normalize(span)), orient([-atHip, yaw, 0]));
  const knee = orient([atHip + cornerFacing(thigh, shin), 0, 0]);
  rotations[`${side}Thigh`] = relative(rotations.Hips ?? quat.identity(), upper);
  rotations[`${side}Shin`] = knee;
  rotations[`${side}Foot`] = relative(quat.multiply(upper, knee), orient([foot[3], yaw, 0]));
}

export function solveBodyPose(build: Build, pose: BodyPose): Solution {
  const { leg } = build;
  const length = leg.hip - leg.ankle;
  const pelvis = orient(pose.hips);
  const spine = orient(mix(pose.hips, pose.chest, 0.5));
  const chest = orient(pose.chest);
  const hips = vec3.addScaled([0, build.hips, 0], [...pose.shift], length);
  const solution: Solution = {
    hips,
    rotations: {
      Hips: pelvis,
      Spine: relative(pelvis, spine),
      Chest: relative(spine, chest),
      Head: relative(chest, orient(pose.head)),
    },
  };
  solveArm(solution, 'Left', pose.leftArm);
  solveArm(solution, 'Right', pose.rightArm);

  const feet = [pose.leftFoot, pose.rightFoot];
  const spans = SIDES.map((side, i) => {
    const socket = vec3.transformQuat([OUTWARD[side] * leg.x, leg.hip - build.hips, 0], pelvis);
    return vec3.subtract(placeAnkle(build, side, feet[i]), vec3.add(hips, socket));
  });
  const sink = Math.max(
    0,
    ...spans.map(([x, y, z]) => -y - Math.sqrt((FULL_REACH * length) ** 2 - x * x - z * z)),
  );
  hips[1] -= sink;
  for (const [i, side] of SIDES.entries()) {
    solveLeg(solution, build, side, feet[i], vec3.add(spans[i], [0, sink, 0]));
  }
  return solution;
}
