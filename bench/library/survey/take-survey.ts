import type { Page } from 'playwright';
import { median } from '../../statistics.ts';
import { traceTasks } from '../../studio/trace.ts';
import { openForWork } from '../measures.ts';
import type { Survey } from './feature.ts';

declare const work: Survey;

/** Times are milliseconds. */
export interface Finding extends Readonly<ReturnType<Survey['list']>[number]> {
  readonly small: number;
  readonly large: number;
  /** Of CPU, on the page's thread, with the larger input. */
  readonly longestTask: number;
}

export const LARGER = 10;
const MOST_TRIALS = 3;
/** Milliseconds, setting up included, after which an input gets no further trial. */
const PATIENCE = 400;
/** Shaders compile, and code is fetched, in a trial with this share of the smaller input. */
const WARMING = 0.2;

/** Times the features whose titles match. */
export async function takeSurvey(page: Page, url: string, only: RegExp): Promise<Finding[]> {
  await openForWork(page, url);
  const findings: Finding[] = [];
  for (const [index, feature] of (await page.evaluate(() => work.list())).entries()) {
    if (!only.test(feature.title)) continue;
    const prepare = (size: number): Promise<void> =>
      page.evaluate(([index, size]) => work.prepare(index, size), [index, size]);
    const run = (): Promise<number> => page.evaluate(() => work.run());
    const time = async (size: number, trial: () => Promise<number>): Promise<number> => {
      const [times, deadline] = [[] as number[], Date.now() + PATIENCE];
      while (times.length < MOST_TRIALS && Date.now() < deadline) times.push(await prepare(size).then(trial));
      return median(times);
    };
    let longestTask = 0;
    const runTraced = async (): Promise<number> => {
      let taken = 0;
      const tasks = await traceTasks(page, async () => {
        taken = await run();
      });
      longestTask = tasks.flat().reduce((longest, task) => Math.max(longest, task), longestTask);
      return taken;
    };
    await prepare(WARMING * feature.size).then(run);
    const [small, large] = [await time(feature.size, run), await time(LARGER * feature.size, runTraced)];
    findings.push({ ...feature, small, large, longestTask });
  }
  return findings;
}
