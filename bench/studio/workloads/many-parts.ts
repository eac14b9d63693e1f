import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Browser } from 'playwright';
import type { Studio } from '../../../src/ui/studio/studio.ts';
import { median } from '../../statistics.ts';
import { partsFile } from '../inputs/inputs.ts';
import { receive } from '../jobs.ts';

declare const studio: Studio;

/** The second is ten times the first, and the last has as many joints as a project may. */
export const PART_COUNTS = [500, 5000, 16_384];
/** Only the first two are compared, so the slowest count has one round. */
const roundsFor = (count: number): number => (count === PART_COUNTS.at(-1) ? 1 : 3);

/** Seconds by the wall clock, for each step. */
export type PartTimes = Record<string, number>;

/** In a page with a store of its own. The stage's worker never arrives, so drawing takes none of the time. */
async function timeSteps(browser: Browser, url: string, path: string, count: number): Promise<PartTimes> {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.context().route('**/render-worker*', () => {});
  page.on('filechooser', () => {});
  const until = (isDone: (count: number) => boolean) => page.waitForFunction(isDone, count, { polling: 5 });
  const opened = () => until((count) => 'studio' in window && studio.project.value.parts.length === count);
  await page.goto(`${url}?scene=empty&backend=webgl2`);
  await until(() => 'studio' in window && studio.opened.value > 0);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.keyboard.press('Control+o')]);

  const steps = {
    'Open a `.rigstage` file': () => chooser.setFiles(path).then(opened),
    'The first autosave': () => until(() => location.search.includes('project=')),
    'Save a `.rigstage` file': () => receive(page, () => page.keyboard.press('Control+s')),
    'Reload the page': () => page.reload().then(opened),
  };
  const times: PartTimes = {};
  for (const [name, step] of Object.entries(steps)) {
    const start = performance.now();
    await step();
    times[name] = (performance.now() - start) / 1000;
  }
  await page.close();
  return times;
}

/** The median of a few rounds with a project of `count` parts, whose file is written into `folder`. */
export async function measureParts(
  browser: Browser,
  url: string,
  folder: string,
  count: number,
): Promise<PartTimes> {
  const path = join(folder, 'parts.rigstage');
  await writeFile(path, await partsFile(count));
  const rounds: PartTimes[] = [];
  while (rounds.length < roundsFor(count)) rounds.push(await timeSteps(browser, url, path, count));
  return Object.fromEntries(
    Object.keys(rounds[0]).map((name) => [name, median(rounds.map((times) => times[name]))]),
  );
}
