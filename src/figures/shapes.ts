import type { Vec3 } from '../rig/rig.ts';
import type { Rgb } from '../view/color.ts';

/** A closed surface of coloured polygons. It is shaded smoothly, with a crease wherever the colour changes. */
export interface Shape {
  readonly points: readonly Vec3[];
  readonly faces: readonly Face[];
}

export interface Face {
  /** Indices of points: a convex polygon, counter-clockwise from outside. */
  readonly corners: readonly number[];
  readonly color: Rgb;
}

/**
 * A cross-section: its centre, and its radii along the two axes that cross the loft, in xyz order.
 * Radii of 0 make a tip. A colour holds from this ring on.
 */
export type Ring = readonly [x: number, y: number, z: number, first: number, second: number, color?: Rgb];

export interface Profile {
  readonly axis: 'x' | 'y' | 'z';
  readonly sides: number;
  readonly color: Rgb;
  /** From 0 (an ellipse, the default) to 1 (a rectangle). Needs a multiple of four sides. */
  readonly boxiness?: number;
}

export function hex(rgb: number): Rgb {
  return [(rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255];
}

function ringPoints({ axis, sides, boxiness = 0 }: Profile, [x, y, z, first, second]: Ring): Vec3[] {
  if (first === 0) return [[x, y, z]];
  const square = (round: number): number => round + boxiness * (Math.sign(round) - round);
  return Array.from({ length: sides }, (_, side) => {
    const angle = (2 * Math.PI * (side + 0.5)) / sides;
    const u = first * square(Math.sin(angle));
    const v = second * square(Math.cos(angle));
    if (axis === 'x') return [x, y - u, z + v];
    return axis === 'y' ? [x + u, y, z + v] : [x - u, y + v, z];
  });
}

/** A skin over rings that run up the profile's axis, closed at both ends. */
export function loft(profile: Profile, rings: readonly Ring[]): Shape {
  const points: Vec3[] = [];
  const faces: Face[] = [];
  let { color } = profile;
  let below: number[] = [];
  for (const ring of rings) {
    const loop = ringPoints(profile, ring).map((point) => points.push(point) - 1);
    if (below.length === 0 && loop.length > 1) faces.push({ corners: loop.toReversed(), color });
    for (let side = 0; below.length > 0 && side < profile.sides; side++) {
      const next = (side + 1) % profile.sides;
      const lower = below.length > 1 ? [below[side], below[next]] : below;
      const upper = loop.length > 1 ? [loop[next], loop[side]] : loop;
      faces.push({ corners: [...lower, ...upper], color });
    }
    color = ring[5] ?? color;
    below = loop;
  }
  if (below.length > 1) faces.push({ corners: below, color });
  return { points, faces };
}

/** An ellipsoid with its poles on the profile's axis, and `bands` rows of faces between them. */
export function ball(profile: Profile, bands: number, centre: Vec3, radii: Vec3): Shape {
  const rings = Array.from({ length: bands + 1 }, (_, band): Ring => {
    const angle = (Math.PI * band) / bands;
    const along = (axis: Profile['axis']): number => (axis === profile.axis ? -Math.cos(angle) : 0);
    const radius = band % bands === 0 ? 0 : Math.sin(angle);
    return [along('x'), along('y'), along('z'), radius, radius];
  });
  return warp(loft(profile, rings), ([x, y, z]) => [
    centre[0] + x * radii[0],
    centre[1] + y * radii[1],
    centre[2] + z * radii[2],
  ]);
}

/** Moves every point. `move` must not turn the shape inside out. */
export function warp({ points, faces }: Shape, move: (point: Vec3) => Vec3): Shape {
  return { points: points.map(move), faces };
}

/** The shape's twin on the other side of x = 0. */
export function mirror({ points, faces }: Shape): Shape {
  return {
    points: points.map(([x, y, z]) => [-x, y, z]),
    faces: faces.map(({ corners, color }) => ({ corners: corners.toReversed(), color })),
  };
}

export function pair(shape: Shape): Shape[] {
  return [shape, mirror(shape)];
}
