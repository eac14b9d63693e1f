/** Rows of rgba bytes, like `ImageData`. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** Red, green and blue from 0 to 255. */
export type Background = readonly [red: number, green: number, blue: number];

export interface Similarity {
  /** The change in covered area as a share of the reference's: -0.1 is a tenth less. */
  readonly areaChange: number;
  /** The mean over the blocks that the crowd touches in either picture. */
  readonly ssim: number;
  readonly passes: boolean;
}

export const MAX_AREA_CHANGE = 0.03;
export const MIN_SSIM = 0.97;

const BLOCK = 8;
/** Renderers round the clear colour differently. */
const ROUNDING = 2;
/** SSIM's usual constants for 8-bit values. */
const C1 = (0.01 * 255) ** 2;
const C2 = (0.03 * 255) ** 2;

function isCovered({ data }: Pixels, at: number, [red, green, blue]: Background): boolean {
  return (
    Math.max(Math.abs(data[at] - red), Math.abs(data[at + 1] - green), Math.abs(data[at + 2] - blue)) >
    ROUNDING
  );
}

export function luma(data: Pixels['data'], at: number): number {
  return 0.299 * data[at] + 0.587 * data[at + 1] + 0.114 * data[at + 2];
}

/** How many pixels differ from the background. */
export function coveredArea(picture: Pixels, background: Background): number {
  let area = 0;
  for (let at = 0; at < picture.data.length; at += 4) if (isCovered(picture, at, background)) area++;
  return area;
}

/** The SSIM of one block's luma, or undefined where both pictures show only background. */
function blockSsim(
  a: Pixels,
  b: Pixels,
  left: number,
  top: number,
  background: Background,
): number | undefined {
  let [count, sumA, sumB, squares, products] = [0, 0, 0, 0, 0];
  let touched = false;
  for (let y = top; y < Math.min(top + BLOCK, a.height); y++) {
    for (let x = left; x < Math.min(left + BLOCK, a.width); x++) {
      const at = 4 * (y * a.width + x);
      const lumaA = luma(a.data, at);
      const lumaB = luma(b.data, at);
      touched ||= isCovered(a, at, background) || isCovered(b, at, background);
      count++;
      sumA += lumaA;
      sumB += lumaB;
      squares += lumaA * lumaA + lumaB * lumaB;
      products += lumaA * lumaB;
    }
  }
  if (!touched) return undefined;
  const meanProduct = (sumA * sumB) / count ** 2;
  const meanSquares = (sumA ** 2 + sumB ** 2) / count ** 2;
  const covariance = products / count - meanProduct;
  const variances = squares / count - meanSquares;
  return ((2 * meanProduct + C1) * (2 * covariance + C2)) / ((meanSquares + C1) * (variances + C2));
}

/** Whether `picture` may stand in for the full-detail `reference`. An empty reference proves nothing, and fails. */
export function comparePictures(picture: Pixels, reference: Pixels, background: Background): Similarity {
  if (picture.width !== reference.width || picture.height !== reference.height) {
    throw new RangeError('The two pictures differ in size.');
  }
  const area = coveredArea(reference, background);
  if (area === 0) return { areaChange: 0, ssim: 0, passes: false };
  let [blocks, sum] = [0, 0];
  for (let top = 0; top < picture.height; top += BLOCK) {
    for (let left = 0; left < picture.width; left += BLOCK) {
      const ssim = blockSsim(picture, reference, left, top, background);
      if (ssim === undefined) continue;
      blocks++;
      sum += ssim;
    }
  }
  const areaChange = (coveredArea(picture, background) - area) / area;
  const ssim = sum / blocks;
  return { areaChange, ssim, passes: Math.abs(areaChange) <= MAX_AREA_CHANGE && ssim >= MIN_SSIM };
}

/** The worst of each measure over several views. */
export function worstSimilarity(views: readonly Similarity[]): Similarity {
  return views.reduce((worst, view) => ({
    areaChange: Math.abs(view.areaChange) > Math.abs(worst.areaChange) ? view.areaChange : worst.areaChange,
    ssim: Math.min(worst.ssim, view.ssim),
    passes: worst.passes && view.passes,
  }));
}
