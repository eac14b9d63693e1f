import type { Studio } from '../../../src/ui/studio/studio.ts';
import { type Driver, SHRUNK } from '../driver.ts';
import { EDITS } from '../edits.ts';
import { editing, exporting, inDialog, opening, pressing, RELOADING, SAVING, typing } from '../jobs.ts';
import type { Workload } from './workload.ts';

declare const studio: Studio;

async function pick({ page }: Driver): Promise<void> {
  const overlay = page.locator('.viewport-overlay');
  const { width = 0, height = 0 } = (await overlay.boundingBox()) ?? {};
  await overlay.click({ position: { x: width / 2 / SHRUNK, y: height / 2 / SHRUNK } });
  await page.waitForFunction(() => studio.active.value !== undefined, undefined, { polling: 20 });
}

/** Rigid figures with poses made by hand. */
export const DANCE: Workload = {
  'Open the dance': opening('dance'),
  Scrub: EDITS.scrub,
  'Scrub with onion skin and skeleton': EDITS.scrubWithOverlays,
  'Gizmo drag': EDITS.gizmo,
  'Drag one key': EDITS.dragKey,
  'Typed value': EDITS.typed,
  Undo: EDITS.undo,
  'Drag a whole pose': EDITS.dragPose,
  'Course drag': EDITS.course,
  'Key the whole pose': EDITS.keyPose,
  'Key a whole pose, and autosave': editing('key the pose', pressing('s')),
  'Undo that': { run: pressing('Control+z') },
  'Delete all keys': editing('delete keys', pressing('Control+a', 'Delete'), ({ page }) =>
    page.locator('.sheet').focus(),
  ),
  'Undo that too': { run: pressing('Control+z') },
  'Save a `.rigstage` file': SAVING,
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
  'Reload the page': RELOADING,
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
