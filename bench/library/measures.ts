import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import { PNG } from 'pngjs';
import type { Fetched, Site } from './site.ts';

declare const work: (frames?: number, moves?: boolean) => Promise<void>;

/** A blank page and an empty stage have a few colours between them; lit figures have hundreds. */
const COLORS_OF_A_CROWD = 40;
/** Shaders compile, and detail levels are made, during the first frames. */
const WARMING_FRAMES = 30;
const MOVING_FRAMES = 60;

/** Calls back with each frame that the browser shows, and when it did, in milliseconds since 1970. */
async function watchScreen(page: Page, onFrame: (at: number, png: Buffer) => void): Promise<void> {
  const session = await page.context().newCDPSession(page);
  session.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
    // The page may have closed by now.
    session.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
    onFrame(1000 * (metadata.timestamp ?? Number.NaN), Buffer.from(data, 'base64'));
  });
  await session.send('Page.startScreencast', { format: 'png', maxWidth: 160 });
}

function countColors(png: Buffer): number {
  return new Set(new Uint32Array(new Uint8Array(PNG.sync.read(png).data).buffer)).size;
}

/** From asking for the page to the first frame on the screen that shows the crowd. The page is not instrumented. */
export async function firstFrame(
  page: Page,
  url: string,
  site: Site,
): Promise<{ milliseconds: number; scripts: Fetched[] }> {
  let onShown: (at: number) => void;
  const shown = new Promise<number>((resolve) => {
    onShown = resolve;
  });
  await watchScreen(page, (at, png) => countColors(png) > COLORS_OF_A_CROWD && onShown(at));
  site.takeScripts();
  const started = Date.now();
  await page.goto(url, { waitUntil: 'commit' });
  const at = await shown;
  return { milliseconds: at - started, scripts: site.takeScripts().filter((script) => script.at <= at) };
}

export async function openForWork(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await page.waitForFunction(() => 'work' in window, undefined, { polling: 100, timeout: 0 });
}

/** Milliseconds of CPU a frame for all that the page's thread does, when it moves members and when it does nothing. */
export async function movingCost(page: Page, url: string): Promise<{ moving: number; empty: number }> {
  await openForWork(page, url);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const totalAfter = async (moves: boolean): Promise<number> => {
    await page.evaluate(([frames, moves]) => work(frames, moves), [MOVING_FRAMES, moves] as const);
    const { metrics } = await session.send('Performance.getMetrics');
    return (
      (1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN)) / MOVING_FRAMES
    );
  };
  const [warm, moved, waited] = [await totalAfter(true), await totalAfter(true), await totalAfter(false)];
  return { moving: moved - warm, empty: waited - moved };
}

/** The longest wait between frames on the screen, in milliseconds, before and during a long load. */
export async function stall(
  page: Page,
  url: string,
): Promise<{ before: number; during: number; load: number }> {
  await openForWork(page, url);
  const frames: number[] = [];
  await watchScreen(page, (at) => frames.push(at));
  while (frames.length < WARMING_FRAMES) await sleep(50);
  await sleep(1200);
  const started = Date.now();
  await page.evaluate(() => work());
  const ended = Date.now();
  await sleep(500);
  frames.push(Date.now());
  const longestWait = (from: number, to: number): number =>
    Math.max(...frames.slice(1).map((at, i) => (at > from && frames[i] < to ? at - frames[i] : 0)));
  return {
    before: longestWait(started - 1200, started - 200),
    during: longestWait(started, ended),
    load: ended - started,
  };
}
