import { mkdtemp, rm } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Browser, chromium } from 'playwright';
import { findBrowser, SOFTWARE_GPU_FLAGS } from '../../tools/browser.ts';
import { publish } from '../publish.ts';
import { Driver } from './driver.ts';
import { IDLE, runEdit } from './edits.ts';
import { describe, type Inputs, SIZES, writeInputs } from './inputs/inputs.ts';
import { formatReport, type Result, type Run } from './report.ts';
import { openSite } from './site.ts';
import { costOf } from './trace.ts';
import { CHARACTER } from './workloads/character.ts';
import { COURSE } from './workloads/course.ts';
import { DANCE } from './workloads/dance.ts';
import { LAB } from './workloads/lab.ts';
import { measureParts, PART_COUNTS, type PartTimes } from './workloads/many-parts.ts';
import type { Workload } from './workloads/workload.ts';

const WORKLOADS: Record<string, Workload> = { course: COURSE, character: CHARACTER, dance: DANCE, lab: LAB };

/** In a page with a store of its own. */
async function measure(browser: Browser, url: string, inputs: Inputs, workload: Workload): Promise<Result> {
  const { title } = inputs;
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
  page.setDefaultTimeout(120_000);
  const driver = await Driver.prepare(page);
  await driver.visit(`${url}?scene=empty&backend=webgl2`);
  const idle = { pointer: await IDLE.pointer(driver), key: await IDLE.key(driver) };
  const result: Result = { title, idle, edits: {}, jobs: {} };
  for (const [name, step] of Object.entries(workload)) {
    console.error(`[${Math.round(process.uptime())} s] ${title}: ${name}`);
    if ('input' in step) result.edits[name] = { ...(await runEdit(driver, name, step)), input: step.input };
    else {
      await step.before?.(driver, inputs).then(() => driver.rest());
      result.jobs[name] = await costOf(page, () => step.run(driver, inputs).then(() => driver.rest()));
    }
  }
  await page.close();
  return result;
}

const options = { quick: { type: 'boolean' }, only: { type: 'string' } } as const;
const { quick, only } = parseArgs({ options }).values;
if (only && !WORKLOADS[only])
  throw new Error(`--only takes ${Object.keys(WORKLOADS).join(', ')}, but is ${only}.`);
const workload: Workload = only ? WORKLOADS[only] : Object.assign({}, ...Object.values(WORKLOADS));
const sizes = quick ? SIZES.slice(-1) : SIZES;
const folder = await mkdtemp(join(tmpdir(), 'rigstage-bench-'));
const site = await openSite(join(folder, 'site'));
const browser = await chromium.launch({ executablePath: await findBrowser(), args: SOFTWARE_GPU_FLAGS });
const results: Result[] = [];
const parts: PartTimes[] = [];
try {
  for (const count of only ? [] : PART_COUNTS)
    parts.push(await measureParts(browser, site.url, folder, count));
  for (const size of sizes)
    results.push(await measure(browser, site.url, await writeInputs(folder, size), workload));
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
await publish('performance/studio', run, formatReport(run), !quick && !only);
