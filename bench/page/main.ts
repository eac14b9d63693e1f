// What the runner can ask of a page. A page holds one contestant.
import { ENTRANTS, type Entrant, type EntrantName } from '../entrants.ts';
import type { View } from '../layout.ts';
import type { Contestant, Enter, Work } from './contestant.ts';
import { probeDevice } from './probe-device.ts';
import { createTroupes } from './troupes.ts';

/** Some frames in a row. Times are in milliseconds a frame. */
export interface Turn extends Work {
  readonly frameTimes: readonly number[];
  readonly scriptTime: number;
}

interface MemoryMeter {
  measureUserAgentSpecificMemory(): Promise<{ breakdown: { bytes: number; types: string[] }[] }>;
}

const LIBRARIES: Record<Entrant['library'], () => Promise<{ enter: Enter }>> = {
  rigstage: () => import('./enter-rigstage.ts'),
  three: () => import('./enter-three.ts'),
  'instanced-mesh2': () => import('./enter-instanced-mesh2.ts'),
  babylon: () => import('./enter-babylon.ts'),
};

let contestant: Contestant;
let lastPicture: ImageData;

/** three.js's WebGPU renderer poses its skeletons only once between two animation frames. */
const nextAnimationFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** Bytes reach the runner many times as fast this way as in a command's reply. */
async function upload(body: Blob): Promise<void> {
  await fetch('/', { method: 'POST', body });
}

const commands = {
  probeDevice,

  async enter(name: EntrantName, model: string, count: number): Promise<void> {
    const { enter } = await LIBRARIES[ENTRANTS[name].library]();
    contestant = await enter(await createTroupes(model, count), ENTRANTS[name]);
  },

  /** Uploads rgba bytes. Leaves the camera and the tolerance as given, and the GPU idle. */
  async picture(view: View, tolerance: number): Promise<void> {
    await nextAnimationFrame();
    lastPicture = await contestant.picture(view, tolerance);
    await upload(new Blob([lastPicture.data]));
  },

  async uploadLastAsPng(): Promise<void> {
    const canvas = new OffscreenCanvas(lastPicture.width, lastPicture.height);
    canvas.getContext('2d', { willReadFrequently: true })?.putImageData(lastPicture, 0, 0);
    await upload(await canvas.convertToBlob());
  },

  /** Draws frames a 60th of a second apart, from `time` on: at least one, and then until `budget` ms have passed. */
  async takeTurn(time: number, budget: number): Promise<Turn> {
    const before = await contestant.counters();
    const frameTimes: number[] = [];
    const deadline = performance.now() + budget;
    do {
      await nextAnimationFrame();
      const start = performance.now();
      await contestant.draw(time + frameTimes.length / 60);
      frameTimes.push(performance.now() - start);
    } while (performance.now() < deadline);
    const { frames, totalScriptTime, triangles, drawCalls, visible, uploadedBytes } =
      await contestant.counters();
    if (frames - before.frames !== frameTimes.length) {
      throw new Error(`It drew ${frames - before.frames} frames when asked for ${frameTimes.length}.`);
    }
    const scriptTime = (totalScriptTime - before.totalScriptTime) / frameTimes.length;
    return { frameTimes, scriptTime, triangles, drawCalls, visible, uploadedBytes };
  },

  /** Objects and array buffers of the page and its workers, after collecting garbage. */
  async heapBytes(): Promise<number> {
    const { breakdown } = await (performance as unknown as MemoryMeter).measureUserAgentSpecificMemory();
    return breakdown.reduce((sum, { bytes, types }) => sum + (types.includes('JavaScript') ? bytes : 0), 0);
  },
};

export type Commands = typeof commands;

Object.assign(window, { commands });
