// A very small modeller. People, houses and trees are all rings that have been skinned over.
import {
  createJoint,
  createMaterial,
  type Material,
  type Mesh,
  type Rgb,
  type Rig,
  type Vec3,
} from 'rigstage';

/** A level cross-section: its height, half its width, half its depth, and how far forward its middle is. */
export type Ring = readonly [y: number, x: number, z?: number, forward?: number];

export interface Shape {
  readonly points: readonly Vec3[];
  readonly triangles: readonly number[];
  /** One for each point. White without them. */
  readonly colors?: readonly Rgb[];
}

export const RADIANS = Math.PI / 180;

export function rgb(hex: number): Rgb {
  return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
}

export const toLinear = (channel: number): number => channel ** 2.2;

/** Joins rows of points into a sheet. It faces whoever sees the rows run rightwards, each above the last. */
export function sheet(rows: readonly (readonly Vec3[])[], closed = false): Shape {
  const { length } = rows[0];
  const triangles: number[] = [];
  for (let row = 0; row < (rows.length - 1) * length; row += length) {
    for (let column = 0; column < length - Number(!closed); column++) {
      const [left, right] = [row + column, row + ((column + 1) % length)];
      triangles.push(left, right, right + length, left, right + length, left + length);
    }
  }
  return { points: rows.flat(), triangles };
}

/** Skins rings, given from the bottom up. Four sides make a box, and a ring of no width closes an end. */
export function loft(sides: number, ...rings: Ring[]): Shape {
  const toCorner = 1 / Math.cos(Math.PI / sides);
  const rows = rings.map(([y, x, z = x, forward = 0]) =>
    Array.from({ length: sides }, (_, side): Vec3 => {
      const angle = (2 * Math.PI * (side + 0.5)) / sides;
      return [x * toCorner * Math.sin(angle), y, z * toCorner * Math.cos(angle) + forward];
    }),
  );
  return sheet(rows, true);
}

/** It stands on the origin. */
export function box(width: number, height: number, depth = width): Shape {
  return loft(4, [0, width / 2, depth / 2], [height, width / 2, depth / 2], [height, 0]);
}

/** One side of a flat, convex outline, given anticlockwise. */
export function polygon(...points: Vec3[]): Shape {
  return { points, triangles: points.slice(2).flatMap((_, corner) => [0, corner + 1, corner + 2]) };
}

/** Both sides of one. */
export function cloth(...points: Vec3[]): Shape {
  return join(polygon(...points), polygon(...points.toReversed()));
}

/** Tips a shape forward about X, turns it about Y, both in degrees, and then moves it. */
export function place(shape: Shape, [x, y, z]: Vec3, heading = 0, pitch = 0): Shape {
  const turn = (a: number, b: number, degrees: number): [number, number] => {
    const [sin, cos] = [Math.sin(degrees * RADIANS), Math.cos(degrees * RADIANS)];
    return [a * cos - b * sin, a * sin + b * cos];
  };
  const points = shape.points.map((point): Vec3 => {
    const [up, ahead] = turn(point[1], point[2], pitch);
    const [along, across] = turn(ahead, point[0], heading);
    return [x + across, y + up, z + along];
  });
  return { ...shape, points };
}

/** The lowest points get `shade` times the colour, which passes for the shadow of whatever is around. */
export function paint(shape: Shape, hex: number, shade = 1): Shape {
  const lowest = Math.min(...shape.points.map(([, y]) => y));
  const color = rgb(hex);
  const dark: Rgb = [shade * color[0], shade * color[1], shade * color[2]];
  return { ...shape, colors: shape.points.map(([, y]) => (y === lowest ? dark : color)) };
}

export function join(...shapes: Shape[]): Shape {
  let next = 0;
  return {
    points: shapes.flatMap(({ points }) => points),
    colors: shapes.flatMap(({ points, colors }) => colors ?? points.map(() => rgb(0xffffff))),
    triangles: shapes.flatMap(({ points, triangles }) => {
      const first = next;
      next += points.length;
      return triangles.map((point) => first + point);
    }),
  };
}

/** Without normals, so it is shaded in facets. Triangles of no area, as at a ring of no width, are left out. */
export function toMesh(shape: Shape): Mesh {
  const { points, triangles, colors } = shape;
  const hasArea = (_: number, corner: number): boolean => faceNormal(shape, corner).some(Boolean);
  return {
    positions: new Float32Array(points.flat()),
    indices: new Uint32Array(triangles.filter(hasArea)),
    colors: colors && new Float32Array(colors.flatMap((color) => [...color.map(toLinear), 1])),
  };
}

/** Shaded as if it were round. */
export function toSmoothMesh(shape: Shape): Mesh {
  const sums = shape.points.map(() => [0, 1e-9, 0]);
  for (const [corner, point] of shape.triangles.entries())
    sums[point] = faceNormal(shape, corner).map((value, axis) => value + sums[point][axis]);
  const normals = sums.flatMap((sum) => sum.map((value) => value / Math.hypot(...sum)));
  return { ...toMesh(shape), normals: new Float32Array(normals) };
}

/** Of the triangle that a corner is in. Its length is twice the area. */
function faceNormal({ points, triangles }: Shape, corner: number): number[] {
  const [a, b, c] = [0, 1, 2].map((i) => points[triangles[corner - (corner % 3) + i]]);
  const [u, v] = [b, c].map((end) => end.map((value, axis) => value - a[axis]));
  return [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
}

/** A model of one piece, which does not move. */
export function toRig(name: string, mesh: Mesh, material?: Partial<Material>): Rig {
  return {
    name,
    joints: [createJoint(name, -1)],
    parts: [{ joint: 0, mesh, material: createMaterial(material) }],
    clips: [],
  };
}
