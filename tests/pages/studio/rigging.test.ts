import { expect, test } from 'vitest';
import { COURSE } from '../../project/rigging/figures.ts';
import { eventually } from '../browser-page.ts';
import { dropPaths } from '../model-files.ts';
import { outline, press, useStudio } from './studio-page.ts';

const open = useStudio();

test("a course's folder is rigged and painted by a key and two clicks", async () => {
  const page = await open('scene=empty', { draws: false });
  await dropPaths(page, [COURSE]);
  await page
    .getByRole('dialog')
    .getByRole('radio', { name: /13 parts/, checked: true })
    .waitFor();
  await press(page, 'Enter');
  await page.getByRole('button', { name: 'Flip the textures' }).click();
  await page.getByRole('button', { name: 'Rig it for me' }).first().click();
  await eventually(async () => (await outline(page)).slice(0, 3)).toEqual(['body', '-arm1', '--hand1']);
  expect(await page.evaluate(() => studio.project.value.parts[0].material.texture.transform)).toEqual([
    1, 0, 0, -1, 0, 1,
  ]);
});
