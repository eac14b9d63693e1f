import { expect, onTestFinished, test, vi } from 'vitest';
import { createBox, createJoint, createMaterial, createTexture, loadPicture } from '../../src/index.ts';
import { expectNear } from './near.ts';
import { expectPixel, outline, texture } from './pixels.ts';
import { expectRefused } from './refusal.ts';
import { chain, clip, figure, gauge, square, track } from './rigs.ts';
import { onEachBackend } from './stages.ts';

const POST = Worker.prototype.postMessage;
const heldAt = (x, name) => clip(1, [track('translation', [0], [x, 0, 0])], name);
const painted = (color, more) => figure({ material: { unlit: true, color }, ...more });

onEachBackend((view) => {
  const xAt = async (crowd, time, member) => (await view.poseAt(crowd, time, member))[12];

  test('an edit of one track uploads little more than that track, however many came before', async () => {
    const times = Array.from({ length: 200 }, (_, key) => key);
    const slide = (joint, x) =>
      track(
        'translation',
        times,
        times.map(() => [x, 0, 0]),
        { joint },
      );
    const tracks = Array.from({ length: 30 }, (_, joint) => slide(joint, 1));
    const rig = figure({ joints: chain(30), clips: [clip(200, tracks)] });
    const crowd = await view.add(rig);
    // Detail levels come once, with an upload of their own.
    await view.stage.settled();
    const uploads = [];
    for (let x = 2; x < 19; x++) {
      await crowd.model.update({ ...rig, clips: [clip(200, tracks.with(3, slide(3, x)))] });
      await view.stage.snapshot();
      uploads.push((await view.stage.stats()).uploadedBytes);
      if (x % 9 === 0) expect((await crowd.readPose())[16 * 29 + 12]).toBe(29 + x);
    }
    // All the keys take 192,000 bytes, and are laid out anew for the first edit.
    expect(Math.max(...uploads.slice(1))).toBeLessThan(12_000);
  });

  test("arrays given to addModel stay the caller's", async () => {
    const rig = figure();
    await view.show(rig);
    rig.parts[0].mesh.positions.fill(0);
    expect(view.models[0].toRig()).toEqual(figure());
    expect(await view.stage.pick(10, 20)).toMatchObject({ part: 0 });
  });

  test('angle tracks that are shared or reordered keep their order', async () => {
    const turn = (axis) => track('angle', [0], [90], { axis });
    const [x, y] = [turn([1, 0, 0]), turn([0, 1, 0])];
    const rig = figure({ clips: [clip(1, [x, y], 'xy')] });
    const crowd = await view.add(rig);
    await crowd.model.update({ ...rig });
    await crowd.model.update({ ...rig, clips: [...rig.clips, clip(1, [y, x], 'yx')] });
    expectNear((await crowd.readPose()).slice(8, 11), [1, 0, 0], 1e-4);
    crowd.play('yx');
    expectNear((await crowd.readPose()).slice(8, 11), [0, -1, 0], 1e-4);
  });

  test('members keep their clips and time as clips come and go', async () => {
    const rig = gauge();
    const crowd = await view.add(rig, {
      positions: Array(9).fill(0),
      clips: [0, 2, 4],
      timeOffsets: [1, 0, 0],
    });
    const [ramp] = rig.clips;
    void crowd.model.update({ ...rig, clips: [heldAt(25, 'b'), heldAt(7, 'new'), ramp] });
    expect(crowd.model.clips.map(({ name }) => name)).toEqual(['b', 'new', 'ramp']);
    expect([await xAt(crowd, 2, 0), await xAt(crowd, 2, 1), await xAt(crowd, 2, 2)]).toEqual([3, 25, 0]);
  });

  test('calls after an update that is not awaited see it', async () => {
    const rig = gauge();
    const crowd = await view.add(rig);
    const seen = [];
    for (let x = 1; x <= 6; x++) {
      void crowd.model.update({ ...rig, clips: [...rig.clips, heldAt(x, 'new')] });
      if (x === 2) crowd.play('new');
      if (x % 2 === 0) seen.push(crowd.readPose());
    }
    expect((await Promise.all(seen)).map((pose) => pose[12])).toEqual([2, 4, 6]);
  });

  test('a rest pose is edited under a track that used to equal it', async () => {
    const rig = figure({ clips: [heldAt(0)] });
    const crowd = await view.add(rig);
    await crowd.model.update({ ...rig });
    await crowd.model.update({ ...rig, joints: [createJoint('root', -1, { translation: [5, 0, 0] })] });
    expect(await xAt(crowd, 0)).toBe(0);
    crowd.play(null);
    expect(await xAt(crowd, 0)).toBe(5);
  });

  test('a figure keyed far away is neither culled nor left out of the bounds', async () => {
    const rig = figure({ clips: [heldAt(0)] });
    const crowd = await view.add(rig);
    view.stage.setCamera({ projection: 'orthographic', eye: [50, 0, 10], target: [50, 0, 0], height: 4 });
    await crowd.model.update({ ...rig });
    await view.stage.snapshot();
    await crowd.model.update({ ...rig, clips: [heldAt(50)] });
    expect(outline(await view.stage.snapshot())).toEqual([16, 16, 48, 48]);
    expect(crowd.model.bounds).toEqual({ min: [-1, -1, 0], max: [51, 1, 0] });
  });

  test('a rest pose that comes to mirror a part leaves it solid', async () => {
    const rig = figure();
    await view.show(rig);
    await view.models[0].update({ ...rig, joints: [createJoint('root', -1, { scale: [-1, 1, 1] })] });
    expectPixel(await view.stage.snapshot(), [255, 255, 255]);
  });

  test('parts, joints and materials come and go, and pictures stay', async () => {
    const { picture } = await texture([2, 2], () => [0, 255, 255, 255]);
    const loaded = await loadPicture(new File([picture.bytes], 'cyan.png'));
    expect(loaded).toMatchObject({ name: 'cyan.png', width: 2, height: 2 });
    const rig = figure({ material: { unlit: true, texture: createTexture(loaded) } });
    await view.show(rig);
    const [model] = view.models;
    const box = { joint: 1, mesh: createBox(), material: createMaterial({ unlit: true, color: [1, 0, 0] }) };
    await model.update({ ...rig, joints: chain(2), parts: [...rig.parts, box] });
    expectPixel(await view.stage.snapshot(), [255, 0, 0]);
    const reused = [0, 0, 1];
    await model.setMaterial({ color: reused }, 0);
    reused.fill(0);
    expect(model.toRig().parts[0].material.color).toEqual([0, 0, 1]);
    await model.setMaterial({ color: 'yellow' }, 0);
    const image = await view.stage.snapshot();
    expectPixel(image, [255, 0, 0]);
    expectPixel(image, [0, 255, 0], 2, 2);
    await model.update({ ...rig, joints: [], parts: [] });
    expectPixel(await view.stage.snapshot(), [0, 0, 0]);
    await model.update(rig);
    expectPixel(await view.stage.snapshot(), [0, 255, 255]);
  });

  test('a wrong rig is refused, and the last right one shows', async () => {
    await view.show(figure());
    const [model] = view.models;
    const [red, wrong] = [painted([1, 0, 0]), painted([0, 1, 0], { clips: [heldAt(Number.NaN)] })];
    const updates = [painted([0, 0, 1]), red].map((rig) => model.update(rig));
    await expectRefused(() => model.update(wrong), 'invalid-rig', /clips\[0\]\.tracks\[0\]\.values\[0\]/);
    await Promise.all(updates);
    expect([model.toRig() === red, model.clips]).toEqual([true, []]);
    expectPixel(await view.stage.snapshot(), [255, 0, 0]);
  });

  test('an attachment follows its joint and both models, on one crowd only', async () => {
    view.faceOn(8);
    const rig = figure({ clips: [clip(2, [track('translation', [0, 2], [0, 0, 0, 2, 0, 0])])] });
    const armed = await view.add(rig, { positions: [0, 2, 0] });
    await view.stage.addCrowd(armed.model, { positions: [0, -2, 0] });
    const badge = await view.model(painted([1, 0, 0], { mesh: square(1) }));
    const reactive = new Proxy({ translation: new Proxy([0, 0, 1], {}) }, {});
    const attachment = await armed.attach(badge, 'root', reactive);
    const image = await view.pictureAt(1);
    expectPixel(image, [255, 0, 0], 40, 16);
    expectPixel(image, [255, 255, 255], 40, 48);
    expect(await view.stage.pick(40, 16)).toMatchObject({
      crowd: armed,
      joint: 0,
      part: undefined,
      attachment,
    });
    expect(await armed.readPose()).toHaveLength(16);

    void badge.setMaterial({ color: [0, 1, 0] });
    void armed.model.update({ ...rig, clips: [heldAt(-2, '')] });
    expectPixel(await view.stage.snapshot(), [0, 255, 0], 16, 16);
    const { joints } = armed.model.toRig();
    const jointless = { ...armed.model.toRig(), joints: [] };
    await expectRefused(() => armed.model.update(jointless), 'invalid-rig', /parts\[0\]\.joint/);
    expectPixel(await view.stage.snapshot(), [0, 255, 0], 16, 16);
    await armed.model.update({ ...jointless, joints: [createJoint('other', -1)] });
    await armed.model.update({ ...jointless, joints });
    expectPixel(await view.stage.snapshot(), [255, 255, 255], 16, 16);
    (await armed.attach(badge, 0, { translation: [0, 0, 1] })).detach();
    expectPixel(await view.stage.snapshot(), [255, 255, 255], 16, 16);
    await armed.attach(badge, 0, { translation: [0, 0, 1] });
    badge.dispose();
    expectPixel(await view.stage.snapshot(), [255, 255, 255], 16, 16);
  });

  test('a model that is disposed of while its detail is made stops that work, and tells of no error', async () => {
    const { model } = await view.add(figure());
    const [sent, ended] = ['postMessage', 'terminate'].map((name) => vi.spyOn(Worker.prototype, name));
    onTestFinished(() => vi.restoreAllMocks());
    const refining = new Promise((resolve) =>
      sent.mockImplementation(function (message, ...rest) {
        if (message.path?.[0] === 'buildLevels') resolve(this);
        else POST.call(this, message, ...rest);
      }),
    );
    const settled = view.stage.settled();
    const worker = await refining;
    model.dispose();
    await settled;
    expect(ended.mock.contexts).toContain(worker);
  });

  test('a snapshot has any size and time, and leaves the view as it was', async () => {
    view.faceOn(8);
    await view.add(gauge());
    const image = await view.stage.snapshot({ width: 320, height: 160, time: 2 });
    expect([image.width, image.height, ...outline(image)]).toEqual([320, 160, 180, 60, 220, 100]);
    expect((await view.stage.snapshot({ height: 10 })).width).toBe(10);
    await expectRefused(() => view.stage.snapshot({ width: 1e5, time: 0 }), 'too-large', /pixels/);
    expect(outline(await view.stage.snapshot())).toEqual([40, 24, 56, 40]);
    await view.stage.settled();
    const { frames } = await view.stage.stats();
    await view.stage.snapshot({ width: 64 });
    expect((await view.stage.stats()).frames).toBe(frames + 1);
  });
});
