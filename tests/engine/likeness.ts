import { expect } from 'vitest';
import { BACKGROUND } from '../../bench/layout.ts';
import { comparePictures } from '../../src/engine/detail/picture-test.ts';

function onBackdrop({ width, height, data }) {
  const over = (value, at) => {
    const [alpha, behind] = [data[at | 3] / 255, BACKGROUND[at % 4]];
    return at % 4 === 3 ? 255 : behind + alpha * (value - behind);
  };
  return { width, height, data: data.map(over) };
}

/** The benchmark's picture test, on its background wherever a picture is transparent. */
export function expectAlike(picture, reference) {
  const { passes, ssim, areaChange } = comparePictures(
    onBackdrop(picture),
    onBackdrop(reference),
    BACKGROUND,
  );
  expect(passes, `SSIM ${ssim}, change of area ${areaChange}`).toBe(true);
}
