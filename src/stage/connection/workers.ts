// Our builds find a worker only when it is made in exactly this form.

export function createRenderWorker(): Worker {
  return new Worker(new URL('../../worker/render-worker.ts', import.meta.url), {
    type: 'module',
    name: 'rigstage',
  });
}

export function createLoaderWorker(): Worker {
  return new Worker(new URL('../../worker/loader-worker.ts', import.meta.url), {
    type: 'module',
    name: 'rigstage loader',
  });
}
