import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { eventually } from '../browser-page.ts';
import { dropFiles } from '../model-files.ts';
import { choose, importPoses, receive, type, useStudio } from './studio-page.ts';
import { decodeSound, decodeVideo, heightOf, toneWav } from './video-files.ts';

const open = useStudio();

const [RED, GREEN, WHITE, TEAL, PINK] = [
  [255, 0, 0],
  [0, 255, 0],
  [255, 255, 255],
  [51, 153, 204],
  [230, 90, 160],
];

const named = (page, role, name) => page.getByRole('dialog').getByRole(role, { name, exact: true });
const row = (...angles) =>
  [...angles, ...Array(20 - angles.length).fill(0)].map((angle) => `${angle.toFixed(1)} `).join('');

const exported = (page) => receive(page, () => named(page, 'button', 'Export').click());

/** At a point of the course figure's plane, of which a frame shows a height of 2. */
function colorAt({ width, height, data }, x, y) {
  const at = 4 * (Math.floor(((1 - y) * height) / 2) * width + Math.floor((width + x * height) / 2));
  return [...data.subarray(at, at + 4)];
}

/** The usual slack is for thin things that move, which a codec blurs. Large areas show whether colours are right. */
function expectColor(frame, [x, y], color, slack = 40) {
  const found = colorAt(frame, x, y);
  const miss = Math.max(...color.map((value, i) => Math.abs(value - found[i])));
  expect(miss, `${found} at ${x}, ${y} should be ${color}`).toBeLessThanOrEqual(slack);
}

/** A point on the +x arm, this far from its shoulder. */
const onArm = (reach, degrees) => [
  0.3 + reach * Math.cos((degrees * Math.PI) / 180),
  0.4 + reach * Math.sin((degrees * Math.PI) / 180),
];

const setBackdrop = (page, changes) =>
  page.evaluate(
    (changes) =>
      studio.edit('set', (project) => ({ ...project, backdrop: { ...project.backdrop, ...changes } })),
    changes,
  );

/** Twice as wide as high: pink above, teal below. */
function backdropPicture() {
  const png = new PNG({ width: 64, height: 32 });
  for (let i = 0; i < 64 * 32; i++) png.data.set([...(i < 64 * 16 ? PINK : TEAL), 255], 4 * i);
  return { name: 'sky.png', bytes: new Uint8Array(PNG.sync.write(png)) };
}

test('pose text is mapped in a dialog, and comes out again as poses and pictures', async () => {
  const page = await open('scene=arms');
  await page.evaluate(() => studio.edit('rename', (project) => ({ ...project, name: '../a:b' })));
  await dropFiles(page, { 'bad.txt': Buffer.from('1 2 3\n4 nan 6\n7 8 9\n') });
  await page.getByRole('alert').getByText('bad.txt: line 2, column 2').waitFor();
  await page.keyboard.press('Enter');
  await dropFiles(page, { 'wave.txt': Buffer.from(row() + row(-45, 0, 0, 0, 0, 7) + row(-90)) });
  await page.getByText('How many angles make one?').waitFor();
  await type(page, { Columns: 20 });
  await page.getByText('3 rows of 20 columns, 2 s').waitFor();
  await page.getByText('Column 6 has angles, but turns no joint.').waitFor();

  await named(page, 'combobox', 'Column 3 joint').selectOption('No joint');
  await named(page, 'button', 'Column 1: add a turn').click();
  await named(page, 'combobox', 'Column 1, turn 2, joint').selectOption('2: Right upper arm');
  await named(page, 'button', 'Column 1, turn 2, reversed').click();
  await type(page, { 'Seconds a row': 0.5, 'Keep the map as': 'Mirror' });
  await named(page, 'slider', 'Row to preview').fill('2');
  // The preview is framed to fit, so only the order of things is known: hands hang below the upper arms.
  await eventually(async () => {
    const { data, width } = PNG.sync.read(await named(page, 'img', 'Preview').screenshot());
    const lowest = (color) =>
      Math.floor(new Uint32Array(data.buffer, data.byteOffset, data.length / 4).lastIndexOf(color) / width);
    return lowest(0xff00ff00) - lowest(0xff0000ff);
  }).toBeGreaterThan(5);
  await importPoses(page);

  await page.getByRole('menuitem', { name: 'Export', exact: true }).click();
  expect(await page.getByRole('menu').getByRole('menuitem').allTextContents()).toEqual([
    'Video',
    'Picture',
    'glTF',
    'Poses',
    'C code',
  ]);
  await page.getByRole('menuitem', { name: 'Poses' }).click();
  await page.getByText('Dance: 3 rows of 20 columns, 1 s').waitFor();
  const poses = await receive(page, () => page.keyboard.press('Enter'));
  expect([poses.name, `${poses.bytes}`]).toEqual(['-a-b.txt', `${row()}\n${row(-45)}\n${row(-90)}\n`]);

  await choose(page, 'Export', 'Poses');
  await named(page, 'combobox', 'Column 1, turn 2, joint').selectOption('No joint');
  await page.getByText('their turns are left out: "Right upper arm"').waitFor();
  await page.keyboard.press('Escape');

  await setBackdrop(page, { picture: backdropPicture() });
  // The view leaves a keyed camera that looks elsewhere, and the picture goes with the view.
  await page.evaluate(() => {
    const view = studio.camera.value;
    studio.seek(0.5);
    studio.camera.value = { ...view, eye: [9, 0, 5], target: [9, 0, 0] };
    studio.commands.find(({ name }) => name === 'Key the camera').run();
    studio.settings.followsCameraKeys.value = false;
    studio.camera.value = view;
  });
  await choose(page, 'Export', 'Picture');
  for (const [Width, reason] of [
    ['wide', 'That is not a number'],
    [9000, 'The most is 8,192.'],
  ]) {
    await type(page, { Width });
    await page.getByRole('dialog').getByRole('alert').getByText(reason).waitFor();
  }
  await type(page, { Width: 151, Height: 100 });
  const picture = PNG.sync.read((await exported(page)).bytes);
  expect([picture.width, picture.height]).toEqual([151, 100]);
  expectColor(picture, onArm(0.55, -45), GREEN, 0);
  expectColor(picture, [0, 0.8], [...PINK, 255], 1);
  expectColor(picture, [1.4, -0.8], [...TEAL, 255], 1);

  await setBackdrop(page, { picture: undefined, floor: true });
  await choose(page, 'Export', 'Picture');
  await named(page, 'checkbox', 'Transparent, with no floor').check();
  const cutOut = PNG.sync.read((await exported(page)).bytes);
  expectColor(cutOut, onArm(0.2, -45), [...RED, 255], 0);
  expectColor(cutOut, [0, 0.8], [0, 0, 0, 0], 0);
});

test('a video has the frames, colours and music of the project as it was, even from a hidden tab', async () => {
  const page = await open('scene=arms');
  await dropFiles(page, {
    'swing.txt': Buffer.from(`${row()}\n${row(-80)}\n`),
    'tones.wav': toneWav(1, 440, 1000),
  });
  await importPoses(page);
  await page.evaluate(() =>
    studio.edit('set', (project) => ({ ...project, music: { ...project.music, start: 0.5, volume: 0.5 } })),
  );
  await setBackdrop(page, { color: TEAL.map((value) => value / 255) });
  const workers = () =>
    page.workers().filter((worker) => /render-worker|export-worker/.test(worker.url())).length;

  await choose(page, 'Export', 'Video');
  await type(page, { Width: 191, Height: 128, 'Frames a second': 8, To: 4000 });
  await page.getByText('A video can last 60 min at most').waitFor();
  await type(page, { To: 3000 });
  await named(page, 'textbox', 'To').fill('2000');
  await named(page, 'button', 'Export').click();
  await page.getByText(/Frame \d+ of 16,000/).waitFor();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await eventually(workers).toBe(1);
  await eventually(() => page.evaluate(() => studio.notices.jobs.value.length)).toBe(0);
  expect(await page.evaluate(() => studio.notices.list.value)).toEqual([]);

  await choose(page, 'Export', 'Video');
  await named(page, 'combobox', 'Length').selectOption('To the end of the music');
  await named(page, 'combobox', 'Format').selectOption('WebM');
  await page.getByText('Dance: 1.5 s, 12 frames').waitFor();
  // A hidden tab gets no animation frames, in the page or in a worker, and its timers may wait for a minute.
  await page.route('**/render-worker*', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `requestAnimationFrame = () => 0;${await response.text()}` });
  });
  const webm = await receive(page, () =>
    named(page, 'button', 'Export').evaluate((button) => {
      const held = [];
      const { requestAnimationFrame, setTimeout } = window;
      window.requestAnimationFrame = window.setTimeout = (callback) => -held.push(callback);
      window.showAgain = () => {
        Object.assign(window, { requestAnimationFrame, setTimeout });
        for (const callback of held) setTimeout(callback);
      };
      button.click();
      studio.edit('clear', (project) => ({
        ...project,
        clips: [{ ...project.clips[0], channels: [] }],
        music: undefined,
      }));
    }),
  );
  await page.evaluate(() => {
    showAgain();
    studio.undo();
  });
  expect(webm.name).toBe('Arms.webm');
  const { frames, ...container } = await decodeVideo(page, webm.bytes);
  expect(container).toEqual({ codecs: ['vp9', 'opus'], seconds: 1.5 });
  expect(frames.map(({ time }) => 8 * time)).toEqual([...Array(12).keys()]);
  expect([frames[0].width, frames[0].height]).toEqual([192, 128]);
  for (const [i, frame] of frames.entries()) {
    const degrees = -10 * (i % 8);
    expectColor(frame, onArm(0.25, degrees), RED);
    expectColor(frame, onArm(0.58, degrees), GREEN);
    expectColor(frame, onArm(0.62, degrees + 17), TEAL);
    expectColor(frame, [-1, -0.5], TEAL, 3);
    expectColor(frame, [0, 0], WHITE, 3);
  }
  const [left, right] = await decodeSound(page, webm.bytes);
  expect(left.length / 8000).toBeCloseTo(1.5, 1);
  expect(left.findIndex((value) => Math.abs(value) > 0.1) / 8000).toBeCloseTo(0.5, 2);
  const heights = [left, right].flatMap((side) =>
    [440, 1000].map((hertz) => heightOf(side, hertz, 0.75, 1.25)),
  );
  expect(heights).toEqual([0.25, 0, 0, 0.25].map((height) => expect.closeTo(height, 1)));

  // Silent and twice as fast, in front of a picture, with the camera keyed 0.5 to the right, and a follower at x = 1.5.
  await setBackdrop(page, { picture: backdropPicture() });
  await page.evaluate(() => {
    const camera = {
      times: Float32Array.of(0),
      values: Float32Array.of(0.5, 0, 5, 0.5, 0, 0, 40, 2),
      eases: Uint8Array.of(1),
    };
    studio.editClip('set', (clip) => ({ ...clip, speed: 2, camera }));
    const view = studio.camera.value;
    const troupe = { count: 2, formation: 'grid', spacing: 0.6, stagger: 0.75 };
    studio.edit('set', (project) => ({ ...project, troupe }));
    studio.camera.value = view;
  });
  await choose(page, 'Export', 'Video');
  await named(page, 'checkbox', 'tones.wav').uncheck();
  await named(page, 'combobox', 'Format').selectOption('MP4');
  const mp4 = await exported(page);
  expect(mp4.name).toBe('Arms.mp4');
  const fast = await decodeVideo(page, mp4.bytes);
  expect([fast.codecs, fast.seconds, fast.frames.length]).toEqual([['avc', undefined], 0.5, 4]);
  const last = fast.frames[3];
  const [x, y] = onArm(0.58, -60);
  expectColor(last, [x - 0.5, y], GREEN);
  expectColor(last, [-1, 0.4], RED);
  expectColor(last, [1, 0], WHITE);
  expectColor(last, [1.45, 0.44], RED);
  expectColor(last, [1, 0.7], PINK, 5);
  expectColor(last, [1, -0.7], TEAL, 5);
});
