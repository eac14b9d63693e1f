import { mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { build, preview } from 'vite';

/**
 * Builds the site once a run, with the tests' own pages, and serves it under a sub-path: `inject('siteUrl')`.
 * `inject('appFolder')` is a path for the packed library, which lasts as long.
 */
export default async function serveSite({ vitest }) {
  if (vitest.getProvidedContext().siteUrl) return;
  const root = join(import.meta.dirname, '../..');
  const files = await readdir(join(root, 'tests'), { recursive: true });
  const input = Object.fromEntries(
    files
      .filter((file) => file.endsWith('.html'))
      .map((file) => [basename(file, '.html'), join(root, 'tests', file)]),
  );
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'rigstage-pages-')));
  const outDir = join(folder, 'site');
  const config = { root, logLevel: 'warn', build: { outDir, emptyOutDir: true, rolldownOptions: { input } } };
  await build(config);
  const server = await preview({ ...config, base: '/some/folder/', preview: { port: 0 } });
  vitest.provide('siteUrl', server.resolvedUrls.local[0]);
  vitest.provide('appFolder', join(folder, 'app'));
  return async () => {
    await server.close();
    await rm(folder, { recursive: true });
  };
}
