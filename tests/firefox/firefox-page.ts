import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest';
import { LAST_FRAME_WAIT } from '../../src/rig/threads/last-frame.ts';
import { launchFirefox } from '../../tools/firefox.ts';
import { eventually } from '../pages/browser-page.ts';

/** One Firefox with one tab, for a suite. A test fails if the page logs an error. */
export function useFirefox(path, preferences) {
  const errors = [];
  let browser: Browser;
  let downloads = '';
  const tab = {
    page: undefined,

    /** Leaving a page ends its workers, and no page can put that off. */
    async visit(address) {
      await sleep(LAST_FRAME_WAIT);
      await tab.page.goto(`${inject('siteUrl')}${address}`);
    },

    /** The last element of a kind with this label or text. A search by role takes seconds in Firefox. */
    named: (tag, name) =>
      tab.page.locator(
        `::-p-xpath((//${tag}[@aria-label="${name}" or normalize-space()="${name}"])[last()])`,
      ),

    shows: (text) => eventually(() => tab.page.evaluate(() => document.body.textContent)).toMatch(text),

    /** The bytes of a download. Firefox holds its name with an empty file until it is whole. */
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
