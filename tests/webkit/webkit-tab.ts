import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchWebKit, type WebKitSession } from '../../tools/webkit.ts';
import type { Tab } from '../browsers/tab.ts';
import { eventually } from '../pages/browser-page.ts';

/** WebDriver's code for the key. */
const ENTER = '\uE007';
const COMPLAINT = /CONSOLE .*ERROR|WebGL: /;

/** Runs in the page. MiniBrowser would ask where to save a download, in a window that WebDriver cannot reach. */
function catchDownloads() {
  window.downloads = {};
  HTMLAnchorElement.prototype.click = async function () {
    downloads[this.download] = (await (await fetch(this.href)).bytes()).toBase64();
  };
}

/** One WebKit with one tab, for a suite. A test fails if the page logs an error. */
export function useWebKit(path, features = []): Tab {
  const errors = [];
  let session: WebKitSession;

  async function evaluate(run, ...args) {
    return session.send('execute/sync', { script: `return (${run})(...arguments)`, args });
  }

  async function find(xpath) {
    const [id] = Object.values(await session.send('element', { using: 'xpath', value: xpath }));
    return `element/${id}`;
  }

  const act = (type, actions) => session.send('actions', { actions: [{ type, id: type, actions }] });

  beforeAll(async () => {
    session = await launchWebKit(path, {
      features,
      onConsole: (line) => COMPLAINT.test(line) && errors.push(line),
    });
    await session.send('timeouts', { implicit: 60_000 });
    await session.send('window/rect', { width: 1000, height: 660 });
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(() => session?.close());

  return {
    evaluate,
    goto: (url) => session.send('url', { url }).then(() => evaluate(catchDownloads)),
    reload: () => session.send('refresh', {}).then(() => evaluate(catchDownloads)),
    waitFor: find,
    click: async (xpath) => session.send(`${await find(xpath)}/click`, {}),
    screenshot: async () => Buffer.from(await session.send('screenshot'), 'base64'),
    type: (text) =>
      act(
        'key',
        [...text.replaceAll('\n', ENTER)].flatMap((value) => [
          { type: 'keyDown', value },
          { type: 'keyUp', value },
        ]),
      ),
    drag: (from, to) =>
      act('pointer', [
        { type: 'pointerMove', x: from[0], y: from[1] },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerMove', x: to[0], y: to[1] },
        { type: 'pointerUp', button: 0 },
      ]),
    async receive(name) {
      await eventually(() => evaluate(() => Object.keys(downloads))).toContain(name);
      return Buffer.from(await evaluate((name) => downloads[name], name), 'base64');
    },
  };
}
