import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright';
import type { Studio } from '../../src/ui/studio/studio.ts';
import { type PageProbe, probePage, probeWorker, type WorkerProbe } from './probes.ts';
import { traceTasks } from './trace.ts';

declare const studio: Studio;
declare const pageProbe: PageProbe;
declare const workerProbe: WorkerProbe;

/** The stage's picture is this many times narrower than the viewport, since a software GPU pays by the pixel. */
export const SHRUNK = 4;
/** Inputs before those that count, while the page's code is compiled. */
const WARMING = 4;
const COUNTED = 8;
/** Milliseconds to wait for a picture that may never come. */
const PATIENCE = 300;

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

export interface Steps {
  /** Milliseconds of the page's thread for each input. */
  readonly costs: number[];
  /** How many of them reached the picture by the next frame. */
  readonly onTime: number;
  /** Milliseconds for all that was put off until the inputs ended. */
  readonly later: number;
}

/** Works the studio by mouse and keyboard. */
export class Driver {
  readonly page: Page;

  private constructor(page: Page) {
    this.page = page;
  }

  /** For a page that has yet to load the studio. */
  static async prepare(page: Page): Promise<Driver> {
    await page.addInitScript(probePage, SHRUNK);
    // The browser must know beforehand that choosers are answered from here.
    page.on('filechooser', () => {});
    return new Driver(page);
  }

  async visit(url: string): Promise<void> {
    await this.page.goto(url);
    await this.page.waitForFunction(() => 'stage' in window && studio.opened.value > 0, undefined, {
      polling: 50,
    });
  }

  async menu(...names: string[]): Promise<void> {
    for (const name of names) await this.page.getByRole('menuitem', { name, exact: true }).click();
  }

  /** Waits for jobs, for autosave, and for the stage to be sent every key. */
  async #waitForWork(): Promise<void> {
    const isDone = (): boolean =>
      studio.notices.jobs.value.length === 0 &&
      document.querySelector('.save-status')?.textContent !== 'Saving…' &&
      studio.displayed.stageRig.value.clips[0].tracks.every(
        ({ times }, n) => times.length >= studio.displayed.clip.value.channels[n].curve.times.length,
      );
    await this.page.waitForFunction(isDone, undefined, { polling: 50 });
  }

  /** Waits until the stage shows everything, and no job or save is under way. The lab's jobs wait for themselves. */
  async rest(): Promise<void> {
    if (this.page.url().includes('view=lab')) return;
    await this.#waitForWork();
    await this.page.evaluate(() => studio.stage.value?.seek(studio.playhead.value));
    const failure = await this.page.evaluate(() =>
      studio.notices.list.value.find(({ kind }) => kind === 'error'),
    );
    if (failure) throw new Error(`${failure.title}: ${failure.lines.join(' ')}`);
  }

  /** Gives a file to the command that has this shortcut. */
  async choose(shortcut: string, path: string): Promise<void> {
    const [chooser] = await Promise.all([
      this.page.waitForEvent('filechooser'),
      this.page.keyboard.press(shortcut),
    ]);
    await chooser.setFiles(path);
  }

  /** As from the desktop: only a real drop has entries for folders. */
  async drop(path: string): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, x: 400, y: 200, data });
    await session.detach();
  }

  async type(field: Locator, value: number): Promise<void> {
    await field.fill(String(value));
    await field.press('Enter');
  }

  /** Gives inputs one at a time, each when the last is drawn. `watched` is a key, or `pointermove`. */
  async measure(watched: string, input: (step: number) => Promise<unknown>, isIdle = false): Promise<Steps> {
    const { page } = this;
    const [worker] = page.workers().filter((one) => one.url().includes('render-worker'));
    await worker.evaluate(probeWorker);
    await page.evaluate(() => studio.stage.value?.settled());
    const settle = (patience: number) => worker.evaluate((most) => workerProbe.settle(most), patience);
    const drawn: boolean[] = [];
    await settle(0);
    await page.evaluate((watched) => void Object.assign(pageProbe, { watched, sent: [] }), watched);
    const tasks = await traceTasks(page, async () => {
      for (let step = 0; step < WARMING + COUNTED; step++) {
        await input(step);
        drawn.push(await settle(isIdle ? 30 : PATIENCE));
      }
      await sleep(30);
    });
    const later = await traceTasks(page, async () => {
      await page.evaluate(() => pageProbe.release());
      await this.#waitForWork();
    });
    const sent = await page.evaluate(() => pageProbe.sent);
    if (sent.length !== drawn.length) throw new Error(`${sent.length} of ${drawn.length} inputs arrived.`);
    return {
      costs: tasks.slice(-COUNTED).map(sum),
      later: sum(later.flat()),
      onTime: drawn.filter((isDrawn, step) => step >= WARMING && isDrawn && sent[step]).length,
    };
  }

  /** Presses at a point, and measures moves to the right from there. */
  async drag(x: number, y: number, isIdle = false): Promise<Steps> {
    const { mouse } = this.page;
    await mouse.move(x, y);
    await mouse.down();
    const steps = await this.measure('pointermove', (step) => mouse.move(x + 7 * (step + 1), y), isIdle);
    await mouse.up();
    return steps;
  }
}
