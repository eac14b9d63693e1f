import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { eventually } from '../browser-page.ts';
import { dropFiles, dropPaths, flagGlb } from '../model-files.ts';
import { generatedFolder, generatedParts, PARTS } from './dummy-parts.ts';
import {
  choose,
  field,
  importPoses,
  outline,
  pick,
  press,
  receive,
  row,
  saved,
  type,
  useStudio,
} from './studio-page.ts';
import { toneWav } from './video-files.ts';

const open = useStudio();

test('a first visit plays; a dropped folder is rigged from the keyboard, and is saved and opened as a file', async () => {
  const page = await open('', { draws: false });
  const isPlaying = () => page.evaluate(() => studio.playing.value);
  await eventually(isPlaying).toBe(true);
  await choose(page, 'View', 'Frame all');
  await press(page, 'Space');
  expect(await isPlaying()).toBe(false);
  await dropPaths(page, [await generatedFolder()]);
  await eventually(() => outline(page)).toEqual(Object.values(PARTS));

  await row(page, PARTS.left).click();
  await press(page, 'Alt+ArrowRight');
  expect(await page.getByLabel('Colour', { exact: true }).inputValue()).toBe('#ffbf1a');
  await type(page, { 'Pivot X': '1,25' });
  await type(page, { 'Pivot X': 7 });
  await press(page, 'Control+z');
  await page.getByRole('tree').press('Alt+ArrowLeft');
  await eventually(() => outline(page)).toEqual(Object.values(PARTS));
  await press(page, 'Control+z', 'F2');
  await field(page, 'New name').pressSequentially('Left m?');
  await press(page, 'Enter', 'Control+Shift+d');
  const rigged = [PARTS.base, PARTS.body, '-Left m?', '-Right m?', PARTS.right, PARTS.head, PARTS.target];
  await eventually(() => outline(page)).toEqual(rigged);
  expect(await field(page, 'Pivot X').inputValue()).toBe('-1.25');
  await press(page, 'm');
  await type(page, { 'Rotation Z': 400 });

  const { name, bytes } = await receive(page, () => press(page, 'Control+s'));
  expect(name).toMatch(/\.rigstage$/);
  await choose(page, 'File', 'New project');
  await eventually(() => outline(page)).toEqual([]);
  await pick(page, () => choose(page, 'File', 'Open a file…'), { name, mimeType: '', buffer: bytes });
  await eventually(() => outline(page)).toEqual(rigged);
  expect(await field(page, 'Rotation Z').inputValue()).toBe('400');
});

test('files that are opened, refused or cancelled never cost the work that is there', async () => {
  const glb = await flagGlb();
  const page = await open('open=flag.glb', {
    draws: false,
    prepare: (page) => page.route('**/flag.glb', (route) => route.fulfill({ body: Buffer.from(glb) })),
  });
  const [cut, tune] = [glb.slice(0, 60), toneWav(0.1, 440, 440)].map((bytes) => [...bytes]);
  const music = await page.evaluate(
    async ([cut, tune]) => {
      await studio.openFiles([
        new File([Uint8Array.from(cut)], 'cut.glb'),
        new File([Uint8Array.from(tune)], 'tune.wav'),
      ]);
      return studio.project.value.music;
    },
    [cut, tune],
  );
  expect(music).toBeUndefined();
  await page.getByRole('alert').getByText('Could not open cut.glb').waitFor();
  await dropFiles(page, {
    'next.rigstage': zipSync({ 'project.json': strToU8('{"format":"rigstage","version":3}') }),
  });
  await page.getByText('next.rigstage was saved by a newer Rigstage').waitFor();
  expect(await outline(page)).toEqual(['flag']);

  const zipped = Object.entries(generatedParts()).map(([name, text]) => [`figure/${name}`, strToU8(text)]);
  await dropFiles(page, { 'parts.zip': zipSync(Object.fromEntries(zipped)) });
  await eventually(() => outline(page)).toEqual(['flag', ...Object.values(PARTS)]);
  await press(page, 'Control+z');
  await eventually(() => outline(page)).toEqual(['flag']);
  await pick(page, () => choose(page, 'File', 'Import a folder…'), await generatedFolder());
  await eventually(() => outline(page)).toEqual(['flag', ...Object.values(PARTS)]);
  await press(page, 'Control+z');

  await dropFiles(page, { 'second.glb': glb });
  const offer = page.getByRole('button', { name: 'Open it as a project of its own' });
  await offer.waitFor();
  await press(page, 'Control+z');
  await offer.waitFor({ state: 'detached' });

  const skeleton = 'ROOT flag { OFFSET 0 0 0 CHANNELS 1 Zrotation End Site { OFFSET 0 1 0 } }';
  await dropFiles(page, { 'wave.bvh': `HIERARCHY\n${skeleton}\nMOTION\nFrames: 2\nFrame Time: 1\n0\n40\n` });
  await page.getByRole('button', { name: 'Done' }).click();
  await eventually(() =>
    page.getByLabel('Clip', { exact: true }).locator('option').allTextContents(),
  ).toEqual(['Hoist', 'wave']);
  expect(await outline(page)).toEqual(['flag']);

  await page.route('**/file-worker*', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await dropFiles(page, { 'endless.glb': glb });
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByText('endless.glb').waitFor({ state: 'detached' });
  expect(await outline(page)).toEqual(['flag']);
});

test('markup and formulas in the names that files bring stay text', async () => {
  const name = '=1+<img src=x onerror=alert(1)>';
  const page = await open('scene=arms', { draws: false });
  const expectText = async (place, text = name) => {
    await eventually(() => place.textContent()).toContain(text);
    expect(await page.locator('img[src=x]').count()).toBe(0);
  };
  const region = (name) => page.getByRole('region', { name });
  await dropFiles(page, { [`${name}.glb`]: await flagGlb([name], name) });
  await row(page, name).click();
  for (const area of ['Outliner', 'Viewport', 'Timeline']) await expectText(region(area));
  await expectText(page.getByLabel('Clip', { exact: true }));
  expect(await field(page, 'Name').inputValue()).toBe(name);
  await eventually(() => page.title()).toBe(`${name} – Rigstage`);
  await dropFiles(page, { [`${name}.wav`]: toneWav(1, 440, 440) });
  await expectText(region('Timeline'), `${name}.wav`);
  await dropFiles(page, { [`${name}.gltf`]: strToU8('{') });
  await expectText(page.getByRole('alert'));

  await saved(page);
  for (const [menu, item] of [
    ['File', 'Projects…'],
    ['Export', 'Video'],
  ]) {
    await choose(page, menu, item);
    await expectText(page.getByRole('dialog'));
    await press(page, 'Escape');
  }
  await dropFiles(page, { [`${name}.txt`]: strToU8('10 0\n20 0\n') });
  await expectText(page.getByRole('dialog'), `${name}.txt`);
  await importPoses(page);
  await choose(page, 'Export', 'Poses');
  await expectText(page.getByRole('dialog'));
  const poses = await receive(page, () => press(page, 'Enter'));
  expect(poses.name).toBe('=1+-img src=x onerror=alert(1)-.txt');
  expect(`${poses.bytes}`).toMatch(/^[\d.\s]+$/);
});

test('a dialog stays open though the last one closes late, and a hint is in sight on a phone', async () => {
  const page = await open('scene=arms', { draws: false, viewport: { width: 360, height: 700 } });
  await choose(page, 'File', 'Projects…');
  await page.getByRole('dialog').evaluate(async (dialog) => {
    dialog.close();
    studio.commands.find(({ name }) => name === 'Steps and shortcuts').run();
    await new Promise((resolve) => dialog.addEventListener('close', resolve));
  });
  expect(await page.getByRole('dialog', { name: 'Steps and shortcuts' }).count()).toBe(1);

  const hint = await page.evaluate(async () => {
    studio.notices.hint.value =
      'A hint that is far too long to fit into one line of such a narrow window as this.';
    await new Promise(requestAnimationFrame);
    return document.querySelector('.status-bar output').getBoundingClientRect().toJSON();
  });
  expect([hint.right <= 360, hint.bottom <= 700]).toEqual([true, true]);
});

test("the theme follows the system's until the user chooses one, from a menu that fits a phone", async () => {
  const page = await open('scene=arms', {
    draws: false,
    viewport: { width: 360, height: 700 },
    colorScheme: 'light',
  });
  const theme = () => page.locator('html').getAttribute('data-theme');
  await page.emulateMedia({ colorScheme: 'dark' });
  await eventually(theme).toBe('dark');
  await page.getByRole('menuitem', { name: 'View', exact: true }).click();
  const { x, width } = await page.getByRole('menu').boundingBox();
  expect(x + width).toBeLessThanOrEqual(360);
  await page.getByRole('menuitemcheckbox', { name: 'Dark theme' }).click();
  await page.goto(`${page.url()}&view=lab`);
  await eventually(theme).toBe('light');
  // The choice outlasts a time in which the system agrees with it.
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await page.reload();
    await eventually(theme).toBe('light');
  }
});
