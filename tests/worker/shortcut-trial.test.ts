import { expect, test } from 'vitest';
import { shortcutWins } from '../../src/render/autotune/shortcut-trial.ts';
import { FEWEST_TRIANGLES } from '../../src/render/backend.ts';

const MILLION = 1e6;

/** A device with these milliseconds for a million triangles. `delay(frames)` adds to the latest frame. */
async function trial({ plain, shortcut, most = MILLION, inView = most, delay = () => 0 }) {
  const frames = [];
  const wins = await shortcutWins(async (isShortcut, thinning) => {
    const frame = { isShortcut, thinning, triangles: Math.floor(inView / thinning) };
    frames.push(frame);
    return { ...frame, time: ((isShortcut ? shortcut : plain) * frame.triangles) / MILLION + delay(frames) };
  }, most);
  return { wins, frames, tried: frames.filter(({ isShortcut, triangles }) => isShortcut && triangles > 0) };
}

test.each([
  [100, true],
  [160, true],
  [180, false],
  [400, false],
])('against 200 ms, %i ms wins: %s', async (shortcut, wins) => {
  expect((await trial({ plain: 200, shortcut })).wins).toBe(wins);
});

test('a slow first frame of the shortcut does not count against it', async () => {
  const delay = (frames) =>
    frames.findIndex(({ isShortcut }) => isShortcut) === frames.length - 1 ? 900 : 0;
  expect((await trial({ plain: 200, shortcut: 100, delay })).wins).toBe(true);
});

test('a slow first frame of the plain way does not count for the shortcut', async () => {
  const delay = (frames) => (frames.length === 1 ? 900 : 0);
  expect((await trial({ plain: 200, shortcut: 200, delay })).wins).toBe(false);
});

test('a slow device draws only a part of a large crowd', async () => {
  const { frames, wins } = await trial({ plain: 500, shortcut: 100, most: 50 * MILLION });
  expect(wins).toBe(true);
  expect(Math.max(...frames.map(({ triangles }) => triangles))).toBeLessThanOrEqual(200_000);
});

test('a fast device draws more until it can be timed, and both ways draw the same', async () => {
  const { wins, frames, tried } = await trial({ plain: 2, shortcut: 1, most: 100 * MILLION });
  const { triangles, thinning } = frames.findLast(({ isShortcut }) => !isShortcut);
  expect(wins).toBe(true);
  expect(triangles).toBeGreaterThanOrEqual(10 * MILLION);
  expect(thinning).toBeGreaterThan(1);
  expect(new Set(tried.map((frame) => frame.thinning))).toEqual(new Set([thinning]));
});

test.each([
  ['nothing is in view', { plain: 900, inView: 0 }],
  ['few triangles are in view', { plain: 900, inView: FEWEST_TRIANGLES - 1 }],
  ['the whole frame takes next to no time', { plain: 1 }],
])('the shortcut is not tried when %s', async (_, device) => {
  expect(await trial({ shortcut: 0, ...device })).toMatchObject({ wins: false, tried: [] });
});

test('the fixed costs of a huge crowd neither hide a win nor make one', async () => {
  const huge = {
    plain: 600,
    most: 1000 * MILLION,
    inView: 200 * MILLION,
    delay: (frames) => (frames.at(-1).isShortcut ? 5000 : 700),
  };
  expect((await trial({ ...huge, shortcut: 60 })).wins).toBe(true);
  expect((await trial({ ...huge, shortcut: 600 })).wins).toBe(false);
});

test('a near thing is tried again on more members, and a clear loss is not', async () => {
  const delay = (frames) => (frames.at(-1).isShortcut && frames.at(-1).triangles > 0 ? 15 : 0);
  const device = { plain: 250, most: 4 * MILLION, delay };
  // The first sample of 200,000 triangles takes 50 ms the plain way, against 35 + 15.
  expect((await trial({ ...device, shortcut: 175 })).wins).toBe(true);
  const { wins, frames } = await trial({ ...device, shortcut: 300 });
  expect([wins, Math.max(...frames.map(({ triangles }) => triangles))]).toEqual([false, 200_000]);
});
