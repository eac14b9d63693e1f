// What the runner can ask of a page. A page holds one library.
import type { Configuration } from '../configurations.ts';
import { HEIGHT, type View, WIDTH } from '../layout.ts';
import { boxFilter, coveredArea, crop, overBackground, type Picture, type Size } from '../picture/picture.ts';
import { narrowed } from '../picture/windows.ts';
import type { Driver, Setup, Start } from './driver.ts';
import { createCrowds } from './figure/crowds.ts';
import { probeDevice } from './probe-device.ts';
import { nextAnimationFrame, type Turn, takeTurn } from './take-turn.ts';

/** How a window is drawn: cut from the whole frame, alone, or alone at four times the size and filtered down. */
export type Exposure = 'whole' | 'window' | 'converged';

const SUPERSAMPLING = 4;
const FRAME: Size = { width: WIDTH, height: HEIGHT };

interface MemoryMeter {
  measureUserAgentSpecificMemory(): Promise<{ breakdown: { bytes: number; types: string[] }[] }>;
}

const LIBRARIES: Record<Configuration['library'], () => Promise<{ start: Start }>> = {
  rigstage: () => import('./rigstage.ts'),
  'rigstage-three': () => import('./three/rigstage-three.ts'),
  three: () => import('./three/three.ts'),
  'instanced-mesh2': () => import('./three/instanced-mesh2.ts'),
  babylon: () => import('./babylon/babylon.ts'),
  'babylon-lite': () => import('./babylon/babylon-lite.ts'),
};

let driver: Driver;

/** Bytes reach the runner many times as fast this way as in a command's reply. */
async function upload(body: Blob): Promise<void> {
  await fetch('/', { method: 'POST', body });
}

async function expose(view: View, window: Size, exposure: Exposure): Promise<Picture> {
  if (exposure === 'whole') return boxFilter(crop(await driver.picture(view, FRAME), window), 1);
  const factor = exposure === 'converged' ? SUPERSAMPLING : 1;
  const size = { width: factor * window.width, height: factor * window.height };
  return boxFilter(await driver.picture({ ...view, camera: narrowed(view.camera, window) }, size), factor);
}

const commands = {
  probeDevice,

  /** Gives the triangles of the whole scene at full detail. */
  async start(
    setup: Setup,
    model: string,
    urls: readonly string[],
    count: number,
  ): Promise<{ triangles: number; firstFrame?: number }> {
    const [{ start }, crowds] = await Promise.all([
      LIBRARIES[setup.library](),
      createCrowds(model, urls, count),
    ]);
    driver = await start(crowds, setup);
    const triangles = crowds
      .flatMap(({ figure, timeOffsets }) =>
        figure.batches.map(({ indices }) => timeOffsets.length * indices.length),
      )
      .reduce((sum, corners) => sum + corners / 3, 0);
    return { triangles, firstFrame: driver.firstFrame };
  },

  settle: async (view: View): Promise<void> => driver.settle?.(view),

  setTolerance: async (pixels: number): Promise<void> => driver.setTolerance?.(pixels),

  /** Draws each view once, and uploads the windows' bytes end to end. */
  async pictures(views: readonly View[], window: Size, exposure: Exposure): Promise<void> {
    const pictures: Picture[] = [];
    for (const view of views) pictures.push(await expose(view, window, exposure));
    await upload(new Blob(pictures.map(({ data }) => data as Uint8ClampedArray<ArrayBuffer>)));
  },

  /** Uploads a PNG of the whole frame, and gives the area that the crowd covers. */
  async screenshot(view: View): Promise<number> {
    await nextAnimationFrame();
    const picture = await expose(view, FRAME, 'whole');
    const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
    const image = new ImageData(overBackground(picture), WIDTH);
    canvas.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
    await upload(await canvas.convertToBlob());
    return coveredArea(picture);
  },

  takeTurn: (views: readonly View[], budget: number): Promise<Turn> => takeTurn(driver, views, budget),

  /** Objects and array buffers of the page and its workers, after collecting garbage. */
  async heapBytes(): Promise<number> {
    const { breakdown } = await (performance as unknown as MemoryMeter).measureUserAgentSpecificMemory();
    return breakdown.reduce((sum, { bytes, types }) => sum + (types.includes('JavaScript') ? bytes : 0), 0);
  },
};

export type Commands = typeof commands;

Object.assign(window, { commands });
