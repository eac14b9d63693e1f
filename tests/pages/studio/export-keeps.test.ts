import { expect, test } from 'vitest';
import { describeFigure, findErrors, openGltf, sample } from '../../formats/gltf/inspect.ts';
import { dropFiles } from '../model-files.ts';
import { choose, receive, row, saved, useStudio } from './studio-page.ts';

const open = useStudio();

test('after a reload, the studio exports all that belongs to a dropped figure, and names the rest', async () => {
  const file = sample('keeps-everything.glb');
  const page = await open('scene=arms', { draws: false });
  await dropFiles(page, { 'model.glb': file });
  await row(page, 'Plinth').waitFor();
  await saved(page);
  await page.reload();
  await row(page, 'Plinth').waitFor();

  const { bytes } = await receive(page, () => choose(page, 'Export', 'glTF'));
  const shown = [0, 1, 2, 3, 4, 5];
  expect(describeFigure(openGltf(bytes), shown)).toEqual(describeFigure(openGltf(file), shown));
  expect(await findErrors(bytes)).toEqual([]);
  await page.getByText(/the other scenes \("Spare"\)/).waitFor();
});
