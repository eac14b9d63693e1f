// Where a foot must go so that it stands still whenever the source's does.
//
// Copied angles put a foot of other proportions somewhat off the source's path, scaled, and that offset changes with the
// pose. Here the offset is smoothed over the distance that the source's foot has gone, not over time. So it is constant
// while that foot stands and follows the copied angles while it swings, and no contact has to be detected.
import type { Series } from '../../kinematics/series.ts';

/** As a share of the leg's length: the distance over which the offset is smoothed. */
const SMOOTHING = 0.06;
/** Leg lengths a second. Slower than this is the jitter of motion capture. */
const JITTER = 0.2;

export interface FootPath {
  /** The target's ankle, if its foot moved just as the source's does, but for an offset. */
  readonly ankles: Series;
  /** How far the source's foot goes on the way to each frame, in units of smoothing. */
  readonly steps: Float32Array;
  /** The share of the smoothing kernel that outlasts each step. */
  readonly decays: Float32Array;
}

/**
 * Follows whichever point between ankle and toe moves least, since a foot rolls from its heel to its ball. Each of the
 * series has a value for every frame. `ankles` and `toes` are the source's, scaled; `feet` go from the target's ankle to its toe.
 */
export function traceFoot(
  ankles: Series,
  toes: Series,
  feet: Series,
  times: Float32Array,
  legLength: number,
): FootPath {
  const path = new Float32Array(ankles.length);
  const steps = new Float32Array(times.length);
  const place = [0, 0, 0];
  for (let frame = 1, at = 3; frame < times.length; frame++, at += 3) {
    const jitter = JITTER * (times[frame] - times[frame - 1]);
    let along = 0;
    // A foot that hardly turns is held by its ankle.
    let squares = (jitter * legLength) ** 2;
    for (let i = at; i < at + 3; i++) {
      const ofAnkle = ankles[i] - ankles[i - 3];
      const difference = toes[i] - toes[i - 3] - ofAnkle;
      along -= ofAnkle * difference;
      squares += difference * difference;
    }
    const share = squares > 0 ? Math.min(Math.max(along / squares, 0), 1) : 0;
    let gone = 0;
    for (let i = at; i < at + 3; i++) {
      const step = (1 - share) * (ankles[i] - ankles[i - 3]) + share * (toes[i] - toes[i - 3]);
      gone += step * step;
      place[i - at] += step - share * (feet[i] - feet[i - 3]);
      path[i] = place[i - at];
    }
    steps[frame] = Math.max(Math.sqrt(gone) / legLength - jitter, 0) / SMOOTHING;
  }
  return { ankles: path, steps, decays: steps.map((step) => Math.exp(-step)) };
}

/** What to add to `copied`, the ankle's places under the copied angles. If the clip loops, the result does. */
export function correctFoot({ ankles, steps, decays }: FootPath, copied: Series, loops: boolean): Series {
  const frames = steps.length;
  const weights = new Float32Array(frames);
  const corrections = new Float32Array(3 * frames);
  // An exponential kernel is the sum of one pass forwards and one back. Each sums how the offsets differ from the
  // present one, which stays small wherever the figure is.
  for (const direction of [1, -1]) {
    let x = 0;
    let y = 0;
    let z = 0;
    let weight = 0;
    for (let count = 1, frame = direction > 0 ? 1 : frames - 2; count < frames; count++, frame += direction) {
      const at = 3 * frame;
      const last = at - 3 * direction;
      const decay = decays[direction > 0 ? frame : frame + 1];
      weight = decay * (weight + 1);
      x = decay * x + weight * (copied[last] - ankles[last] - copied[at] + ankles[at]);
      y = decay * y + weight * (copied[last + 1] - ankles[last + 1] - copied[at + 1] + ankles[at + 1]);
      z = decay * z + weight * (copied[last + 2] - ankles[last + 2] - copied[at + 2] + ankles[at + 2]);
      weights[frame] += weight;
      corrections[at] += x;
      corrections[at + 1] += y;
      corrections[at + 2] += z;
    }
  }
  let distance = 0;
  for (let frame = 0; frame < frames; frame++) {
    const share = 1 / (1 + weights[frame]);
    for (let at = 3 * frame; at < 3 * frame + 3; at++) corrections[at] *= share;
    distance += steps[frame];
  }

  // A loop spreads the gap at its seam over the foot's whole way. Any other clip starts in the copied pose.
  const excess = [0, 1, 2].map((i) =>
    loops ? corrections[3 * frames - 3 + i] - corrections[i] : corrections[i],
  );
  for (let frame = 0, gone = 0, left = 1; frame < frames && left > 1e-9; frame++) {
    gone += steps[frame];
    if (!loops) left *= decays[frame];
    const share = loops ? (distance > 0 ? gone / distance - 0.5 : 0) : left;
    for (let i = 0; i < 3; i++) corrections[3 * frame + i] -= share * excess[i];
  }
  return corrections;
}
