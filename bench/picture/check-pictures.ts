import { createHash } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { CONFIGURATIONS, type ConfigurationName, isPeer } from '../configurations.ts';
import { type CameraName, framesOf, HEIGHT, type View, viewsOf } from '../layout.ts';
import type { Exposure } from '../page/main.ts';
import { OUT } from '../publish.ts';
import type { SceneTabs } from '../run/scene-tabs.ts';
import type { Tab } from '../run/tab.ts';
import type { Picture, Size } from './picture.ts';
import {
  type Baseline,
  compareFlicker,
  compareStill,
  failuresOf,
  type Measures,
  worstOf,
} from './picture-test.ts';
import { windowsOf } from './windows.ts';

const CACHE = join(OUT, 'references');
/** Later than any frame that is timed, so that no cache has seen these. */
const FIRST_FRAME = 120;
const FRAMES = 30;

/** Views that are drawn one after another, and the window in which they are compared. */
interface Shot {
  readonly views: readonly View[];
  readonly window: Size;
}

async function draw(tab: Tab, { views, window }: Shot, exposure: Exposure): Promise<Buffer> {
  await tab.call('pictures', views, window, exposure);
  return tab.lastUpload();
}

function split(bytes: Buffer, window: Size): Picture[] {
  const size = 4 * window.width * window.height;
  return Array.from({ length: bytes.length / size }, (_, index) => ({
    ...window,
    data: bytes.subarray(index * size, (index + 1) * size),
  }));
}

/** The picture test in one cell. */
export class PictureCheck {
  readonly #tabs: SceneTabs;
  readonly #camera: CameraName;
  readonly #baselines = new Map<Tab, { stills: Baseline[]; motion: Baseline[] }>();

  constructor(tabs: SceneTabs, camera: CameraName) {
    this.#tabs = tabs;
    this.#camera = camera;
  }

  /** The first still is the frame after the motion, so it shows a cache as it is in use, not as it is when settled. */
  #shots(): Record<'stills' | 'motion', Shot> {
    const { scene, triangles } = this.#tabs;
    const frames = framesOf(this.#camera, scene.count, FIRST_FRAME, FRAMES + 1);
    const { still, motion } = windowsOf(this.#camera, triangles);
    return {
      stills: { views: [frames[FRAMES], ...viewsOf(this.#camera, scene.count).slice(1)], window: still },
      motion: { views: frames.slice(0, FRAMES), window: motion },
    };
  }

  /**
   * The cache's key holds one frame as the library draws it now. So a reference outlasts changes of the code
   * that leave full detail alone, and is drawn afresh after one that alters the model, its pose or its shading.
   */
  async #baselinesOf(name: ConfigurationName): Promise<{ stills: Baseline[]; motion: Baseline[] }> {
    const tab = await this.#tabs.fullDetail(name);
    const known = this.#baselines.get(tab);
    if (known) return known;
    const { scene, session } = this.#tabs;
    const shots = this.#shots();
    await tab.call('setTolerance', 0);
    const sample = await draw(tab, { ...shots.motion, views: shots.motion.views.slice(0, 1) }, 'converged');
    const apis = [session.machine.webgpu?.adapter, session.machine.webgl2?.adapter];
    const library = isPeer(name) ? name : CONFIGURATIONS[name].library;
    const load = async (shot: Shot, exposure: Exposure): Promise<Picture[]> => {
      const settings = JSON.stringify([
        library,
        apis,
        scene.model,
        scene.count,
        scene.variant,
        shot,
        exposure,
      ]);
      const file = join(CACHE, `${createHash('sha1').update(settings).update(sample).digest('hex')}.gz`);
      const cached = await readFile(file).catch(() => undefined);
      if (cached) return split(gunzipSync(cached), shot.window);
      const bytes = await draw(tab, shot, exposure);
      await mkdir(CACHE, { recursive: true });
      await writeFile(`${file}.part`, gzipSync(bytes, { level: 1 }));
      await rename(`${file}.part`, file);
      return split(bytes, shot.window);
    };
    const pair = async (shot: Shot): Promise<Baseline[]> => {
      const references = await load(shot, 'converged');
      // A shadow map is fitted to the lens, so the plain frame needs the same lens as the one that is tested.
      const plain = await load(shot, scene.variant === 'shadows' ? 'whole' : 'window');
      return references.map((reference, index) => ({ reference, plain: plain[index] }));
    };
    const baselines = { stills: await pair(shots.stills), motion: await pair(shots.motion) };
    this.#baselines.set(tab, baselines);
    return baselines;
  }

  /** Rigstage draws whole frames, since what it chooses may depend on everything in view. */
  async testRigstage(name: ConfigurationName): Promise<Measures> {
    const tab = await this.#tabs.tab(name);
    const baselines = await this.#baselinesOf(name);
    const { stills, motion } = this.#shots();
    await tab.call('settle', motion.views[0]);
    const frames = split(await draw(tab, motion, 'whole'), motion.window);
    const measures: Measures[] = [];
    for (const [index, view] of stills.views.entries()) {
      if (index > 0) await tab.call('settle', view);
      const [picture] = split(await draw(tab, { ...stills, views: [view] }, 'whole'), stills.window);
      measures.push(compareStill(picture, baselines.stills[index], HEIGHT));
    }
    return { ...worstOf(measures), flicker: compareFlicker(frames, baselines.motion) };
  }

  /** A peer's levels depend on distance alone, so it draws only the windows. It stops at the first failure. */
  async testPeer(name: ConfigurationName, tolerance: number): Promise<Measures> {
    const tab = await this.#tabs.tab(name);
    const baselines = await this.#baselinesOf(name);
    const { stills, motion } = this.#shots();
    const { plainColour } = worstOf(
      baselines.stills.map((still) => compareStill(still.plain, still, HEIGHT)),
    );
    await tab.call('setTolerance', tolerance);
    const measures: Measures[] = [];
    for (const [index, view] of stills.views.entries()) {
      const [picture] = split(await draw(tab, { ...stills, views: [view] }, 'window'), stills.window);
      measures.push(compareStill(picture, baselines.stills[index], HEIGHT));
      if (failuresOf({ ...measures[index], plainColour }, true).length > 0)
        return { ...worstOf(measures), plainColour };
    }
    const frames = split(await draw(tab, motion, 'window'), motion.window);
    return { ...worstOf(measures), flicker: compareFlicker(frames, baselines.motion) };
  }
}
