import { ball, hex, loft, pair, type Shape, warp } from '../shapes.ts';
import type { Build, LimbJoint, TrunkJoint } from '../skeleton.ts';

const CREAM = hex(0xf6f1e7);
const ORANGE = hex(0xff7a33);
const STEEL = hex(0x7686a8);
const VISOR = hex(0x0e1428);
const CYAN = hex(0x5ff5ff);
const AMBER = hex(0xffd24d);

export const ROBOT_BUILD: Build = {
  hips: 0.68,
  spine: 0.73,
  chest: 0.82,
  head: 1.12,
  tuft: { base: [0, 1.53, 0], tip: [0, 1.7, 0], stiffness: 260 },
  arm: { y: 1.01, collar: 0.1, shoulder: 0.255, elbow: 0.44, wrist: 0.63 },
  leg: { x: 0.11, hip: 0.63, knee: 0.38, ankle: 0.11 },
  sole: { heel: -0.09, toe: 0.19 },
};

export function robotTrunk(): Partial<Record<TrunkJoint, Shape[]>> {
  return {
    Hips: [
      loft({ axis: 'y', sides: 8, color: ORANGE, boxiness: 0.3 }, [
        [0, 0.575, 0, 0.1, 0.08],
        [0, 0.635, 0, 0.18, 0.115],
        [0, 0.725, 0, 0.172, 0.12],
      ]),
    ],
    Spine: [
      loft({ axis: 'y', sides: 6, color: STEEL }, [
        [0, 0.69, 0, 0.1, 0.09],
        [0, 0.85, 0, 0.1, 0.09],
      ]),
    ],
    Chest: [
      loft({ axis: 'y', sides: 12, color: ORANGE, boxiness: 0.35 }, [
        [0, 0.77, 0, 0.125, 0.1],
        [0, 0.82, 0, 0.175, 0.14],
        [0, 1.03, 0, 0.215, 0.16],
        [0, 1.09, 0, 0.16, 0.115],
      ]),
      loft({ axis: 'z', sides: 8, color: CREAM }, [
        [0, 0.945, 0.135, 0.09, 0.09],
        [0, 0.945, 0.17, 0.072, 0.072],
      ]),
    ],
    Head: [
      loft({ axis: 'z', sides: 16, color: CREAM, boxiness: 0.42 }, [
        [0, 1.335, -0.21, 0.2, 0.14],
        [0, 1.335, -0.13, 0.28, 0.205],
        [0, 1.335, 0.15, 0.29, 0.21],
        [0, 1.33, 0.215, 0.24, 0.16, VISOR],
      ]),
      ...pair(
        loft({ axis: 'x', sides: 8, color: ORANGE }, [
          [0.27, 1.33, 0, 0.105, 0.105],
          [0.34, 1.33, 0, 0.075, 0.075],
        ]),
      ),
      loft({ axis: 'y', sides: 6, color: STEEL }, [
        [0, 1, 0, 0, 0],
        [0, 1.15, 0, 0.1, 0.1],
      ]),
    ],
    Tuft: [
      loft({ axis: 'y', sides: 4, color: STEEL }, [
        [0, 1.52, 0, 0.028, 0.028],
        [0, 1.68, 0, 0, 0],
      ]),
    ],
  };
}

/** The left arm and leg. */
export function robotLimbs(): Partial<Record<LimbJoint, Shape[]>> {
  const { y } = ROBOT_BUILD.arm;
  const { x } = ROBOT_BUILD.leg;
  return {
    UpperArm: [
      ball({ axis: 'x', sides: 7, color: CREAM }, 4, [0.26, y, 0], [0.08, 0.082, 0.082]),
      loft({ axis: 'x', sides: 5, color: STEEL }, [
        [0.3, y, 0, 0.04, 0.04],
        [0.46, y, 0, 0.04, 0.04],
      ]),
    ],
    Forearm: [
      loft({ axis: 'x', sides: 8, color: CREAM }, [
        [0.405, y, 0, 0, 0],
        [0.44, y, 0, 0.056, 0.056],
        [0.58, y, 0, 0.08, 0.08, ORANGE],
        [0.625, y, 0, 0.076, 0.076],
      ]),
    ],
    Hand: [
      loft({ axis: 'x', sides: 6, color: STEEL }, [
        [0.6, y, 0, 0, 0],
        [0.665, y, 0, 0.043, 0.066],
        [0.735, y - 0.008, 0, 0.034, 0.062],
        [0.77, y - 0.02, 0, 0, 0],
      ]),
      loft({ axis: 'z', sides: 4, color: STEEL }, [
        [0.65, y, 0, 0, 0],
        [0.685, y - 0.01, 0.085, 0.03, 0.03],
        [0.7, y - 0.012, 0.11, 0, 0],
      ]),
    ],
    Thigh: [
      loft({ axis: 'y', sides: 6, color: STEEL }, [
        [x, 0.35, 0, 0.046, 0.046],
        [x, 0.65, 0, 0.052, 0.054],
      ]),
    ],
    Shin: [
      loft({ axis: 'y', sides: 8, color: CREAM }, [
        [x, 0.07, 0, 0, 0],
        [x, 0.14, 0, 0.098, 0.1],
        [x, 0.39, 0.005, 0.076, 0.082],
        [x, 0.4, 0.005, 0, 0],
      ]),
    ],
    Foot: [
      loft({ axis: 'y', sides: 8, color: STEEL, boxiness: 0.3 }, [
        [x, 0, 0.05, 0.1, 0.148],
        [x, 0.025, 0.05, 0.103, 0.152, ORANGE],
        [x, 0.085, 0.048, 0.097, 0.143],
        [x, 0.135, 0.02, 0.06, 0.085],
      ]),
    ],
  };
}

/** A lens that faces forward. */
function lamp(sides: number, [x, y, z]: readonly number[], width: number, height: number): Shape {
  return loft({ axis: 'z', sides, color: CYAN }, [
    [x, y, z - 0.012, 0, 0],
    [x, y, z, width, height],
    [x, y, z + 0.012, 0, 0],
  ]);
}

export function robotLights(): Partial<Record<TrunkJoint, Shape[]>> {
  const smile = loft({ axis: 'x', sides: 3, color: CYAN }, [
    [-0.06, 0, 0, 0, 0],
    [-0.035, 0, 0, 0.012, 0.008],
    [0, 0, 0, 0.014, 0.008],
    [0.035, 0, 0, 0.012, 0.008],
    [0.06, 0, 0, 0, 0],
  ]);
  return {
    Head: [
      ...pair(lamp(12, [0.108, 1.355, 0.22], 0.044, 0.064)),
      warp(smile, ([x, y, z]) => [x, 1.235 + y + 9 * x * x, 0.222 + z]),
    ],
    Chest: [lamp(8, [0, 0.945, 0.174], 0.046, 0.046)],
    Tuft: [ball({ axis: 'y', sides: 7, color: AMBER }, 4, [0, 1.66, 0], [0.042, 0.04, 0.042])],
  };
}
