import type { View } from '../layout.ts';
import type { Driver, Work } from './driver.ts';

/** Some frames in a row. Times are in milliseconds a frame. */
export interface Turn extends Work {
  readonly frameTimes: readonly number[];
  readonly scriptTime: number;
  /** Frames that are left out, because the library drew them twice. */
  readonly extraFrames: number;
}

/** three.js's WebGPU renderer poses its skeletons only once between two animation frames. */
export const nextAnimationFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/**
 * Times the views in order: at least one, and then until `budget` ms have passed. A display frame can fall between
 * Rigstage's `setCamera` and `seek`, and it then draws twice. Such a time is two frames', and is left out.
 */
export async function takeTurn(
  driver: Pick<Driver, 'draw' | 'counters'>,
  views: readonly View[],
  budget: number,
): Promise<Turn> {
  const timed: { frameTime: number; scriptTime: number; frames: number }[] = [];
  const deadline = performance.now() + budget;
  let counters = await driver.counters();
  for (const view of views) {
    await nextAnimationFrame();
    const start = performance.now();
    await driver.draw(view);
    const frameTime = performance.now() - start;
    const before = counters;
    counters = await driver.counters();
    const frames = counters.frames - before.frames;
    if (frames === 0) throw new Error('It drew no frame when asked for one.');
    timed.push({ frameTime, frames, scriptTime: counters.totalScriptTime - before.totalScriptTime });
    if (performance.now() > deadline && timed.some(({ frames }) => frames === 1)) break;
  }
  const single = timed.filter(({ frames }) => frames === 1);
  if (single.length === 0) throw new Error('It drew more than one frame whenever it was asked for one.');
  const { triangles, drawCalls, visible, impostors, uploadedBytes } = counters;
  return {
    frameTimes: single.map(({ frameTime }) => frameTime),
    scriptTime: single.reduce((sum, { scriptTime }) => sum + scriptTime, 0) / single.length,
    extraFrames: timed.length - single.length,
    ...{ triangles, drawCalls, visible, impostors, uploadedBytes },
  };
}
