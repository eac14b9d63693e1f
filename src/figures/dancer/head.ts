import type { Vec3 } from '../../rig/rig.ts';
import { smoothstep } from '../../rig/sample/hermite.ts';
import type { Rgb } from '../../view/color.ts';
import { ball, loft, pair, type Ring, type Shape, warp } from '../shapes.ts';
import { BLUSH, HAIR, INK, PINK, SKIN, WHITE, YELLOW } from './palette.ts';
import type { Piece } from './skinning.ts';

/** The head is modelled about a ball of radius 1 at the origin. This gives it its size, place and chin. */
function ontoNeck([x, y, z]: Vec3): Vec3 {
  const jaw = Math.max(-y, 0) ** 2;
  return [0.15 * x * (1 - 0.12 * jaw), 1.485 + 0.155 * y, 0.008 + 0.142 * z + 0.025 * jaw];
}

/** A low dome laid on the face. `curve` bends its ends up, and `layer` stacks it over other features. */
function feature(color: Rgb, [x, y]: number[], [width, height]: number[], curve = 0, layer = 1): Shape {
  const dome = loft({ axis: 'z', sides: 12, color: SKIN }, [
    [0, 0, -0.03, 0, 0],
    [0, 0, 0, width, height, color],
    [0, 0, 0.008, 0, 0],
  ]);
  return warp(dome, ([u, v, w]) => {
    const [across, up] = [x + u, y + v + curve * (u / width) ** 2];
    return [across, up, Math.sqrt(1 - across ** 2 - up ** 2) + w + 0.01 * layer];
  });
}

function face(): Shape[] {
  return [
    ball({ axis: 'y', sides: 22, color: SKIN }, 14, [0, 0, 0], [1, 1, 1]),
    ball({ axis: 'z', sides: 6, color: SKIN }, 4, [0, -0.26, 0.95], [0.085, 0.07, 0.1]),
    feature(INK, [0, -0.53], [0.25, 0.095], 0.1),
    feature(WHITE, [0, -0.485], [0.19, 0.035], 0.05, 2),
    ...[
      feature(INK, [0.37, -0.04], [0.125, 0.17]),
      feature(WHITE, [0.335, 0.03], [0.042, 0.048], 0, 2),
      feature(HAIR, [0.38, 0.27], [0.16, 0.03], -0.04),
      feature(BLUSH, [0.57, -0.32], [0.14, 0.085]),
    ].flatMap(pair),
  ];
}

/** A cap from the hairline to the crown: low at the nape, and parted to one side over the brow. */
function hair(): Shape {
  // Until the warp, y is the share of the way to the crown, and the radius is the distance from the head's centre.
  const rings = [
    [0, 0.9],
    [0, 1.07],
    [0.12, 1.14],
    [0.3, 1.16],
    [0.5, 1.16],
    [0.75, 1.15],
  ];
  const cap = loft({ axis: 'y', sides: 26, color: HAIR }, [
    ...rings.map(([share, radius]): Ring => [0, share, 0, radius, radius]),
    [0, 1, 0, 0, 0],
  ]);
  return warp(cap, ([x, share, z]) => {
    const radius = Math.hypot(x, z) || 1.15;
    const bearing = Math.atan2(x, z);
    const fromParting = Math.abs(bearing - 0.36);
    const hairline =
      0.78 - 0.5 * Math.min(fromParting, 1) ** 0.6 - 1.05 * smoothstep(0.85, 1.7, Math.abs(bearing));
    const latitude = hairline + share * (Math.PI / 2 - hairline);
    const level = radius * Math.cos(latitude);
    return [level * Math.sin(bearing), radius * Math.sin(latitude), level * Math.cos(bearing)];
  });
}

function headphones(): Shape[] {
  const cup = loft({ axis: 'x', sides: 10, color: PINK }, [
    [0.95, -0.1, 0, 0.42, 0.38],
    [1.2, -0.1, 0, 0.42, 0.38, WHITE],
    [1.33, -0.1, 0, 0.36, 0.32],
    [1.39, -0.1, 0, 0.2, 0.18],
  ]);
  const strip = loft(
    { axis: 'x', sides: 4, color: WHITE },
    Array.from({ length: 11 }, (_, i): Ring => [0.3 * (i - 5), 1.23, 0, 0.06, 0.15]),
  );
  return [
    ...pair(cup),
    warp(strip, ([angle, radius, z]) => [radius * Math.sin(angle), radius * Math.cos(angle), z]),
  ];
}

/** It hangs from an arc that rises out of the back of the crown. The top of the arc is the figure's top. */
function ponytail(): Shape {
  const arc = { y: 1.575, z: -0.165, radius: 0.075 };
  // Until the warp, y above 0 is radians round the arc, and y below 0 is the drop from its end.
  const straight = loft({ axis: 'y', sides: 11, color: HAIR }, [
    [0, -0.3, -0.05, 0, 0],
    [0, -0.23, -0.005, 0.028, 0.024],
    [0, -0.15, 0.008, 0.056, 0.046],
    [0, -0.07, 0.004, 0.076, 0.06],
    [0, 0.1, 0, 0.082, 0.063],
    [0, 0.6, 0, 0.078, 0.059],
    [0, 1.1, 0, 0.071, 0.055],
    [0, Math.PI / 2, 0, 0.06, 0.05],
    [0, 2.05, 0, 0.036, 0.033, YELLOW],
    [0, 2.1, 0, 0.048, 0.045],
    [0, 2.35, 0, 0.05, 0.046],
    [0, 2.9, -0.01, 0.042, 0.04],
  ]);
  return warp(straight, ([x, y, z]) => {
    const angle = Math.max(y, 0);
    const radius = arc.radius - z;
    return [x, arc.y + Math.min(y, 0) + radius * Math.sin(angle), arc.z - radius * Math.cos(angle)];
  });
}

export function dancerHead(): Piece[] {
  return [
    { shapes: [...face(), hair(), ...headphones()].map((shape) => warp(shape, ontoNeck)), joint: 'Head' },
    { shapes: [ponytail()], joint: 'Head', blends: [['Tuft', 'z', -0.12, -0.2]] },
  ];
}
