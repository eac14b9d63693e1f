import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { PNG } from 'pngjs';
import { AnimationMixer, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { expectNear } from '../engine/near.ts';
import { pixel } from '../engine/pixels.ts';
import { eventually } from '../pages/browser-page.ts';

const [RED, GREEN, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 0],
];
/** A point on the +x arm of the course's figure, this far from its shoulder. */
const onArm = (reach, degrees) => [
  0.3 + reach * Math.cos((degrees * Math.PI) / 180),
  0.4 + reach * Math.sin((degrees * Math.PI) / 180),
];

/** A frame shows a height of 2, around the origin. */
const placeIn = ({ width, height }, [x, y]) => [(width + x * height) / 2, ((1 - y) * height) / 2];

function expectColors(picture, points, colors, slack = 0) {
  const found = points.flatMap((point) => pixel(picture, ...placeIn(picture, point)).slice(0, 3));
  expectNear(found, colors.flat(), slack);
}

const expectArmAt = (degrees, picture, slack = 0) =>
  expectColors(
    picture,
    [onArm(0.2, degrees), onArm(0.52, degrees), onArm(0.52, 0)],
    [RED, GREEN, BLACK],
    slack,
  );

/** Runs in the page. What its player shows at a time, as a PNG. Both files are in base 64. */
async function frameOfVideo(base64, time) {
  const video = document.createElement('video');
  const event = (name) => new Promise((resolve) => video.addEventListener(name, resolve));
  video.src = URL.createObjectURL(new Blob([Uint8Array.fromBase64(base64)]));
  await event('loadeddata');
  video.currentTime = time;
  await event('seeked');
  const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
  canvas.getContext('2d').drawImage(video, 0, 0);
  return (await (await canvas.convertToBlob()).bytes()).toBase64();
}

/** The studio's main path, on the back end that this Firefox should choose by itself. Each test builds on the last. */
export function testStudio(tab, backend, videoFormat) {
  const keys = () =>
    tab.page.evaluate(() => studio.clip.value.channels.map(({ curve }) => [...curve.values]));
  const overlay = () => tab.page.$('.viewport-overlay');

  async function waitForFigure() {
    await tab.named('*', 'Torso').wait();
    const triangles = () => tab.page.evaluate(async () => (await window.stage?.stats())?.triangles ?? 0);
    await eventually(triangles).toBeGreaterThan(0);
    await tab.page.evaluate(() => void stage.on('error', (error) => console.error(error.message)));
  }

  async function expectArmUpOnScreen() {
    await tab.page.evaluate(() => {
      studio.selection.value = [];
      studio.seek(1);
    });
    const screen = async () => PNG.sync.read(Buffer.from(await (await overlay()).screenshot()));
    await eventually(() => screen().then((picture) => expectArmAt(90, picture))).toBeUndefined();
  }

  async function chooseExport(name, fields = {}) {
    await tab.named('button', 'Export').click();
    await tab.named('button', name).click();
    for (const [label, value] of Object.entries(fields)) {
      await tab.named('input', label).click({ count: 3 });
      await tab.page.keyboard.type(`${value}\n`);
    }
  }

  test('the studio poses and keys by mouse and keyboard, and reloads to the same work', async () => {
    const { mouse, keyboard } = tab.page;
    await tab.visit('?scene=arms');
    await waitForFigure();
    expect(await tab.page.evaluate(() => stage.backend)).toBe(backend);

    const box = await (await overlay()).boundingBox();
    const [x, y] = [Math.round(box.x + 20), Math.round(box.y + box.height / 2)];
    await keyboard.type('0s');
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + 90, y, { steps: 3 });
    await mouse.up();
    await keyboard.type('s');
    const work = await keys();
    expect(work).toContainEqual([0, 90]);
    await expectArmUpOnScreen();

    await tab.named('*', 'Saved').wait();
    await tab.page.reload();
    await waitForFigure();
    expect(await keys()).toEqual(work);
    await expectArmUpOnScreen();
  });

  test('it exports a picture', async () => {
    await chooseExport('Picture', { Width: 151, Height: 100 });
    await tab.named('button', 'Export').click();
    const picture = PNG.sync.read(await tab.receive('Arms.png'));
    expect([picture.width, picture.height]).toEqual([151, 100]);
    expectArmAt(90, picture);
  });

  test('it exports a GLB that three.js plays', async () => {
    await chooseExport('glTF');
    const bytes = new Uint8Array(await tab.receive('Arms.glb'));
    const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, '');
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(animations[0]).play();
    mixer.setTime(0.5);
    const elbow = scene.getObjectByName('Left_forearm').getWorldPosition(new Vector3());
    expectNear(elbow.toArray(), onArm(0.4, 45), 1e-3);
  });

  test(`it exports a video, as ${videoFormat}`, async () => {
    await chooseExport('Video', { Width: 192, Height: 128, 'Frames a second': 6 });
    await (await tab.named('select', 'Format').waitHandle()).type(videoFormat);
    await tab.named('button', 'Export').click();
    const bytes = await tab.receive(`Arms.${videoFormat.toLowerCase()}`);
    const track = await new Input({
      source: new BufferSource(bytes),
      formats: ALL_FORMATS,
    }).getPrimaryVideoTrack();
    expect((await track.computePacketStats()).packetCount).toBe(6);
    expect(await track.computeDuration()).toBeCloseTo(1, 2);

    const png = await tab.page.evaluate(frameOfVideo, bytes.toString('base64'), 0.55);
    const frame = PNG.sync.read(Buffer.from(png, 'base64'));
    expectArmAt(45, frame, 20);
  });
}
