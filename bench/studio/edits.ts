import type { Locator } from 'playwright';
import type { Studio } from '../../src/ui/studio/studio.ts';
import { type Driver, SHRUNK, type Steps } from './driver.ts';

declare const studio: Studio;

export interface Edit {
  /** The driver's own cost is that of this input when it does nothing. */
  readonly input: 'pointer' | 'key';
  /** What Undo must be of afterwards, which shows that the input did its job. */
  readonly label?: string;
  readonly measure: (driver: Driver) => Promise<Steps>;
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

/** Where a joint would show if the stage's picture filled the viewport, as the overlay does. */
async function placeOf({ page }: Driver, joint: number): Promise<[x: number, y: number]> {
  const { x = 0, y = 0 } = (await page.locator('.viewport-overlay').boundingBox()) ?? {};
  const [right, down] = await page.evaluate((joint) => {
    const [x, y, z] = studio.displayed.worlds.value[joint].slice(12);
    return studio.stage.value?.project([x, y, z]) ?? [0, 0];
  }, joint);
  return [x + SHRUNK * right, y + SHRUNK * down];
}

async function dragWithTool(driver: Driver, tool: string): Promise<Steps> {
  await driver.page.keyboard.press(tool);
  const [x, y] = await placeOf(driver, await driver.page.evaluate(() => studio.active.value ?? 0));
  // On the outer ring of the gizmo.
  return driver.drag(x, y - 98);
}

async function reach(driver: Driver): Promise<Steps> {
  await driver.page.keyboard.press('i');
  const hand = await driver.page.evaluate(() =>
    studio.project.value.joints.findIndex(({ name }) => name === 'RightHand'),
  );
  return driver.drag(...(await placeOf(driver, hand)));
}

export const IDLE: Record<Edit['input'], Edit['measure']> = {
  pointer: async (driver) => driver.drag(...(await middleOf(driver.page.locator('.status-bar'))), true),
  key: (driver) => driver.measure('F8', () => driver.page.keyboard.press('F8'), true),
};

/** A drag of keys needs a scrub and an edit before it, which leave a key under the playhead. */
export const EDITS = {
  scrub: { input: 'pointer', measure: scrub },
  scrubWithOverlays: {
    input: 'pointer',
    async measure(driver) {
      const toggle = () => Promise.all(['o', 'b'].map((key) => driver.page.keyboard.press(key)));
      await toggle();
      return scrub(driver).finally(toggle);
    },
  },
  gizmo: { input: 'pointer', label: 'turn the joint', measure: (driver) => dragWithTool(driver, 'e') },
  dragKey: {
    input: 'pointer',
    label: 'move keys',
    measure: async (driver) => driver.drag(...(await keyOf(driver, '.sheet .joint[data-selected]'))),
  },
  typed: {
    input: 'key',
    label: 'turn the joint',
    async measure(driver) {
      const { page } = driver;
      const field = page.getByRole('textbox', { name: 'Rotation X', exact: true });
      await field.focus();
      // An arrow key hands in a value as Enter does, with no keystrokes before it.
      const steps = await driver.measure('ArrowUp', () => page.keyboard.press('ArrowUp'));
      await field.blur();
      return steps;
    },
  },
  undo: {
    input: 'key',
    measure: (driver) => driver.measure('z', () => driver.page.keyboard.press('Control+z')),
  },
  dragPose: {
    input: 'pointer',
    label: 'move keys',
    measure: async (driver) => driver.drag(...(await keyOf(driver, '.sheet .summary'))),
  },
  course: { input: 'pointer', label: 'turn the joint', measure: (driver) => dragWithTool(driver, 'c') },
  keyPose: {
    input: 'key',
    label: 'key the pose',
    measure: (driver) => driver.measure('s', () => driver.page.keyboard.press('s')),
  },
  reach: { input: 'pointer', label: 'pull the limb', measure: reach },
} satisfies Record<string, Edit>;

export async function runEdit(driver: Driver, title: string, { label, measure }: Edit): Promise<Steps> {
  const steps = await measure(driver);
  await driver.rest();
  const last = await driver.page.evaluate(() => studio.history.undoLabel.value);
  if (label && last !== label) throw new Error(`"${title}" should ${label}, but the last edit is "${last}".`);
  return steps;
}
