import { type Similarity, worstSimilarity } from '../src/engine/detail/picture-test.ts';

/** Pixels of error that a level may show, from full detail up. */
const TOLERANCES = [0, ...Array.from({ length: 31 }, (_, step) => 0.05 * 2 ** (step / 4))];

/** The largest tolerance at which every view passes. `compare` draws one view and tests it. */
export async function tuneLevels(
  viewCount: number,
  compare: (view: number, tolerance: number) => Promise<Similarity>,
): Promise<{ tolerance: number; likeness: Similarity }> {
  const known = new Map<string, Similarity>();
  const test = async (view: number, step: number): Promise<Similarity> => {
    const likeness = known.get(`${view} ${step}`) ?? (await compare(view, TOLERANCES[step]));
    known.set(`${view} ${step}`, likeness);
    return likeness;
  };
  // Frames are slow, so one view finds the neighbourhood and the others only confirm it.
  let [step, failing] = [0, TOLERANCES.length];
  while (failing - step > 1) {
    const middle = (step + failing) >> 1;
    if ((await test(0, middle)).passes) step = middle;
    else failing = middle;
  }
  for (let order = [...Array(viewCount).keys()].reverse(); ; step--) {
    const seen: Similarity[] = [];
    for (const view of order) {
      seen.push(await test(view, step));
      if (seen[seen.length - 1].passes) continue;
      order = [view, ...order.filter((other) => other !== view)];
      break;
    }
    const likeness = worstSimilarity(seen);
    if (likeness.passes || step === 0) return { tolerance: TOLERANCES[step], likeness };
  }
}
