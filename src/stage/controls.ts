import type { Change } from './protocol.ts';
import { watchKeys } from './viewport/key-controls.ts';
import { watchPointers } from './viewport/pointer-controls.ts';

/** Sends the viewer's input on a canvas to the worker. Gives the function that stops that. */
export function watchControls(canvas: HTMLCanvasElement, send: (...change: Change) => void): () => void {
  const controller = new AbortController();
  watchPointers(canvas, (gesture) => send('applyGesture', gesture), controller.signal);
  watchKeys(canvas, (turn, heldFor) => send('holdKeys', turn, heldFor), controller.signal);
  return () => controller.abort();
}
