import { loft, type Shape } from '../shapes.ts';
import type { Build } from '../skeleton.ts';
import { PINK, SKIN, TEAL, WHITE, YELLOW } from './palette.ts';
import type { Piece } from './skinning.ts';

export const DANCER_BUILD: Build = {
  hips: 0.88,
  spine: 0.95,
  chest: 1.07,
  head: 1.33,
  tuft: { base: [0, 1.6, -0.12], tip: [0, 1.36, -0.3], stiffness: 110 },
  arm: { y: 1.215, collar: 0.04, shoulder: 0.155, elbow: 0.375, wrist: 0.58 },
  leg: { x: 0.088, hip: 0.82, knee: 0.47, ankle: 0.1 },
  sole: { heel: -0.07, toe: 0.18 },
};

export function dancerTrunk(): Piece[] {
  const waist = loft({ axis: 'y', sides: 16, color: TEAL }, [
    [0, 0.74, 0, 0, 0],
    [0, 0.78, -0.004, 0.09, 0.07],
    [0, 0.84, -0.006, 0.15, 0.103],
    [0, 0.9, -0.003, 0.142, 0.1, WHITE],
    [0, 0.935, 0, 0.128, 0.091],
    [0, 0.937, 0, 0.115, 0.081, SKIN],
    [0, 1.03, 0, 0.1, 0.074],
  ]);
  const top = loft({ axis: 'y', sides: 16, color: PINK }, [
    [0, 0.975, 0.002, 0.123, 0.094],
    [0, 1.005, 0.002, 0.127, 0.098, YELLOW],
    [0, 1.025, 0.003, 0.142, 0.112],
    [0, 1.1, 0.007, 0.148, 0.12, WHITE],
    [0, 1.125, 0.008, 0.15, 0.121, PINK],
    [0, 1.15, 0.008, 0.152, 0.119, YELLOW],
    [0, 1.205, 0.002, 0.15, 0.106],
    [0, 1.255, -0.003, 0.125, 0.084],
    [0, 1.283, -0.004, 0.07, 0.062, PINK],
    [0, 1.302, -0.004, 0.06, 0.056],
  ]);
  const neck = loft({ axis: 'y', sides: 10, color: SKIN }, [
    [0, 1.28, 0, 0.044, 0.044],
    [0, 1.33, 0, 0.039, 0.039],
    [0, 1.39, 0, 0.042, 0.042],
  ]);
  return [
    {
      shapes: [waist, top],
      joint: 'Hips',
      blends: [
        ['Spine', 'y', 0.9, 1],
        ['Chest', 'y', 0.99, 1.15],
      ],
    },
    { shapes: [neck], joint: 'Chest', blends: [['Head', 'y', 1.29, 1.37]] },
  ];
}

function arm(): Piece[] {
  const { y } = DANCER_BUILD.arm;
  const sleeve = loft({ axis: 'x', sides: 14, color: YELLOW }, [
    [0.05, y + 0.02, -0.003, 0.044, 0.05],
    [0.11, y + 0.006, -0.002, 0.054, 0.064],
    [0.14, y, 0, 0.056, 0.065],
    [0.17, y - 0.002, 0, 0.056, 0.064],
    [0.205, y, 0, 0.056, 0.062],
    [0.25, y, 0, 0.057, 0.059],
    [0.32, y, 0, 0.055, 0.057],
    [0.355, y, 0, 0.055, 0.057],
    [0.39, y, 0, 0.056, 0.058],
    [0.43, y, 0, 0.058, 0.059],
    [0.5, y, 0, 0.06, 0.06],
    [0.535, y, 0, 0.04, 0.042, PINK],
    [0.568, y, 0, 0.034, 0.037],
  ]);
  const palm = loft({ axis: 'x', sides: 8, color: SKIN }, [
    [0.555, y, 0, 0.021, 0.025],
    [0.585, y, 0, 0.02, 0.027],
    [0.615, y, 0, 0.022, 0.044],
    [0.655, y, 0, 0.017, 0.047],
    [0.672, y, 0, 0, 0],
  ]);
  const finger = (x: number, z: number, length: number, spread: number): Shape =>
    loft({ axis: 'x', sides: 5, color: SKIN }, [
      [x - 0.2 * length, y, z - 0.2 * spread, 0, 0],
      [x, y, z, 0.014, 0.014],
      [x + 0.86 * length, y - 0.012, z + 0.86 * spread, 0.012, 0.012],
      [x + length, y - 0.017, z + spread, 0, 0],
    ]);
  const fingers = [
    finger(0.595, 0.02, 0.05, 0.06),
    finger(0.645, 0.03, 0.078, 0.016),
    finger(0.65, 0.01, 0.08, 0.002),
    finger(0.648, -0.01, 0.075, -0.008),
    finger(0.64, -0.03, 0.065, -0.018),
  ];
  return [
    {
      shapes: [sleeve],
      joint: 'Shoulder',
      blends: [
        ['UpperArm', 'x', 0.09, 0.21],
        ['Forearm', 'x', 0.32, 0.43],
      ],
    },
    { shapes: [palm, ...fingers], joint: 'Forearm', blends: [['Hand', 'x', 0.56, 0.6]] },
  ];
}

function leg(): Piece[] {
  const { x } = DANCER_BUILD.leg;
  const trouser = loft({ axis: 'y', sides: 12, color: SKIN }, [
    [x, 0.085, 0, 0.033, 0.036],
    [x, 0.19, 0, 0.034, 0.037, WHITE],
    [x, 0.192, 0, 0.045, 0.048],
    [x, 0.225, 0, 0.049, 0.052, TEAL],
    [x, 0.26, 0, 0.072, 0.076],
    [x, 0.39, 0, 0.073, 0.078],
    [x, 0.44, 0, 0.071, 0.077],
    [x, 0.49, 0, 0.072, 0.079],
    [x, 0.55, 0, 0.076, 0.082],
    [x, 0.69, 0, 0.086, 0.092],
    [x - 0.004, 0.77, -0.002, 0.09, 0.097],
    [x - 0.014, 0.84, -0.005, 0.09, 0.096],
    [x - 0.036, 0.898, -0.003, 0.088, 0.084],
  ]);
  const shoe = loft({ axis: 'y', sides: 16, color: WHITE, boxiness: 0.15 }, [
    [x, 0, 0.055, 0.062, 0.128],
    [x, 0.018, 0.055, 0.068, 0.135],
    [x, 0.036, 0.055, 0.064, 0.13, PINK],
    [x, 0.07, 0.05, 0.061, 0.122],
    [x, 0.098, 0.026, 0.054, 0.094],
    [x, 0.125, 0.004, 0.049, 0.062, WHITE],
    [x, 0.148, 0, 0.049, 0.057],
  ]);
  return [
    {
      shapes: [trouser],
      joint: 'Hips',
      blends: [
        ['Thigh', 'y', 0.9, 0.72],
        ['Shin', 'y', 0.55, 0.39],
      ],
    },
    { shapes: [shoe], joint: 'Foot', blends: [['Shin', 'y', 0.095, 0.16]] },
  ];
}

/** The left arm and leg. */
export function dancerLimbs(): Piece[] {
  return [...arm(), ...leg()];
}
