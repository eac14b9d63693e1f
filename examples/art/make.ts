// Writes the pictures and the model in this folder: `node tools/run.js examples/art/make.ts`.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { createRobot } from 'rigstage/figures';
import { writeGlb } from 'rigstage/formats';
import { findBrowser } from '../../tools/browser.ts';
import { landscape, pipe, postcard, turf } from './drawings.ts';

const DRAWINGS = {
  ...Object.fromEntries([0, 1, 2, 3].map((tile) => [`landscape-${tile}.jpg`, landscape(tile)])),
  'turf.png': turf(),
  'pipe.png': pipe(),
  'postcard.jpg': postcard(),
};

await writeFile(join(import.meta.dirname, 'robot.glb'), (await writeGlb(createRobot())).bytes);

const browser = await chromium.launch({ executablePath: await findBrowser() });
const page = await browser.newPage();
for (const [name, { width, height, shapes }] of Object.entries(DRAWINGS)) {
  await page.setViewportSize({ width, height });
  await page.setContent(
    `<svg style="position: fixed; inset: 0" width="${width}" height="${height}">${shapes}</svg>`,
  );
  const quality = name.endsWith('.jpg') ? 90 : undefined;
  await page.screenshot({ path: join(import.meta.dirname, name), omitBackground: true, quality });
}
await browser.close();
