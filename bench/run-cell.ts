import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../src/rig/error.ts';
import { markStrays, PictureCheck } from './check-pictures.ts';
import { ENTRANTS, type EntrantName } from './entrants.ts';
import type { Field } from './field.ts';
import { viewsOf } from './layout.ts';
import type { Turn } from './page/main.ts';
import { type Cell, entriesOf, type Result } from './results.ts';
import { withoutSteal } from './steal.ts';

export interface Method {
  readonly rounds: number;
  /** Milliseconds after which a turn starts no new frame. */
  readonly turnBudget: number;
  /** Whether to draw the full-detail pictures that the picture test needs. */
  readonly compared: boolean;
  /** Whether to measure the heap. */
  readonly weighed: boolean;
  /** A folder. */
  readonly screenshots: string;
}

/** Milliseconds of timed frames after which a contestant sits out the remaining rounds. */
const ENOUGH = 7000;

/** Runs a step for each contestant still in the race. One that breaks down is out, and the rest go on. */
async function forEach(
  entries: readonly [EntrantName, Result][],
  step: (name: EntrantName, result: Result) => Promise<void>,
): Promise<void> {
  for (const [name, result] of entries) {
    await step(name, result).catch((error: unknown) => {
      const flaw = `broke down: ${messageOf(error).split('\n')[0]}`;
      Object.assign(result, { flaw, timing: undefined, coveredArea: undefined });
    });
  }
}

function addTurn(result: Result, turn: Turn): void {
  const { frameTimes: earlier = [], scriptTime = 0 } = result.timing ?? {};
  const frameTimes = [...earlier, ...turn.frameTimes];
  const script = scriptTime * earlier.length + turn.scriptTime * turn.frameTimes.length;
  result.timing = { ...turn, frameTimes, scriptTime: script / frameTimes.length };
}

/** Fills in the cell's results, except for those that already have a flaw. */
export async function runCell(cell: Cell, field: Field, method: Method): Promise<void> {
  const views = viewsOf(cell.camera, cell.count);
  const pictures = new PictureCheck(field, views);
  // Those that drop detail go first: their twins' pictures then serve twice.
  const starters = entriesOf(cell)
    .filter(([, { flaw }]) => !flaw)
    .sort(([a], [b]) => Number(!ENTRANTS[a].fullDetail) - Number(!ENTRANTS[b].fullDetail));
  await forEach(starters, async (name, result) => {
    Object.assign(result, await pictures.check(name, method.compared));
    const tab = await field.tab(name);
    await tab.call('uploadLastAsPng');
    const file = `${cell.model}-${cell.count}-${cell.camera}-${name}.png`;
    await writeFile(join(method.screenshots, file), tab.lastUpload());
  });
  markStrays(cell);

  const drawing = (): [EntrantName, Result][] => starters.filter(([, { coveredArea }]) => coveredArea);
  const spent = ({ timing }: Result): number => timing?.frameTimes.reduce((sum, time) => sum + time) ?? 0;
  for (let round = 0; round < method.rounds; round++) {
    const { outcome, disturbed } = await withoutSteal(async () => {
      const turns = new Map<Result, Turn>();
      const order = drawing().filter(([, result]) => spent(result) < ENOUGH);
      await forEach(round % 2 ? order.reverse() : order, async (name, result) => {
        turns.set(
          result,
          await (await field.tab(name)).call('takeTurn', 1 + 0.37 * round, method.turnBudget),
        );
      });
      return turns;
    });
    for (const [result, turn] of outcome) if (result.coveredArea) addTurn(result, turn);
    cell.disturbed ||= disturbed;
  }
  if (!method.weighed) return;
  await forEach(drawing(), async (name, result) => {
    result.heapBytes = await (await field.tab(name)).call('heapBytes');
  });
}
