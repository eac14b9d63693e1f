import { join } from 'node:path';
import { build, preview } from 'vite';

/** Builds the site into `outDir` as `npm run build` does, and serves it on loopback. */
export async function openSite(outDir: string): Promise<{ url: string; close: () => Promise<void> }> {
  const root = join(import.meta.dirname, '../..');
  const config = { root, logLevel: 'error', build: { outDir, reportCompressedSize: false } } as const;
  await build(config);
  const server = await preview({ ...config, preview: { port: 0 } });
  return { url: server.resolvedUrls?.local[0] as string, close: () => server.close() };
}
