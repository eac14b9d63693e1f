import { describe, expect, test } from 'vitest';
import { createSphere, createStage } from '../../src/index.ts';
import { slow } from '../slow.ts';
import { eventually } from './eventually.ts';
import { useFaultyGpu } from './faulty/workers.ts';
import { expectNear, positionOf } from './near.ts';
import { coverage, expectPixel, outline, reds, shareDiffering, texture } from './pixels.ts';
import { expectRefused } from './refusal.ts';
import { clip, figure, gauge, square, track } from './rigs.ts';
import { BACKENDS, withStage } from './stages.ts';

const MIB = 2 ** 20;
const next = (stage, name) => new Promise((resolve) => stage.on(name, resolve));
const orange = (size) => texture(size, () => [255, 102, 0, 255]);

test('three lost devices end on WebGL2, a lost context comes back, and the scene is as it was', () => {
  // The losses must come within a minute, however slow the machine is.
  const { order } = useFaultyGpu({ pace: 0.1 });
  return withStage({ backend: 'webgpu' }, async (view) => {
    const { stage } = view;
    const crowd = await view.add({ ...gauge(), parts: figure({ mesh: square(1) }).parts }, { count: 2 });
    const { model } = crowd;
    const slide = (reach) => clip(4, [track('translation', [0, 4], [0, 0, 0, 0, reach, 0])], 'slide');
    const flag = figure({ mesh: square(1), material: { unlit: true, texture: await orange([1, 1]) } });
    await crowd.attach(await view.model(flag), 0, { translation: [0, 1, 0] });
    await model.update({ ...model.toRig(), clips: [...model.toRig().clips, slide(4)] });
    crowd.set({ positions: [-2, -2, -2, 1, -2, 0], tints: [1, 1, 1, 1, 1, 0] });
    crowd.play('slide', { time: 0 });
    crowd.glide([3, -2, 0], { seconds: 2, first: 1 });
    view.faceOn(8);
    stage.setBackground('#004');
    stage.setFog({ near: 10.5, far: 11, color: 'lime' });
    await stage.seek(1);

    const backends = [];
    for (const reach of [8, 12, 4, 8]) {
      // The loss comes in the middle of an edit.
      const restarted = next(stage, 'backend');
      const edit = model.update({ ...model.toRig(), clips: model.toRig().clips.with(-1, slide(reach)) });
      await Promise.all([edit, order('lose')]);
      backends.push(await restarted);
      if (backends.length === 3) {
        expect(stage.fallbackReason).toMatch(/WebGPU was lost 3 times/);
        await stage.setBackend('webgl2');
        expect(view.errors.splice(0)).toEqual([expect.stringMatching(/WebGL2 has taken over/)]);
      }
      const y = reach / 4 - 2;
      expectNear(positionOf(await crowd.readPose(1)), [2, y, 0]);
      const image = await stage.snapshot();
      const shows = (color, x, y) => expectPixel(image, color, 32 + 8 * x, 32 - 8 * y);
      shows([0, 255, 0], -2, y);
      shows([255, 255, 0], 2, y);
      shows([255, 102, 0], 2, y + 1);
      shows([0, 0, 68], 0, 0);
      expect(await stage.stats()).toMatchObject({ time: 1, playing: false, members: 2 });
    }
    expect(backends).toEqual(['webgpu', 'webgpu', 'webgl2', 'webgl2']);
    expect(view.element.children.length).toBe(1);
    await eventually(() => order('census')).toMatchObject({ owners: 1 });
  });
});

describe.each([
  { backend: 'webgpu', shortageLoses: false },
  { backend: 'webgl2', shortageLoses: false },
  { backend: 'webgl2', shortageLoses: true },
])('on $backend, where it costs the device: $shortageLoses', ({ backend, shortageLoses }) => {
  test('running out of memory gives an error, and changes nothing', () => {
    const { order } = useFaultyGpu({ largest: MIB, shortageLoses });
    return withStage({ backend }, async (view) => {
      const { stage } = view;
      view.faceOn();
      const crowd = await view.add(figure({ mesh: square(1) }));
      const good = await stage.snapshot();
      const expectShortage = async (grow, words) => {
        const told = next(stage, 'error');
        await grow();
        await expectRefused(async () => Promise.reject(await told), 'too-large', words);
        await stage.settled();
        expect([stage.backend, view.errors.splice(0).length]).toEqual([backend, 1]);
      };
      const expectGood = async () => {
        await stage.settled();
        expect(shareDiffering(good, await stage.snapshot())).toBe(0);
      };

      const large = figure({ material: { unlit: true, texture: await orange([1024, 512]) } });
      await expectRefused(() => stage.addModel(large), 'too-large', /no room for figure/);
      await expectGood();

      const tooMany = /no room for a crowd of 20,000 of figure/;
      await expectRefused(() => crowd.setCount(20_000), 'too-large', tooMany);
      await expectRefused(() => stage.addCrowd(crowd.model, { count: 20_000 }), 'too-large', tooMany);
      expect([crowd.count, (await stage.stats()).members, stage.backend]).toEqual([1, 1, backend]);
      await expectGood();

      const times = Array.from({ length: 40_000 }, (_, key) => key);
      const clips = [clip(1, [track('translation', times, Array(3 * times.length).fill(0.25))])];
      const { model } = crowd;
      const rig = model.toRig();
      const expectUnchanged = async (...calls) => {
        await Promise.all(calls.map((call) => expectRefused(() => call, 'too-large', /no room for figure/)));
        expect([model.toRig() === rig, stage.backend]).toEqual([true, backend]);
        await expectGood();
      };
      await expectUnchanged(model.update({ ...rig, clips }), model.setMaterial({ color: 'red' }));
      if (shortageLoses) return;
      await expectUnchanged(crowd.attach(await view.model(figure({ clips })), 0));
      if (backend === 'webgl2') {
        const held = await crowd.attach(await view.model(figure({ mesh: square(0.5) })), 0);
        await stage.settled();
        await expectUnchanged(model.update({ ...rig, clips }));
        expect(await stage.pick(32, 32)).toMatchObject({ crowd });
        held.detach();
      }

      await expectShortage(() => stage.setShadows(true), /shadows stay off/);
      stage.setBackground('black');
      await expectGood();

      await expectShortage(() => view.resize(1600, 400), /128 by 32 pixels, not 1600 by 400/);
      expect(outline(await stage.snapshot())).toEqual([56, 8, 72, 24]);
      view.resize(64, 64);
      await expectGood();

      await expectRefused(() => stage.snapshot({ width: 600 }), 'too-large', /no room for a snapshot/);
      await expectGood();

      await order('set', { largest: Infinity });
      await stage.addCrowd(model, { count: 20_000 });
      await stage.settled();
      expect((await stage.stats()).members).toBe(20_001);
    });
  });
});

test.each(BACKENDS)('on %s, a model whose levels find no memory is drawn without them', slow(), (backend) => {
  const mesh = createSphere({ segments: 150 });
  // A vertex takes 64 bytes, and each level has its own.
  useFaultyGpu({ largest: (64 * mesh.positions.length) / 3 });
  const rig = figure({ mesh });
  return withStage({ backend, detail: 'auto', rasterizer: 'hardware' }, async (view) => {
    const { stage } = view;
    // A stage that cannot start within the limit goes to the page's thread, which has none.
    expect(stage.thread).toBe('worker');
    const expectWhole = async () => {
      expect(view.errors.splice(0)).toEqual([expect.stringMatching(/figure gets no detail levels/)]);
      view.faceOn(4);
      expectPixel(await stage.snapshot(), [255, 255, 255]);
      expect([stage.backend, (await stage.stats()).triangles]).toEqual([backend, mesh.indices.length / 3]);
    };
    // The levels come while the figure is out of view.
    stage.setCamera({ eye: [0, 0, 10], target: [0, 0, 20] });
    const told = next(stage, 'error');
    const { model } = await view.add(rig);
    await stage.seek(0);
    await told;
    await stage.settled();
    await expectWhole();

    // They come before it has a crowd.
    model.dispose();
    const idle = await view.model(rig);
    await stage.settled();
    await stage.addCrowd(idle);
    await expectWhole();
  });
});

test.each(['compatibility', 'held'])(
  'with only a %s adapter, WebGL2 draws, and says why',
  async (adapters) => {
    useFaultyGpu({ adapters });
    const element = document.body.appendChild(document.createElement('div'));
    element.style.cssText = 'width: 32px; height: 32px';
    const stage = await createStage(element, { background: 'black' });
    try {
      stage.pause();
      await stage.addCrowd(await stage.addModel(figure()));
      expect([stage.backend, stage.fallbackReason]).toEqual([
        'webgl2',
        expect.stringMatching(adapters === 'held' ? /compatibility mode/ : /no adapter/),
      ]);
      await expectRefused(() => stage.setBackend('webgpu'), 'no-backend', /WebGPU could not start/);
      expect(coverage(reds(await stage.snapshot()))).toBeGreaterThan(50);
    } finally {
      stage.dispose();
      element.remove();
    }
  },
);

test("WebGL2's minimum limits serve large pictures, shadows and wide views, and refuse what cannot fit", () => {
  useFaultyGpu({ isMinimal: true });
  return withStage({ backend: 'webgl2' }, async (view) => {
    const { stage } = view;
    const halves = await texture([4096, 1], (x) => (x < 2048 ? [255, 0, 0, 255] : [0, 255, 0, 255]));
    stage.setShadows(true);
    const image = await view.show(figure({ material: { texture: halves } }));
    expectPixel(image, [255, 0, 0], 16);
    expectPixel(image, [0, 255, 0], 48);
    stage.setShadows(false);

    view.resize(4096, 16);
    expect(await stage.snapshot()).toMatchObject({ width: 2048, height: 8 });
    await expectRefused(() => stage.snapshot({ width: 2049 }), 'too-large', /2048/);

    // A member takes 7 of the 2,048² texels.
    const crowd = await stage.addCrowd(view.models[0], { count: 0 });
    const other = stage.addCrowd(view.models[0], { count: 1 });
    const accepted = crowd.setCount(2);
    const growing = crowd.setCount(600_000);
    const later = stage.addCrowd(view.models[0], { count: 4 });
    const reading = crowd.readPositions();
    // These are on their way when the count is refused.
    crowd.glide([0, 0, 0], { seconds: 1, first: 599_999 });
    crowd.setMember(599_999, { scale: 2 });
    await expectRefused(() => growing, 'too-large', /600,000/);
    await expectRefused(() => reading, 'too-large', /readPositions/);
    await Promise.all([other, accepted, later]);
    await stage.settled();
    expect([crowd.count, (await stage.stats()).members]).toEqual([2, 8]);
  });
});

test.each([
  [
    'throws',
    'crash',
    (worker) => worker.dispatchEvent(new ErrorEvent('error', { message: 'a test ended it' })),
  ],
  ['ends with no event', 'close', (worker) => worker.terminate()],
])('a worker that %s rejects its calls; a load can then be tried again', (_, ending, endLoader) => {
  const { order, workers } = useFaultyGpu();
  return withStage({ backend: 'webgl2' }, async (view) => {
    const { stage } = view;
    const file = new File(['v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n'], 'triangle.obj');
    await stage.load(file);
    const loading = stage.load(file);
    const loader = [...workers].find(({ draws }) => !draws);
    endLoader(loader);
    await expectRefused(() => loading, 'worker', /(a test|something) ended it/);
    expect([workers.has(loader), (await stage.load(file)).toRig().parts.length]).toEqual([false, 1]);

    const crowd = await view.add(gauge());
    void order(ending);
    const calls = [
      stage.seek(1),
      stage.addModel(figure()),
      crowd.readPose(0),
      stage.snapshot(),
      stage.settled(),
    ];
    await Promise.all(
      calls.map((call) => expectRefused(() => call, 'worker', /(a test|something) ended it/)),
    );
    await expectRefused(() => crowd.play('a'), 'worker', /stopped/);
    expect(view.errors.splice(0)).toEqual([expect.stringMatching(/stopped/)]);
    expect(workers.size).toBe(0);
  });
});
