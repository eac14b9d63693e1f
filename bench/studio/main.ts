import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Browser, chromium } from 'playwright';
import { findBrowser, SOFTWARE_GPU_FLAGS } from '../../tools/browser.ts';
import { largeObj } from '../library/models.ts';
import { publish } from '../publish.ts';
import { Driver } from './driver.ts';
import { EDITS, IDLE, runEdit } from './edits.ts';
import { danceFile, JOINTS, poseText } from './inputs.ts';
import { type Files, JOBS, open } from './jobs.ts';
import { formatReport, type Result, type Run } from './report.ts';
import { openSite } from './site.ts';

const COLUMNS = 40;
/** `side` is the count of quads along each side of the model. */
const SIZES = [
  { title: 'Small', poses: 200, rows: 187, side: 190 },
  { title: 'Large', poses: 2000, rows: 1871, side: 600 },
];
type Size = (typeof SIZES)[number];

async function writeInputs(folder: string, { poses, rows, side }: Size): Promise<Files> {
  const [project, text, model] = ['dance.rigstage', 'poses.txt', 'ground.obj'].map((name) =>
    join(folder, name),
  );
  await writeFile(project, await danceFile(poses));
  await writeFile(text, poseText(COLUMNS, rows));
  await writeFile(model, largeObj(side).bytes);
  return { project, poses: text, model };
}

/** In a page with a store of its own. */
async function measure(browser: Browser, url: string, title: string, files: Files): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
  page.setDefaultTimeout(120_000);
  const tell = (name: string): void => console.error(`[${Math.round(process.uptime())} s] ${title}: ${name}`);
  const driver = await Driver.visit(page, url);
  const opening = await driver.longestTask(() => open(driver, files.project));
  const idle = { pointer: await IDLE.pointer(driver), key: await IDLE.key(driver) };
  const result: Result = {
    title,
    idle,
    edits: {},
    longestTasks: { 'Open a project, with its first save': opening },
  };
  for (const name of Object.keys(EDITS)) {
    tell(name);
    result.edits[name] = await runEdit(driver, name);
  }
  for (const [name, job] of Object.entries(JOBS)) {
    tell(name);
    result.longestTasks[name] = await driver.longestTask(() => job(driver, files));
  }
  await page.close();
  return result;
}

function describe({ title, poses, rows, side }: Size): string {
  const [many, lines, triangles] = [poses, rows, 2 * side * side].map((count) => count.toLocaleString('en'));
  return `${title}: ${JOINTS} joints and ${many} poses, pose text of ${COLUMNS} × ${lines}, an OBJ of ${triangles} triangles.`;
}

const { quick } = parseArgs({ options: { quick: { type: 'boolean' } } }).values;
const sizes = quick ? SIZES.slice(-1) : SIZES;
const folder = await mkdtemp(join(tmpdir(), 'rigstage-bench-'));
const site = await openSite(join(folder, 'site'));
const browser = await chromium.launch({ executablePath: await findBrowser(), args: SOFTWARE_GPU_FLAGS });
const results: Result[] = [];
try {
  for (const size of sizes)
    results.push(await measure(browser, site.url, size.title, await writeInputs(folder, size)));
} finally {
  await Promise.all([browser.close(), site.close()]);
  await rm(folder, { recursive: true });
}

const machine = `Chromium ${browser.version()} on SwiftShader, ${cpus().length} threads.`;
const run: Run = {
  date: new Date().toISOString(),
  setting: [machine, ...sizes.map(describe)].join(' '),
  results,
};
await publish('performance/studio', run, formatReport(run), !quick);
