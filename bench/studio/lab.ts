import type { Page } from 'playwright';
import type { Inputs } from './inputs.ts';
import { receive } from './jobs.ts';

const choose = (page: Page, name: string): Promise<void> =>
  page.getByRole('radio', { name, exact: true }).check();

/** The lab has done what its settings ask, and shows that. */
async function done(page: Page): Promise<void> {
  await page.locator('.lab:has(.stages canvas):not(:has(.progress))').waitFor();
  for (const failure of await page.getByRole('alert').allTextContents()) throw new Error(failure);
}

/** In this order. Split view comes first, since it does not play. */
export const LAB_JOBS: Record<string, (page: Page, inputs: Inputs, url: string) => Promise<unknown>> = {
  async 'Lab: open Split view'(page, { crowd }, url) {
    await page.setViewportSize({ width: 740, height: 480 });
    await page.goto(`${url}?view=lab&test=split&backend=webgl2&detail=full&count=${crowd / 2}`);
    await done(page);
  },
  async 'Lab: double the count'(page, { crowd }) {
    await page.getByRole('spinbutton').fill(String(crowd));
    await page.keyboard.press('Enter');
    await done(page);
  },
  'Lab: export CSV': (page) => receive(page, () => page.getByRole('button', { name: 'Export CSV' }).click()),
  async 'Lab: stress different rigs on WebGL2'(page) {
    for (const name of ['Stress', '300 rigs']) await choose(page, name);
    await done(page);
  },
};
