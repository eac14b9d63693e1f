import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { cdp } from 'vitest/browser';
import { createRobot } from '../../src/figures/index.ts';
import { writeGlb } from '../../src/formats/gltf/write/write-glb.ts';
import { hdrFile } from '../formats/tiny-hdr.ts';
import { slow } from '../slow.ts';
import { eventually } from './eventually.ts';
import { watchCalls } from './worker-calls.ts';

const urlOf = async (rig) => URL.createObjectURL(new Blob([(await writeGlb(rig)).bytes]));
const next = (element, type) =>
  new Promise((resolve) => element.addEventListener(type, resolve, { once: true }));
const inside = (element, name) => element.shadowRoot.querySelector(`[part=${name}]`);
const isPlaying = (element) => async () => (await element.stage.stats()).playing;
/** Without places, which change with the count. */
const turnsOf = async (crowd) => (await crowd.readPose(0)).filter((_, i) => i % 16 < 12);
const askForLessMotion = (value) =>
  cdp().send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-reduced-motion', value }] });

const box = document.body.appendChild(document.createElement('div'));
box.style.width = '64px';
let robot = '';
let early: HTMLElement;

beforeAll(async () => {
  robot = await urlOf(createRobot());
  early = Object.assign(document.createElement('rig-stage'), { count: 3, loading: 'lazy', hidden: true });
  await import('../../src/element/index.ts');
});
afterEach(() => box.replaceChildren());

async function open(attributes) {
  box.innerHTML = `<rig-stage src="${robot}" backend="webgl2" ${attributes}></rig-stage>`;
  const element = box.firstChild;
  await Promise.race([
    next(element, 'load'),
    next(element, 'error').then(({ error }) => Promise.reject(error)),
  ]);
  return element;
}

test('attributes set the shading, the exposure and an environment', async () => {
  const sky = URL.createObjectURL(new Blob([hdrFile(2, 1, () => [0, 1, 0])]));
  box.innerHTML = `<rig-stage backend="webgl2" shading="pbr" exposure="0.5" environment="${sky}" show-environment></rig-stage>`;
  const element = box.firstChild;
  const corner = async () => element.stage && [...(await element.stage.snapshot()).data.slice(0, 3)];
  // Half of the light is 188 in sRGB.
  await eventually(corner).toEqual([0, expect.closeTo(187.5, -0.5), 0]);
  element.showEnvironment = false;
  await eventually(corner).toEqual([0x1b, 0x20, 0x30]);
});

test('attributes make a crowd, and change it; a fault shows until it is mended', async () => {
  const calls = watchCalls();
  const element = await open('paused count="4" clip="Walk" alt="Robots <b>walk</b>" background="black"');
  const { stage, crowd } = element;
  expect([element.offsetWidth, element.offsetHeight, crowd.count]).toEqual([64, 36, 4]);
  expect(inside(element, 'view').ariaLabel).toBe('Robots <b>walk</b>');
  const walking = await turnsOf(crowd);

  Object.assign(element, { count: 2, background: 'red', clip: 'Dance' });
  expect(element.getAttribute('count')).toBe('2');
  await eventually(() => turnsOf(crowd)).not.toEqual(walking);
  expect(crowd.count).toBe(2);
  expect([...(await stage.snapshot()).data.slice(0, 4)]).toEqual([255, 0, 0, 255]);

  for (const [name, wrong, right, words] of [
    ['clip', 'Fly', '1', /"Walk".*"Fly"/],
    ['count', '1,000', '2', /count.*1,000/],
    ['src', 'nowhere.glb', robot, /nowhere\.glb.*404/],
  ]) {
    element.setAttribute(name, wrong);
    const { error } = await next(element, 'error');
    expect(error).toBe(element.error);
    expect(inside(element, 'failure').checkVisibility()).toBe(true);
    expect(inside(element, 'failure').textContent).toMatch(words);
    element.setAttribute(name, right);
    await eventually(() => inside(element, 'failure').checkVisibility()).toBe(false);
  }
  expect(await turnsOf(element.crowd)).toEqual(walking);

  const last = await urlOf({ ...createRobot(), clips: createRobot().clips.slice(0, 2) });
  element.src = 'nowhere.glb';
  await Promise.resolve();
  element.src = last;
  await next(element, 'load');
  expect([element.error, element.model.clips.length, element.stage]).toEqual([undefined, 2, stage]);
  expect((await stage.stats()).members).toBe(2);

  calls()
    .find(({ name }) => name === 'start')
    .worker.terminate();
  expect((await next(element, 'error')).error.code).toBe('worker');
  element.count = 3;
  await next(element, 'load');
  expect([element.error, (await element.stage.stats()).members]).toEqual([undefined, 3]);
});

test('the old model stays while one load gives way to another, and the element keeps its style in a frame', async () => {
  const element = await open('paused');
  const { model, stage } = element;
  const shownAtLoads = [];
  const load = stage.load.bind(stage);
  vi.spyOn(stage, 'load').mockImplementation((...given) => {
    if (shownAtLoads.push(element.model === model) === 1) element.src = `${robot}#third`;
    return load(...given);
  });
  element.src = `${robot}#second`;
  await next(element, 'load');
  expect([shownAtLoads, element.model === model]).toEqual([[true, true], false]);

  box.appendChild(document.createElement('iframe')).contentDocument.body.append(element);
  expect(getComputedStyle(element).aspectRatio).toBe('16 / 9');
  element.remove();
});

test('max-pixel-ratio limits the pixels that are drawn, and can be lifted', slow(), async () => {
  const element = await open(`paused max-pixel-ratio="${devicePixelRatio / 2}"`);
  const width = async () => (await element.stage.snapshot()).width;
  expect(await width()).toBe(32 * devicePixelRatio);
  element.maxPixelRatio = Infinity;
  await next(element, 'load');
  expect(await width()).toBe(64 * devicePixelRatio);
});

test('it plays only on screen and if motion is welcome, survives a move, and frees all when removed', async () => {
  const element = await open('');
  const { stage } = element;
  await eventually(isPlaying(element)).toBe(true);
  element.style.marginTop = '300vh';
  await eventually(isPlaying(element)).toBe(false);
  element.style.marginTop = '';
  await eventually(isPlaying(element)).toBe(true);

  await askForLessMotion('reduce');
  await eventually(isPlaying(element)).toBe(false);
  expect(inside(element, 'toggle').textContent).toBe('Play');
  inside(element, 'toggle').click();
  expect(await isPlaying(element)()).toBe(true);
  await askForLessMotion('no-preference');
  await eventually(() => inside(element, 'toggle').hidden).toBe(true);
  element.paused = true;
  expect(await isPlaying(element)()).toBe(false);

  box.appendChild(document.createElement('p')).append(element);
  await new Promise(requestAnimationFrame);
  expect(element.stage).toBe(stage);
  expect((await stage.stats()).members).toBe(1);

  element.remove();
  await eventually(() => element.stage).toBeUndefined();
  await expect(stage.stats()).rejects.toMatchObject({ code: 'disposed' });
  expect(element.shadowRoot.querySelector('canvas')).toBeNull();
});

test('properties set before the tag is defined hold; a lazy one waits; removal during the start frees it', async () => {
  const [calls, ended] = [watchCalls(), vi.spyOn(Worker.prototype, 'terminate')];
  box.append(early);
  expect(early.getAttribute('count')).toBe('3');
  early.backend = 'webgl2';
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  expect(calls()).toEqual([]);
  early.hidden = false;
  await eventually(() => calls().length).toBeGreaterThan(0);
  early.remove();
  await eventually(() => ended.mock.contexts).toContain(calls()[0].worker);
  expect([early.stage, early.error]).toEqual([undefined, undefined]);
});
