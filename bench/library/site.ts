import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm, symlink } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

export interface Fetched {
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly at: number;
  readonly gzipped: number;
}

export interface Site {
  urlOf(page: string): string;
  /** Every script asked for, by a page or by a worker, since the last call. */
  takeScripts(): Fetched[];
  close(): void;
}

const HTML = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
  <div id="view" style="height:100vh"></div><script type="module" src="main.js"></script>`;

/** Builds the library as it is published, then each page alone by Vite's defaults. Gives gzipped scripts by URL. */
async function buildPages(pages: readonly string[]): Promise<Map<string, Buffer>> {
  const folder = await mkdtemp(join(tmpdir(), 'rigstage-bench-'));
  try {
    const root = join(import.meta.dirname, '../..');
    await build({
      root,
      configFile: join(root, 'vite.library.config.ts'),
      build: { outDir: join(folder, 'dist'), emptyOutDir: false },
    });
    // The built library finds three.js through this.
    await symlink(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
    const alias = [
      { find: /^rigstage$/, replacement: join(folder, 'dist/index.js') },
      { find: /^rigstage\/(\w+)$/, replacement: join(folder, 'dist/$1.js') },
    ];
    const scripts = new Map<string, Buffer>();
    for (const page of pages) {
      const outDir = join(folder, page);
      const input = join(import.meta.dirname, `pages/${page}.ts`);
      await build({
        root: folder,
        configFile: false,
        base: './',
        logLevel: 'error',
        resolve: { alias },
        build: { outDir, assetsDir: '', rolldownOptions: { input, output: { entryFileNames: 'main.js' } } },
      });
      for (const name of await readdir(outDir))
        scripts.set(`/${page}/${name}`, gzipSync(await readFile(join(outDir, name))));
    }
    return scripts;
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Serves the pages on loopback, with `models` beside each. */
export async function openSite(pages: readonly string[], models: Record<string, Uint8Array>): Promise<Site> {
  const scripts = await buildPages(pages);
  const fetched: Fetched[] = [];
  const server = createServer(({ url = '' }, response) => {
    const [path] = url.split('?');
    const [script, model] = [scripts.get(path), models[basename(path)]];
    if (script) {
      fetched.push({ name: basename(path), at: Date.now(), gzipped: script.length });
      response.writeHead(200, { 'Content-Type': 'text/javascript', 'Content-Encoding': 'gzip' }).end(script);
    } else if (path.endsWith('/')) response.writeHead(200, { 'Content-Type': 'text/html' }).end(HTML);
    else response.writeHead(model ? 200 : 404).end(model);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    urlOf: (page) => `http://127.0.0.1:${(server.address() as AddressInfo).port}/${page}/`,
    takeScripts: () => fetched.splice(0),
    close: () => server.close().closeAllConnections(),
  };
}
