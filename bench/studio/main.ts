import { mkdtemp, rm } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Browser, chromium } from 'playwright';
import { findBrowser, SOFTWARE_GPU_FLAGS } from '../../tools/browser.ts';
import { publish } from '../publish.ts';
import { Driver } from './driver.ts';
import { EDITS, IDLE, runEdit } from './edits.ts';
import { describe, type Inputs, SIZES, writeInputs } from './inputs.ts';
import { JOBS, type Job, OPEN_DANCE } from './jobs.ts';
import { LAB_JOBS } from './lab.ts';
import { measureParts, PART_COUNTS, type PartTimes } from './many-parts.ts';
import { formatReport, type Result, type Run } from './report.ts';
import { openSite } from './site.ts';
import { costOf } from './trace.ts';

/** In a page with a store of its own. */
async function measure(browser: Browser, url: string, inputs: Inputs): Promise<Result> {
  const { title } = inputs;
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
  page.setDefaultTimeout(120_000);
  const tell = (name: string): void => console.error(`[${Math.round(process.uptime())} s] ${title}: ${name}`);
  const driver = await Driver.prepare(page);
  const jobs: Result['jobs'] = {};
  const runJob = async (name: string, { before, run }: Job): Promise<void> => {
    tell(name);
    await before?.(driver, inputs).then(() => driver.rest());
    jobs[name] = await costOf(page, () => run(driver, inputs).then(() => driver.rest()));
  };

  await driver.visit(`${url}?scene=empty&backend=webgl2`);
  await runJob('Open the dance', OPEN_DANCE);
  const idle = { pointer: await IDLE.pointer(driver), key: await IDLE.key(driver) };
  const edits: Result['edits'] = {};
  for (const name of Object.keys(EDITS)) {
    tell(name);
    edits[name] = await runEdit(driver, name);
  }
  for (const [name, job] of Object.entries(JOBS)) await runJob(name, job);

  for (const [name, job] of Object.entries(LAB_JOBS)) {
    tell(name);
    jobs[name] = await costOf(page, () => job(page, inputs, url));
  }
  await page.close();
  return { title, idle, edits, jobs };
}

const { quick } = parseArgs({ options: { quick: { type: 'boolean' } } }).values;
const sizes = quick ? SIZES.slice(-1) : SIZES;
const folder = await mkdtemp(join(tmpdir(), 'rigstage-bench-'));
const site = await openSite(join(folder, 'site'));
const browser = await chromium.launch({ executablePath: await findBrowser(), args: SOFTWARE_GPU_FLAGS });
const results: Result[] = [];
const parts: PartTimes[] = [];
try {
  for (const count of PART_COUNTS) parts.push(await measureParts(browser, site.url, folder, count));
  for (const size of sizes) results.push(await measure(browser, site.url, await writeInputs(folder, size)));
} finally {
  await Promise.all([browser.close(), site.close()]);
  await rm(folder, { recursive: true });
}

const machine = `Chromium ${browser.version()} on SwiftShader, ${cpus().length} threads.`;
const run: Run = {
  date: new Date().toISOString(),
  setting: [machine, ...sizes.map(describe)].join(' '),
  results,
  parts,
};
await publish('performance/studio', run, formatReport(run), !quick);
