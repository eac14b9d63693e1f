import type { Camera } from 'three';
import { memoize } from '../../rig/memoize.ts';

interface Backend {
  finishRender(context: { readonly camera: Camera }): void;
}

/** Who hears, with its camera, that a back end is about to submit a pass. three.js has no event for that. */
export const beforeSubmit = memoize((backend: object): Set<(camera: Camera) => void> => {
  const listeners = new Set<(camera: Camera) => void>();
  const { finishRender } = backend as Backend;
  (backend as Backend).finishRender = (context): void => {
    for (const listener of listeners) listener(context.camera);
    finishRender.call(backend, context);
  };
  return listeners;
});
