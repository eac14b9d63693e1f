import { expect, test } from 'vitest';
import { eventually, readPicture } from '../browser-page.ts';
import { field, press, useStudio } from './studio-page.ts';

const open = useStudio();

const [WHITE, RED, GREEN, BLACK] = [
  [255, 255, 255],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 0],
];
const near = (numbers, digits = 2) => numbers.map((number) => expect.closeTo(number, digits));
const polar = ([x, y], radius, degrees) => [
  x + radius * Math.cos((degrees * Math.PI) / 180),
  y + radius * Math.sin((degrees * Math.PI) / 180),
];

const renderWorker = (page) => page.workers().find((worker) => worker.url().includes('render-worker'));

/** The course's figure, and ways to work on it. Points are x and y in the model. */
async function openArms({ stageMayFail = false } = {}) {
  const page = await open('scene=arms', {
    viewport: { width: 1000, height: 620 },
    prepare(page) {
      // The site's own script holds on to the first stage, and fails the test on any error of it.
      if (stageMayFail) page.addInitScript = async () => {};
    },
  });
  const { mouse } = page;
  const overlay = page.locator('.viewport-overlay');
  const box = await overlay.boundingBox();
  /** Pixels in a unit. */
  const unit = Math.min(box.width, box.height) / 2;
  const onPage = ([x, y]) => [box.x + box.width / 2 + x * unit, box.y + box.height / 2 - y * unit];
  return {
    page,
    overlay,
    unit,
    onPage,
    press: (...keys) => press(page, ...keys),
    click: (point) => mouse.click(...onPage(point)),
    /** `before` runs while the button is still down. */
    async drag([from, ...path], { button = 'left', before = undefined } = {}) {
      await mouse.move(...onPage(from));
      await mouse.down({ button });
      for (const point of path) await mouse.move(...onPage(point));
      await before?.();
      await mouse.up({ button });
    },
    selection: () => page.evaluate(() => studio.selection.value),
    undoLabel: () => page.evaluate(() => studio.history.undoLabel.value),
    /** The degrees keyed about Z. */
    keysOf: (joint) =>
      page.evaluate(
        (joint) => [
          ...(studio.clip.value.channels.find((c) => c.joint === joint && c.axis?.[2])?.curve.values ?? []),
        ],
        joint,
      ),
    originOf: (joint) =>
      page.evaluate((joint) => [...studio.displayed.worlds.value[joint].slice(12, 14)], joint),
    /** What the stage draws at these points. */
    colorsAt: (...points) =>
      page.evaluate(async (points) => {
        const { width, data } = await stage.snapshot();
        return points.map((point) => {
          const [x, y] = stage.project([...point, 0]).map(Math.floor);
          return [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
        });
      }, points),
    /** Whether anything is painted over the stage within two pixels of a point. */
    isMarked: (point) =>
      overlay.evaluate((canvas, point) => {
        const [x, y] = stage.project([...point, 0]);
        return canvas
          .getContext('2d')
          .getImageData(x - 2, y - 2, 5, 5)
          .data.some(Boolean);
      }, point),
  };
}

test('the Course tool has the controls that students know, and Left in a field moves only the caret', async () => {
  const { page, overlay, unit, press, drag, selection, keysOf, colorsAt, isMarked, onPage } =
    await openArms();
  expect(await overlay.evaluate((canvas) => canvas === document.activeElement)).toBe(true);
  expect(await colorsAt([0.28, -0.48], [0.32, 0.32], [-0.68, 0.48], [0.98, 0.4], [0.32, 0.28])).toEqual([
    WHITE,
    RED,
    RED,
    GREEN,
    BLACK,
  ]);

  await press('3', '9');
  expect(await selection()).toEqual([3]);
  await press(']', ']');
  expect(await selection()).toEqual([0]);
  await press('[');
  expect(await selection()).toEqual([4]);

  const sideways = (pixels) =>
    drag([
      [-0.9, -0.8],
      [-0.9 + pixels / unit, -0.6],
    ]);
  await press('0', 's');
  await sideways(450);
  expect(await colorsAt([0.3, 0.7], [0.3, 0.9], [0.9, 0.4])).toEqual([RED, GREEN, BLACK]);
  await press('s', '1');
  await sideways(-1);
  await press('s');
  expect(await keysOf(0)).toEqual(near([0, 450, 450]));
  expect(await keysOf(1)).toEqual(near([0, 0, -1]));

  const playhead = () => page.evaluate(() => studio.playhead.value);
  const steps = [await playhead()];
  for (const _ of [0, 1]) steps.push(await press('r').then(playhead));
  expect(steps).toEqual([2, 0, 1]);
  await press('0', 'y');
  await sideways(30);
  expect(await page.evaluate(() => studio.draft.value)).toMatchObject([
    { joint: 0, axis: [0, 1, 0], value: near([30]) },
  ]);
  await press('p');
  expect(await page.evaluate(() => studio.playing.value)).toBe(true);
  await press('p');

  await page.setViewportSize({ width: 1000, height: 1100 });
  const { width, height } = await overlay.boundingBox();
  expect(width).toBeLessThan(height);
  await eventually(() => page.evaluate(() => stage.project([1, 1, 0]))).toEqual(
    near([width, (height - width) / 2], 1),
  );
  // A wide video holds the square from -1 to 1 and no more of an upright view, so the guide dims what is above it.
  await eventually(() => Promise.all([isMarked([0, 1.1]), isMarked([0, 0.9])])).toEqual([true, false]);
  await page.setViewportSize({ width: 1000, height: 620 });
  await eventually(() => page.evaluate(() => stage.camera.height)).toBe(2);

  const heading = () =>
    page.evaluate(() => (Math.atan2(stage.camera.eye[0], stage.camera.eye[2]) * 180) / Math.PI);
  await press('ArrowRight');
  expect(await heading()).toBeCloseTo(5);
  await drag(
    [
      [0, 0],
      [0.5, 0],
    ],
    { button: 'right' },
  );
  expect(await heading()).toBeCloseTo(5 - 45);
  expect(await keysOf(0)).toEqual(near([0, 450, 450]));

  const time = field(page, 'Time');
  await time.fill('1.25');
  await press('ArrowLeft', 'ArrowLeft');
  expect(await time.evaluate((input) => input.selectionStart)).toBe(2);
  expect(await heading()).toBeCloseTo(5 - 45);

  // One drag goes on through the poses that are saved during it.
  await press('Escape');
  await overlay.focus();
  await press('4', 'z');
  const [x, y] = onPage([0, -0.5]).map(Math.round);
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const degrees of [10, 30]) {
    await page.mouse.move(x + degrees, y);
    await press('s');
  }
  await page.mouse.up();
  expect((await keysOf(4)).slice(-2)).toEqual(near([10, 30]));
});

test('parts are picked as posed, and turned, moved, pulled and mirrored', async () => {
  const {
    page,
    unit,
    press,
    click,
    drag,
    selection,
    undoLabel,
    keysOf,
    originOf,
    colorsAt,
    isMarked,
    onPage,
  } = await openArms();
  const shoulder = [0.3, 0.4];
  const round = (...degrees) => degrees.map((angle) => polar(shoulder, 80 / unit, angle));

  await press('e');
  await drag(round(45, 135), { before: () => press('Escape') });
  expect([await keysOf(0), await undoLabel()]).toEqual([[], undefined]);
  await page.keyboard.down('Control');
  await drag(round(45, 79));
  await page.keyboard.up('Control');
  expect(await keysOf(0)).toEqual(near([30]));
  await press('Control+z');
  await drag(round(45, 135, 225, 315, 45, 135));
  expect(await keysOf(0)).toEqual(near([450]));
  await press('Control+z');
  expect([await keysOf(0), await undoLabel()]).toEqual([[], undefined]);
  await press('Control+Shift+z', 'q');

  await click([0.3, 0.9]);
  await eventually(selection).toEqual([1]);
  await eventually(() => isMarked([0.4, 0.9])).toBe(true);
  expect(await isMarked([-1, 0.4])).toBe(false);
  const [x, y] = onPage([-1, 0.4]);
  const fingertip = () => page.screenshot({ clip: { x: x - 4, y: y - 4, width: 8, height: 8 } });
  const unmarked = await fingertip();
  await page.keyboard.down('Shift');
  await click([-0.85, 0.4]);
  await page.keyboard.up('Shift');
  await eventually(selection).toEqual([1, 3]);
  await eventually(() => isMarked([-1, 0.4])).toBe(true);
  await click([0.85, 0.4]);
  await eventually(selection).toEqual([]);
  await eventually(fingertip).toEqual(unmarked);

  await press('Control+c', 'Shift+m');
  await eventually(() => Promise.all([keysOf(0), keysOf(2)])).toEqual([near([0]), near([-450])]);
  await press('Shift+r');
  await eventually(() => colorsAt([0.9, 0.4], [-0.9, 0.4])).toEqual([GREEN, GREEN]);
  await page.evaluate(() => studio.seek(1));
  await press('Control+v', 'o');
  expect(await keysOf(0)).toEqual(near([0, 450]));
  await eventually(() => isMarked([0.85, 0.4])).toBe(true);

  await press('o', 'i');
  await drag([
    [-0.95, 0.4],
    [-0.8, 0.2],
    [-0.7, 0.1],
  ]);
  await eventually(undoLabel).toBe('pull the limb');
  const held = () =>
    page.evaluate(() =>
      [0, 1].map(
        (axis) => studio.displayed.worlds.value[3][12 + axis] - 0.25 * studio.displayed.worlds.value[3][axis],
      ),
    );
  await eventually(held).toEqual(near([-0.7, 0.1]));
  expect(await colorsAt([-0.7, 0.1])).toEqual([GREEN]);

  await click([0, 0]);
  await eventually(selection).toEqual([4]);
  await press('w');
  await drag([
    [60 / unit, 0],
    [60 / unit + 0.2, -0.5],
  ]);
  expect(await originOf(4)).toEqual(near([0.2, 0]));
  await drag([
    [0.2, 0],
    [-0.1, -0.3],
  ]);
  expect(await originOf(4)).toEqual(near([-0.1, -0.3]));
});

test('a pivot is placed by a click and by its gizmo with nothing moving, and the rest pose is edited', async () => {
  const { page, unit, press, click, drag, selection, originOf, isMarked } = await openArms();
  const before = await readPicture(page);
  await press('v');
  expect(await page.evaluate(() => studio.mode.value)).toBe('rig');
  await eventually(() => isMarked([-0.5, 0.4])).toBe(true);
  // The second click of a double click must not place the pivot of the part that the first selected.
  const pivot = await originOf(2);
  await click([-0.6, 0.35]);
  await eventually(selection).toEqual([2]);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await readPicture(page);
  expect(await originOf(2)).toEqual(pivot);
  await click([-0.6, 0.35]);
  await eventually(() => originOf(2)).toEqual(near([-0.6, 0.35]));
  await drag([
    [-0.6, 0.35 + 60 / unit],
    [-0.4, 0.45 + 60 / unit],
  ]);
  expect([await originOf(2), await originOf(3)]).toEqual([near([-0.6, 0.45]), near([-0.7, 0.4])]);
  expect((await readPicture(page)).covered).toBe(before.covered);

  await press('t');
  await drag([
    [-0.6 + 60 / unit, 0.45],
    [-0.6 + 90 / unit, 0.45],
  ]);
  expect(
    await page.evaluate(() => studio.project.value.parts.find(({ joint }) => joint === 2).stretch),
  ).toEqual(near([1.5, 1, 1]));
  // The ring about Y is seen edge on. Half its girth, rolled along, is half a turn.
  await press('e');
  await drag([
    [-0.6 + 30 / unit, 0.45],
    [-0.6 + (30 + 80 * Math.PI) / unit, 0.45],
  ]);
  expect(await originOf(3)).toEqual(near([-0.5, 0.4]));

  expect(await isMarked([0.8, -0.5])).toBe(false);
  await page.evaluate(() =>
    studio.edit('lay a floor', (project) => ({ ...project, backdrop: { ...project.backdrop, floor: true } })),
  );
  await eventually(() => isMarked([0.8, -0.5])).toBe(true);
  await press('v', 'm');
  expect(await page.evaluate(() => studio.tool.value)).toBe('course');
});

test('the stage follows the troupe and the camera keys, and rests when untouched', async () => {
  const { page, unit, press, drag, colorsAt, onPage } = await openArms();
  const seek = (time) => page.evaluate((time) => studio.seek(time), time);
  const framed = await page.evaluate(() => {
    const { camera } = studio.editorState.value;
    studio.edit('form a troupe', (project) => ({
      ...project,
      troupe: { count: 2, formation: 'grid', stagger: 0.5, spacing: 0.4 },
    }));
    const framed = stage.camera;
    studio.camera.value = camera;
    return framed;
  });
  expect(framed).toMatchObject({ projection: 'orthographic', target: near([0.5, 0, 0]) });
  await press('2', 's');
  await drag([
    [0, -0.8],
    [-90 / unit, -0.8],
  ]);
  await press('s');
  // The follower stands a unit to the right. Its raised arm is half a second behind, and so at 45°.
  const follower = polar([0.7, 0.4], 0.55, 135);
  expect(await colorsAt([-0.3, 0.95], follower, [0.7, 0.95])).toEqual([GREEN, GREEN, BLACK]);
  await seek(0.5);
  expect(await colorsAt(polar([-0.3, 0.4], 0.55, 135), follower)).toEqual([GREEN, BLACK]);

  const target = () => page.evaluate(() => stage.camera.target[0]);
  await seek(0);
  await press('Shift+k');
  await seek(1);
  await press('Shift+ArrowRight', 'Shift+ArrowRight');
  expect(await target()).toBeCloseTo(0.2);
  await press('Shift+k');
  await seek(0.5);
  expect(await target()).toBeCloseTo(0.1);
  await press('Shift+l');
  expect(await target()).toBeCloseTo(0.2);

  await page.evaluate(() => stage.settled());
  const worker = renderWorker(page);
  await worker.evaluate(() => {
    const { useProgram } = WebGL2RenderingContext.prototype;
    globalThis.passes = 0;
    WebGL2RenderingContext.prototype.useProgram = function (program) {
      passes++;
      useProgram.call(this, program);
    };
  });
  await press('1', 'e', 'b', 'o');
  await page.mouse.move(...onPage([0.5, 0.4]));
  await page.evaluate(() => stage.settled());
  expect(await worker.evaluate(() => passes)).toBe(0);
  await seek(0.25);
  await eventually(() => worker.evaluate(() => passes)).toBeGreaterThan(0);
});

test('a drag goes on, and the work shows again, when the device is lost or the worker dies in the middle of it', async () => {
  const { page, unit, press, drag, keysOf, colorsAt, onPage } = await openArms({ stageMayFail: true });
  /** Turns the selected joint by 90°. Halfway, `mishap` runs in the worker. */
  const turnThrough = (mishap, isBack) =>
    drag(
      [
        [0, -0.8],
        [45 / unit, -0.8],
      ],
      {
        async before() {
          await renderWorker(page).evaluate(mishap);
          await page.waitForFunction(isBack);
          await page.mouse.move(...onPage([90 / unit, -0.8]));
        },
      },
    );
  await page.evaluate(() => {
    window.first = stage;
    stage.on('backend', () => Object.assign(window, { isRestarted: true }));
  });
  await renderWorker(page).evaluate(() => {
    const { useProgram } = WebGL2RenderingContext.prototype;
    self.drawing = new Promise((resolve) => {
      WebGL2RenderingContext.prototype.useProgram = function (program) {
        resolve(this);
        useProgram.call(this, program);
      };
    });
  });

  await press('s');
  await turnThrough(
    async () => (await self.drawing).getExtension('WEBGL_lose_context').loseContext(),
    () => window.isRestarted,
  );
  await press('s', '1');
  expect(await colorsAt([0.3, 0.7], [0.3, 0.9])).toEqual([RED, GREEN]);
  await turnThrough(
    () => void setTimeout(() => reportError(new Error('Out of order'))),
    () => stage !== first,
  );
  await press('s');
  await eventually(() => colorsAt([0.3, 0.6], [0.1, 0.8], [0.3, 0.95])).toEqual([RED, GREEN, BLACK]);
  expect([await keysOf(0), await keysOf(1)]).toEqual([near([0, 90, 90]), near([0, 0, 90])]);
  await press('Control+z');
  expect(await keysOf(1)).toEqual(near([0, 0]));
});
