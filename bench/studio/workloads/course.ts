import { editing, exporting, inDialog, RELOADING, SAVING } from '../jobs.ts';
import type { Workload } from './workload.ts';

/** From a student's folder to C code. */
export const COURSE: Workload = {
  'Folder: drop it, up to the choice of figure': {
    async run(driver, { paths }) {
      await driver.drop(paths.folder);
      await inDialog(driver.page, 'button', 'Open').waitFor();
    },
  },
  'Folder: open its parts, up to the suggested flip': {
    async run({ page }) {
      await inDialog(page, 'button', 'Open').click();
      await page.getByRole('button', { name: 'Flip the textures' }).waitFor();
    },
  },
  'Folder: flip the textures': editing('flip the textures', ({ page }) =>
    page.getByRole('button', { name: 'Flip the textures' }).click(),
  ),
  'Folder: Rig it for me': editing('rig the figure', (driver) => driver.menu('Rig', 'Rig it for me')),
  'Folder: split off parts': editing(
    'split off',
    async (driver) => {
      await driver.menu('Rig', 'Split off parts…');
      for (const group of [0, 1])
        await driver.page.getByRole('dialog').getByRole('checkbox').nth(group).check();
      await inDialog(driver.page, 'button', 'Split off').click();
    },
    ({ page }) => page.getByRole('treeitem', { name: 'armL_1', exact: true }).click(),
  ),
  'Folder: export C code': exporting('C code'),
  'Folder: export glTF': exporting('glTF'),
  'Folder: save a file': SAVING,
  'Folder: reload the page': RELOADING,
};
