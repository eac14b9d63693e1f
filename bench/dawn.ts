import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import type { Drawn, PassTimes } from '../src/engine/gpu-engine.ts';
import type { FrameProfile } from '../src/render/renderer.ts';
import type { DawnStage } from './dawn-stage.ts';
import { CAMERAS, type CameraName, HEIGHT, viewsOf, WIDTH } from './layout.ts';
import { parseCounts } from './options.ts';
import { createCrowds } from './page/figure/crowds.ts';
import { coveredArea } from './picture/picture.ts';
import { saveRun } from './publish.ts';
import { runProgram } from './run-program.ts';
import { median, spreadOf } from './statistics.ts';

const USAGE = `Times the WebGPU back end alone, under Dawn in Node: npm run bench:dawn -- [options]

  --quick          fewer frames
  --model MODEL    robot (the default), dancer, varied (a rig for each member), or the path of a GLB file
                   or a glTF file with its data embedded; may be given several times
  --counts N,N     members in a crowd; 500,2000 by default
  --cameras A,B    ${CAMERAS.join(', ')}
  --help

A file's pictures are left out, because Node cannot decode them. Results go to bench/out.
Without a GPU, set VK_ICD_FILENAMES to Chromium's vk_swiftshader_icd.json and, on a system
with no libvulkan.so.1, LD_LIBRARY_PATH to the folder of that file.`;

const BUILT_IN = ['robot', 'dancer', 'varied'];
const WARM_UP = 2;

/** Times are medians, in milliseconds. */
interface Measurement extends Drawn {
  readonly frameTime: number;
  readonly spread: number;
  readonly scriptTime: number;
  readonly passes: PassTimes;
  /** The share of the picture that the crowd covers. */
  readonly covered: number;
  readonly frames: readonly FrameProfile[];
}

interface Options {
  readonly help: boolean;
  readonly quick: boolean;
  readonly models: readonly string[];
  readonly counts: readonly number[];
  readonly cameras: readonly CameraName[];
}

function parseOptions(args: string[]): Options {
  const [flag, text] = [{ type: 'boolean', default: false }, { type: 'string' }] as const;
  const options = {
    help: flag,
    quick: flag,
    model: { ...text, multiple: true },
    counts: text,
    cameras: text,
  } as const;
  const { help, quick, model = ['robot'], counts, cameras } = parseArgs({ args, options }).values;
  const names = (cameras?.split(',') as CameraName[] | undefined) ?? CAMERAS;
  if (!names.every((name) => CAMERAS.includes(name)))
    throw new Error(`--cameras takes ${CAMERAS.join(', ')}, but not "${cameras}".`);
  return { help, quick, models: model, counts: parseCounts(counts) ?? [500, 2000], cameras: names };
}

async function urlsOf(model: string): Promise<string[]> {
  if (BUILT_IN.includes(model)) return [];
  const bytes = await readFile(model).catch(() => {
    throw new Error(`--model takes ${BUILT_IN.join(', ')} or the path of a file, but not "${model}".`);
  });
  console.error(`Any pictures of ${basename(model)} are left out, because Node cannot decode them.`);
  return [`data:application/octet-stream;base64,${bytes.toString('base64')}`];
}

async function measure(
  { scene, renderer, errors, readPicture }: DawnStage,
  name: CameraName,
  count: number,
  frameCount: number,
): Promise<Measurement> {
  const [{ camera, time }] = viewsOf(name, count);
  scene.viewpoint.set(camera);
  const { tuning } = renderer.backend;
  if (tuning?.isDue(renderer.prepare(time))) await tuning.run(renderer.prepare(time));
  const frames: FrameProfile[] = [];
  for (let frame = -WARM_UP; frame < frameCount; frame++) {
    const profile = await renderer.profile(time + frame / 60);
    if (frame >= 0) frames.push(profile);
  }
  const covered = coveredArea(await readPicture()) / (WIDTH * HEIGHT);
  if (errors.length > 0) throw new Error(`The GPU failed: ${errors[0]}`);
  if (covered === 0) throw new Error(`The ${name} camera's picture does not show the crowd.`);
  const times = frames.map(({ frameTime }) => frameTime);
  const passTime = (pass: string): number => median(frames.map(({ passes }) => passes?.[pass] ?? 0));
  return {
    frameTime: median(times),
    spread: spreadOf(times),
    scriptTime: median(frames.map(({ scriptTime }) => scriptTime)),
    passes: Object.fromEntries(Object.keys(frames[0].passes ?? {}).map((pass) => [pass, passTime(pass)])),
    covered,
    ...(await renderer.backend.engine.readDrawn()),
    frames,
  };
}

function describe({ frameTime, spread, scriptTime, passes, visible, triangles }: Measurement): string {
  const parts = Object.entries({ script: scriptTime, ...passes }).map(
    ([name, ms]) => `${name} ${ms.toFixed(2)}`,
  );
  const frame = `frame ${frameTime.toFixed(2)} ms ±${Math.round(100 * spread)}%`;
  return `${frame} (${parts.join(', ')}); ${visible} in view, ${triangles} triangles`;
}

async function benchmark(options: Options): Promise<void> {
  const { models, counts, cameras, quick } = options;
  // Imported late, so that --help works where Dawn's binary does not load.
  const { openStage } = await import('./dawn-stage.ts');
  const cells: object[] = [];
  let adapter: string | undefined;
  for (const model of models) {
    const urls = await urlsOf(model);
    for (const count of counts) {
      const stage = await openStage(await createCrowds(model, urls, count));
      const { backend } = stage.renderer;
      if (!adapter) console.log(`${backend.adapter}, ${WIDTH} x ${HEIGHT} with 4x MSAA`);
      adapter = backend.adapter;
      try {
        for (const camera of cameras) {
          const measured = await measure(stage, camera, count, quick ? 5 : 31);
          cells.push({ model: basename(model), count, camera, ...measured });
          console.log(`${basename(model)} x ${count}, ${camera}: ${describe(measured)}`);
        }
      } finally {
        backend.dispose();
      }
    }
  }
  await saveRun('dawn', { date: new Date().toISOString(), adapter, cells });
}

await runProgram(USAGE, parseOptions, benchmark);
