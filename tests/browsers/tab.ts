import { PNG } from 'pngjs';
import { inject } from 'vitest';
import { eventually } from '../pages/browser-page.ts';

type Point = [x: number, y: number];

/** What the shared suites ask of a browser, each of which has a driver of its own. Elements are named by XPath. */
export interface Tab {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** Runs a function in the page. Its arguments and its result must be JSON. */
  evaluate(run: (...args: never[]) => unknown, ...args: unknown[]): Promise<unknown>;
  waitFor(path: string): Promise<unknown>;
  click(path: string): Promise<unknown>;
  /** Types into whatever has the focus. A line feed is Enter. */
  type(text: string): Promise<unknown>;
  /** Presses the mouse at one point and releases it at another, which makes a click if they are the same. */
  drag(from: Point, to: Point): Promise<unknown>;
  /** A PNG of the whole window. */
  screenshot(): Promise<Uint8Array>;
  /** The bytes of the download with that name. */
  receive(name: string): Promise<Buffer>;
}

/** The last element of a kind with this label or text. A search by role takes seconds in Firefox. */
export const named = (tag, name) =>
  `(//${tag}[@aria-label="${name}" or normalize-space()="${name}"])[last()]`;

export const visit = (tab: Tab, address) => tab.goto(`${inject('siteUrl')}${address}`);

export const shows = (tab: Tab, text) =>
  eventually(() => tab.evaluate(() => document.body.textContent)).toMatch(text);

export const boxOf = (tab: Tab, selector) =>
  tab.evaluate((selector) => document.querySelector(selector).getBoundingClientRect().toJSON(), selector);

/** An element as it is on the screen. WebKit's own picture of one element leaves part of a canvas out. */
export async function pictureOf(tab: Tab, selector) {
  const box = await boxOf(tab, selector);
  const [x, y, width, height] = [box.x, box.y, box.width, box.height].map(Math.round);
  const picture = new PNG({ width, height });
  PNG.bitblt(PNG.sync.read(Buffer.from(await tab.screenshot())), picture, x, y, width, height);
  return picture;
}

export async function measureInLab(tab: Tab, start, answer) {
  await visit(tab, '?view=lab&test=compare&upto=1');
  await tab.click(named('button', start));
  await shows(tab, answer);
}
