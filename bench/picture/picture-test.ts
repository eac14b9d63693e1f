// The measures of the picture test. docs/performance.md gives the method.
import { channelSum, coveredArea, overBackground, type Picture } from './picture.ts';

/** Each is 0 for a picture that is as good as what it is held against. */
export interface Measures {
  /** The change in covered area, as a share of the reference's: -0.1 is a tenth less. */
  readonly area: number;
  /** The same for the channel of the mean colour that changes most. */
  readonly colour: number;
  /** The same for the plain full-detail frame, which small mipmaps can darken past the limit. */
  readonly plainColour: number;
  /** For each horizontal quarter, top first: SSIM less the plain frame's. Null where the crowd is absent. */
  readonly ssim: readonly (number | null)[];
  /** The change in flicker, as a share of the plain frames'. Absent until frames in a row have been compared. */
  readonly flicker?: number;
}

/** What a picture is held against: the converged picture, and the same frame drawn plainly at full detail. */
export interface Baseline {
  readonly reference: Picture;
  readonly plain: Picture;
}

const LIMITS = { area: 0.03, colour: 0.05, ssim: 0.03, flicker: 0.1 };
const BLOCK = 8;
/** SSIM's usual constants for 8-bit values. */
const C1 = (0.01 * 255) ** 2;
const C2 = (0.03 * 255) ** 2;
/** A change in a darker channel is a share of this, since one step of 255 would otherwise count as 5%. */
const DARKEST = 20;

function lumaOf(picture: Picture): Float32Array {
  const shown = overBackground(picture);
  const luma = new Float32Array(shown.length / 4);
  for (let i = 0; i < luma.length; i++)
    luma[i] = 0.299 * shown[4 * i] + 0.587 * shown[4 * i + 1] + 0.114 * shown[4 * i + 2];
  return luma;
}

/** `pixels` are the indices of a block's. */
function blockSsim(a: Float32Array, b: Float32Array, pixels: readonly number[]): number {
  let [sumA, sumB, squares, products] = [0, 0, 0, 0];
  for (const i of pixels) {
    sumA += a[i];
    sumB += b[i];
    squares += a[i] * a[i] + b[i] * b[i];
    products += a[i] * b[i];
  }
  const count = pixels.length;
  const meanProduct = (sumA * sumB) / count ** 2;
  const meanSquares = (sumA ** 2 + sumB ** 2) / count ** 2;
  const covariance = products / count - meanProduct;
  const variances = squares / count - meanSquares;
  return ((2 * meanProduct + C1) * (2 * covariance + C2)) / ((meanSquares + C1) * (variances + C2));
}

/** Both SSIMs are means over the same blocks: those that any of the three pictures touches. */
function ssimChanges(
  picture: Picture,
  { reference, plain }: Baseline,
  frameHeight: number,
): (number | null)[] {
  const { width, height } = picture;
  const all = [picture, plain, reference];
  const [tested, full, converged] = all.map(lumaOf);
  const offsets = Array.from({ length: BLOCK ** 2 }, (_, i) => Math.floor(i / BLOCK) * width + (i % BLOCK));
  const quarters = Array.from({ length: 4 }, () => ({ blocks: 0, sum: 0 }));
  for (let top = 0; top + BLOCK <= height; top += BLOCK) {
    const row = (frameHeight - height) / 2 + top + BLOCK / 2;
    const quarter = quarters[Math.floor((4 * row) / frameHeight)];
    for (let left = 0; left + BLOCK <= width; left += BLOCK) {
      const pixels = offsets.map((offset) => top * width + left + offset);
      if (!all.some(({ data }) => pixels.some((i) => data[4 * i + 3] > 0))) continue;
      quarter.blocks++;
      quarter.sum += blockSsim(tested, converged, pixels) - blockSsim(full, converged, pixels);
    }
  }
  return quarters.map(({ blocks, sum }) => (blocks > 0 ? sum / blocks : null));
}

const largest = (changes: readonly number[]): number =>
  changes.reduce((worst, change) => (Math.abs(change) > Math.abs(worst) ? change : worst));

function colourChange(picture: Picture, reference: Picture): number {
  const [colour, wanted] = [picture, reference].map((each) => {
    const area = coveredArea(each) || 1;
    return [0, 1, 2].map((channel) => channelSum(each, channel) / area);
  });
  return largest(wanted.map((mean, channel) => (colour[channel] - mean) / Math.max(mean, DARKEST)));
}

/** The pictures may be a window in the middle of a frame that is `frameHeight` tall. */
export function compareStill(picture: Picture, baseline: Baseline, frameHeight = picture.height): Measures {
  const { reference, plain } = baseline;
  if ([reference, plain].some(({ width, height }) => width !== picture.width || height !== picture.height))
    throw new RangeError('The pictures differ in size.');
  const [area, wanted] = [channelSum(picture, 3), channelSum(reference, 3)];
  if (wanted === 0) throw new RangeError('The reference is empty, and so proves nothing.');
  return {
    area: area / wanted - 1,
    colour: colourChange(picture, reference),
    plainColour: colourChange(plain, reference),
    ssim: ssimChanges(picture, baseline, frameHeight),
  };
}

/** The mean change in luma, from each frame to the next, of the difference from the reference. */
export function flickerOf(frames: readonly Picture[], references: readonly Picture[]): number {
  const errors = frames.map((frame, index) => {
    const wanted = lumaOf(references[index]);
    return lumaOf(frame).map((luma, i) => luma - wanted[i]);
  });
  let sum = 0;
  for (let frame = 1; frame < errors.length; frame++) {
    for (let i = 0; i < errors[frame].length; i++) sum += Math.abs(errors[frame][i] - errors[frame - 1][i]);
  }
  return sum / ((errors.length - 1) * errors[0].length);
}

export function compareFlicker(frames: readonly Picture[], baselines: readonly Baseline[]): number {
  const references = baselines.map(({ reference }) => reference);
  const allowed = flickerOf(
    baselines.map(({ plain }) => plain),
    references,
  );
  if (allowed === 0) throw new RangeError('The plain frames do not flicker at all, and so prove nothing.');
  return flickerOf(frames, references) / allowed - 1;
}

/** The worst of each measure over several stills. */
export function worstOf(stills: readonly Measures[]): Measures {
  return {
    area: largest(stills.map(({ area }) => area)),
    colour: largest(stills.map(({ colour }) => colour)),
    plainColour: largest(stills.map(({ plainColour }) => plainColour)),
    ssim: [0, 1, 2, 3].map((quarter) => {
      const changes = stills.flatMap(({ ssim }) => ssim[quarter] ?? []);
      return changes.length > 0 ? Math.min(...changes) : null;
    }),
  };
}

/**
 * The measures that are past their limits. A picture passes if there are none. Where full detail itself misses the
 * mean colour, a peer could never count, so its limit then starts from that error. Rigstage's does not.
 */
export function failuresOf(measures: Measures, isPeer = false): (keyof typeof LIMITS)[] {
  const { area, colour, plainColour, ssim, flicker = 0 } = measures;
  const excused = isPeer && Math.abs(plainColour) > LIMITS.colour ? Math.abs(plainColour) : 0;
  const errors = {
    area: Math.abs(area),
    colour: Math.abs(colour) - excused,
    ssim: -Math.min(...ssim.map((change) => change ?? 0)),
    flicker,
  };
  return (Object.keys(LIMITS) as (keyof typeof LIMITS)[]).filter((name) => errors[name] > LIMITS[name]);
}

/** The mean SSIM of two pictures of one size, over the blocks that either touches. */
export function meanSsim(a: Picture, b: Picture): number {
  const { width, height } = a;
  const [first, second] = [a, b].map(lumaOf);
  const offsets = Array.from({ length: BLOCK ** 2 }, (_, i) => Math.floor(i / BLOCK) * width + (i % BLOCK));
  const values: number[] = [];
  for (let top = 0; top + BLOCK <= height; top += BLOCK) {
    for (let left = 0; left + BLOCK <= width; left += BLOCK) {
      const pixels = offsets.map((offset) => top * width + left + offset);
      if (pixels.some((i) => a.data[4 * i + 3] + b.data[4 * i + 3] > 0))
        values.push(blockSsim(first, second, pixels));
    }
  }
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
