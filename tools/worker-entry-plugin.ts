import type { Plugin } from 'vite';

const WORKER_URL = /new URL\('[./]+\/worker\/([\w-]+)\.ts', import\.meta\.url\)/g;
const STAND_IN = /__WORKER_URL__\(["'`]([\w-]+)["'`]\)/g;

/**
 * Keeps `new Worker(new URL(…, import.meta.url))` literal, pointing at the entry of the same name. Vite would
 * rewrite it into a form that a user's bundler cannot follow, so it is hidden until the chunks are written.
 */
export function workerEntries(): Plugin {
  return {
    name: 'rigstage-worker-entries',
    enforce: 'pre',
    transform: {
      filter: { code: 'new Worker(' },
      handler: (code: string): string => code.replaceAll(WORKER_URL, "__WORKER_URL__('$1')"),
    },
    renderChunk: (code: string): string => code.replaceAll(STAND_IN, 'new URL("./$1.js", import.meta.url)'),
  };
}
