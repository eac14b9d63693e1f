import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../src/rig/error.ts';
import { GPUS, type GpuName } from './configurations.ts';
import { type Options, parseOptions, USAGE } from './options.ts';
import { planRun, type Scene } from './plan.ts';
import { describeCell, formatSummary, writeDocs } from './report/report.ts';
import { launch } from './run/launch.ts';
import { entriesOf, loadResults, saveResults, withCell } from './run/results.ts';
import { runCell } from './run/run-cell.ts';
import { SceneTabs } from './run/scene-tabs.ts';
import { runProgram } from './run-program.ts';
import { openSite, type Site } from './site.ts';

async function peerVersions(): Promise<Record<string, string>> {
  const { packages } = JSON.parse(await readFile(join(import.meta.dirname, '../package-lock.json'), 'utf8'));
  const names = ['three', '@three.ez/instanced-mesh', '@babylonjs/core', '@babylonjs/lite'];
  return Object.fromEntries(names.map((name) => [name, packages[`node_modules/${name}`].version]));
}

/** Results are stored after each cell, so that a run which is stopped loses little. */
async function runOnGpu(gpu: GpuName, scenes: readonly Scene[], site: Site, options: Options): Promise<void> {
  let session = await launch(gpu, site);
  if (!session) return console.error(`This machine does not offer ${GPUS[gpu]}.`);
  const versions = await peerVersions();
  try {
    for (const scene of scenes) {
      const tabs = new SceneTabs(session, site, scene);
      let brokeDown = false;
      for (const camera of scene.cameras) {
        const cell = await runCell(tabs, camera, options);
        console.error(`[${Math.round(process.uptime())} s] ${describeCell(cell)}`);
        brokeDown ||= entriesOf(cell).some(([, { error }]) => error);
        if (!options.times && !options.pictures) continue;
        const stored = await loadResults();
        const machines = { ...stored.machines, [gpu]: session.machine };
        await saveResults({
          date: new Date().toISOString(),
          versions,
          machines,
          cells: withCell(stored.cells, cell),
        });
      }
      await tabs.close();
      if (!brokeDown) continue;
      // The GPU may be lost, or still busy with a frame that never ends.
      process.exitCode = 1;
      await session.close();
      session = await launch(gpu, site);
      if (!session) throw new Error('The browser did not start again.');
    }
  } finally {
    await session?.close();
  }
}

async function measure(options: Options): Promise<void> {
  const { gpus, scenes, notes } = planRun(options, process.env.RIGSTAGE_CORPUS);
  for (const note of notes) console.error(note);
  if (scenes.length === 0) throw new Error('These options leave nothing to measure.');
  const site = await openSite(join(import.meta.dirname, 'page'));
  for (const gpu of gpus) {
    await runOnGpu(gpu, scenes, site, options).catch((error: unknown) => {
      console.error(`The run on ${GPUS[gpu]} broke down: ${messageOf(error)}`);
      process.exitCode = 1;
    });
  }
  await site.close();
}

async function benchmark(options: Options): Promise<void> {
  if (options.times || options.pictures || options.tune) await measure(options);
  const results = await loadResults();
  if (!options.tune) console.log(`\n${formatSummary(results)}\n\nResults and screenshots are in bench/out.`);
  if (options.docs) await writeDocs(results);
}

await runProgram(USAGE, parseOptions, benchmark);
