/** Draws only one in `thinning` of the small members, unseen, and tells what that took. */
export type TrialFrame = (compute: boolean, thinning: number) => Promise<{ time: number; triangles: number }>;

/** With fewer small triangles than this, the fixed costs of a frame would decide. */
export const FEWEST_TRIANGLES = 40_000;
/** The first frames have about so many, so that a slow device is not held up. */
const FIRST_TRIANGLES = 200_000;
/** Milliseconds that are long enough to time, and that are too short to be worth saving. */
const MEASURABLE = 20;
const NEGLIGIBLE = 4;
/** The compute rasteriser must take at most this share of the time, so that noise does not decide. */
const CLEAR_WIN = 0.85;
const NOBODY = 2 ** 32 - 1;

/**
 * Whether the compute rasteriser draws the small members of the present view clearly faster on this device.
 * `mostTriangles` is what the scene would have with every member in view.
 */
export async function computeWins(draw: TrialFrame, mostTriangles: number): Promise<boolean> {
  let thinning = Math.ceil(mostTriangles / FIRST_TRIANGLES);
  let hardware = await draw(false, thinning);
  if (hardware.triangles * thinning < FEWEST_TRIANGLES / 2) return false;
  // With a huge crowd, a frame takes long even when it draws nobody.
  const { time: empty } = await draw(false, NOBODY);
  const enough = empty + Math.max(MEASURABLE, empty);
  while (thinning > 1 && (hardware.time < enough || hardware.triangles < FEWEST_TRIANGLES)) {
    thinning = Math.ceil(thinning / 4);
    hardware = await draw(false, thinning);
  }
  if (hardware.time < NEGLIGIBLE || hardware.triangles < FEWEST_TRIANGLES) return false;
  // A pipeline's first frame may include compiling it. The best of each is what the device can do.
  const best = { hardware: hardware.time, compute: Infinity };
  for (const name of ['compute', 'compute', 'hardware', 'compute'] as const) {
    best[name] = Math.min(best[name], (await draw(name === 'compute', thinning)).time);
  }
  const emptyCompute = Math.min((await draw(true, NOBODY)).time, (await draw(true, NOBODY)).time);
  const unthinned = (time: number, fixed: number): number => fixed + Math.max(time - fixed, 0) * thinning;
  return unthinned(best.compute, emptyCompute) < CLEAR_WIN * unthinned(best.hardware, empty);
}
