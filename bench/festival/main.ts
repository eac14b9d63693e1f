import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { REVISION } from 'three';
import { VIEWS } from '../../examples/festival/views.ts';
import { DEFAULT_CAMERA } from '../../src/view/camera.ts';
import { GPU_NAMES } from '../configurations.ts';
import { FOV, type View } from '../layout.ts';
import { parseCounts } from '../options.ts';
import { OUT, publish } from '../publish.ts';
import { launch, type Session } from '../run/launch.ts';
import { openTab, type Tab } from '../run/tab.ts';
import { runProgram } from '../run-program.ts';
import { openSite, type Site } from '../site.ts';
import type { Commands } from './page/main.ts';
import type { Setup } from './page/scene.ts';
import { type Comparison, formatReport, type Timing } from './report.ts';

const WORDS = [GPU_NAMES, ['webgpu', 'webgl2'], Object.keys(VIEWS), ['plain', 'three']] as const;
/** The versions take turns, each of so many frames or milliseconds, whichever ends first. */
const [TURNS, FRAMES, BUDGET] = [3, 10, 1500];
const USAGE = `Usage: npm run bench:festival -- [--only A,B] [--counts N,N]

  --only A,B    Runs a part. Words of one line add up, and each further line narrows the run:
${WORDS.map((words) => `                  ${words.join(', ')}`).join('\n')}
  --counts N,N  The members beside the plain crowd, and beside three.js. By default 20000,2000

Each version's picture goes to bench/out. A run with no option updates docs/performance/festival.md.`;

interface Options {
  readonly help: boolean;
  readonly isWhole: boolean;
  readonly counts: Readonly<Record<Comparison['rival'], number>>;
  wants(word: string): boolean;
}

function parseOptions(args: string[]): Options {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ args, options: { help: { type: 'boolean' }, only: text, counts: text } });
  const only = values.only?.split(',') ?? [];
  const kindOf = (word: string): readonly string[] => {
    const kind = WORDS.find((words: readonly string[]) => words.includes(word));
    if (!kind) throw new Error(`--only does not know "${word}". --help lists its words.`);
    return kind;
  };
  const narrowed = only.map(kindOf);
  const [plain, three = plain] = parseCounts(values.counts) ?? [20_000, 2000];
  const wants = (word: string): boolean => only.includes(word) || !narrowed.includes(kindOf(word));
  return { help: Boolean(values.help), isWhole: args.length === 0, counts: { plain, three }, wants };
}

const frameOf = (view: string, frame: number): View => ({
  camera: { ...DEFAULT_CAMERA, ...VIEWS[view], fov: FOV, near: 0.25, far: 4096 },
  time: frame / 30,
});

/** Times two versions of the scene in each view. */
async function* compare(
  { browser, gpu }: Session,
  site: Site,
  { version: rival, ...setup }: Setup & { version: Comparison['rival'] },
  views: readonly string[],
): AsyncGenerator<Comparison> {
  const versions = ['everything', rival] as const;
  const tabs: Tab<Commands>[] = [];
  for (const version of versions) {
    const tab = await openTab<Commands>(browser, site);
    await tab.call('start', { ...setup, version });
    tabs.push(tab);
  }
  for (const view of views) {
    for (const [index, tab] of tabs.entries()) {
      await tab.call('prepare', frameOf(view, 0));
      const name = ['festival', gpu, setup.backend, view, setup.count, versions[index]].join('-');
      await writeFile(join(OUT, `${name}.png`), tab.lastUpload());
    }
    const timings: Timing[] = [[], []];
    for (let turn = 0; turn < TURNS; turn++) {
      const frames = Array.from({ length: FRAMES }, (_, frame) => frameOf(view, 1 + FRAMES * turn + frame));
      for (const [index, tab] of tabs.entries())
        timings[index].push(await tab.call('takeTurn', frames, BUDGET));
    }
    yield { gpu, ...setup, view, rival, ours: timings[0], theirs: timings[1] };
  }
  for (const tab of tabs) await tab.close();
}

async function measure(session: Session, site: Site, { wants, counts }: Options): Promise<Comparison[]> {
  const comparisons: Comparison[] = [];
  for (const backend of (['webgpu', 'webgl2'] as const).filter(
    (name) => wants(name) && session.machine[name],
  )) {
    for (const version of (['plain', 'three'] as const).filter(wants)) {
      const setup = { version, backend, count: counts[version] };
      for await (const comparison of compare(session, site, setup, Object.keys(VIEWS).filter(wants))) {
        console.error(
          `[${Math.round(process.uptime())} s] ${session.gpu}, ${backend}, ${comparison.view}, ${version}`,
        );
        comparisons.push(comparison);
      }
    }
  }
  return comparisons;
}

async function benchmark(options: Options): Promise<void> {
  const site = await openSite(join(import.meta.dirname, 'page'));
  const comparisons: Comparison[] = [];
  let machine = '';
  try {
    for (const gpu of GPU_NAMES.filter(options.wants)) {
      const session = await launch(gpu, site);
      if (!session) continue;
      machine = `${session.machine.processor}; ${session.machine.browser}`;
      comparisons.push(...(await measure(session, site, options).finally(session.close)));
    }
  } finally {
    await site.close();
  }
  if (comparisons.length === 0) throw new Error('This machine has none of the GPUs and back ends asked for.');
  const run = { date: new Date().toISOString(), machine, three: `r${REVISION}`, comparisons };
  await publish('performance/festival', run, formatReport(run), options.isWhole);
}

await runProgram(USAGE, parseOptions, benchmark);
