import { expect, test } from 'vitest';
import { eventually } from './browser-page.ts';
import { choose, field, outline, press, receive, row, saved, type, useStudio } from './studio-page.ts';

const open = useStudio();

test('a tab that is killed in the middle of a save reopens the last whole state', async () => {
  const page = await open('scene=arms', { draws: false });
  await type(page, { 'Rotation Z': 30 });
  await page.getByRole('button', { name: 'Key here' }).click();
  await type(page, { Name: 'Whole' });
  await saved(page);
  await page.evaluate(() => {
    // The new document is written, and then its transaction is kept from ending.
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
      const request = put.apply(this, given);
      const linger = () => {
        window.isHalfway = true;
        this.count().onsuccess = linger;
      };
      if (this.name === 'documents') request.addEventListener('success', linger);
      return request;
    };
  });
  // This leaves the stored keys unused, so the save deletes them.
  await choose(page, 'Rig', 'Delete');
  await page.waitForFunction(() => window.isHalfway);
  const address = await page.evaluate(() => location.href);
  const session = await page.context().newCDPSession(page);
  session.send('Page.crash').catch(() => {});
  await page.waitForEvent('crash');

  const next = await page.context().newPage();
  await next.goto(address);
  await row(next, 'Whole').click();
  expect(await field(next, 'Rotation Z').inputValue()).toBe('30');
  await type(next, { Name: 'Later' });
  await saved(next);
  expect(await field(next, 'Project name').inputValue()).toBe('Arms');
});

test('projects are listed and reopened, and even the open one can be deleted', async () => {
  const page = await open('scene=arms', { draws: false });
  await type(page, { 'Project name': 'First' });
  await choose(page, 'File', 'New project');
  await eventually(() => outline(page)).toEqual([]);
  await type(page, { 'Project name': 'Second' });
  await choose(page, 'File', 'Projects…');
  await page.getByRole('dialog').getByText('First').click();
  await row(page, 'Torso').waitFor();

  await choose(page, 'File', 'Projects…');
  await page.getByRole('button', { name: 'Delete First', exact: true }).click();
  await page.getByRole('button', { name: 'Delete First for good' }).click();
  await eventually(() => page.getByRole('dialog').locator('strong').allTextContents()).toEqual(['Second']);
  expect(await outline(page)).toEqual([]);
});

test('two tabs on one project both keep their work', async () => {
  const page = await open('scene=arms', { draws: false });
  await type(page, { Name: 'Shared' });
  await saved(page);
  const [other] = await Promise.all([
    page.waitForEvent('popup'),
    page.evaluate(() => void window.open(location.href)),
  ]);
  await row(other, 'Shared').waitFor();
  await type(other, { Name: 'Second' });
  await saved(other);
  await type(page, { Name: 'First' });
  await page.getByText('Another tab has changed Arms').waitFor();
  await saved(page);
  const names = () => page.getByRole('dialog').locator('strong').allTextContents();
  for (const name of ['Final', 'Arms']) {
    await type(page, { 'Project name': name });
    await saved(page);
    await choose(page, 'File', 'Projects…');
    await eventually(names).toEqual([name === 'Arms' ? 'Arms (copy)' : name, 'Arms']);
    await press(page, 'Escape');
  }
  for (const [tab, name] of [
    [page, 'First'],
    [other, 'Second'],
  ]) {
    await tab.reload();
    await row(tab, name).waitFor();
  }
  expect(await field(page, 'Project name').inputValue()).toBe('Arms (copy)');
});

test('an unkeyed pose on a built-in scene is kept, and the lab leads back to its project', async () => {
  const page = await open('scene=arms', { draws: false });
  const draft = [{ joint: 0, property: 'translation', value: [1, 2, 3] }];
  await page.evaluate((draft) => studio.setValues('move', draft), draft);
  await saved(page);
  const address = page.url();
  expect(address).toContain('project=');
  await page.getByRole('link', { name: 'Lab →' }).click();
  await page.getByRole('link', { name: '← Studio' }).click();
  await page.getByRole('treeitem').first().waitFor();
  expect([page.url(), await page.evaluate(() => studio.draft.value)]).toEqual([address, draft]);
});

test('assets are stored once, and a save that fails halfway is told and leaves the last whole state', async () => {
  const page = await open('scene=arms', { draws: false });
  page.on('dialog', (dialog) => dialog.accept());
  await type(page, { Name: 'Whole' });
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
  await type(page, { 'Rotation Z': '30' });
  await key();
  await saved(page);
  expect(await page.evaluate(() => assetsPut)).toBe(1);

  await page.evaluate(() => void Object.assign(window, { isFull: true }));
  await type(page, { Name: 'Half' });
  await key();
  expect(await page.getByRole('alert').textContent()).toMatch(/not being saved.*storage is full/);
  await receive(page, () => page.getByRole('button', { name: 'Download the project' }).click());
  await page.reload();
  await row(page, 'Whole').waitFor();
  expect(await field(page, 'Rotation Z').inputValue()).toBe('30');
});

test('what a failed first save left in the store is freed, and nothing else', async () => {
  const page = await open('scene=arms', { draws: false });
  await type(page, { Name: 'Whole' });
  await saved(page);
  /** Writes assets for these projects, and gives the projects that have any. */
  const owners = (strays = []) =>
    page.evaluate(async (strays) => {
      const result = (request) =>
        new Promise((resolve) => {
          request.onsuccess = () => resolve(request.result);
        });
      const store = (await result(indexedDB.open('rigstage')))
        .transaction('assets', 'readwrite')
        .objectStore('assets');
      for (const id of strays) store.put(new Blob(), [id, 'mesh']);
      return [...new Set((await result(store.getAllKeys())).map(([id]) => id))];
    }, strays);
  const id = await page.evaluate(() => new URLSearchParams(location.search).get('project'));
  expect(await owners(['!', `${id}0`, '~'])).toHaveLength(4);
  await choose(page, 'File', 'New project');
  await eventually(owners).toEqual([id]);
});

test('with storage blocked the studio works from the keyboard, and says that nothing is saved', async () => {
  const page = await open('scene=arms', {
    draws: false,
    prepare: (page) =>
      page.addInitScript(() => {
        const refuse = () => {
          throw new DOMException('Access is denied', 'SecurityError');
        };
        for (const name of ['indexedDB', 'localStorage'])
          Object.defineProperty(window, name, { get: refuse });
      }),
  });
  await press(page, 'F10', 'ArrowRight', 'ArrowRight', 'ArrowDown');
  await page.getByRole('menu', { name: 'Rig' }).waitFor();
  await press(page, 'ArrowDown', 'Enter');
  await row(page, 'Box').waitFor();
  expect(await page.getByRole('alert').textContent()).toMatch(
    /not being saved.*blocks its storage \(Access is denied\)/,
  );
  await page.keyboard.press('?');
  await page.getByRole('dialog').getByText('Mirror a copy').waitFor();
});
