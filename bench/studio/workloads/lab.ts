import type { Page } from 'playwright';
import { receive } from '../jobs.ts';
import type { Workload } from './workload.ts';

const choose = (page: Page, name: string): Promise<void> =>
  page.getByRole('radio', { name, exact: true }).check();

/** The lab has done what its settings ask, and shows that. */
async function done(page: Page): Promise<void> {
  await page.locator('.lab:has(.stages canvas):not(:has(.progress))').waitFor();
  for (const failure of await page.getByRole('alert').allTextContents()) throw new Error(failure);
}

/** Split view comes first, since it does not play. */
export const LAB: Workload = {
  'Lab: open Split view': {
    async run({ page }, { crowd }) {
      await page.setViewportSize({ width: 740, height: 480 });
      const query = `?view=lab&test=split&backend=webgl2&detail=full&count=${crowd / 2}`;
      await page.goto(new URL(query, page.url()).href);
      await done(page);
    },
  },
  'Lab: double the count': {
    async run({ page }, { crowd }) {
      await page.getByRole('spinbutton').fill(String(crowd));
      await page.keyboard.press('Enter');
      await done(page);
    },
  },
  'Lab: export CSV': {
    run: ({ page }) => receive(page, () => page.getByRole('button', { name: 'Export CSV' }).click()),
  },
  'Lab: stress different rigs on WebGL2': {
    async run({ page }) {
      for (const name of ['Stress', '300 rigs']) await choose(page, name);
      await done(page);
    },
  },
};
