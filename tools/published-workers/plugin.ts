import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import type { InlineConfig, Plugin } from 'vite';
import { buildWorker } from './build-worker.ts';

const NEW_WORKER = /new Worker\(new URL\('([^']+)', import\.meta\.url\)/g;
const STAND_IN = /__WORKER_FILE__\(["'`]([^"'`]+)["'`]\)/g;
const STARTER = join(import.meta.dirname, 'start-worker.ts');

/**
 * Publishes each worker as finished files, which a user's bundler only copies. Given a worker to bundle, Vite would
 * by default join all its chunks into one, so that every page would fetch both back ends and every reader.
 */
export function publishedWorkers(config: () => InlineConfig): Plugin {
  return {
    name: 'rigstage-published-workers',
    enforce: 'pre',
    transform: {
      filter: { id: /\/src\/stage\//, code: 'new Worker(' },
      async handler(code: string, id: string): Promise<string> {
        let result = `import { startWorker } from ${JSON.stringify(STARTER)};\n${code}`;
        for (const [call, path] of code.matchAll(NEW_WORKER)) {
          const files = await buildWorker(join(dirname(id), path), basename(path, '.ts'), config());
          // A cache can then never mix the files of two versions.
          const folder = createHash('sha256')
            .update([...files].join())
            .digest('hex')
            .slice(0, 8);
          for (const [name, source] of files)
            this.emitFile({ type: 'asset', fileName: `workers/${folder}/${name}`, source });
          const urlOf = (name: string): string => `__WORKER_FILE__('${folder}/${name}')`;
          const [script, ...chunks] = files.keys();
          const addresses = chunks.map(urlOf);
          result = result.replace(call, `startWorker(${urlOf(script)}, [${addresses}]`);
        }
        return result;
      },
    },
    // Our own build would inline these, so they are hidden until now. The query keeps a user's from doing so.
    generateBundle(_, bundle): void {
      for (const file of Object.values(bundle))
        if (file.type === 'chunk')
          file.code = file.code.replaceAll(STAND_IN, '(new URL("./workers/$1?no-inline",import.meta.url))');
    },
  };
}
