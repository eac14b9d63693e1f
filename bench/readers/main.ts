import { readdir, readFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Browser, chromium, type Page } from 'playwright';
import { REVISION } from 'three';
import { findBrowser } from '../../tools/browser.ts';
import { publish } from '../publish.ts';
import { runProgram } from '../run-program.ts';
import { openSite } from '../site.ts';
import type { Race } from './page/main.ts';
import type { RetargetRace } from './page/retarget.ts';
import { formatReaderReport, formatRow, type ReaderRun, type Row } from './report.ts';

const SIZES = [1e4, 1e5, 1e6, 1e7, 1e8];
/** Seconds of motion. */
const LENGTHS = [1, 10, 100, 1000];
/** A motion and a character of the corpus. */
const PAIRS = [
  ['bvh/cmu_jumping_jacks.bvh', 'humanoids/quaternius-male/human-male.glb'],
  ['bvh/rokoko_jesse_dance.bvh', 'humanoids/valid-avatar/Hispanic_F_2_Busi.glb'],
  ['fbx-characters/pab/locomotions.fbx', 'humanoids/kaykit-rogue/Rogue.glb'],
];
const SMALLEST_CORPUS_FILE = 1e5;
const USAGE = `Usage: npm run bench:readers -- [--quick] [--only TEXT]

  --quick      Files of up to 1 MB, and fewer rounds
  --only TEXT  Only files whose name in the table contains TEXT, such as OBJ, .fbx or retarget

RIGSTAGE_CORPUS names a folder of models to add. A run with no option updates docs/performance/readers.md.`;

interface Options {
  readonly help: boolean;
  readonly quick: boolean;
  readonly only: string;
}

/** Files that hold all their data, in forms that three.js reads with no further decoder. */
async function listCorpus(folder: string | undefined): Promise<string[]> {
  if (!folder) return [];
  const paths = (await readdir(folder, { recursive: true })).sort().map((path) => join(folder, path));
  const models = paths.filter((path) => /\.(obj|bvh|glb|fbx)$/.test(path));
  const files = await Promise.all(models.map((path) => readFile(path)));
  const extensions = ['KHR_texture_basisu', 'KHR_draco_mesh_compression', '_meshopt_compression'];
  return models.filter(
    (_, i) => files[i].length >= SMALLEST_CORPUS_FILE && !extensions.some((name) => files[i].includes(name)),
  );
}

async function measure(browser: Browser, url: string, { quick, only }: Options): Promise<ReaderRun> {
  const page: Page = await browser.newPage();
  await page.goto(url);
  const budget = quick ? 200 : 600;
  const isWanted = (name: string): boolean => name.toLowerCase().includes(only.toLowerCase());
  const toRow = (name: string, race: Race): Row => {
    console.error(`[${Math.round(process.uptime())} s] ${formatRow({ name, ...race }).join(' | ')}`);
    return { name, ...race };
  };

  const samples: Row[] = [];
  for (const name of await page.evaluate(() => readerBench.sampleNames())) {
    if (!isWanted(name)) continue;
    for (const bytes of quick ? SIZES.slice(0, 3) : SIZES) {
      const race = page.evaluate((heat) => readerBench.raceSample(...heat), [name, bytes, budget] as const);
      samples.push(toRow(name, await race));
    }
    await page.reload();
  }
  const corpus: Row[] = [];
  for (const path of await listCorpus(process.env.RIGSTAGE_CORPUS)) {
    if (!isWanted(basename(path))) continue;
    await page.setInputFiles('input', path);
    // An FBX file takes tens of milliseconds, so it needs longer for as many rounds.
    const time = path.endsWith('.fbx') ? 5 * budget : budget;
    corpus.push(toRow(basename(path), await page.evaluate((ms) => readerBench.raceChosen(ms), time)));
  }
  const retargeting: RetargetRace[] = [];
  const folder = process.env.RIGSTAGE_CORPUS;
  const pairs = [[], ...(folder ? PAIRS.map((pair) => pair.map((path) => join(folder, path))) : [])];
  for (const pair of isWanted('retargeting') ? pairs : []) {
    await page.setInputFiles('input', pair);
    for (const seconds of quick ? LENGTHS.slice(0, 2) : LENGTHS)
      retargeting.push(
        await page.evaluate((heat) => readerBench.raceRetarget(...heat), [seconds, budget] as const),
      );
  }
  const machine = `${cpus()[0]?.model.trim()}, ${cpus().length} threads; Chromium ${browser.version()}`;
  return { date: new Date().toISOString(), machine, three: `r${REVISION}`, samples, corpus, retargeting };
}

async function benchmark(options: Options): Promise<void> {
  const site = await openSite(join(import.meta.dirname, 'page'));
  const run = await chromium
    .launch({
      executablePath: await findBrowser(),
      args: ['--js-flags=--expose-gc', '--enable-precise-memory-info'],
    })
    .then((browser) => measure(browser, site.url, options).finally(() => browser.close()))
    .finally(site.close);
  if (run.samples.length + run.corpus.length + run.retargeting.length === 0)
    throw new Error(`No file's name contains "${options.only}".`);
  await publish('performance/readers', run, formatReaderReport(run), !options.quick && !options.only);
}

function parseOptions(args: string[]): Options {
  const flag = { type: 'boolean', default: false } as const;
  return parseArgs({ args, options: { quick: flag, help: flag, only: { type: 'string', default: '' } } })
    .values;
}

await runProgram(USAGE, parseOptions, benchmark);
