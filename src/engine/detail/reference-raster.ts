import type { Pixels } from './picture-test.ts';

/** Triangles as one view shows them: x, y and nearness in the model's sizes, shade from 0 to 255, u and v. */
export interface Projection {
  readonly points: Float32Array;
  readonly indices: Uint32Array;
  readonly twoSided: boolean;
  /** For flat shading: what multiplies each triangle's shade. */
  readonly faces?: Float32Array;
  /** The brightness of its picture from 0 to 1: square mipmaps, from 1x1 up, or only the largest. */
  readonly mipmaps?: readonly Float32Array[];
}

export const POINT = { x: 0, y: 1, nearness: 2, shade: 3, u: 4, v: 5, size: 6 } as const;

/** Sixteenths of a pixel: the coarsest grid that a GPU may snap vertices to, and its four samples on that. */
const PIXEL = 16;
const SAMPLE_X = [6, 14, 2, 10];
/** Sample rows are evenly spaced, so they are scanned as rows of their own. */
const ROW = PIXEL / 4;

/** A grey picture with four samples a pixel, drawn on the CPU as the least exact GPU would draw it. */
export class ReferenceRaster {
  readonly width: number;
  readonly height: number;
  /** Row by row of samples. */
  readonly #shades: Float32Array;
  readonly #nearness: Float32Array;
  /** The x and y of each point of the copy being drawn. */
  #places = [new Int32Array(0), new Int32Array(0)];

  constructor(width: number, height: number, background: number) {
    this.width = width;
    this.height = height;
    this.#shades = new Float32Array(4 * width * height).fill(background);
    this.#nearness = new Float32Array(4 * width * height).fill(-Infinity);
  }

  /** Draws a copy `pixels` in size, with its origin at (`left`, `top`) and nearer by `lead` of its sizes. */
  draw(projection: Projection, pixels: number, left: number, top: number, lead: number): void {
    const { points, indices, twoSided, faces, mipmaps } = projection;
    const { width } = this;
    const shades = this.#shades;
    const nearness = this.#nearness;
    const lastRow = 4 * this.height - 1;
    const count = points.length / POINT.size;
    if (this.#places[0].length < count) this.#places = [new Int32Array(count), new Int32Array(count)];
    const [xs, ys] = this.#places;
    for (let point = 0; point < count; point++) {
      xs[point] = Math.round(PIXEL * (left + pixels * points[point * POINT.size + POINT.x]));
      ys[point] = Math.round(PIXEL * (top - pixels * points[point * POINT.size + POINT.y]));
    }
    for (let corner = 0; corner < indices.length; corner += 3) {
      const a = indices[corner];
      const b = indices[corner + 1];
      const c = indices[corner + 2];
      const firstRow = Math.max((Math.min(ys[a], ys[b], ys[c]) + 1) >> 2, 0);
      const endRow = Math.min((Math.max(ys[a], ys[b], ys[c]) - ROW / 2) >> 2, lastRow);
      if (firstRow > endRow) continue;
      const area = (xs[c] - xs[a]) * (ys[b] - ys[a]) - (xs[b] - xs[a]) * (ys[c] - ys[a]);
      if (area === 0 || (area < 0 && !twoSided)) continue;
      const minX = Math.min(xs[a], xs[b], xs[c]);
      const maxX = Math.max(xs[a], xs[b], xs[c]);
      for (let row = firstRow; row <= endRow; row++) {
        const sample = SAMPLE_X[row & 3];
        const endColumn = Math.min((maxX - sample) >> 4, width - 1);
        for (let column = Math.max((minX - sample + PIXEL - 1) >> 4, 0); column <= endColumn; column++) {
          // A nudge settles samples that lie right on an edge.
          const x = column * PIXEL + sample + 1e-3 - xs[a];
          const y = row * ROW + ROW / 2 + 1e-6 - ys[a];
          const shareB = ((xs[c] - xs[a]) * y - (ys[c] - ys[a]) * x) / area;
          const shareC = ((ys[b] - ys[a]) * x - (xs[b] - xs[a]) * y) / area;
          if (shareB < 0 || shareC < 0 || shareB + shareC > 1) continue;
          const at = row * width + column;
          const near = lead + mix(points, a, b, c, shareB, shareC, POINT.nearness);
          if (near < nearness[at]) continue;
          nearness[at] = near;
          shades[at] = mix(points, a, b, c, shareB, shareC, POINT.shade) * (faces ? faces[corner / 3] : 1);
          if (!mipmaps) continue;
          const u = mix(points, a, b, c, shareB, shareC, POINT.u);
          const v = mix(points, a, b, c, shareB, shareC, POINT.v);
          shades[at] *= lookUp(mipmaps, u, v, pixels);
        }
      }
    }
  }

  resolve(): Pixels {
    const { width, height } = this;
    const shades = this.#shades;
    const data = new Uint8ClampedArray(4 * width * height);
    for (let row = 0, out = 0; row < height; row++) {
      for (let at = 4 * row * width; at < (4 * row + 1) * width; at++, out += 4) {
        const sum = shades[at] + shades[at + width] + shades[at + 2 * width] + shades[at + 3 * width];
        data[out] = data[out + 1] = data[out + 2] = sum / 4;
      }
    }
    return { width, height, data };
  }
}

function mix(
  points: Float32Array,
  a: number,
  b: number,
  c: number,
  shareB: number,
  shareC: number,
  field: number,
): number {
  const first = points[a * POINT.size + field];
  return (
    first +
    shareB * (points[b * POINT.size + field] - first) +
    shareC * (points[c * POINT.size + field] - first)
  );
}

/** A picture is taken to span about twice the figure. */
function lookUp(mipmaps: readonly Float32Array[], u: number, v: number, pixels: number): number {
  const mipmap = mipmaps[Math.min(32 - Math.clz32(pixels), mipmaps.length - 1)];
  const side = Math.sqrt(mipmap.length);
  return mipmap[(Math.floor(v * side) & (side - 1)) * side + (Math.floor(u * side) & (side - 1))];
}
