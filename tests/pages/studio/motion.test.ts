import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { eventually } from '../browser-page.ts';
import { dropFiles } from '../model-files.ts';
import { press, saved, useStudio } from './studio-page.ts';

const openStudio = useStudio();
const caseFile = (path) => readFile(new URL(`../../retarget/cases/${path}`, import.meta.url));
const clipNames = (page) => page.evaluate(() => studio.project.value.clips.map(({ name }) => name));

/** The height of a joint above another, at 1 s of the last clip. */
const rise = (page, names) =>
  page.evaluate((names) => {
    studio.playing.value = false;
    studio.showClip(studio.project.value.clips.length - 1);
    studio.seek(1);
    const { joints } = studio.project.value;
    const [top, bottom] = names.map(
      (name) => studio.displayed.worlds.value[joints.findIndex((one) => one.name === name)][13],
    );
    return top - bottom;
  }, names);

test('a motion goes onto an unedited built-in figure, and its corrected joint map is kept', async () => {
  const page = await openStudio('scene=robot', { draws: false });
  const files = { 'reach.bvh': await caseFile('bvh-fixed-root/motion.bvh') };
  const dialog = page.getByRole('dialog', { name: 'Motion on Robot' });
  const arm = ['LeftForearm', 'LeftUpperArm'];
  await dropFiles(page, files);
  await dialog.waitFor();
  expect(await clipNames(page)).toEqual(['Idle', 'Walk', 'Dance', 'reach']);
  // The upper arm, which is 0.185 long, points straight up.
  expect(await rise(page, arm)).toBeCloseTo(0.185, 2);

  await dialog.getByLabel('LeftArm drives', { exact: true }).selectOption('Nothing');
  await eventually(() => rise(page, arm)).toBeLessThan(0.1);
  await dialog.getByRole('button', { name: 'Done' }).click();
  await saved(page);
  await page.reload();
  await page.getByRole('treeitem').first().waitFor();

  await dropFiles(page, files);
  await eventually(() => dialog.getByLabel('LeftArm drives', { exact: true }).inputValue()).toBe('0');
  expect(await rise(page, arm)).toBeLessThan(0.1);
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  expect(await clipNames(page)).toEqual(['Idle', 'Walk', 'Dance', 'reach']);

  await dropFiles(page, { ...files, 'rolled.glb': await caseFile('bone-roll/motion.glb') });
  await dialog.getByText('2 clips are added').waitFor();
  await press(page, 'Escape');
  await dialog.waitFor({ state: 'detached' });
  expect(await clipNames(page)).toHaveLength(6);
  await press(page, 'Control+z');
  expect(await clipNames(page)).toHaveLength(4);
});

const PENDULUM = `HIERARCHY
ROOT Pivot {
  OFFSET 0 2 0
  CHANNELS 3 Zrotation Xrotation Yrotation
  JOINT Bob {
    OFFSET 0 -1 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site { OFFSET 0 -1 0 }
  }
}
MOTION
Frames: 2
Frame Time: 1
30 0 0 10 0 0
-30 0 0 -10 0 0
`;

test('a motion that does not fit changes nothing, says why, and can be opened by itself', async () => {
  const page = await openStudio('scene=arms', { draws: false });
  const before = await clipNames(page);
  await dropFiles(page, { 'pendulum.bvh': PENDULUM });
  await page
    .getByRole('dialog')
    .getByText(/Not matched: "Pivot"/)
    .waitFor();
  expect(await clipNames(page)).toEqual(before);
  await page.getByRole('button', { name: 'Open it by itself' }).click();
  await page.waitForFunction(
    () => studio.project.value.name === 'pendulum' && studio.project.value.parts.length > 0,
  );
});
