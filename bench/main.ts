import { mkdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { openField } from './field.ts';
import { reasonToSkip } from './forecast.ts';
import { launch } from './launch.ts';
import { type Options, parseOptions, USAGE } from './options.ts';
import { type Heat, HUGE, isFullRun, planRun } from './plan.ts';
import { OUT, publish } from './publish.ts';
import { formatReport, formatTime } from './report.ts';
import { type Cell, cellName, entriesOf, type Run } from './results.ts';
import { runCell } from './run-cell.ts';
import { runProgram } from './run-program.ts';
import { openSite, type Site } from './site.ts';

const ROOT = join(import.meta.dirname, '..');
const SCREENSHOTS = join(OUT, 'screenshots');

async function peerVersions(): Promise<Record<string, string>> {
  const { packages } = JSON.parse(await readFile(join(ROOT, 'package-lock.json'), 'utf8'));
  const names = ['three', '@three.ez/instanced-mesh', '@babylonjs/core'];
  return Object.fromEntries(names.map((name) => [name, packages[`node_modules/${name}`].version]));
}

async function runHeats(
  heats: readonly Heat[],
  site: Site,
  quick: boolean,
): Promise<Pick<Run, 'machine' | 'cells'>> {
  const { browser, machine } = await launch(site);
  const pace = machine.software
    ? { rounds: quick ? 2 : 3, turnBudget: 200 }
    : { rounds: quick ? 3 : 7, turnBudget: 300 };
  const cells: Cell[] = [];
  try {
    for (const heat of heats) {
      const { model, count, headline, cameras, entrants } = heat;
      const field = openField(browser, site, heat);
      for (const camera of cameras) {
        const cell: Cell = { model, count, camera, headline, results: {}, disturbed: false };
        for (const name of entrants) cell.results[name] = { flaw: reasonToSkip(name, cell, cells) };
        await runCell(cell, field, {
          ...pace,
          compared: !machine.software || count <= HUGE,
          weighed: model === heats[0].model && camera === cameras.at(-1),
          screenshots: SCREENSHOTS,
        });
        cells.push(cell);
        const times = entriesOf(cell).map(([name, result]) => `${name} ${formatTime(result)}`);
        console.error(`[${Math.round(process.uptime())} s] ${cellName(cell)}: ${times.join(', ')}`);
      }
      await field.close();
    }
  } finally {
    await browser.close();
  }
  return { machine, cells };
}

async function benchmark(options: Options): Promise<void> {
  const { heats, notes } = planRun(options, process.env.RIGSTAGE_CORPUS);
  for (const note of notes) console.error(note);
  if (heats.length === 0) throw new Error('These options leave nothing to measure.');
  await mkdir(SCREENSHOTS, { recursive: true });
  const site = await openSite(join(import.meta.dirname, 'page'));
  const measured = await runHeats(heats, site, options.quick).finally(site.close);
  const run: Run = { date: new Date().toISOString(), versions: await peerVersions(), notes, ...measured };
  console.error(`The pictures are in ${relative('', SCREENSHOTS)}.`);
  await publish('performance', run, formatReport(run), isFullRun(options));
  const results = run.cells.flatMap(entriesOf);
  if (results.some(([, { flaw }]) => flaw?.startsWith('broke down'))) process.exitCode = 1;
}

await runProgram(USAGE, parseOptions, benchmark);
