// Runs in the page, as part of the published library.

/** Starts a worker from any origin, and tells it where the user's bundler has put its chunks. */
export function startWorker(script: URL, chunks: readonly URL[], options: WorkerOptions): Worker {
  // A worker's own script must be of the page's origin, but may import one that is not.
  const importer =
    script.origin === origin
      ? undefined
      : URL.createObjectURL(new Blob([`import ${JSON.stringify(script)}`], { type: 'text/javascript' }));
  const worker = new Worker(importer ?? script, options);
  if (importer) URL.revokeObjectURL(importer);
  worker.postMessage(chunks.map(String));
  return worker;
}
