import { expect } from 'vitest';

/** Checks as many numbers as `expected` has. NaN is near nothing. */
export function expectNear(actual, expected, tolerance = 1e-4, what = '') {
  const shown = expected.map((value, i) => (Math.abs(actual[i] - value) <= tolerance ? value : actual[i]));
  expect(shown, `${what} within ${tolerance}`).toEqual(expected);
}

/** Where a joint is, in what `readPose` gives. */
export const positionOf = (pose, joint = 0) => [...pose.subarray(16 * joint + 12, 16 * joint + 15)];
