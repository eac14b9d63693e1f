import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { eventually } from '../browser-page.ts';
import { dropPaths } from '../model-files.ts';
import { pauseStudio } from '../site.ts';
import { generatedFolder, PARTS } from './dummy-parts.ts';
import { choose, field, outline, pick, press, receive, row, saved, type, useStudio } from './studio-page.ts';
import { decodeSound, decodeVideo, heightOf, toneWav } from './video-files.ts';

const open = useStudio();
const corpus = process.env.RIGSTAGE_CORPUS;
const kaykit = corpus && resolve(corpus, 'obj/kaykit-dummy');

/** The x and y of points at rest. The left hand is yellow. */
const [WAIST, SHOULDER, HAND] = [
  [0, 0.4],
  [0.3, 1.1],
  [0.88, 1.1],
];
/** Degrees about Z of the left arm and the body, a second apart. */
const POSES = [
  [0, 0],
  [45, 0],
  [-30, -10],
  [15, 20],
];
const RATE = 4;

const near = (numbers, digits) => numbers.map((number) => expect.closeTo(number, digits));

function turn([x, y], [aboutX, aboutY], degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((wave) => wave((degrees * Math.PI) / 180));
  return [aboutX + cos * (x - aboutX) - sin * (y - aboutY), aboutY + sin * (x - aboutX) + cos * (y - aboutY)];
}

/** Where a point of the model is on the page. */
async function onPage(page, [x, y]) {
  const corner = await page.locator('.viewport-overlay').boundingBox();
  const [right, down] = await page.evaluate((point) => stage.project(point), [x, y, 0]);
  return [corner.x + right, corner.y + down];
}

const pivotOf = (page) =>
  Promise.all(['X', 'Y'].map(async (axis) => Number(await field(page, `Pivot ${axis}`).inputValue())));

async function rig(page) {
  await row(page, PARTS.body).dragTo(row(page, PARTS.base));
  await type(page, { 'Pivot X': WAIST[0], 'Pivot Y': WAIST[1] });
  for (const part of ['right', 'head', 'target', 'left'])
    await row(page, PARTS[part]).dragTo(row(page, PARTS.body));
  expect(await pivotOf(page), 'the suggested pivot').toEqual(near([0.22, 1.1], 1));

  await press(page, 'Shift+z', 'Shift+o', 'v');
  await eventually(() => page.evaluate(() => stage.camera.projection)).toBe('orthographic');
  await page.mouse.click(...(await onPage(page, HAND)));
  await eventually(() => pivotOf(page)).toEqual(near(HAND, 1));
  await type(page, { 'Pivot X': SHOULDER[0], 'Pivot Y': SHOULDER[1], 'Pivot Z': 0 });
}

/** Turns the selected joint by its gizmo's ring, which is 80 pixels from the pivot, in steps of 15°. */
async function dragRing(page, pivot, degrees) {
  const center = await onPage(page, pivot);
  const onRing = (angle) => turn([center[0] + 80, center[1]], center, -angle);
  await page.keyboard.down('Control');
  await page.mouse.move(...onRing(45));
  await page.mouse.down();
  await page.mouse.move(...onRing(45 + degrees));
  await page.mouse.up();
  await page.keyboard.up('Control');
}

async function animate(page) {
  await page.getByRole('radio', { name: 'Animate' }).click();
  await page.getByRole('button', { name: 'Rotate', exact: true }).click();
  await press(page, 'k');
  // With no loop set, the range in the ruler spans the clip, of four seconds.
  const ruler = await page.locator('.loop').boundingBox();
  for (const second of [1, 2, 3]) {
    const [[arm, body], [armBefore, bodyBefore]] = [POSES[second], POSES[second - 1]];
    await page.mouse.click(ruler.x + (ruler.width * second) / 4, ruler.y + 20);
    await row(page, PARTS.left).click();
    await dragRing(page, turn(SHOULDER, WAIST, bodyBefore), arm - armBefore);
    await press(page, 'k');
    await row(page, PARTS.body).click();
    await type(page, { 'Rotation Z': body });
  }
  await type(page, { Length: 3 });
  const music = { name: 'tones.wav', mimeType: 'audio/wav', buffer: toneWav(4, 440, 1000) };
  await pick(page, () => choose(page, 'Animate', 'Add music…'), music);
  await page.getByRole('region', { name: 'Timeline' }).getByText('tones.wav').first().waitFor();
}

/** Gives the x and y of the left hand at any time, as three.js plays the file. */
async function playInThree(bytes) {
  // Node cannot decode pictures.
  const loader = new GLTFLoader().register(() => ({ name: 'no textures', loadTexture: async () => null }));
  const { scene, animations } = await loader.parseAsync(new Uint8Array(bytes).buffer, '');
  expect(animations.map(({ duration }) => duration)).toEqual([3]);
  const arm = scene.getObjectByName(PARTS.left);
  const hand = arm.worldToLocal(new Vector3(...HAND, 0));
  const mixer = new AnimationMixer(scene);
  const action = Object.assign(mixer.clipAction(animations[0]), { loop: LoopOnce, clampWhenFinished: true });
  return (time) => {
    action.reset().play();
    mixer.setTime(time);
    return arm.localToWorld(hand.clone()).toArray().slice(0, 2);
  };
}

test(`${kaykit ? 'kaykit-dummy' : 'a generated figure'} goes from loose parts to a video with music, and a GLB`, {
  timeout: 600_000,
}, async () => {
  const page = await open('scene=empty');
  const loose = kaykit && readdirSync(kaykit).filter((name) => name.includes('.'));
  await dropPaths(page, loose ? loose.map((name) => join(kaykit, name)) : [await generatedFolder()]);
  await eventually(() => outline(page)).toEqual(Object.values(PARTS));
  await pauseStudio(page);
  await rig(page);
  await animate(page);

  await saved(page);
  await page.reload();
  await pauseStudio(page);
  const { base, body, ...limbs } = PARTS;
  expect(await outline(page)).toEqual([base, `-${body}`, ...Object.values(limbs).map((name) => `--${name}`)]);

  const handAt = await playInThree((await receive(page, () => choose(page, 'Export', 'glTF'))).bytes);
  for (const [second, [arm, body]] of POSES.entries())
    expect(handAt(second)).toEqual(near(turn(turn(HAND, SHOULDER, arm), WAIST, body), 3));
  for (const time of [0.3, 1.5, 2.8]) {
    await type(page, { Time: time });
    const arm = await page.evaluate(() => [...studio.displayed.worlds.value[2]]);
    const shown = [0, 1].map((axis) => arm[12 + axis] + (HAND[0] - SHOULDER[0]) * arm[axis]);
    expect(handAt(time)).toEqual(near(shown, 2));
  }

  await choose(page, 'Export', 'Video');
  await type(page, { Width: 192, Height: 128, 'Frames a second': RATE });
  const video = await receive(page, () => page.getByRole('button', { name: 'Export', exact: true }).click());
  const { seconds, frames } = await decodeVideo(page, video.bytes);
  expect(seconds).toBeCloseTo(3, 2);
  expect(frames.map(({ time, width, height }) => [RATE * time, width, height])).toEqual(
    [...Array(3 * RATE).keys()].map((frame) => [frame, 192, 128]),
  );
  const { target, height } = await page.evaluate(() => stage.camera);
  const isYellow = ({ data }, point) => {
    const [right, up] = point.map((value, axis) => ((value - target[axis]) * 128) / height);
    const at = 4 * (192 * Math.floor(64 - up) + Math.floor(96 + right));
    return data[at] - data[at + 2] > 50;
  };
  for (const frame of frames) {
    const hand = handAt(frame.time);
    expect(
      [hand, turn(hand, WAIST, -15)].map((point) => isYellow(frame, point)),
      `at ${frame.time} s`,
    ).toEqual([true, false]);
  }
  const sides = await decodeSound(page, video.bytes);
  expect(sides[0].length / 8000).toBeCloseTo(3, 1);
  expect(sides.flatMap((side) => [440, 1000].map((hertz) => heightOf(side, hertz, 0.25, 2.75)))).toEqual(
    near([0.5, 0, 0, 0.5], 1),
  );
});
