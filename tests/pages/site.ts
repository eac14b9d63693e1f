import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, type PreviewServer, preview } from 'vite';
import { afterAll, beforeAll } from 'vitest';
import { eventually } from './browser-page.ts';

/**
 * Builds the site and serves it under a sub-path. Gives a function that sends a page there: to the studio, or
 * to `ownPage`, an HTML file that is built along with it.
 */
export function useSite(ownPage = '') {
  let outDir = '';
  let server: PreviewServer;
  beforeAll(async () => {
    outDir = await mkdtemp(join(tmpdir(), 'rigstage-site-'));
    const root = join(import.meta.dirname, '../..');
    const input = ownPage ? { own: join(root, ownPage) } : {};
    const config = {
      root,
      logLevel: 'warn',
      build: { outDir, emptyOutDir: true, rolldownOptions: { input } },
    };
    await build(config);
    server = await preview({ ...config, base: '/some/folder/', preview: { port: 0 } });
  });
  afterAll(async () => {
    await server?.close();
    await rm(outDir, { recursive: true });
  });

  /** `inWorker` runs in the worker that draws, before its own code. `path` names another page of the site. */
  return async (page, query, inWorker = undefined, path = ownPage) => {
    if (inWorker) {
      await page.route('**/render-worker*', async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, body: `(${inWorker})();${await response.text()}` });
      });
    }
    // The page shows the stage's errors. Logging them too fails the test.
    await page.addInitScript(() => {
      let stage: unknown;
      Object.defineProperty(window, 'stage', {
        get: () => stage,
        set(value) {
          value.on('error', (error) => console.error(error.message));
          stage = value;
        },
      });
    });
    await page.goto(`${server.resolvedUrls.local[0]}${path}?${query}`);
  };
}

/** Waits until the studio has opened a figure and drawn it, and pauses it, which frees the cores. */
export async function pauseStudio(page) {
  await page.getByRole('treeitem').first().waitFor();
  await page.evaluate(() => {
    studio.playing.value = false;
  });
  await eventually(() =>
    page.evaluate(async () => (await window.stage?.stats())?.triangles ?? 0),
  ).toBeGreaterThan(0);
}

export const readout = (page, name) => page.locator(`dt:text-is("${name}") + dd`).textContent();
export const radio = (page, name) => page.getByRole('radio', { name, exact: true });
