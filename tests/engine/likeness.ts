import { expect } from 'vitest';
import { boxFilter } from '../../bench/picture/picture.ts';
import { compareStill, failuresOf } from '../../bench/picture/picture-test.ts';

/** The picture test's limits, with `original` standing for the converged picture too, which leaves no slack for aliasing. */
export function expectAlike(picture, original) {
  const reference = boxFilter(original, 1);
  expectPasses(picture, { reference, plain: reference });
}

/** What a stage at full detail shows now, plainly and converged. */
export async function baselineOf({ stage, size: [width, height] }) {
  return {
    plain: boxFilter(await stage.snapshot(), 1),
    reference: boxFilter(await stage.snapshot({ width: 4 * width, height: 4 * height }), 4),
  };
}

/** The benchmark's picture test, for one still. */
export function expectPasses(picture, baseline) {
  const measures = compareStill(boxFilter(picture, 1), baseline);
  expect(failuresOf(measures), JSON.stringify(measures)).toEqual([]);
}
