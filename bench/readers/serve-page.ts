import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { build } from 'vite';

const OUT = join(import.meta.dirname, '../out/readers-page');

/** Builds the page for production and serves it on loopback, isolated so that its timers are precise. */
export async function servePage(): Promise<{ url: string; close: () => void }> {
  const root = join(import.meta.dirname, 'page');
  process.env.NODE_ENV = 'production';
  await build({
    configFile: join(root, '../../../vite.config.ts'),
    root,
    logLevel: 'error',
    build: { outDir: OUT, emptyOutDir: true, rolldownOptions: { input: join(root, 'index.html') } },
  });
  const server = createServer(
    sirv(OUT, {
      setHeaders(response): void {
        response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
        response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
      },
    }),
  );
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close: () => server.close() };
}
