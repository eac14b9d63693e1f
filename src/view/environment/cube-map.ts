import { addBilinear, createFloatPicture, type FloatPicture } from './float-picture.ts';

/** The faces +X, -X, +Y, -Y, +Z and -Z, laid out as both APIs have them. */
export type CubeMap = readonly FloatPicture[];

/** Adds the light from the unit vector (x, y, z) to `sum`. */
export type AddLight = (sum: Float64Array, x: number, y: number, z: number) => void;

/** For each face: its middle, the way to its right edge, and the way to its bottom edge. */
const AXES = [
  [1, 0, 0, 0, 0, -1, 0, -1, 0],
  [-1, 0, 0, 0, 0, 1, 0, -1, 0],
  [0, 1, 0, 1, 0, 0, 0, 0, 1],
  [0, -1, 0, 1, 0, 0, 0, 0, -1],
  [0, 0, 1, 1, 0, 0, 0, -1, 0],
  [0, 0, -1, -1, 0, 0, 0, -1, 0],
];

/** Four numbers for each texel of a cube, face by face: its unit direction, and its solid angle. */
export function texelDirections(side: number): Float32Array {
  const texels = new Float32Array(4 * 6 * side ** 2);
  let at = 0;
  for (const axes of AXES) {
    for (let texel = 0; texel < side ** 2; texel++) {
      const across = (2 * (texel % side) + 1) / side - 1;
      const down = (2 * Math.floor(texel / side) + 1) / side - 1;
      const nearness = 1 / Math.sqrt(1 + across * across + down * down);
      for (let axis = 0; axis < 3; axis++)
        texels[at++] = nearness * (axes[axis] + across * axes[3 + axis] + down * axes[6 + axis]);
      texels[at++] = (4 * nearness * nearness * nearness) / (side * side);
    }
  }
  return texels;
}

export function paintCube(side: number, addLight: AddLight): CubeMap {
  const directions = texelDirections(side);
  const sum = new Float64Array(3);
  let from = 0;
  return AXES.map(() => {
    const face = createFloatPicture(side, side);
    for (let at = 0; at < face.rgb.length; from += 4) {
      addLight(sum.fill(0), directions[from], directions[from + 1], directions[from + 2]);
      for (let channel = 0; channel < 3; channel++) face.rgb[at++] = sum[channel];
    }
    return face;
  });
}

/** Adds `weight` times the light from a direction to `sum`. */
export function addFromCube(
  sum: Float64Array,
  cube: CubeMap,
  x: number,
  y: number,
  z: number,
  weight: number,
): void {
  const reach = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  const face =
    Math.abs(x) === reach ? (x > 0 ? 0 : 1) : Math.abs(y) === reach ? (y > 0 ? 2 : 3) : z > 0 ? 4 : 5;
  const axes = AXES[face];
  const half = cube[face].width / 2;
  const across = (x * axes[3] + y * axes[4] + z * axes[5]) / reach;
  const down = (x * axes[6] + y * axes[7] + z * axes[8]) / reach;
  addBilinear(sum, cube[face], half * (1 + across), half * (1 + down), weight, false);
}
