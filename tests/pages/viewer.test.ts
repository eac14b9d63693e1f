import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, readPicture, useBrowser } from './browser-page.ts';
import { dragFiles, dropFiles, flagGlb, looseFlag } from './model-files.ts';
import { pauseCrowd, radio, readout, useSite } from './viewer-site.ts';

const newPage = useBrowser();
const visit = useSite();
const corpus = process.env.RIGSTAGE_CORPUS;

async function open(query) {
  const page = await newPage();
  await visit(page, query);
  await pauseCrowd(page);
  return page;
}

async function dropModel(page, name, bytes) {
  await dropFiles(page, { [name]: bytes });
  await radio(page, name).waitFor();
}

const clips = (page) => page.locator('option').allTextContents();
const slider = (page, name) => page.getByRole('slider', { name });

test('500 figures dance; a dropped model grows to 10,000 and shows on both back ends', async () => {
  const page = await open('');
  await eventually(() => readout(page, 'Visible')).toMatch(/^[1-9]\d+ of 500$/);
  expect(await page.locator('option:checked').textContent()).toBe('Dance');
  expect((await readPicture(page)).covered).toBeGreaterThan(20_000);

  const drop = await dragFiles(page, { 'flag.glb': await flagGlb() });
  await page.getByText('Drop to open').waitFor();
  await drop();
  await eventually(() => clips(page)).toEqual(['Hoist']);
  expect(await page.getByText('Drop to open').count()).toBe(0);

  const track = await slider(page, 'Count').boundingBox();
  const tick = await page.getByText('10K').boundingBox();
  await page.mouse.move(track.x + track.width / 2, track.y + track.height / 2);
  await page.mouse.down();
  await page.mouse.move(tick.x + tick.width / 2, track.y + track.height / 2, { steps: 6 });
  await page.mouse.up();
  expect(await page.getByRole('spinbutton').inputValue()).toBe('10000');

  for (const name of ['WebGL2', 'WebGPU']) {
    await radio(page, name).check();
    await eventually(() => page.evaluate(() => stage.backend)).toBe(name.toLowerCase());
    expect((await readPicture(page)).covered).toBeGreaterThan(2000);
    await eventually(() => readout(page, 'Visible')).toBe('10,000 of 10,000');
  }
});

test.skipIf(!corpus)('Fox.glb, from RIGSTAGE_CORPUS, is framed and offers its clips', async () => {
  const page = await open('count=4');
  await dropModel(page, 'Fox.glb', await readFile(join(corpus, 'gltf/Fox/glTF-Binary/Fox.glb')));
  expect(await clips(page)).toEqual(['Survey', 'Walk', 'Run']);
  const surveying = await readPicture(page);
  expect(surveying.covered).toBeGreaterThan(4000);
  await page.getByLabel('Clip', { exact: true }).selectOption('Run');
  expect((await readPicture(page)).hash).not.toBe(surveying.hash);
  await eventually(() => readout(page, 'Visible')).toBe('4 of 4');
});

test('a bad file is explained, and the scene stays as it was', async () => {
  const page = await open('count=2');
  const before = await readPicture(page);
  await dropFiles(page, { 'cut.glb': (await flagGlb()).slice(0, 60) });
  expect(await page.getByRole('alert').textContent()).toMatch(/^Could not open cut\.glb.{20}/);
  expect(await readPicture(page)).toEqual(before);
  expect(await radio(page, 'Robot').isChecked()).toBe(true);
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

test('loose files open from the picker, with their warnings, and can be chosen again', async () => {
  const page = await open('count=1');
  const files = Object.entries({ ...(await looseFlag()), 'spare.glb': await flagGlb() });
  const [picker] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Open a model' }).click(),
  ]);
  await picker.setFiles(files.map(([name, bytes]) => ({ name, mimeType: '', buffer: Buffer.from(bytes) })));
  await page.getByText('Several models were given').waitFor();
  await radio(page, 'Dancer').check();
  await eventually(() => clips(page)).toEqual(['Idle', 'Walk', 'Dance']);
  await radio(page, 'flag.gltf').check();
  await eventually(() => clips(page)).toEqual(['Hoist']);
  expect((await readPicture(page)).covered).toBeGreaterThan(2000);
});

test('markup in names stays text, and every clip gets a title of its own', async () => {
  const page = await open('count=1');
  const markup = '<b id=injected>';
  await dropModel(page, `${markup}.glb`, await flagGlb([markup, '', 'Wave', 'Wave']));
  expect(await clips(page)).toEqual([markup, 'Clip 2', 'Wave', 'Wave (2)']);
  await page.getByLabel('Clip', { exact: true }).selectOption('Wave (2)');
  await page.getByText('/ 4.00 s').waitFor();
  await dropFiles(page, { [markup]: Buffer.from('no model') });
  expect(await page.getByRole('alert').textContent()).toContain(markup);
  expect(await page.locator('#injected').count()).toBe(0);

  await dropModel(page, 'still.glb', await flagGlb([]));
  expect(await clips(page)).toEqual(['No clips']);
  expect(await slider(page, 'Time in the clip').isDisabled()).toBe(true);
});

test('scrubbing pauses at that time in the clip, whenever the clip began', async () => {
  const page = await open('count=1');
  await page.evaluate(() => {
    const addCrowd = stage.addCrowd.bind(stage);
    stage.addCrowd = async (...given) => (window.crowd = await addCrowd(...given));
  });
  await dropModel(page, 'flag.glb', await flagGlb(['Fast', 'Slow']));
  await page.getByRole('button', { name: 'Play' }).click();
  await page.getByLabel('Clip', { exact: true }).selectOption('Slow');
  for (const share of [0.25, 0, 1]) {
    await slider(page, 'Time in the clip').fill(String(share * 200));
    expect(await page.evaluate(async () => (await crowd.readPose(0))[13])).toBeCloseTo(share, 3);
  }
  await page.getByText('2.00 / 2.00 s').waitFor();
  await eventually(() => readout(page, 'Frame rate')).toBe('Paused');
});

test('a burst of counts draws only the first and the last, and typed counts are kept in range', async () => {
  const page = await open('count=1');
  const counts = await slider(page, 'Count').evaluate(async (input) => {
    const sent = [];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.path?.[0] === 'setCount') sent.push(message.argumentList[1].value);
      postMessage.call(this, message, ...rest);
    };
    for (const stop of [1, 20, 19, 18, 3]) {
      input.value = stop;
      input.dispatchEvent(new Event('input'));
    }
    while (sent.at(-1) !== 5) await stage.settled();
    return sent;
  });
  expect(counts).toEqual([2, 5]);

  const field = page.getByRole('spinbutton');
  for (const [typed, kept] of [
    ['7', '7'],
    ['', '7'],
    ['-3', '1'],
  ]) {
    await field.fill(typed);
    await field.press('Enter');
    expect(await field.inputValue()).toBe(kept);
    await eventually(() => readout(page, 'Visible')).toBe(`${kept} of ${kept}`);
  }
});

test('the page asks for no animation frames while the crowd plays', async () => {
  const page = await newPage();
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.requests = 0;
    window.requestAnimationFrame = (callback) => ++window.requests && request(callback);
  });
  await visit(page, 'count=1');
  await eventually(() => readout(page, 'Frame rate')).toMatch(/fps$/);
  await page.locator('select:enabled').waitFor();
  const read = () => page.evaluate(async () => ({ requests, ...(await stage.stats()) }));
  const before = await read();
  await eventually(async () => (await read()).frames).toBeGreaterThan(before.frames + 20);
  expect((await read()).requests).toBe(before.requests);
});
