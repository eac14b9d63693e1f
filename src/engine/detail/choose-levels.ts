import type { Likeness } from './picture-test.ts';

/** One of a ladder of ever coarser meshes. */
export interface Rung {
  /** How far it may stray, as a share of the model's size. */
  readonly error: number;
  triangles(): number;
  /** How it compares with the original, where the model's size is `pixels`. */
  likeness(pixels: number): Likeness;
}

export interface Choice {
  readonly rung: Rung;
  /** The model's size in pixels, up to which it shows. */
  readonly largest: number;
  readonly castsOnly?: boolean;
}

/** The upper ends of the bands of sizes, in pixels. Larger figures would take too long to rehearse. */
const REHEARSED = [256, 128, 64, 32, 16, 8, 4];
const INFERRED = [2048, 1024, 512];
/** Pixels of error: where the search starts, and the most with which a change of level does not pop. */
const USUAL_ERROR = 0.25;
const LARGEST_ERROR = 1;
/** A larger figure shows finer detail, so it gets only this share of the pixels of error that a rehearsal allowed. */
const CAUTION = 0.7;
const MOST_AREA_CHANGE = 0.02;
/** The bands of levels that only cast shadows. A pixel of a caster is four texels of the map, and it may stray by one. */
const CASTERS = { bands: [16, 8, 4], largestError: 0.25, mostAreaChange: 0.04 };
/** A level is worth its draws if it has at most this share of the triangles of the one before. */
const WORTHWHILE = 0.95;

/**
 * Stricter than the picture test, since in other views a crowd can lose half as much again. Specks can lose three
 * times as much, and large figures twice, because their highlights show.
 */
function leastSsim(largest: number): number {
  if (largest <= 8) return 0.99;
  return largest <= 64 ? 0.981 : 0.986;
}

function suits(rung: Rung, largest: number): boolean {
  if (rung.error === 0) return true;
  if (rung.error * largest > LARGEST_ERROR) return false;
  const { ssim, areaChange } = rung.likeness(largest * Math.SQRT1_2);
  return ssim >= leastSsim(largest) && Math.abs(areaChange) <= MOST_AREA_CHANGE;
}

/**
 * The coarsest rung that suits each band of sizes, from the largest down. The first rung is the original.
 * A crowd of specks has so little contrast that a finer rung may return for it.
 */
export function chooseLevels(ladder: readonly Rung[]): Choice[] {
  const within = (error: number): number => ladder.findLastIndex((rung) => rung.error <= error);
  let step = within(USUAL_ERROR / REHEARSED[0]);
  const rehearsed = REHEARSED.map((largest) => {
    const before = step;
    while (step + 1 < ladder.length && suits(ladder[step + 1], largest)) step++;
    if (step === before) while (!suits(ladder[step], largest)) step--;
    return { rung: ladder[step], largest };
  });
  const pixels = CAUTION * rehearsed[0].rung.error * REHEARSED[0];
  const inferred = INFERRED.map((largest) => ({ rung: ladder[within(pixels / largest)], largest }));
  const choices = [{ rung: ladder[0], largest: Infinity }];
  for (const choice of [...inferred, ...rehearsed]) {
    const [rung, last] = [choice.rung, choices[choices.length - 1].rung];
    if (rung.error < last.error || rung.triangles() <= WORTHWHILE * last.triangles()) choices.push(choice);
  }
  return choices;
}

/** Levels to follow `shown`, for small figures in the shadow map, where only their outline counts. */
export function chooseCasters(ladder: readonly Rung[], shown: readonly Choice[]): Choice[] {
  const casters: Choice[] = [];
  for (const largest of CASTERS.bands) {
    const rung = ladder.findLast(
      (rung) =>
        rung.error * largest <= CASTERS.largestError &&
        Math.abs(rung.likeness(CASTERS.bands[0]).areaChange) <= CASTERS.mostAreaChange,
    );
    const other = casters.at(-1) ?? shown.findLast((choice) => choice.largest >= largest);
    if (rung && other && rung.triangles() <= WORTHWHILE * other.rung.triangles())
      casters.push({ rung, largest, castsOnly: true });
  }
  return casters;
}
