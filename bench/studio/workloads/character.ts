import type { Studio } from '../../../src/ui/studio/studio.ts';
import { EDITS } from '../edits.ts';
import { editing, exporting, inDialog, opening, RELOADING, SAVING } from '../jobs.ts';
import type { Workload } from './workload.ts';

declare const studio: Studio;

const open = opening('character');

/** A skinned character with a key on every frame, where each edit fades over its neighbours. */
export const CHARACTER: Workload = {
  'Character: open it': {
    async run(driver, inputs) {
      await open.run(driver, inputs);
      await driver.page.evaluate(() => studio.pause());
    },
  },
  'Character: scrub': EDITS.scrub,
  'Character: Reach': EDITS.reach,
  'Character: scrub with onion skin and skeleton': EDITS.scrubWithOverlays,
  'Character: gizmo drag': EDITS.gizmo,
  'Character: typed value': EDITS.typed,
  'Character: undo': EDITS.undo,
  'Character: drag a whole pose': EDITS.dragPose,
  'Character: Course drag': EDITS.course,
  'Character: key the whole pose': EDITS.keyPose,
  'Character: drop a BVH file, up to the preview': {
    async run(driver, { paths }) {
      await driver.drop(paths.motion);
      await driver.page.locator('.pair figure:last-child [aria-busy=false]').waitFor();
    },
  },
  'Character: correct a joint of the map': {
    async run({ page }) {
      const before = await page.evaluateHandle(() => studio.project.value);
      const choice = page.getByLabel('take:Tuft drives');
      // A long list gets its options with the focus.
      await choice.focus();
      await choice.selectOption('Nothing');
      await page.waitForFunction((before) => studio.project.value !== before, before, { polling: 20 });
      await inDialog(page, 'button', 'Done').click();
      await page.evaluate(() => studio.pause());
    },
  },
  'Character: export glTF': exporting('glTF'),
  'Character: save a file': SAVING,
  'Character: reload the page': RELOADING,
  'Character: switch to PBR': editing(
    'change the shading',
    ({ page }) => page.getByRole('radio', { name: 'PBR' }).check(),
    ({ page }) => page.getByRole('radio', { name: 'Scene' }).check(),
  ),
};
