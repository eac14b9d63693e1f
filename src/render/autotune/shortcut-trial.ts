import { FEWEST_TRIANGLES, type TrialResult } from '../backend.ts';

/** Draws, unseen, one in `thinning` of the members that the shortcut could take. */
export type TrialFrame = (shortcut: boolean, thinning: number) => Promise<TrialResult>;

/** The first frames have about so many, so that a slow device is not held up. */
const FIRST_TRIANGLES = 200_000;
/** Milliseconds that are long enough to time, and that are too short to be worth saving. */
const MEASURABLE = 20;
const NEGLIGIBLE = 4;
/** The shortcut must take at most this share of the time, so that noise does not decide. */
const CLEAR_WIN = 0.85;
/**
 * Thinning multiplies the shortcut's fixed costs and takes away members that hide others, so a share up to this
 * may yet be a win. It is tried again on frames of so many milliseconds.
 */
const [DOUBTFUL, THOROUGH] = [1.2, 300];
/** The thinning that leaves no member. */
export const NOBODY = 2 ** 32 - 1;

/** The share of the plain way's time that the shortcut would take with no thinning. `plain` and `empty` are times. */
async function compare(draw: TrialFrame, thinning: number, plain: number, empty: number): Promise<number> {
  // A pipeline's first frame may include compiling it. The best of each is what the device can do.
  const best = { plain, shortcut: Infinity };
  for (const name of ['shortcut', 'shortcut', 'plain', 'shortcut'] as const) {
    best[name] = Math.min(best[name], (await draw(name === 'shortcut', thinning)).time);
  }
  const emptyShortcut = Math.min((await draw(true, NOBODY)).time, (await draw(true, NOBODY)).time);
  const unthinned = (time: number, fixed: number): number => fixed + Math.max(time - fixed, 0) * thinning;
  return unthinned(best.shortcut, emptyShortcut) / unthinned(best.plain, empty);
}

/**
 * Whether a shortcut draws the present view clearly faster on this device.
 * `mostTriangles` is what the scene would have with every member in view.
 */
export async function shortcutWins(draw: TrialFrame, mostTriangles: number): Promise<boolean> {
  let thinning = Math.ceil(mostTriangles / FIRST_TRIANGLES);
  let plain = await draw(false, thinning);
  if (plain.triangles * thinning < FEWEST_TRIANGLES / 2) return false;
  // With a huge crowd, a frame takes long even when it draws nobody.
  const { time: empty } = await draw(false, NOBODY);
  for (const long of [MEASURABLE, THOROUGH]) {
    const [before, enough] = [thinning, empty + Math.max(long, empty)];
    while (thinning > 1 && (plain.time < enough || plain.triangles < FEWEST_TRIANGLES)) {
      thinning = Math.ceil(thinning / (plain.time < enough / 2 ? 4 : 2));
      plain = await draw(false, thinning);
    }
    if (plain.time < NEGLIGIBLE || plain.triangles < FEWEST_TRIANGLES) return false;
    if (long === THOROUGH && thinning === before) return false;
    const share = await compare(draw, thinning, plain.time, empty);
    if (share < CLEAR_WIN) return true;
    if (!(share < DOUBTFUL)) return false;
  }
  return false;
}
