import type { Locator } from 'playwright';
import type { Studio } from '../../src/ui/studio/studio.ts';
import { type Driver, SHRUNK, type Steps } from './driver.ts';

declare const studio: Studio;

export interface Edit {
  /** The driver's own cost is that of this input when it does nothing. */
  readonly input: 'pointer' | 'key';
  /** What Undo must be of afterwards, which shows that the input did its job. */
  readonly label?: string;
  readonly run: (driver: Driver) => Promise<Steps>;
}

async function middleOf(locator: Locator): Promise<[x: number, y: number]> {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} does not show.`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Where a row of the dope sheet has the key under the playhead. */
async function keyOf({ page }: Driver, row: string): Promise<[x: number, y: number]> {
  const [x] = await middleOf(page.locator('.playhead'));
  return [x, (await middleOf(page.locator(row).first()))[1]];
}

async function scrub(driver: Driver): Promise<Steps> {
  const [x, y] = await middleOf(driver.page.locator('.ruler .scrubs'));
  return driver.drag(x - 200, y + 8);
}

async function dragWithTool(driver: Driver, tool: string): Promise<Steps> {
  const { page } = driver;
  await page.keyboard.press(tool);
  const { x = 0, y = 0 } = (await page.locator('.viewport-overlay').boundingBox()) ?? {};
  const [right, down] = await page.evaluate(() => {
    const [x, y, z] = studio.displayed.worlds.value[studio.active.value ?? 0].slice(12);
    return studio.stage.value?.project([x, y, z]) ?? [0, 0];
  });
  // On the outer ring of the gizmo.
  return driver.drag(x + SHRUNK * right, y + SHRUNK * down - 98);
}

export const IDLE: Record<Edit['input'], Edit['run']> = {
  pointer: async (driver) => driver.drag(...(await middleOf(driver.page.locator('.status-bar'))), true),
  key: (driver) => driver.measure('F8', () => driver.page.keyboard.press('F8'), true),
};

/** In this order: each leaves the playhead and the tool as the next needs them. */
export const EDITS: Record<string, Edit> = {
  Scrub: { input: 'pointer', run: scrub },
  'Scrub with onion skin and skeleton': {
    input: 'pointer',
    async run(driver) {
      const toggle = () => Promise.all(['o', 'b'].map((key) => driver.page.keyboard.press(key)));
      await toggle();
      return scrub(driver).finally(toggle);
    },
  },
  'Gizmo drag': { input: 'pointer', label: 'turn the joint', run: (driver) => dragWithTool(driver, 'e') },
  'Drag one key': {
    input: 'pointer',
    label: 'move keys',
    run: async (driver) => driver.drag(...(await keyOf(driver, '.sheet .joint[data-selected]'))),
  },
  'Typed value': {
    input: 'key',
    label: 'turn the joint',
    async run(driver) {
      const { page } = driver;
      const field = page.getByRole('textbox', { name: 'Rotation X', exact: true });
      await field.focus();
      // An arrow key hands in a value as Enter does, with no keystrokes before it.
      const steps = await driver.measure('ArrowUp', () => page.keyboard.press('ArrowUp'));
      await field.blur();
      return steps;
    },
  },
  Undo: { input: 'key', run: (driver) => driver.measure('z', () => driver.page.keyboard.press('Control+z')) },
  'Drag a whole pose': {
    input: 'pointer',
    label: 'move keys',
    run: async (driver) => driver.drag(...(await keyOf(driver, '.sheet .summary'))),
  },
  'Course drag': { input: 'pointer', label: 'turn the joint', run: (driver) => dragWithTool(driver, 'c') },
  'Key the whole pose': {
    input: 'key',
    label: 'key the pose',
    run: (driver) => driver.measure('s', () => driver.page.keyboard.press('s')),
  },
};

export async function runEdit(driver: Driver, title: string): Promise<Steps> {
  const { label, run } = EDITS[title];
  const steps = await run(driver);
  await driver.rest();
  const last = await driver.page.evaluate(() => studio.history.undoLabel.value);
  if (label && last !== label) throw new Error(`"${title}" should ${label}, but the last edit is "${last}".`);
  return steps;
}
