import { expect, test } from 'vitest';
import { eventually, readPicture, useBrowser, WITHOUT_WEBGPU } from './browser-page.ts';
import { useSite } from './site.ts';

const newPage = useBrowser(WITHOUT_WEBGPU);
const visit = useSite('tests/pages/plain-stage.html');
const DEGREES = 180 / Math.PI;
/** A point on the canvas that no control covers. */
const [X, Y] = [520, 200];

/** The camera starts 5 units along Z from the origin, so the viewer's right is X. */
async function open(options = {}) {
  const page = await newPage(options);
  await visit(page, '');
  await page.waitForFunction(() => window.stage);
  await page.evaluate(() => stage.setCamera({ eye: [0, 0, 5], target: [0, 0, 0] }));
  return page;
}

async function readCamera(page) {
  const { eye, target } = await page.evaluate(async () => {
    // Gestures are sent on the next display frame.
    await new Promise(requestAnimationFrame);
    await stage.settled();
    return stage.camera;
  });
  const [x, y, z] = eye.map((value, axis) => value - target[axis]);
  const distance = Math.hypot(x, y, z);
  return { yaw: Math.atan2(x, z) * DEGREES, pitch: Math.asin(y / distance) * DEGREES, distance, target };
}

async function drag(page, right, down, button = 'left') {
  await page.mouse.move(X, Y);
  await page.mouse.down({ button });
  await page.mouse.move(X + right, Y + down, { steps: 3 });
  await page.mouse.up({ button });
}

/**
 * Holds a key for `seconds` by the events' timestamps, however long they really take to arrive. The release is dated
 * ahead, because the browser cuts off any time from before the page opened.
 */
async function hold(page, key, seconds) {
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, timestamp: start });
  await session.send('Input.dispatchKeyEvent', { type: 'keyUp', key, timestamp: start + seconds });
}

test('the mouse orbits and pans, and framing brings the figure back', async () => {
  const page = await open();
  await drag(page, 100, 50);
  expect(await readCamera(page)).toMatchObject({
    yaw: expect.closeTo(-45),
    pitch: expect.closeTo(22.5),
    distance: expect.closeTo(5),
  });

  const origin = () => page.evaluate(() => stage.project([0, 0, 0]));
  const [x, y] = await origin();
  await drag(page, 60, -30, 'right');
  expect((await readCamera(page)).yaw).toBeCloseTo(-45);
  expect(await origin()).toEqual([expect.closeTo(x + 60), expect.closeTo(y - 30)]);

  const reset = () =>
    page.evaluate(() => {
      stage.setCamera({ eye: [0, 0, 5], target: [0, 0, 0] });
      stage.frame();
    });
  await reset();
  const framed = await readPicture(page);
  await drag(page, -80, 40, 'right');
  await drag(page, 30, 30);
  await readCamera(page);
  expect(await readPicture(page)).not.toEqual(framed);
  await reset();
  expect(await readPicture(page)).toEqual(framed);
});

test('the wheel zooms only once the view has the focus', async () => {
  const page = await open();
  await page.evaluate(() => addEventListener('wheel', (event) => (window.taken = event.defaultPrevented)));
  await page.mouse.move(X, Y);
  await page.mouse.wheel(0, 200);
  await eventually(() => page.evaluate(() => window.taken)).toBe(false);
  expect((await readCamera(page)).distance).toBeCloseTo(5);

  await page.mouse.click(X, Y);
  await page.mouse.wheel(0, 200);
  await eventually(async () => (await readCamera(page)).distance).toBeGreaterThan(6);
});

test('one finger orbits, and two pinch', async () => {
  const page = await open({ hasTouch: true });
  const session = await page.context().newCDPSession(page);
  const swipe = async (from, to) => {
    for (const [type, offsets] of Object.entries({ touchStart: from, touchMove: to, touchEnd: [] })) {
      const touchPoints = offsets.map((offset, id) => ({ id, x: X + offset, y: Y }));
      await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
  };
  await swipe([0], [-100]);
  await eventually(async () => (await readCamera(page)).yaw).toBeCloseTo(45);
  await swipe([-40, 40], [-80, 80]);
  await eventually(() => readCamera(page)).toMatchObject({
    yaw: expect.closeTo(45),
    distance: expect.closeTo(2.5),
  });
});

test("arrow keys orbit at 180 degrees a second, Right to the viewer's right, and stop short of the poles", async () => {
  const page = await open();
  await page.locator('canvas').focus();
  await hold(page, 'ArrowRight', 0.5);
  expect((await readCamera(page)).yaw).toBeCloseTo(90, 0);
  await hold(page, 'ArrowLeft', 0.75);
  expect((await readCamera(page)).yaw).toBeCloseTo(-45, 0);

  for (const [key, sign] of Object.entries({ ArrowUp: 1, ArrowDown: -1 })) {
    await hold(page, key, 30);
    const { yaw, pitch } = await readCamera(page);
    expect(sign * pitch).toBeGreaterThan(85);
    expect(sign * pitch).toBeLessThan(90);
    expect(yaw).toBeCloseTo(-45, 0);
  }
});

test('Left in the number field moves no camera', async () => {
  const page = await open();
  await page.mouse.click(X, Y);
  const before = await readCamera(page);
  await page.getByRole('spinbutton').focus();
  await hold(page, 'ArrowLeft', 0.5);
  expect(await readCamera(page)).toEqual(before);
});

test('a screen twice as dense gets twice the pixels each way', async () => {
  const page = await open({ deviceScaleFactor: 2 });
  const { width, height } = await page.locator('canvas').boundingBox();
  expect(await readPicture(page)).toMatchObject({ width: 2 * width, height: 2 * height });
});
