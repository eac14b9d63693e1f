import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../src/rig/error.ts';
import { CONFIGURATIONS, type ConfigurationName, isPeer } from '../configurations.ts';
import { type CameraName, framesOf, type View } from '../layout.ts';
import type { Options } from '../options.ts';
import type { Turn } from '../page/take-turn.ts';
import { PictureCheck } from '../picture/check-pictures.ts';
import { storedTolerance, storeTolerance, tuneLevels, verifyLevels } from '../picture/tune-levels.ts';
import { OUT } from '../publish.ts';
import { type Cell, cellName, entriesOf, fastestPeer, type Result } from './results.ts';
import type { SceneTabs } from './scene-tabs.ts';
import { withoutSteal } from './steal.ts';

const SCREENSHOTS = join(OUT, 'screenshots');
const ROUNDS = 3;
/** The most frames in a turn. */
const TURN = 30;
/** Milliseconds after which a turn starts no new frame. Rigstage has caches, whose misses need time to show. */
const BUDGETS = { rigstage: 700, peer: 300 };
/** A peer that takes this many times as long as the fastest sits out the later rounds. */
const OUTPACED = 1.3;
/** Pixels. A peer that has no stored tolerance in a cell, and may not be tested, draws full detail. */
const UNTUNED = 0;

function joined(earlier: Turn | undefined, turn: Turn): Turn {
  if (!earlier) return turn;
  const frameTimes = [...earlier.frameTimes, ...turn.frameTimes];
  const script = earlier.scriptTime * earlier.frameTimes.length + turn.scriptTime * turn.frameTimes.length;
  const extraFrames = earlier.extraFrames + turn.extraFrames;
  return { ...turn, frameTimes, extraFrames, scriptTime: script / frameTimes.length };
}

class CellRun {
  readonly cell: Cell;
  readonly #tabs: SceneTabs;
  readonly #pictures: PictureCheck;
  readonly #frames: readonly View[];

  constructor(tabs: SceneTabs, camera: CameraName) {
    const { group, model, count, variant, configurations } = tabs.scene;
    const { gpu, machine } = tabs.session;
    const names = configurations.filter((name) => machine[CONFIGURATIONS[name].backend]);
    const results = Object.fromEntries(names.map((name) => [name, {}]));
    this.cell = { gpu, group, model, count, variant, camera, results };
    this.#tabs = tabs;
    this.#pictures = new PictureCheck(tabs, camera);
    this.#frames = framesOf(camera, count, 0, 1 + ROUNDS * TURN);
  }

  /** Runs a step for each chosen configuration. One that breaks down is out, and the rest go on. */
  async #each(
    chosen: (name: ConfigurationName, result: Result) => unknown,
    step: (name: ConfigurationName, result: Result) => Promise<void>,
  ): Promise<void> {
    for (const [name, result] of entriesOf(this.cell)) {
      if (result.error || !chosen(name, result)) continue;
      await step(name, result).catch((error: unknown) => {
        Object.assign(result, { error: messageOf(error).split('\n')[0], timing: undefined });
      });
    }
  }

  /** Sets the peers' tolerances. With `afresh` they are tuned and stored; a cell that has none may be tuned too. */
  chooseTolerances(afresh: boolean, mayTune: boolean): Promise<void> {
    const { cell } = this;
    return this.#each(
      (name) => CONFIGURATIONS[name].levels,
      async (name, result) => {
        const stored = await storedTolerance(cellName(cell), cell.gpu, name);
        result.tolerance = stored ?? UNTUNED;
        if (!afresh && (stored !== undefined || !mayTune)) return;
        Object.assign(result, await tuneLevels(stored, (pixels) => this.#pictures.testPeer(name, pixels)));
        if (afresh) await storeTolerance(cellName(cell), cell.gpu, name, result.tolerance);
      },
    );
  }

  /** The screenshot is the frame before the first that is timed, and so warms the library up. */
  async #warmUp(name: ConfigurationName, result: Result): Promise<void> {
    const { gpu, model, count, variant, camera } = this.cell;
    const tab = await this.#tabs.tab(name);
    await tab.call('setTolerance', result.tolerance ?? 0);
    await tab.call('settle', this.#frames[0]);
    result.coveredArea = await tab.call('screenshot', this.#frames[0]);
    result.firstFrame = this.#tabs.firstFrames.get(name);
    await mkdir(SCREENSHOTS, { recursive: true });
    await writeFile(
      join(SCREENSHOTS, `${[gpu, model, count, variant, camera, name].join('-')}.png`),
      tab.lastUpload(),
    );
  }

  #isOutpaced(name: ConfigurationName, { timing }: Result): boolean {
    const best = fastestPeer(this.cell)?.time ?? Infinity;
    if (!isPeer(name) || !timing) return false;
    // One frame may have been unlucky.
    return Math.min(...timing.frameTimes) > (timing.frameTimes.length > 1 ? OUTPACED : OUTPACED ** 2) * best;
  }

  /** Rigstage's frames follow on from turn to turn. The peers have no cache, and spread theirs over the same path. */
  async time(chosen: (name: ConfigurationName) => boolean = () => true): Promise<void> {
    await this.#each(chosen, (name, result) => this.#warmUp(name, result));
    for (let round = 0; round < ROUNDS; round++) {
      const { outcome, disturbed } = await withoutSteal(async () => {
        const turns = new Map<Result, Turn>();
        await this.#each(
          (name, result) => chosen(name) && !this.#isOutpaced(name, result),
          async (name, result) => {
            const { frameTimes = [], extraFrames = 0 } = result.timing ?? {};
            const first = 1 + (isPeer(name) ? round * TURN : frameTimes.length + extraFrames);
            const views = this.#frames.slice(first, first + TURN);
            const tab = await this.#tabs.tab(name);
            turns.set(result, await tab.call('takeTurn', views, BUDGETS[isPeer(name) ? 'peer' : 'rigstage']));
          },
        );
        return turns;
      });
      for (const [result, turn] of outcome) {
        if (!result.error) result.timing = joined(result.timing, turn);
        result.disturbed ||= disturbed;
      }
    }
  }

  weigh(): Promise<void> {
    return this.#each(
      (name) => !isPeer(name),
      async (name, result) => {
        result.heapBytes = await (await this.#tabs.tab(name)).call('heapBytes');
      },
    );
  }

  testRigstage(): Promise<void> {
    return this.#each(
      (name) => !isPeer(name),
      async (name, result) => {
        result.measures = await this.#pictures.testRigstage(name);
      },
    );
  }

  /** Tests the fastest peer, or all if none was timed. One that fails is given more detail, and is timed again. */
  async testPeers(): Promise<void> {
    const isDue = (name: ConfigurationName, { tolerance, measures, error }: Result): boolean =>
      !!tolerance && !measures && !error && (fastestPeer(this.cell)?.name ?? name) === name;
    while (entriesOf(this.cell).some((entry) => isDue(...entry))) {
      await this.#each(isDue, async (name, result) => {
        const { tolerance = 0, timing } = result;
        Object.assign(
          result,
          await verifyLevels(tolerance, (pixels) => this.#pictures.testPeer(name, pixels)),
        );
        if (!timing || result.tolerance === tolerance) return;
        result.timing = undefined;
        await this.time((other) => other === name);
      });
    }
  }
}

export async function runCell(
  tabs: SceneTabs,
  camera: CameraName,
  { times, pictures, tune }: Options,
): Promise<Cell> {
  const run = new CellRun(tabs, camera);
  await run.chooseTolerances(tune, pictures);
  if (times) await run.time();
  if (times && tabs.scene.group === 'scale' && tabs.scene.model === 'robot') await run.weigh();
  if (pictures) await run.testRigstage();
  if (pictures) await run.testPeers();
  return run.cell;
}
