import { expect, test } from 'vitest';
import { eventually } from '../browser-page.ts';
import { dropFiles } from '../model-files.ts';
import { choose, field, importPoses, press, row, saved, type, useStudio } from './studio-page.ts';

const open = useStudio();
const button = (page, name) => page.getByRole('button', { name, exact: true });
const clipCount = (page) => page.evaluate(() => studio.project.value.clips.length);

test('a double click acts once, unless repeats are meant, and does not reach behind a menu', async () => {
  const page = await open('scene=arms', { draws: false, hasTouch: true });
  await button(page, 'Clip settings').click();
  for (const _ of [2, 3, 4, 5, 6, 7]) await button(page, 'New clip').click();
  await button(page, 'Delete').dblclick();
  expect(await clipCount(page)).toBe(6);
  for (const _ of ['pressed', 'held']) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  expect(await clipCount(page)).toBe(5);

  await type(page, { 'Loop start': 1, 'Loop end': 2 });
  await type(page, { 'Loop start': 11 });
  expect(await page.evaluate(() => studio.clip.value.loop)).toEqual([1, 2]);
  await press(page, 'Escape');
  await button(page, 'Next frame').dblclick();
  expect(await page.evaluate(() => studio.playhead.value)).toBeCloseTo(2 / 30);

  // The timeline lies behind the end of this menu, and a double click there would key a pose.
  await page.getByRole('menuitem', { name: 'Animate', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Delete the clip' }).dblclick();
  const state = () => [
    studio.project.value.clips.length,
    studio.history.undoLabel.value,
    studio.playhead.value,
  ];
  expect(await page.evaluate(state)).toEqual([4, 'delete the clip', 0]);
  await page.getByRole('button', { name: /^Undo/ }).dblclick();
  expect(await page.evaluate(() => studio.clip.value.loop)).toEqual([1, 4]);

  await row(page, 'Torso').dblclick();
  await field(page, 'New name').waitFor();
});

test('what is typed without Enter outlasts a reload', async () => {
  const page = await open('scene=arms', { draws: false });
  page.on('dialog', (question) => question.accept());
  // The first is typed into a built-in scene, which is not stored yet.
  for (const [name, text] of Object.entries({ 'Project name': 'Mine', Name: 'Arm', Length: '7' })) {
    await field(page, name).fill(text);
    await page.reload();
    await row(page, 'Torso').waitFor();
    expect(await field(page, name).inputValue()).toBe(text);
    await saved(page);
  }
});

test('a hand-made column map outlasts a mistyped width, a preset and Escape', async () => {
  const page = await open('scene=arms', { draws: false });
  const list = (name) => page.getByRole('combobox', { name, exact: true });
  const isKept = () => eventually(() => list('Column 3 joint').inputValue()).toBe('5');
  const slip = async (reopen) => {
    await reopen();
    await list('Column 3 joint').selectOption('4: Torso');
    await type(page, { Columns: 2 });
    await list('Column 3 joint').waitFor({ state: 'detached' });
    await type(page, { Columns: 4 });
    await isKept();
    await list('Map').selectOption('One axis a joint: X');
    await list('Map').selectOption('Custom');
    await field(page, 'Keep the map as').fill('Oops');
    await press(page, 'Escape');
    expect(await field(page, 'Keep the map as').inputValue()).not.toBe('Oops');
    await press(page, 'Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await reopen();
    await isKept();
  };
  await slip(() => choose(page, 'Export', 'Poses'));
  await press(page, 'Escape');
  await slip(() => dropFiles(page, { 'wave.txt': Buffer.from('1 2 3 4\n5 6 7 8\n') }));
  await importPoses(page);
  const [{ columns }] = await page.evaluate(() => studio.project.value.columnMaps);
  expect(columns.map(([{ joint }]) => joint)).toEqual([0, 1, 4, 3]);
});
