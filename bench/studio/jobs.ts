import type { Page } from 'playwright';
import type { Studio } from '../../src/ui/studio/studio.ts';
import type { Driver } from './driver.ts';

declare const studio: Studio;

/** Paths of the files that the jobs open. */
export type Files = Record<'project' | 'poses' | 'model', string>;

const inDialog = (page: Page, role: 'button' | 'textbox', name: string) =>
  page.getByRole('dialog').getByRole(role, { name, exact: true });

async function receive(page: Page, act: () => Promise<unknown>): Promise<void> {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  await download.path();
}

/** Opens a file as a project of its own, and waits for its first save. */
export async function open(driver: Driver, path: string): Promise<void> {
  const { page } = driver;
  const before = page.url();
  await driver.choose('Control+o', path);
  await page.waitForURL((url) => url.href !== before);
}

/** Without `fields`, the export has no dialog. */
const exporting = (name: string, fields?: Record<string, number>) => (driver: Driver) =>
  receive(driver.page, async () => {
    const { page } = driver;
    for (const item of ['Export', name])
      await page.getByRole('menuitem', { name: item, exact: true }).click();
    if (!fields) return;
    for (const [field, value] of Object.entries(fields))
      await driver.type(inDialog(page, 'textbox', field), value);
    await inDialog(page, 'button', 'Export').click();
  });

/** What is done to the open project, in this order. */
export const JOBS: Record<string, (driver: Driver, files: Files) => Promise<unknown>> = {
  'Autosave after keying a whole pose': ({ page }) => page.keyboard.press('s'),
  'Save a `.rigstage` file': ({ page }) => receive(page, () => page.keyboard.press('Control+s')),
  'Export glTF': exporting('glTF'),
  'Export poses': exporting('Poses', {}),
  'Export a picture': exporting('Picture', {}),
  'Export a video': exporting('Video', { To: 0.2 }),
  async 'Import pose text'(driver, { poses }) {
    await driver.choose('Control+i', poses);
    await inDialog(driver.page, 'button', 'Import').click();
    await driver.page.waitForFunction(() => studio.history.undoLabel.value === 'import poses');
  },
  'Open a model, with its first save': (driver, { model }) => open(driver, model),
};
