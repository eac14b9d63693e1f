import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { PNG } from 'pngjs';
import { AnimationMixer, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { expectNear } from '../engine/near.ts';
import { pixel } from '../engine/pixels.ts';
import { eventually } from '../pages/browser-page.ts';
import { boxOf, named, pictureOf, type Tab, visit } from './tab.ts';

const VIEWPORT = '.viewport-overlay';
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

/** Runs in the page. */
function dropFile(name, base64) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
  for (const type of ['dragenter', 'drop'])
    document.querySelector('main').dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }));
}

/** The studio's main path, on the back end that this browser should choose by itself. Each test builds on the last. */
export function testStudio(tab: Tab, backend, videoFormat) {
  const keys = () => tab.evaluate(() => studio.clip.value.channels.map(({ curve }) => [...curve.values]));

  async function waitForFigure() {
    await tab.waitFor(named('*', 'Torso'));
    const triangles = () => tab.evaluate(async () => (await window.stage?.stats())?.triangles ?? 0);
    await eventually(triangles).toBeGreaterThan(0);
    await tab.evaluate(() => void stage.on('error', (error) => console.error(error.message)));
  }

  async function expectArmUpOnScreen() {
    await tab.evaluate(() => {
      studio.selection.value = [];
      studio.seek(1);
    });
    await eventually(() =>
      pictureOf(tab, VIEWPORT).then((picture) => expectArmAt(90, picture)),
    ).toBeUndefined();
  }

  async function chooseExport(name, fields = {}) {
    await tab.click(named('button', 'Export'));
    await tab.click(named('button', name));
    for (const [label, value] of Object.entries(fields)) {
      await tab.click(named('input', label));
      await tab.evaluate(() => document.activeElement.select());
      await tab.type(`${value}\n`);
    }
  }

  test('the studio poses and keys by mouse and keyboard, and reloads to the same work', async () => {
    await visit(tab, '?scene=arms');
    await waitForFigure();
    expect(await tab.evaluate(() => stage.backend)).toBe(backend);

    const box = await boxOf(tab, VIEWPORT);
    const [x, y] = [Math.round(box.x + 20), Math.round(box.y + box.height / 2)];
    await tab.type('0s');
    await tab.drag([x, y], [x + 90, y]);
    await tab.type('s');
    const work = await keys();
    expect(work).toContainEqual([0, 90]);
    await expectArmUpOnScreen();

    await tab.waitFor(named('*', 'Saved'));
    // Firefox reports an error for a worker that is still loading when its page goes.
    await tab.evaluate(() => stage.settled());
    await tab.reload();
    await waitForFigure();
    expect(await keys()).toEqual(work);
    await expectArmUpOnScreen();
  });

  test('it saves a file, and opens it in place of another project', async () => {
    const work = await keys();
    await tab.click(named('*', 'File'));
    await tab.click(named('button', 'Save a file'));
    const saved = await tab.receive('Arms.rigstage');
    await visit(tab, '?scene=empty');
    await eventually(() => tab.evaluate(() => window.studio?.opened.value ?? 0)).toBeGreaterThan(0);
    await tab.evaluate(dropFile, 'Arms.rigstage', saved.toString('base64'));
    await waitForFigure();
    expect(await keys()).toEqual(work);
    await expectArmUpOnScreen();
  });

  test('it exports a picture', async () => {
    await chooseExport('Picture', { Width: 151, Height: 100 });
    await tab.click(named('button', 'Export'));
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
    await chooseExport('Video', { Width: 480, Height: 320, 'Frames a second': 6 });
    await tab.waitFor(named('select', 'Format'));
    await tab.evaluate(() => document.querySelector('dialog select[aria-label="Format"]').focus());
    await tab.type(videoFormat);
    await tab.click(named('button', 'Export'));
    const bytes = await tab.receive(`Arms.${videoFormat.toLowerCase()}`);
    const track = await new Input({
      source: new BufferSource(bytes),
      formats: ALL_FORMATS,
    }).getPrimaryVideoTrack();
    expect((await track.computePacketStats()).packetCount).toBe(6);
    expect(await track.computeDuration()).toBeCloseTo(1, 2);

    const png = await tab.evaluate(frameOfVideo, bytes.toString('base64'), 0.55);
    const frame = PNG.sync.read(Buffer.from(png, 'base64'));
    expectArmAt(45, frame, 20);
  });
}
