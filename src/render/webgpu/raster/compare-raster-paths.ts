import { FEWEST_TRIANGLES, type FrameCost } from '../../backend.ts';

export type RasterPath = 'hardware' | 'compute';

/** Draws, unseen, one in `thinning` of the members that the compute rasteriser could take. */
export type TimeFrame = (path: RasterPath, thinning: number) => Promise<FrameCost>;

/** The first frames have about so many, so that a slow device is not held up. */
const FIRST_TRIANGLES = 200_000;
/** Milliseconds that are long enough to time, and that are too short to be worth saving. */
const MEASURABLE = 20;
const NEGLIGIBLE = 4;
/** The compute path must take at most this share of the time, so that noise does not decide. */
const CLEAR_WIN = 0.85;
/**
 * Thinning multiplies the compute path's fixed costs and takes away members that hide others, so a share up to this
 * may yet be a win. It is timed again on frames of so many milliseconds.
 */
const [DOUBTFUL, THOROUGH] = [1.2, 300];
/** The thinning that leaves no member. */
const NOBODY = 2 ** 32 - 1;

/** The share of the hardware's time that the compute path would take with no thinning. The last two are times. */
async function timeShare(
  draw: TimeFrame,
  thinning: number,
  hardware: number,
  empty: number,
): Promise<number> {
  // A pipeline's first frame may include compiling it. The best of each is what the device can do.
  const best = { hardware, compute: Infinity };
  for (const path of ['compute', 'compute', 'hardware', 'compute'] as const)
    best[path] = Math.min(best[path], (await draw(path, thinning)).time);
  const emptyCompute = Math.min((await draw('compute', NOBODY)).time, (await draw('compute', NOBODY)).time);
  const unthinned = (time: number, fixed: number): number => fixed + Math.max(time - fixed, 0) * thinning;
  return unthinned(best.compute, emptyCompute) / unthinned(best.hardware, empty);
}

/**
 * Whether the compute rasteriser draws the present view clearly faster on this device.
 * `mostTriangles` is what the scene would have with every member in view.
 */
export async function computeIsFaster(draw: TimeFrame, mostTriangles: number): Promise<boolean> {
  let thinning = Math.ceil(mostTriangles / FIRST_TRIANGLES);
  let hardware = await draw('hardware', thinning);
  if (hardware.triangles * thinning < FEWEST_TRIANGLES / 2) return false;
  // With a huge crowd, a frame takes long even when it draws nobody.
  const { time: empty } = await draw('hardware', NOBODY);
  for (const long of [MEASURABLE, THOROUGH]) {
    const [before, enough] = [thinning, empty + Math.max(long, empty)];
    while (thinning > 1 && (hardware.time < enough || hardware.triangles < FEWEST_TRIANGLES)) {
      thinning = Math.ceil(thinning / (hardware.time < enough / 2 ? 4 : 2));
      hardware = await draw('hardware', thinning);
    }
    if (hardware.time < NEGLIGIBLE || hardware.triangles < FEWEST_TRIANGLES) return false;
    if (long === THOROUGH && thinning === before) return false;
    const share = await timeShare(draw, thinning, hardware.time, empty);
    if (share < CLEAR_WIN) return true;
    if (!(share < DOUBTFUL)) return false;
  }
  return false;
}
