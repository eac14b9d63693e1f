import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { LAST_FRAME_WAIT } from '../../src/rig/threads/last-frame.ts';
import { launchFirefox } from '../../tools/firefox.ts';
import type { Tab } from '../browsers/tab.ts';
import { eventually } from '../pages/browser-page.ts';

/** One Firefox with one tab, for a suite. A test fails if the page logs an error. */
export function useFirefox(path, preferences) {
  const errors = [];
  let browser: Browser;
  let downloads = '';
  const find = (path) => tab.page.locator(`::-p-xpath(${path})`);
  const tab: Tab & { page?: Page } = {
    /** Leaving a page ends its workers, and no page can put that off. */
    goto: (url) => sleep(LAST_FRAME_WAIT).then(() => tab.page.goto(url)),
    reload: () => tab.page.reload(),
    evaluate: (run, ...args) => tab.page.evaluate(run, ...args),
    waitFor: (path) => find(path).wait(),
    click: (path) => find(path).click(),
    type: (text) => tab.page.keyboard.type(text),
    screenshot: () => tab.page.screenshot(),

    async drag(from, to) {
      const { mouse } = tab.page;
      await mouse.move(...from);
      await mouse.down();
      await mouse.move(...to, { steps: 3 });
      await mouse.up();
    },

    /** Firefox holds a download's name with an empty file until it is whole. */
    async receive(name) {
      await eventually(() => readdir(downloads)).toEqual([name]);
      const file = join(downloads, name);
      await eventually(async () => (await readFile(file)).length).toBeGreaterThan(0);
      const bytes = await readFile(file);
      await rm(file);
      return bytes;
    },
  };

  beforeAll(async () => {
    downloads = await mkdtemp(join(tmpdir(), 'rigstage-downloads-'));
    browser = await launchFirefox(path, {
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      'browser.download.alwaysOpenPanel': false,
      ...preferences,
    });
    [tab.page] = await browser.pages();
    await tab.page.setViewport({ width: 1000, height: 620 });
    tab.page.setDefaultTimeout(60_000);
    tab.page.on('pageerror', (error) => errors.push(error.stack || error.message));
    tab.page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    await rm(downloads, { recursive: true });
  });
  return tab;
}
