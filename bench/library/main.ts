import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromium, type Page } from 'playwright';
import { REVISION } from 'three';
import { findBrowser, SOFTWARE_GPU_FLAGS } from '../../tools/browser.ts';
import { publish } from '../publish.ts';
import { firstFrame, movingCost, stall } from './measures.ts';
import { chooseFigure, largeObj } from './models.ts';
import { formatReport, type Result, type Run } from './report.ts';
import { openSite } from './site.ts';
import { takeSurvey } from './survey/take-survey.ts';

const LONGEST_VISIT = 300_000;
/** The same page meets a browser without a WebGPU adapter, and falls back. */
const WITHOUT_WEBGPU = SOFTWARE_GPU_FLAGS.filter((flag) => !/webgpu|vulkan/i.test(flag));
const CONFIGURATIONS = [
  { title: 'Rigstage, WebGPU', library: 'rigstage', args: SOFTWARE_GPU_FLAGS },
  { title: 'Rigstage, WebGL2', library: 'rigstage', args: WITHOUT_WEBGPU },
  { title: 'three.js', library: 'three', args: WITHOUT_WEBGPU },
];

let browserVersion = '';

/** Each visit has a new browser, so that no script or shader is cached. */
async function visit<Value>(args: string[], measure: (page: Page) => Promise<Value>): Promise<Value> {
  const browser = await chromium.launch({ executablePath: await findBrowser(), args });
  browserVersion = browser.version();
  try {
    const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
    // The browser's own start is over by then.
    await sleep(500);
    return await new Promise((resolve, reject) => {
      page.on('pageerror', reject);
      page.on('close', () => console.error(`[${Math.round(process.uptime())} s] ${page.url()}`));
      setTimeout(() => reject(new Error(`${page.url()} hangs.`)), LONGEST_VISIT).unref();
      measure(page).then(resolve, reject);
    });
  } finally {
    await browser.close();
  }
}

const { quick, only } = parseArgs({
  options: { quick: { type: 'boolean' }, only: { type: 'string' } },
}).values;
const rounds = only ? 0 : quick ? 1 : 3;
const [figure, large] = [await chooseFigure(process.env.RIGSTAGE_CORPUS), largeObj()];
const pages = (only ? [] : ['crowd', 'move', 'stall']).flatMap((job) => [`${job}-rigstage`, `${job}-three`]);
const site = await openSite([...pages, 'survey-rigstage', 'survey-three'], {
  'figure.glb': figure.bytes,
  'large.obj': large.bytes,
});
const results: Result[] = CONFIGURATIONS.map(({ title, library }) => {
  return { title, isPeer: library === 'three', starts: [], moving: [], stalls: [], survey: [] };
});
try {
  for (let round = 0; round < rounds; round++)
    for (const [index, { library, args }] of CONFIGURATIONS.entries()) {
      const { starts, moving, stalls } = results[index];
      const url = (job: string): string => site.urlOf(`${job}-${library}`);
      starts.push(await visit(args, (page) => firstFrame(page, url('crowd'), site)));
      if (round > 0) continue;
      moving.push(await visit(args, (page) => movingCost(page, url('move'))));
      stalls.push(await visit(args, (page) => stall(page, url('stall'))));
    }
  for (const [index, { library, args }] of CONFIGURATIONS.entries()) {
    const survey = await visit(args, (page) =>
      takeSurvey(page, site.urlOf(`survey-${library}`), new RegExp(only ?? '', 'i')),
    );
    results[index].survey.push(...survey);
  }
} finally {
  site.close();
}

const setting = [
  `Chromium ${browserVersion} on SwiftShader, ${cpus().length} threads; three.js r${REVISION}.`,
  `The figure is ${figure.name}, and the long load is an OBJ of ${large.triangles.toLocaleString('en')} triangles.`,
].join(' ');
const run: Run = { date: new Date().toISOString(), setting, results };
await publish('performance/library', run, formatReport(run), !quick && !only);
