import type { Page } from 'playwright';
import type { Studio } from '../../src/ui/studio/studio.ts';
import type { Driver } from './driver.ts';
import type { Inputs } from './inputs/inputs.ts';

declare const studio: Studio;

export interface Job {
  /** Not timed. */
  readonly before?: Job['run'];
  readonly run: (driver: Driver, inputs: Inputs) => Promise<unknown>;
}

export const inDialog = (page: Page, role: 'button' | 'textbox', name: string) =>
  page.getByRole('dialog').getByRole(role, { name, exact: true });

export async function receive(page: Page, act: () => Promise<unknown>): Promise<void> {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  await download.path();
}

/** Opens a file as a project of its own, and waits for its first save. */
export const opening = (file: keyof Inputs['paths']): Job => ({
  async run(driver, { paths }) {
    const before = driver.page.url();
    await driver.choose('Control+o', paths[file]);
    await driver.page.waitForURL((url) => url.href !== before);
  },
});

/** The edit that Undo must then be of shows that the job was done. */
export const editing = (label: string, act: Job['run'], before?: Job['run']): Job => ({
  before,
  async run(driver, inputs) {
    await act(driver, inputs);
    await driver.page.waitForFunction((label) => studio.history.undoLabel.value === label, label, {
      polling: 20,
    });
  },
});

export const pressing =
  (...keys: string[]): Job['run'] =>
  async ({ page }) => {
    for (const key of keys) await page.keyboard.press(key);
  };

export const typing =
  (name: string, numberOf: (inputs: Inputs) => number): Job['run'] =>
  async (driver, inputs) => {
    const field = driver.page.getByRole('textbox', { name, exact: true });
    await driver.type(field, numberOf(inputs));
    await field.blur();
  };

/** Without `fieldsOf`, the export has no dialog. */
export const exporting = (name: string, fieldsOf?: (inputs: Inputs) => Record<string, number>): Job => ({
  run: (driver, inputs) =>
    receive(driver.page, async () => {
      await driver.menu('Export', name);
      if (!fieldsOf) return;
      for (const [field, value] of Object.entries(fieldsOf(inputs)))
        await driver.type(inDialog(driver.page, 'textbox', field), value);
      await inDialog(driver.page, 'button', 'Export').click();
    }),
});

export const SAVING: Job = { run: ({ page }) => receive(page, () => page.keyboard.press('Control+s')) };
export const RELOADING: Job = { run: (driver) => driver.visit(driver.page.url()) };
