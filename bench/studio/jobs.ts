import type { Page } from 'playwright';
import type { Studio } from '../../src/ui/studio/studio.ts';
import { type Driver, SHRUNK } from './driver.ts';
import type { Inputs } from './inputs.ts';

declare const studio: Studio;

export interface Job {
  /** Not timed. */
  readonly before?: Job['run'];
  readonly run: (driver: Driver, inputs: Inputs) => Promise<unknown>;
}

const inDialog = (page: Page, role: 'button' | 'textbox', name: string) =>
  page.getByRole('dialog').getByRole(role, { name, exact: true });

export async function receive(page: Page, act: () => Promise<unknown>): Promise<void> {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  await download.path();
}

/** Opens a file as a project of its own, and waits for its first save. */
const opening = (file: keyof Inputs['paths']): Job => ({
  async run(driver, { paths }) {
    const before = driver.page.url();
    await driver.choose('Control+o', paths[file]);
    await driver.page.waitForURL((url) => url.href !== before);
  },
});

/** The edit that Undo must then be of shows that the job was done. */
const editing = (label: string, act: Job['run'], before?: Job['run']): Job => ({
  before,
  async run(driver, inputs) {
    await act(driver, inputs);
    await driver.page.waitForFunction((label) => studio.history.undoLabel.value === label, label, {
      polling: 20,
    });
  },
});

const pressing =
  (...keys: string[]): Job['run'] =>
  async ({ page }) => {
    for (const key of keys) await page.keyboard.press(key);
  };

const typing =
  (name: string, numberOf: (inputs: Inputs) => number): Job['run'] =>
  async (driver, inputs) => {
    const field = driver.page.getByRole('textbox', { name, exact: true });
    await driver.type(field, numberOf(inputs));
    await field.blur();
  };

/** Without `fieldsOf`, the export has no dialog. */
const exporting = (name: string, fieldsOf?: (inputs: Inputs) => Record<string, number>): Job => ({
  run: (driver, inputs) =>
    receive(driver.page, async () => {
      await driver.menu('Export', name);
      if (!fieldsOf) return;
      for (const [field, value] of Object.entries(fieldsOf(inputs)))
        await driver.type(inDialog(driver.page, 'textbox', field), value);
      await inDialog(driver.page, 'button', 'Export').click();
    }),
});

async function pick({ page }: Driver): Promise<void> {
  const overlay = page.locator('.viewport-overlay');
  const { width = 0, height = 0 } = (await overlay.boundingBox()) ?? {};
  await overlay.click({ position: { x: width / 2 / SHRUNK, y: height / 2 / SHRUNK } });
  await page.waitForFunction(() => studio.active.value !== undefined, undefined, { polling: 20 });
}

export const OPEN_DANCE = opening('dance');

/** In this order, from the dance with the Course tool. */
export const JOBS: Record<string, Job> = {
  'Key a whole pose, and autosave': editing('key the pose', pressing('s')),
  'Undo that': { run: pressing('Control+z') },
  'Delete all keys': editing('delete keys', pressing('Control+a', 'Delete'), ({ page }) =>
    page.locator('.sheet').focus(),
  ),
  'Undo that too': { run: pressing('Control+z') },
  'Save a `.rigstage` file': { run: ({ page }) => receive(page, () => page.keyboard.press('Control+s')) },
  'Export glTF': exporting('glTF'),
  'Export poses': exporting('Poses', () => ({})),
  'Export a picture': exporting('Picture', () => ({ Width: 640, Height: 360 })),
  'Add music': editing('add music', async (driver, { paths }) => {
    await driver.choose('Control+i', paths.music);
    await driver.page.locator('.line.music:not(:has(.note))').waitFor();
  }),
  'Export a video, with music': exporting('Video', ({ frames }) => ({
    Width: 320,
    Height: 180,
    To: frames / 30,
  })),
  'Import pose text': editing('import poses', async (driver, { paths }) => {
    await driver.choose('Control+i', paths.poses);
    await inDialog(driver.page, 'button', 'Import').click();
  }),
  'Reload the page': { run: (driver) => driver.visit(driver.page.url()) },
  'Open the figure of many joints': opening('tree'),
  'Select all its joints': { run: pressing('Control+a') },
  'Mirror its pose': editing('mirror the pose', pressing('Shift+M')),
  'Hang all its limbs from one joint': editing('change the parent', pressing('Control+p')),
  'Suggest all its pivots': editing('move the pivot', (driver) => driver.menu('Rig', 'Suggest the pivot')),
  'Open the OBJ': opening('model'),
  'Pick it': { run: pick },
  'Move its pivot': editing(
    'move the pivot',
    typing('Pivot X', () => 5),
  ),
  'Form a troupe of course figures': editing(
    'change the troupe',
    typing('Count', ({ troupe }) => troupe),
    async (driver) => {
      // A new page also ends the work on the OBJ's detail levels.
      await driver.visit(new URL('?scene=arms&backend=webgl2', driver.page.url()).href);
      await driver.page.getByRole('treeitem', { name: 'Torso' }).waitFor();
      await driver.page.getByRole('radio', { name: 'Scene' }).check();
    },
  ),
  'Switch it to WebGPU': {
    async run({ page }) {
      await page.getByLabel('Back end').selectOption('webgpu');
      await page.waitForFunction(() => studio.stage.value?.backend === 'webgpu', undefined, { polling: 20 });
    },
  },
};
