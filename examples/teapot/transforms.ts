import { createJoint, type Joint, type Quaternion, type Vec3 } from 'rigstage';

/** Four rows of four. It multiplies a column on its right. */
export type Matrix = number[][];

/** One transform twice over: as a matrix to show, and as the joints that make the stage do the same. */
export interface Transform {
  readonly name: string;
  readonly matrix: Matrix;
  readonly joints: Partial<Joint>[];
}

export function multiply(a: Matrix, b: Matrix): Matrix {
  return a.map((row) => row.map((_, column) => row.reduce((sum, value, i) => sum + value * b[i][column], 0)));
}

export function translate([x, y, z]: Vec3): Transform {
  const matrix = [
    [1, 0, 0, x],
    [0, 1, 0, y],
    [0, 0, 1, z],
    [0, 0, 0, 1],
  ];
  return { name: 'Translate', matrix, joints: [{ translation: [x, y, z] }] };
}

export function scale([x, y, z]: Vec3): Transform {
  const matrix = [
    [x, 0, 0, 0],
    [0, y, 0, 0],
    [0, 0, z, 0],
    [0, 0, 0, 1],
  ];
  return { name: 'Scale', matrix, joints: [{ scale: [x, y, z] }] };
}

/** Rx · Ry · Rz, in degrees. */
export function rotate(degrees: Vec3): Transform {
  const turns = degrees.map((angle, axis) => turnAbout(axis, (angle * Math.PI) / 180));
  return {
    name: 'Rotate',
    matrix: turns.map(({ matrix }) => matrix).reduce(multiply),
    joints: turns.map(({ rotation }) => ({ rotation })),
  };
}

/** A turn about one axis carries the next axis towards the one after that: X takes Y to Z. */
function turnAbout(axis: number, radians: number): { matrix: Matrix; rotation: Quaternion } {
  const { matrix } = scale([1, 1, 1]);
  const [from, to] = [(axis + 1) % 3, (axis + 2) % 3];
  matrix[from][from] = matrix[to][to] = Math.cos(radians);
  matrix[to][from] = Math.sin(radians);
  matrix[from][to] = -Math.sin(radians);
  const [x, y, z] = [0, 1, 2].map((i) => (i === axis ? Math.sin(radians / 2) : 0));
  return { matrix, rotation: [x, y, z, Math.cos(radians / 2)] };
}

/** Each joint is the parent of the next, so the last one's place in the world is the product of them all. */
export function chain(transforms: Transform[]): Joint[] {
  return transforms
    .flatMap(({ joints }) => joints)
    .map((rest, i) => createJoint(`Step ${i + 1}`, i - 1, rest));
}
