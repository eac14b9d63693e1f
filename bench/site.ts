import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, dirname, extname, join, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { build, defaultClientConditions } from 'vite';

export interface Site {
  readonly url: string;
  /** Serves a model with the files beside it, and gives its URL. */
  share(path: string): string;
  /** What a page posted last. */
  lastUpload(): Buffer;
  close(): Promise<void>;
}

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
};
/** An isolated page gets precise timers, and may measure its memory. */
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Builds the page in the folder `root` once and serves it on loopback, so that editing the source does not disturb a run. */
export async function openSite(root: string): Promise<Site> {
  const outDir = await mkdtemp(join(tmpdir(), 'rigstage-bench-'));
  await build({
    configFile: join(import.meta.dirname, '../vite.config.ts'),
    root,
    // Babylon Lite is right-handed, like the other libraries, only under this condition.
    resolve: { conditions: [...defaultClientConditions, 'babylon-lite-rh'] },
    logLevel: 'error',
    build: {
      outDir,
      reportCompressedSize: false,
      rolldownOptions: { input: join(root, 'index.html') },
    },
  });
  const folders = [outDir];
  const read = async (url: string): Promise<Buffer> => {
    const [, index, ...names] = decodeURIComponent(url).split('/');
    const folder = folders[Number(index)];
    const path = join(folder, ...names);
    if (!path.startsWith(join(folder, sep))) throw new Error(`${url} is outside the shared folders.`);
    return readFile(path);
  };
  let upload: Buffer;
  const server = createServer(async (request, response) => {
    const { method, url = '' } = request;
    if (method === 'POST') {
      upload = await buffer(request);
      response.writeHead(204).end();
      return;
    }
    const headers = { ...ISOLATION, 'Content-Type': TYPES[extname(url)] ?? 'application/octet-stream' };
    read(url).then(
      (bytes) => response.writeHead(200, headers).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/0/index.html`,
    share: (path) => `${origin}/${folders.push(dirname(path)) - 1}/${encodeURIComponent(basename(path))}`,
    lastUpload: () => upload,
    async close(): Promise<void> {
      server.close();
      await rm(outDir, { recursive: true });
    },
  };
}
