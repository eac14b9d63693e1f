import { transferPixels } from '../worker/pixels.ts';
import { withWorker } from '../worker/with-worker.ts';
import { type Capture, withRenderer } from './with-renderer.ts';

/** A PNG of the scene at a given time. */
export async function renderPicture(capture: Capture, time: number): Promise<Blob> {
  const { scene, signal } = capture;
  const image = await withRenderer(capture, (draw) => draw(time));
  const backdrop = scene.isTransparent ? undefined : scene.project.backdrop;
  return withWorker(signal, (worker) => worker.writePng(transferPixels(image), backdrop));
}
