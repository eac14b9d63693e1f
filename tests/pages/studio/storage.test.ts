import { expect, test } from 'vitest';
import { fixture } from '../../project/project-files.ts';
import { eventually } from '../browser-page.ts';
import { choose, field, outline, press, receive, row, saved, type, useStudio } from './studio-page.ts';

const open = useStudio();

const DRAFT = [{ joint: 0, property: 'translation', value: [1, 2, 3] }];
const button = (page, name) => page.getByRole('button', { name, exact: true });
const listed = (page) => page.getByRole('dialog').locator('strong').allTextContents();
const draftOf = (page) => page.evaluate(() => studio.draft.value);
const pose = (page) => page.evaluate((draft) => studio.setValues('move', draft), DRAFT);
const opened = (page) => page.waitForFunction(() => window.studio?.opened.value > 0);
const reload = (page) => page.reload().then(() => opened(page));

async function openAnotherTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await opened(other);
  return other;
}

/** Zooms the view, and waits for the save that follows. The Projects dialog lists only after that. */
async function turnWheel(page) {
  const before = await page.evaluate(() => JSON.stringify(studio.camera.value));
  await page.locator('.viewport-overlay').hover();
  await page.mouse.wheel(0, 200);
  await page.waitForFunction((before) => JSON.stringify(studio.camera.value) !== before, before);
  await choose(page, 'File', 'Projects…');
  await page.getByRole('dialog').getByRole('listitem').first().waitFor();
  await press(page, 'Escape');
}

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

test('projects are listed and reopened, and even the open one can be deleted, restored and erased', async () => {
  const page = await open('scene=arms', { draws: false });
  await type(page, { 'Project name': 'First' });
  await choose(page, 'File', 'New project');
  await eventually(() => outline(page)).toEqual([]);
  await type(page, { 'Project name': 'Second' });
  await choose(page, 'File', 'Projects…');
  await page.getByRole('dialog').getByText('First').click();
  await row(page, 'Torso').waitFor();
  await page.goto(page.url().replace(/&project=\w+/, ''));
  await opened(page);
  expect(await field(page, 'Project name').inputValue()).toBe('First');

  await choose(page, 'File', 'Projects…');
  await button(page, 'Delete First').dblclick();
  await eventually(() => listed(page)).toEqual(['Second']);
  expect(await outline(page)).toEqual([]);
  // The focus is still on the same row.
  await press(page, 'Enter');
  await row(page, 'Torso').waitFor();
  await eventually(async () => (await listed(page)).sort()).toEqual(['First', 'Second']);

  const address = page.url();
  await button(page, 'Delete First').click();
  await button(page, 'Restore First').waitFor();
  await page.goto(address);
  await button(page, 'Restore it').click();
  await eventually(() => field(page, 'Project name').inputValue()).toBe('First');

  await choose(page, 'File', 'Projects…');
  await button(page, 'Delete Second').click();
  for (const answer of ['dismiss', 'accept']) {
    await button(page, 'Restore Second').waitFor();
    page.once('dialog', (question) => question[answer]());
    await button(page, 'Erase deleted projects…').click();
  }
  await eventually(() => page.getByRole('dialog').getByRole('listitem').count()).toBe(1);
  expect(await listed(page)).toEqual(['First']);
});

test("an idle tab keeps another's unkeyed pose and settings, and does not bring back what that deletes", async () => {
  const page = await open('scene=arms', { draws: false });
  await type(page, { Name: 'Shared' });
  await saved(page);
  const idle = await openAnotherTab(page);
  await page.getByLabel('Time grid').selectOption('24 fps');
  await turnWheel(page);
  await turnWheel(idle);
  const third = await openAnotherTab(page);
  expect(await third.getByLabel('Time grid').inputValue()).toBe('frame 24');
  await third.close();

  await pose(page);
  await saved(page);
  await button(idle, 'Outdated: update').waitFor();
  await turnWheel(idle);
  await reload(page);
  expect(await draftOf(page)).toEqual(DRAFT);
  await button(idle, 'Outdated: update').click();
  await saved(idle);
  expect(await draftOf(idle)).toEqual(DRAFT);

  await choose(page, 'File', 'Projects…');
  await button(page, 'Delete Arms').click();
  await button(idle, 'Deleted: restore').waitFor();
  await turnWheel(idle);
  await press(page, 'Escape');
  await choose(page, 'File', 'Projects…');
  await button(page, 'Restore Arms').waitFor();
  expect(await listed(page)).toEqual([]);
  await button(idle, 'Deleted: restore').click();
  await saved(idle);
});

test('an unkeyed pose that another tab saves over goes on in a copy', async () => {
  const page = await open('scene=arms', { draws: false });
  await pose(page);
  await saved(page);
  const other = await openAnotherTab(page);
  await type(other, { Time: 1 });
  await page.getByText('Another tab has changed Arms').waitFor();
  await saved(page);
  await reload(page);
  expect([await field(page, 'Project name').inputValue(), await draftOf(page)]).toEqual([
    'Arms (copy)',
    DRAFT,
  ]);
});

test('settings outlast a reload, of a built-in scene too, and each project has its own', async () => {
  const page = await open('scene=arms', { draws: false });
  const settings = () =>
    Promise.all([
      ...['Auto-key', 'Repeat'].map((name) =>
        page.getByRole('button', { name }).getAttribute('aria-pressed'),
      ),
      page.getByLabel('Time grid').inputValue(),
    ]);
  for (const name of ['Auto-key', 'Repeat']) await page.getByRole('button', { name }).click();
  await page.getByLabel('Time grid').selectOption('25 fps');
  await reload(page);
  await eventually(settings).toEqual(['false', 'false', 'frame 25']);

  await type(page, { 'Project name': 'Slow' });
  await choose(page, 'File', 'New project');
  await eventually(() => outline(page)).toEqual([]);
  await page.getByLabel('Time grid').selectOption('60 fps');
  await choose(page, 'File', 'Projects…');
  await page.getByRole('dialog').getByText('Slow').click();
  await eventually(settings).toEqual(['false', 'false', 'frame 25']);
});

test.each([true, false])(
  'persistent storage is asked for once there is work to lose (granted: %s)',
  async (answer) => {
    const page = await open('scene=arms', {
      draws: false,
      prepare: (page) =>
        page.addInitScript((answer) => {
          window.asked = 0;
          navigator.storage.persist = async () => ++window.asked > 0 && answer;
        }, answer),
    });
    expect(await page.evaluate(() => asked)).toBe(0);
    for (const Name of ['One', 'Two']) {
      await type(page, { Name });
      await saved(page);
    }
    expect(await page.evaluate(() => asked)).toBe(1);
    expect(await button(page, 'This browser may clear your projects').count()).toBe(answer ? 0 : 1);
    if (answer) return;
    await button(page, 'This browser may clear your projects').click();
    await page.getByRole('dialog').getByText('refused to keep projects').waitFor();
  },
);

test('an autosave of version 1 opens and goes on, although a tab of that version is still open', async () => {
  const page = await open('scene=empty', { draws: false });
  const dump = JSON.parse(Buffer.from(fixture('version-1-autosave.json')));
  // This page stands for the old tab: it holds the database open, and later saves its editor state as that would.
  const write = (stores) =>
    page.evaluate(async (stores) => {
      const request = indexedDB.open('rigstage', 1);
      await new Promise((resolve) => request.addEventListener('success', resolve));
      const transaction = request.result.transaction(Object.keys(stores), 'readwrite');
      const blob = (base64) => new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
      for (const [name, records] of Object.entries(stores)) {
        for (const [key, value] of records)
          transaction.objectStore(name).put(name === 'assets' ? blob(value) : value, key);
      }
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    }, stores);
  await write(dump.stores);

  const next = await page.context().newPage();
  await next.goto(page.url().replace('scene=empty', ''));
  await row(next, 'Pole').waitFor();
  const draft = JSON.parse(dump.stores.places[0][1]).draft;
  expect(await draftOf(next)).toEqual(draft);
  const outlineBefore = await outline(next);
  await type(next, { 'Project name': 'Newer' });
  await saved(next);
  await write({ places: [[dump.stores.places[0][0], '{}']] });
  await reload(next);
  await row(next, 'Pole').waitFor();
  expect([await field(next, 'Project name').inputValue(), await draftOf(next)]).toEqual(['Newer', draft]);
  expect(await outline(next)).toEqual(outlineBefore);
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
  for (const name of ['Final', 'Arms']) {
    await type(page, { 'Project name': name });
    await saved(page);
    await choose(page, 'File', 'Projects…');
    await eventually(() => listed(page)).toEqual([name === 'Arms' ? 'Arms (copy)' : name, 'Arms']);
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

  await page.goto(other.url());
  await opened(page);
  await type(other, { Name: 'Third' });
  await saved(other);
  await type(page, { Name: 'Fourth' });
  await page.getByText('a copy, "Arms (copy 2)"').waitFor();
});

test('an unkeyed pose on a built-in scene is kept, and the lab leads back to its project', async () => {
  const page = await open('scene=arms', { draws: false });
  await pose(page);
  await saved(page);
  const address = page.url();
  expect(address).toContain('project=');
  await page.getByRole('link', { name: 'Lab →' }).click();
  await page.getByRole('link', { name: '← Studio' }).click();
  await page.getByRole('treeitem').first().waitFor();
  expect([page.url(), await draftOf(page)]).toEqual([address, DRAFT]);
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
  await field(page, 'Project name').focus();
  await press(page, 'F10', 'ArrowRight', 'ArrowRight', 'ArrowDown');
  await page.getByRole('menu', { name: 'Rig' }).waitFor();
  await press(page, 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
  await row(page, 'Box').waitFor();
  expect(await page.getByRole('alert').textContent()).toMatch(
    /not being saved.*blocks its storage \(Access is denied\)/,
  );
  await page.keyboard.press('F1');
  await page.getByRole('dialog').getByText('Mirror a copy').waitFor();
});
