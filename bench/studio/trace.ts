import { once } from 'node:events';
import type { EventEmitter } from 'node:stream';
import type { Page } from 'playwright';

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  /** Microseconds: when it began, how long it lasted, and how much of that the thread ran. */
  readonly ts: number;
  readonly dur?: number;
  readonly tdur?: number;
}

/** Milliseconds of CPU for each task of the page's thread: a list for each input, from its task to the next input's. */
export type Tasks = number[][];

function tasksOf(events: readonly TraceEvent[]): Tasks {
  const [{ pid, tid }] = events.filter(({ name }) => name === 'traced');
  const own = events.filter((event) => event.pid === pid && event.tid === tid).sort((a, b) => a.ts - b.ts);
  const inputs = own.filter(({ name }) => name === 'input').map(({ ts }) => ts);
  const steps: Tasks = [[]];
  let end = 0;
  for (const { name, ts, dur = 0, tdur = 0 } of own) {
    // A task within another has been counted with it.
    if (name !== 'RunTask' || ts < end) continue;
    end = ts + dur;
    while (inputs[steps.length - 1] <= end) steps.push([]);
    steps[steps.length - 1].push(tdur / 1000);
  }
  return steps;
}

/** The page's tasks during `work`. The first list holds those before any mark named `input`. */
export async function traceTasks(page: Page, work: () => Promise<unknown>): Promise<Tasks> {
  const session = await page.context().newCDPSession(page);
  const batches: unknown[][] = [];
  session.on('Tracing.dataCollected', ({ value }) => batches.push(value));
  const includedCategories = ['disabled-by-default-devtools.timeline', 'blink.user_timing'];
  await session.send('Tracing.start', { traceConfig: { includedCategories, excludedCategories: ['*'] } });
  await page.evaluate(() => void performance.mark('traced'));
  await work();
  await Promise.all([
    once(session as unknown as EventEmitter, 'Tracing.tracingComplete'),
    session.send('Tracing.end'),
  ]);
  await session.detach();
  return tasksOf(batches.flat() as TraceEvent[]);
}

export interface Cost {
  /** Milliseconds of CPU in the page's longest task. */
  readonly longest: number;
  /** By the clock on the wall. */
  readonly seconds: number;
}

export async function costOf(page: Page, work: () => Promise<unknown>): Promise<Cost> {
  let seconds = 0;
  const tasks = await traceTasks(page, async () => {
    const start = performance.now();
    await work();
    seconds = (performance.now() - start) / 1000;
  });
  return { seconds, longest: tasks.flat().reduce((longest, task) => Math.max(longest, task)) };
}
