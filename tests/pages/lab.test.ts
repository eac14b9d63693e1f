import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { slow } from '../slow.ts';
import { eventually, useBrowser, WITHOUT_WEBGPU } from './browser-page.ts';
import { dropFiles, flagGlb } from './model-files.ts';
import { radio, readout, useSite } from './site.ts';

const newPage = useBrowser();
const newPlainPage = useBrowser(WITHOUT_WEBGPU);
const visit = useSite();

/** The lab holds a count back when frames are slow, as they are on a busy machine. */
function seemQuick() {
  const post = postMessage;
  self.postMessage = (message, ...rest) => {
    if (message.value?.frameTime > 60) message.value.frameTime = 60;
    post(message, ...rest);
  };
}

async function open(query, inWorker = seemQuick, makePage = newPlainPage) {
  const page = await makePage();
  await visit(page, `view=lab&${query}`, inWorker);
  return page;
}

const answer = (page) => page.locator('.summary').textContent();
const press = (page, name) => page.getByRole('button', { name }).click();

async function exported(page, format) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, `Export ${format}`)]);
  return readFile(await download.path(), 'utf8');
}

test('the first page links to the lab, and loads none of it until then', async () => {
  const page = await newPlainPage();
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await visit(page, 'scene=arms&backend=webgl2');
  await page.getByLabel('Back end').waitFor();
  expect(fetched.join()).not.toContain('lab-page');
  await page.getByRole('link', { name: 'Lab' }).click();
  await page.getByRole('link', { name: 'Studio' }).waitFor();
  expect(fetched.join()).toContain('lab-page');
});

test('stress shows live figures, keeps its URL, and takes a dropped model but not a bad one', async () => {
  const page = await open('count=3&fps=7&figure=varied&backend=webgl2');
  await eventually(() => readout(page, 'Visible')).toBe('3');
  await page.getByText('Software adapter').waitFor();
  await radio(page, '120 fps').check();
  await eventually(() => answer(page)).toMatch(/^WebGL2 draws 3 figures.*that 120 fps allows/);
  await eventually(() => new URL(page.url()).search).toBe(
    '?view=lab&figure=varied&backend=webgl2&fps=120&count=3',
  );

  await dropFiles(page, { 'cut.glb': (await flagGlb()).slice(0, 60) });
  expect(await page.getByRole('alert').textContent()).toContain('Could not open cut.glb');
  expect(await radio(page, '300 rigs').isChecked()).toBe(true);
  await dropFiles(page, { '=1+1.glb': await flagGlb() });
  await eventually(() => readout(page, 'Triangles')).toBe('3');
  expect(await exported(page, 'CSV')).toContain("\r\nstress,'=1+1.glb,webgl2,3,");
});

/** Makes each frame that the worker times seem to take 110 ms a member. */
function seemSlow() {
  let members = 0;
  addEventListener('message', ({ data }) => {
    if (data.path?.[0] === 'setCount') members = data.argumentList[1].value;
  });
  const post = postMessage;
  self.postMessage = (message, ...rest) => {
    if ('frameTime' in Object(message.value)) message.value.frameTime = 110 * members;
    post(message, ...rest);
  };
}

test('on a weak device a million from the URL is held back, and the search finds none', async () => {
  const page = await open('count=1000000&backend=webgl2', seemSlow);
  await page.getByText('Stopped at 2 robots, short of 1,000,000').waitFor();
  await eventually(() => readout(page, 'Visible')).toBe('2');
  await press(page, 'Find the most');
  await eventually(() => answer(page)).toMatch(/^Even 1 robot misses 60 fps on WebGL2/);
});

test('a comparison can be cancelled, run and exported, and the two pictures agree', async () => {
  const page = await open('test=compare&upto=1&count=4&detail=full', seemQuick, newPage);
  // In one task, since a comparison that has ended cannot be cancelled.
  const titles = await page.getByRole('button', { name: 'Start the comparison' }).evaluate(async (button) => {
    const titleAfterClick = async () => {
      button.click();
      await Promise.resolve();
      return button.textContent;
    };
    return [await titleAfterClick(), await titleAfterClick()];
  });
  expect(titles).toEqual(['Cancel', 'Start the comparison']);
  await page.getByRole('button', { name: 'Start the comparison' }).dblclick();
  await eventually(() => answer(page)).toMatch(/as fast with 1 robot/);
  await page.getByRole('rowheader', { name: 'WebGL2' }).waitFor();
  const result = await answer(page);
  await page.getByRole('button', { name: 'Start the comparison' }).evaluate(async (button) => {
    button.click();
    await Promise.resolve();
    button.click();
  });
  expect(await answer(page)).toBe(result);

  await radio(page, 'Split view').check();
  await eventually(() => answer(page)).toMatch(/draw the same picture\s*With 4 robots/);
  const wipe = page.getByRole('slider', { name: 'Wipe' });
  await wipe.press('ArrowLeft');
  expect(await wipe.getAttribute('aria-valuetext')).toBe('49% WebGPU, 51% WebGL2');

  const { results, device } = JSON.parse(await exported(page, 'JSON'));
  const { webgpu, webgl2 } = results.compare.rows[0].timings;
  expect(webgpu.frameTimes).toHaveLength(webgl2.frames);
  expect(results.split.share).toBeLessThan(0.005);
  expect(device.apis).toHaveLength(2);
});

test('with one back end the lab says so, and times it alone', slow(), async () => {
  const page = await open('test=split&count=1&upto=1', () => {
    GPU.prototype.requestAdapter = async () => null;
  });
  await page.getByRole('img', { name: 'The picture from WebGL2' }).waitFor();
  expect(await answer(page)).toContain('Only WebGL2 works here');
  expect(await readout(page, 'WebGPU')).toContain('no adapter');
  await radio(page, 'Compare').check();
  await press(page, 'Start timing');
  await eventually(() => answer(page)).toContain('timed up to 1 robot');
});
