// People of any convention who perform one known motion. All the arithmetic is three.js's.
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { createJoint } from '../../src/rig/rig.ts';
import { samplePose, worldMatrices } from '../../src/rig/sample/sample-pose.ts';

/** For the left side of a T-pose: each landmark's parent, and its place from that. */
const LANDMARKS = {
  floor: [undefined, 0, 0, 0],
  hips: ['floor', 0, 1, 0],
  spine: ['hips', 0, 0.1, 0],
  chest: ['spine', 0, 0.12, 0],
  upperChest: ['chest', 0, 0.13, 0],
  neck: ['upperChest', 0, 0.17, -0.01],
  head: ['neck', 0, 0.1, 0.02],
  crown: ['head', 0, 0.2, 0],
  Shoulder: ['upperChest', 0.04, 0.11, 0],
  UpperArm: ['Shoulder', 0.14, 0, -0.02],
  LowerArm: ['UpperArm', 0.28, 0, 0],
  Hand: ['LowerArm', 0.26, 0, 0],
  MiddleProximal: ['Hand', 0.09, 0, 0.01],
  IndexProximal: ['Hand', 0.09, 0, 0.03],
  RingProximal: ['Hand', 0.087, 0, -0.01],
  LittleProximal: ['Hand', 0.08, 0, -0.03],
  ThumbMetacarpal: ['Hand', 0.025, -0.01, 0.025],
  ThumbProximal: ['ThumbMetacarpal', 0.028, -0.014, 0.024],
  ThumbDistal: ['ThumbProximal', 0.021, -0.0105, 0.018],
  UpperLeg: ['hips', 0.09, -0.05, 0],
  LowerLeg: ['UpperLeg', 0, -0.44, 0],
  Foot: ['LowerLeg', 0, -0.42, 0],
  Toes: ['Foot', 0, -0.07, 0.14],
  toeTip: ['Toes', 0, 0, 0.07],
};
for (const finger of ['Index', 'Middle', 'Ring', 'Little']) {
  LANDMARKS[`${finger}Intermediate`] = [`${finger}Proximal`, 0.035, 0, 0];
  LANDMARKS[`${finger}Distal`] = [`${finger}Intermediate`, 0.025, 0, 0];
}
const isSided = (landmark) => /^[A-Z]|toeTip/.test(landmark);
const keyOf = (landmark, side) => (isSided(landmark) ? `${side}${landmark}` : landmark);
const nextOf = (landmark) => Object.keys(LANDMARKS).find((other) => LANDMARKS[other][0] === landmark);

export const turn = (x, y, z) =>
  new Quaternion().setFromEuler(new Euler(...[x, y, z].map((degrees) => (degrees * Math.PI) / 180)));

/** Degrees about X, Y and Z for each landmark, from the T-pose, and `travel` for the hips. */
export const A_POSE = {
  leftUpperArm: [0, 0, -50],
  rightUpperArm: [0, 0, 50],
  leftLowerArm: [0, -30, 0],
  rightLowerArm: [0, 30, 0],
  leftUpperLeg: [0, 0, 5],
  rightUpperLeg: [0, 0, -5],
  leftFoot: [0, 0, -5],
  rightFoot: [0, 0, 5],
};

/** A leap, in which every part of the body turns, and the feet are well clear of the ground by its end. */
export const leap = (time) => ({
  travel: [0.2 * time, 0.6 * time, 0.5 * time],
  hips: [10 * time, 40 * time, 0],
  spine: [8 * time, -10 * time, 0],
  head: [-15 * time, 30 * time, 0],
  leftUpperArm: [20 * time, -30 * time, 60 * time],
  leftLowerArm: [0, -80 * time, 0],
  leftHand: [50 * time, 0, 20 * time],
  leftIndexProximal: [0, 0, -60 * time],
  rightUpperArm: [0, 20 * time, 70 * time],
  rightLowerArm: [0, 40 * time, 0],
  leftUpperLeg: [-70 * time, 0, 10 * time],
  leftLowerLeg: [90 * time, 0, 0],
  leftFoot: [20 * time, 0, 0],
  rightUpperLeg: [25 * time, 0, 0],
  rightLowerLeg: [50 * time, 0, 0],
});

/** Each landmark's place and turn in a pose. `lengths` stretches the bones that end at some landmarks. */
export function landmarksIn(pose, lengths = {}) {
  const placed = {};
  for (const side of ['left', 'right']) {
    for (const [landmark, [parent, x, y, z]] of Object.entries(LANDMARKS)) {
      const above = placed[parent && keyOf(parent, side)] ?? { place: new Vector3(), turn: new Quaternion() };
      const offset = new Vector3(side === 'left' ? x : -x, y, z).multiplyScalar(lengths[landmark] ?? 1);
      if (landmark === 'hips') {
        offset.y =
          0.14 +
          0.44 * (lengths.LowerLeg ?? 1) +
          0.42 * (lengths.Foot ?? 1) +
          0.05 * ((lengths.UpperLeg ?? 1) - 1);
        offset.add(new Vector3(...(pose.travel ?? [0, 0, 0])));
      }
      const key = keyOf(landmark, side);
      placed[key] = {
        place: offset.applyQuaternion(above.turn).add(above.place),
        turn: above.turn.clone().multiply(turn(...(pose[key] ?? [0, 0, 0]))),
      };
    }
  }
  return placed;
}

function listJoints({ lines, sides, prefix = '' }) {
  const joints = new Map();
  for (const line of lines) {
    for (const [i, side] of (line.includes('%') ? ['left', 'right'] : ['']).entries()) {
      let parent = -1;
      for (const word of line.replaceAll('%', sides[i]).split(' ')) {
        const [, name, sign, landmark, share = 0] = word.match(/^([^=@]+)(?:([=@])(\w+)(?::(.+))?)?$/);
        const role = sign === '=' ? keyOf(landmark, side) : undefined;
        if (sign)
          joints.set(name, {
            index: joints.size,
            name: prefix + name,
            parent,
            landmark,
            side,
            share: +share,
            role,
          });
        parent = joints.get(name).index;
      }
    }
  }
  return [...joints.values()];
}

/**
 * A rig, and the roles that it must be found to have. `seed` gives each joint arbitrary axes, `world` turns the file's
 * space, and `unit` is its length of a metre. With `motion`, a function from seconds to a pose, it has a clip.
 */
export function createPerson(
  convention,
  {
    rest = {},
    seed = 0,
    world = turn(0, 0, 0),
    unit = 1,
    lengths,
    motion,
    duration = 1,
    isNameless = false,
  } = {},
) {
  const listed = listJoints(convention);
  const localsIn = (pose) => {
    const landmarks = landmarksIn(pose, lengths);
    const worlds = listed.map(({ landmark, side, share, index }) => {
      const own = landmarks[keyOf(landmark, side)];
      const place = own.place.clone();
      if (share) place.lerp(landmarks[keyOf(nextOf(landmark), side)].place, share);
      const axes = turn(...[97, 211, 53].map((step) => seed * step * (index + 1)));
      return new Matrix4().compose(
        place.multiplyScalar(unit).applyQuaternion(world),
        world.clone().multiply(own.turn).multiply(axes),
        new Vector3(1, 1, 1),
      );
    });
    return listed.map(({ parent }, i) => {
      const [translation, rotation] = [new Vector3(), new Quaternion()];
      (worlds[parent]?.clone().invert() ?? new Matrix4())
        .multiply(worlds[i])
        .decompose(translation, rotation, new Vector3());
      return { translation: translation.toArray(), rotation: rotation.toArray() };
    });
  };
  const joints = localsIn(rest).map((local, i) =>
    createJoint(isNameless ? `n${(i * 37) % 101}` : listed[i].name, listed[i].parent, local),
  );
  const times = Float32Array.from({ length: 30 * duration + 1 }, (_, frame) => frame / 30);
  const frames = motion ? [...times].map((time) => localsIn(motion(time))) : [];
  const tracks = joints.flatMap((_, joint) =>
    ['translation', 'rotation'].map((property) => ({
      joint,
      property,
      interpolation: 'linear',
      times,
      values: Float32Array.from(frames.flatMap((frame) => frame[joint][property])),
    })),
  );
  return {
    rig: { name: 'person', joints, parts: [], clips: motion ? [{ name: 'Move', duration, tracks }] : [] },
    roles: Object.fromEntries(listed.flatMap(({ role, index }) => (role ? [[role, index]] : []))),
  };
}

/** Every joint's world matrix at a time in a clip, or at rest. */
export function worldsOf(rig, clip, time) {
  return worldMatrices(rig, samplePose(rig, clip ? [{ clip, time, weight: 1 }] : [])).map((matrix) =>
    new Matrix4().fromArray(matrix),
  );
}

export const placeOf = (matrix) => new Vector3().setFromMatrixPosition(matrix);
export function turnOf(matrix) {
  const rotation = new Quaternion();
  matrix.decompose(new Vector3(), rotation, new Vector3());
  return rotation.normalize();
}
export const degrees = (radians) => (radians * 180) / Math.PI;

export const LIMB_BONES = ['left', 'right'].flatMap((side) =>
  [
    ['UpperArm', 'LowerArm'],
    ['LowerArm', 'Hand'],
    ['UpperLeg', 'LowerLeg'],
    ['LowerLeg', 'Foot'],
  ].map((ends) => ends.map((end) => side + end)),
);
