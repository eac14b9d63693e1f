import type { Similarity } from './picture-test.ts';

/** One of a series of ever coarser meshes, from which levels are chosen. */
export interface Candidate {
  /** How far it may stray, as a share of the model's size. */
  readonly error: number;
  triangles(): number;
  /** How it compares with the original, where the model's size is `pixels`. */
  similarity(pixels: number): Similarity;
}

export interface Choice {
  readonly candidate: Candidate;
  /** The model's size in pixels, up to which it shows. */
  readonly largest: number;
  readonly castsOnly?: boolean;
}

/** The upper ends of the bands of sizes, in pixels. Larger figures would take too long to measure. */
const MEASURED = [256, 128, 64, 32, 16, 8, 4];
const INFERRED = [2048, 1024, 512];
/** Pixels of error: where the search starts, and the most with which a change of level does not pop. */
const USUAL_ERROR = 0.25;
const LARGEST_ERROR = 1;
/** A larger figure shows finer detail, so it gets only this share of the pixels of error that passed at the largest measured size. */
const SAFETY_FACTOR = 0.7;
const MOST_AREA_CHANGE = 0.02;
/** The bands of levels that only cast shadows. A pixel of a caster is four texels of the map, and it may stray by one. */
const CASTERS = { bands: [16, 8, 4], largestError: 0.25, mostAreaChange: 0.04 };
/** A level is worth its draws if it has at most this share of the triangles of the one before. */
const MOST_TRIANGLE_SHARE = 0.95;

/**
 * Stricter than the picture test, since in other views a crowd can lose half as much again. Specks can lose three
 * times as much, and large figures twice, because their highlights show.
 */
function leastSsim(largest: number): number {
  if (largest <= 8) return 0.99;
  return largest <= 64 ? 0.981 : 0.986;
}

function suits(candidate: Candidate, largest: number): boolean {
  if (candidate.error === 0) return true;
  if (candidate.error * largest > LARGEST_ERROR) return false;
  const { ssim, areaChange } = candidate.similarity(largest * Math.SQRT1_2);
  return ssim >= leastSsim(largest) && Math.abs(areaChange) <= MOST_AREA_CHANGE;
}

/**
 * The coarsest candidate that suits each band of sizes, from the largest down. The first candidate is the original.
 * A crowd of specks has so little contrast that a finer candidate may return for it.
 */
export function chooseLevels(candidates: readonly Candidate[]): Choice[] {
  const within = (error: number): number => candidates.findLastIndex((candidate) => candidate.error <= error);
  let step = within(USUAL_ERROR / MEASURED[0]);
  const measured = MEASURED.map((largest) => {
    const before = step;
    while (step + 1 < candidates.length && suits(candidates[step + 1], largest)) step++;
    if (step === before) while (!suits(candidates[step], largest)) step--;
    return { candidate: candidates[step], largest };
  });
  const pixels = SAFETY_FACTOR * measured[0].candidate.error * MEASURED[0];
  const inferred = INFERRED.map((largest) => ({ candidate: candidates[within(pixels / largest)], largest }));
  const choices = [{ candidate: candidates[0], largest: Infinity }];
  for (const choice of [...inferred, ...measured]) {
    const [candidate, last] = [choice.candidate, choices[choices.length - 1].candidate];
    if (candidate.error < last.error || candidate.triangles() <= MOST_TRIANGLE_SHARE * last.triangles())
      choices.push(choice);
  }
  return choices;
}

/** Levels to follow `shown`, for small figures in the shadow map, where only their outline counts. */
export function chooseCasters(candidates: readonly Candidate[], shown: readonly Choice[]): Choice[] {
  const casters: Choice[] = [];
  for (const largest of CASTERS.bands) {
    const candidate = candidates.findLast(
      (candidate) =>
        candidate.error * largest <= CASTERS.largestError &&
        Math.abs(candidate.similarity(CASTERS.bands[0]).areaChange) <= CASTERS.mostAreaChange,
    );
    const other = casters.at(-1) ?? shown.findLast((choice) => choice.largest >= largest);
    if (candidate && other && candidate.triangles() <= MOST_TRIANGLE_SHARE * other.candidate.triangles())
      casters.push({ candidate, largest, castsOnly: true });
  }
  return casters;
}
