import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, readPicture, useBrowser } from './browser-page.ts';
import { dropFiles, flagGlb } from './model-files.ts';
import { pauseStudio, useSite } from './site.ts';

const newPage = useBrowser();
const visit = useSite();

async function open(query, prepare = undefined) {
  const page = await newPage({ viewport: { width: 980, height: 560 } });
  await prepare?.(page);
  await visit(page, `backend=webgl2&${query}`);
  return page;
}

const row = (page, name) => page.getByRole('treeitem', { name, exact: true });
const field = (page, name) => page.getByRole('textbox', { name, exact: true });
const saved = (page) => page.getByText('Saved', { exact: true }).waitFor();
const outline = (page) =>
  page
    .getByRole('treeitem')
    .evaluateAll((rows) => rows.map((row) => '-'.repeat(row.ariaLevel - 1) + row.ariaLabel));

async function type(page, name, text) {
  await field(page, name).fill(text);
  await page.keyboard.press('Enter');
}

async function choose(page, menu, item) {
  await page.getByRole('menuitem', { name: menu, exact: true }).click();
  await page.getByRole('menu').getByText(item).click();
}

/** A rectangle in the plane z = 0. */
const slab = (left, right, bottom, top) =>
  `mtllib paint.mtl\nusemtl green\nv ${left} ${bottom} 0\nv ${right} ${bottom} 0\nv ${right} ${top} 0\nv ${left} ${top} 0\nf 1 2 3 4\n`;
const PARTS = {
  'arm.obj': slab(1, 3, 2.3, 2.7),
  'body.obj': slab(-1, 1, 0, 3),
  'paint.mtl': 'newmtl green\nKd 0 1 0\n',
};

/** As from the desktop: only a real drop has entries for folders. */
async function dropFolder(page, files) {
  const folder = await mkdtemp(join(tmpdir(), 'rigstage-parts-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, 'inner'));
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, 'inner', name), text);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 60, y: 200, data });
}

test('a first visit plays; a dropped folder is rigged by mouse and keys, and is there after a reload and in a file', async () => {
  const page = await open('');
  await row(page, 'Hips').waitFor();
  await eventually(() => page.evaluate(() => studio.playing.value)).toBe(true);
  await pauseStudio(page);
  await dropFolder(page, { ...PARTS, 'LICENSE.txt': 'Free for all since 2020.' });
  await eventually(() => outline(page)).toEqual(['arm', 'body']);

  await row(page, 'arm').dragTo(row(page, 'body'));
  expect(await outline(page)).toEqual(['body', '-arm']);
  const pivot = () =>
    Promise.all(['X', 'Y'].map(async (axis) => Number(await field(page, `Pivot ${axis}`).inputValue())));
  expect(await pivot()).toEqual([expect.closeTo(1, 0.7), expect.closeTo(2.5, 1)]);
  expect(await page.getByLabel('Colour', { exact: true }).inputValue()).toBe('#00ff00');
  await type(page, 'Pivot X', '1,25');
  await type(page, 'Pivot X', '7');
  await page.keyboard.press('Control+z');

  await page.getByRole('tree').press('Alt+ArrowLeft');
  await eventually(() => outline(page)).toEqual(['arm', 'body']);
  await page.keyboard.press('Control+z');
  await page.keyboard.press('F2');
  await field(page, 'New name').pressSequentially('<b>Left m?');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Control+Shift+d');
  const rigged = ['body', '-<b>Left m?', '-<b>Right m?'];
  await eventually(() => outline(page)).toEqual(rigged);
  expect((await pivot())[0]).toBe(-1.25);
  await page.keyboard.press('m');
  await type(page, 'Rotation Z', '400');

  const expectWork = async () => {
    await eventually(() => outline(page)).toEqual(rigged);
    expect(await field(page, 'Rotation Z').inputValue()).toBe('400');
  };
  await saved(page);
  await page.reload();
  await expectWork();
  await pauseStudio(page);
  expect((await readPicture(page)).covered).toBeGreaterThan(1000);

  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  expect(download.suggestedFilename()).toMatch(/\.rigstage$/);
  await choose(page, 'File', 'New project');
  await eventually(() => outline(page)).toEqual([]);
  await dropFiles(page, { 'work.rigstage': await readFile(await download.path()) });
  await expectWork();
});

test('files that are opened never cost the work that is there', async () => {
  const glb = await flagGlb();
  const page = await open('open=flag.glb', (page) =>
    page.route('**/flag.glb', (route) => route.fulfill({ body: Buffer.from(glb) })),
  );
  await pauseStudio(page);
  await dropFiles(page, { 'cut.glb': glb.slice(0, 60) });
  await page.getByRole('alert').getByText('Could not open cut.glb').waitFor();
  await dropFiles(page, {
    'next.rigstage': zipSync({ 'project.json': strToU8('{"format":"rigstage","version":2}') }),
  });
  await page.getByText('next.rigstage was saved by a newer Rigstage').waitFor();
  expect(await outline(page)).toEqual(['flag']);

  const zipped = Object.entries(PARTS).map(([name, text]) => [`figure/${name}`, strToU8(text)]);
  await dropFiles(page, { 'parts.zip': zipSync(Object.fromEntries(zipped)) });
  await eventually(() => outline(page)).toEqual(['flag', 'arm', 'body']);
  await page.keyboard.press('Control+z');
  await eventually(() => outline(page)).toEqual(['flag']);

  await choose(page, 'File', 'New from the course figure');
  await row(page, 'Torso').waitFor();
  await choose(page, 'File', 'Projects…');
  await page.getByRole('dialog').getByText('flag').click();
  await eventually(() => outline(page)).toEqual(['flag']);
});

test('two tabs on one project both keep their work', async () => {
  const page = await open('scene=arms');
  await type(page, 'Name', 'Shared');
  await saved(page);
  const [other] = await Promise.all([
    page.waitForEvent('popup'),
    page.evaluate(() => void window.open(location.href)),
  ]);
  await row(other, 'Shared').waitFor();
  await type(other, 'Name', 'Second');
  await saved(other);
  await type(page, 'Name', 'First');
  await page.getByText('Another tab has changed Arms').waitFor();
  await saved(page);
  for (const [tab, name] of [
    [page, 'First'],
    [other, 'Second'],
  ]) {
    await tab.reload();
    await row(tab, name).waitFor();
  }
  expect(await field(page, 'Project name').inputValue()).toBe('Arms (copy)');
});

test('assets are stored once, and a save that fails halfway is told and leaves the last whole state', async () => {
  const page = await open('scene=arms');
  page.on('dialog', (dialog) => dialog.accept());
  await type(page, 'Name', 'Whole');
  await saved(page);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.assetsPut = 0;
    IDBObjectStore.prototype.put = function (...given) {
      if (this.name === 'assets') assetsPut++;
      if (this.name === 'entries' && window.isFull) throw new DOMException('No room', 'QuotaExceededError');
      return put.apply(this, given);
    };
  });
  const key = () => page.getByRole('button', { name: 'Key here' }).click();
  await type(page, 'Rotation Z', '30');
  await key();
  await saved(page);
  expect(await page.evaluate(() => assetsPut)).toBe(1);

  await page.evaluate(() => void Object.assign(window, { isFull: true }));
  await type(page, 'Name', 'Half');
  await key();
  expect(await page.getByRole('alert').textContent()).toMatch(/not being saved.*storage is full/);
  await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download the project' }).click(),
  ]);
  await page.reload();
  await row(page, 'Whole').waitFor();
  expect(await field(page, 'Rotation Z').inputValue()).toBe('30');
});

test('with storage blocked the studio works from the keyboard, and says that nothing is saved', async () => {
  const page = await open('scene=arms', (page) =>
    page.addInitScript(() => {
      const refuse = () => {
        throw new DOMException('Access is denied', 'SecurityError');
      };
      for (const name of ['indexedDB', 'localStorage']) Object.defineProperty(window, name, { get: refuse });
    }),
  );
  await pauseStudio(page);
  await page.keyboard.press('F10');
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  await page.getByRole('menu', { name: 'Rig' }).waitFor();
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await row(page, 'Box').waitFor();
  expect(await page.getByRole('alert').textContent()).toMatch(
    /not being saved.*blocks its storage \(Access is denied\)/,
  );
  await page.keyboard.press('?');
  await page.getByRole('dialog').getByText('Mirror a copy').waitFor();
});
