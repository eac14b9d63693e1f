import { handOver } from '../worker/pixels.ts';
import { withWorker } from '../worker/with-worker.ts';
import { type Shoot, withCamera } from './with-renderer.ts';

/** A PNG of the take at a time. */
export async function renderPicture(shoot: Shoot, time: number): Promise<Blob> {
  const { take, signal } = shoot;
  const image = await withCamera(shoot, (draw) => draw(time));
  const backdrop = take.isTransparent ? undefined : take.project.backdrop;
  return withWorker(signal, (worker) => worker.writePng(handOver(image), backdrop));
}
