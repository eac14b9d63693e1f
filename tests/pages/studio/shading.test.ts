import { expect, test } from 'vitest';
import { hdrFile } from '../../formats/tiny-hdr.ts';
import { eventually } from '../browser-page.ts';
import { pick, saved, type, useStudio } from './studio-page.ts';

const open = useStudio();
const SKY = Buffer.from(hdrFile(2, 1, () => [0, 1, 0]));

test('PBR takes an exposure and an environment, refuses a damaged one, and is saved', async () => {
  const page = await open('scene=empty');
  const corner = () =>
    page.evaluate(async () => window.stage && [...(await stage.snapshot()).data.slice(0, 3)]);
  const chooseSky = (name, buffer) =>
    pick(page, () => page.getByRole('button', { name: 'Choose the panorama' }).click(), {
      name,
      buffer,
      mimeType: '',
    });
  await page.getByText('Scene', { exact: true }).click();
  await page.getByText('PBR', { exact: true }).click();
  await page.getByRole('checkbox', { name: 'Floor' }).uncheck();
  await type(page, { Exposure: 0.5 });
  await chooseSky('cut.hdr', SKY.subarray(0, -1));
  await page.getByText('cut.hdr: it is cut short').waitFor();
  await chooseSky('sky.hdr', SKY);
  // Half of the light is 188 in sRGB.
  const green = [0, expect.closeTo(187.5, -0.5), 0];
  await eventually(corner).toEqual(green);
  await saved(page);
  await page.reload();
  await eventually(corner).toEqual(green);
});
