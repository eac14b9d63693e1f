import { type Browser, chromium } from 'playwright';
import { afterAll, expect, onTestFinished } from 'vitest';
import { findLightBrowser, SOFTWARE_GPU_FLAGS } from '../../tools/browser.ts';

export { eventually } from '../engine/eventually.ts';

const GPU_COMPLAINT = /GL_INVALID|INVALID_(ENUM|VALUE|OPERATION)|While (calling|encoding|validating)/;

/** With no flags the page itself is not painted by the software GPU, which makes a test on WebGL2 much quicker. */
export const WITHOUT_WEBGPU = [];

/** Gives a function that opens a page for one test, which fails if the page logs an error. */
export function useBrowser(args = SOFTWARE_GPU_FLAGS) {
  let launched: Promise<Browser> | undefined;
  afterAll(async () => (await launched)?.close());
  return async (options = {}) => {
    launched ??= findLightBrowser().then((executablePath) => chromium.launch({ executablePath, args }));
    const context = await (await launched).newContext({ viewport: { width: 740, height: 400 }, ...options });
    const page = await context.newPage();
    context.setDefaultTimeout(60_000);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' || GPU_COMPLAINT.test(message.text())) errors.push(message.text());
    });
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    return page;
  };
}

/** The size of the stage's picture, how many pixels differ from its corner, and a hash of them all. */
export function readPicture(page) {
  return page.evaluate(async () => {
    await stage.settled();
    const { width, height, data } = await stage.snapshot();
    const pixels = new Uint32Array(data.buffer);
    const covered = pixels.filter((pixel) => pixel !== pixels[0]).length;
    return {
      width,
      height,
      covered,
      hash: pixels.reduce((hash, pixel) => (Math.imul(hash, 31) + pixel) | 0, 0),
    };
  });
}
