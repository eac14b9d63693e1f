import { expect, test } from 'vitest';
import { eventually } from '../browser-page.ts';
import { choose, measured, receive, row, useStudio } from './studio-page.ts';

const open = useStudio();
const PHONE = { draws: false, hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } };
const button = (page, name) => page.getByRole('button', { name, exact: true });

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Each frame lists where the fingers are. */
async function touch(page, ...frames) {
  const session = await page.context().newCDPSession(page);
  let count = 0;
  for (const fingers of frames) {
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    const type = fingers.length > count ? 'touchStart' : 'touchMove';
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    count = fingers.length;
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await measured(page);
}

test('on a phone, fingers switch menus, pose, pinch and parent, with the viewport in sight', async () => {
  const page = await open('scene=arms', PHONE);
  const undoLabel = () => page.evaluate(() => studio.history.undoLabel.value);
  for (const name of ['File', 'Export']) await page.getByRole('menuitem', { name, exact: true }).tap();
  expect(await page.getByRole('menu').getAttribute('aria-label')).toBe('Export');
  await page.keyboard.press('Escape');

  // A second finger takes back the turn that the first began, and zooms instead.
  const camera = () => page.evaluate(() => JSON.stringify(studio.camera.value));
  const before = await camera();
  const [left, right, apart] = [100, 200, 300].map((x) => [x, 250]);
  await touch(page, [[60, 250]], [left], [left, right], [left, apart]);
  const zoomed = await camera();
  expect([await undoLabel(), zoomed === before]).toEqual([undefined, false]);
  await touch(page, [left], [right]);
  expect([await page.evaluate(() => studio.draft.value.length), await camera()]).toEqual([1, zoomed]);

  const [, y] = await middleOf(page.locator('.sheet .rows'));
  const [near, middle, far] = [200, 260, 320].map((x) => [x, y]);
  const loopWidth = async () => (await page.locator('.sheet .loop').boundingBox()).width;
  await page.evaluate(() => studio.keyPose(undefined, 1));
  const width = await loopWidth();
  await touch(page, [near], [near, far], [near, middle]);
  expect((await loopWidth()) / width).toBeCloseTo(0.5, 1);

  await button(page, 'Joints').tap();
  const rows = page.getByRole('treeitem');
  const grip = await middleOf(rows.nth(2).locator('.number'));
  const target = [grip[0], (await middleOf(rows.nth(3)))[1]];
  await touch(page, [grip], [[grip[0], grip[1] + 20]], [target]);
  expect(await undoLabel()).toBe('change the parent');

  for (const viewport of [PHONE.viewport, { width: 768, height: 1024 }, { width: 1024, height: 600 }]) {
    await page.setViewportSize(viewport);
    await measured(page);
    const view = await page.locator('.viewport-body').boundingBox();
    expect(view.height).toBeGreaterThan(viewport.height / 3);
    expect(await page.evaluate(() => [document.body.scrollWidth, document.body.scrollHeight])).toEqual([
      viewport.width,
      viewport.height,
    ]);
  }
  expect((await page.locator('.sheet .rows').boundingBox()).height).toBeGreaterThan(4 * 28);
});

test('a first visit is guided by what has been done, remembers it, and finds the manual', async () => {
  const page = await open('', { draws: false });
  const guide = page.getByRole('region', { name: 'Guide' });
  const step = () => guide.locator('[aria-current]').getAttribute('aria-label');
  expect(await step()).toBe('Step 1: Rig');
  await button(page, 'Use this one').click();
  await page.evaluate(() => studio.seek(0.5));
  expect(await step()).toBe('Step 2: Pose');
  await page.evaluate(() => studio.keyPose());
  await eventually(step).toBe('Step 3: Export');
  await page.reload();
  await row(page, 'Root').waitFor();
  expect(await step()).toBe('Step 3: Export');
  await receive(page, () => choose(page, 'Export', 'glTF'));
  await button(page, 'Got it').click();
  await page.reload();
  await row(page, 'Root').waitFor();
  expect(await guide.count()).toBe(0);
  await choose(page, 'Help', 'Guide me through it');
  await guide.waitFor();

  await page.evaluate(() =>
    studio.warn(
      'Opened',
      [...'abcdefgh'].map((name) => `${name}.obj: it has no faces.`),
    ),
  );
  expect(await page.locator('.notice p').allTextContents()).toEqual([
    'a.obj: it has no faces. (And 7 more like it.)',
  ]);
  await button(page, 'Show all 8').click();
  expect(await page.getByRole('dialog').textContent()).toContain('h.obj');
  await page.keyboard.press('Escape');

  await choose(page, 'Help', 'Steps and shortcuts');
  const address = await page.getByRole('link', { name: 'Read the manual' }).evaluate(({ href }) => href);
  await page.goto(address);
  await page.getByRole('cell', { name: 'Steps to the next pose' }).waitFor();
  await page
    .locator('article img')
    .first()
    .evaluate((picture) => picture.decode());
  await page.getByRole('link', { name: 'Pose text', exact: true }).click();
  await page.getByRole('heading', { level: 1, name: 'Pose text' }).waitFor();
});
