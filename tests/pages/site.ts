import { inject } from 'vitest';
import { eventually } from './browser-page.ts';

/** Gives a function that sends a page to the built site: to the studio, or to `ownPage`, an HTML file of the tests. */
export function useSite(ownPage = '') {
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
    await page.goto(`${inject('siteUrl')}${path}?${query}`);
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
  await page.locator('.viewport .busy').waitFor({ state: 'detached' });
}

export const readout = (page, name) => page.locator(`dt:text-is("${name}") + dd`).textContent();
export const radio = (page, name) => page.getByRole('radio', { name, exact: true });
