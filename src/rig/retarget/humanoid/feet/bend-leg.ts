import type { Series } from '../../kinematics/series.ts';

/** The length of the vector of a series that starts at `at`. */
export const lengthAt = (series: Series, at: number): number =>
  Math.sqrt(series[at] ** 2 + series[at + 1] ** 2 + series[at + 2] ** 2);

const dotAt = (a: Series, b: Series, at: number): number =>
  a[at] * b[at] + a[at + 1] * b[at + 1] + a[at + 2] * b[at + 2];

/**
 * Where the knee goes for the ankle to reach its goal, or come nearest. All are measured from the hip, for every frame.
 * The knee stays on the side where it is, and any further bend takes it `forwards`.
 */
export function placeKnees(knees: Series, ankles: Series, goals: Series, forwards: Series): Series {
  const placed = new Float32Array(knees.length);
  const side = [0, 0, 0];
  for (let at = 0; at < knees.length; at += 3) {
    const thigh = lengthAt(knees, at);
    const before = lengthAt(ankles, at);
    const distance = lengthAt(goals, at);
    if (before * distance === 0) {
      placed.set(knees.subarray(at, at + 3), at);
      continue;
    }
    const alongBefore = dotAt(knees, ankles, at) / before;
    const shinSquared = thigh ** 2 + before ** 2 - 2 * before * alongBefore;
    const along = Math.min(
      Math.max((thigh ** 2 - shinSquared + distance ** 2) / (2 * distance), -thigh),
      thigh,
    );
    const out = Math.sqrt(thigh ** 2 - along ** 2);
    const further = Math.max(out - Math.sqrt(Math.max(thigh ** 2 - alongBefore ** 2, 0)), 0);
    let onLine = 0;
    for (let i = 0; i < 3; i++) {
      side[i] = knees[at + i] - (alongBefore * ankles[at + i]) / before + further * forwards[at + i];
      onLine += (side[i] * goals[at + i]) / distance;
    }
    for (let i = 0; i < 3; i++) side[i] -= (onLine * goals[at + i]) / distance;
    const stretch = out / (Math.sqrt(side[0] ** 2 + side[1] ** 2 + side[2] ** 2) || 1);
    for (let i = 0; i < 3; i++) placed[at + i] = (along * goals[at + i]) / distance + stretch * side[i];
  }
  return placed;
}
