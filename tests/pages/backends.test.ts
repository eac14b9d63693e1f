import { expect, test } from 'vitest';
import { eventually, readPicture, useBrowser, WITHOUT_WEBGPU } from './browser-page.ts';
import { pauseStudio, useSite } from './site.ts';

const newPage = useBrowser();
/** Without flags, Chromium on a machine with no GPU has WebGL2 but no WebGPU adapter. */
const newPlainPage = useBrowser(WITHOUT_WEBGPU);
const visit = useSite();

const backend = (page) => page.getByLabel('Back end');

async function expectFallback(page, reason) {
  await pauseStudio(page);
  expect(await backend(page).inputValue()).toBe('webgl2');
  expect(await page.getByText('Using WebGL2').textContent()).toContain(reason);
  expect((await readPicture(page)).covered).toBeGreaterThan(1000);
}

test('with no adapter the page takes WebGL2, says why, and stays on it when asked for WebGPU', async ({
  skip,
}) => {
  const page = await newPlainPage();
  await visit(page, 'scene=arms');
  skip(
    await page.evaluate(async () => !navigator.gpu || !!(await navigator.gpu.requestAdapter())),
    'needs a browser with WebGPU but no adapter',
  );
  await expectFallback(page, 'no adapter');
  await backend(page).selectOption('WebGPU');
  expect(await page.getByRole('alert').textContent()).toContain('Could not change to WebGPU');
  await eventually(() => backend(page).inputValue()).toBe('webgl2');
  expect((await readPicture(page)).covered).toBeGreaterThan(1000);
});

test('when the device is refused the page takes WebGL2, and says why', async () => {
  const page = await newPlainPage();
  await visit(page, 'scene=arms&backend=webgpu', () => {
    const requestDevice = () => Promise.reject(new Error('out of devices'));
    GPU.prototype.requestAdapter = async () => ({ features: new Set(), requestDevice });
  });
  await expectFallback(page, 'out of devices');
});

function withholdContexts() {
  GPU.prototype.requestAdapter = async () => null;
  OffscreenCanvas.prototype.getContext = () => null;
}

test("where a worker gets no context, the built studio draws on the page's thread", async () => {
  const page = await newPlainPage();
  await visit(page, 'scene=arms', withholdContexts);
  await pauseStudio(page);
  expect(await page.evaluate(() => [stage.thread, stage.backend])).toEqual(['page', 'webgl2']);
  expect((await readPicture(page)).covered).toBeGreaterThan(1000);
});

test('with neither back end on either thread the page says so', async () => {
  const page = await newPlainPage();
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type, options) {
      return type === '2d' ? getContext.call(this, type, options) : null;
    };
  });
  await visit(page, '', withholdContexts);
  expect(await page.getByRole('alert').textContent()).toMatch(
    /cannot draw.*WebGPU could not start.*WebGL2 could not start.*hardware acceleration/,
  );
  expect(await page.locator('canvas, input').count()).toBe(0);
});

/** Gives the worker `lose()`, which takes away the device or context that it got last. */
function makeLosable() {
  const { configure } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.configure = function (setup) {
    self.lose = () => setup.device.destroy();
    configure.call(this, setup);
  };
  const { getContext } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.getContext = function (type, options) {
    const context = getContext.call(this, type, options);
    if (type === 'webgl2') self.lose = () => context.getExtension('WEBGL_lose_context').loseContext();
    return context;
  };
}

test.each(['WebGPU', 'WebGL2'])('the picture comes back after %s is lost', async (name) => {
  const page = await (name === 'WebGPU' ? newPage : newPlainPage)();
  await visit(page, `scene=arms&backend=${name.toLowerCase()}`, makeLosable);
  await pauseStudio(page);
  await page.evaluate(() => document.activeElement.blur());
  const before = await readPicture(page);
  expect(before.covered).toBeGreaterThan(1000);
  const onScreen = () => page.getByRole('region', { name: 'Viewport' }).screenshot();
  const shown = await onScreen();

  await page.evaluate(() => void stage.on('backend', (name) => (window.restarted = name)));
  await page
    .workers()
    .find((worker) => worker.url().includes('render-worker'))
    .evaluate(() => self.lose());
  await eventually(() => page.evaluate(() => window.restarted)).toBe(name.toLowerCase());
  expect(await readPicture(page)).toEqual(before);
  await eventually(async () => shown.equals(await onScreen())).toBe(true);
  expect(await backend(page).inputValue()).toBe(name.toLowerCase());
  expect(await page.getByText('Using WebGL2').count()).toBe(0);
});
