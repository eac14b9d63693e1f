import { afterEach, expect, test, vi } from 'vitest';
import { createStage } from '../../src/index.ts';
import { eventually } from './eventually.ts';
import { expectNear, positionOf } from './near.ts';
import { coverage, expectPixel, reds, shareDiffering, texture } from './pixels.ts';
import { figure, gauge } from './rigs.ts';
import { BACKENDS, withStage } from './stages.ts';
import { watchCalls } from './worker-calls.ts';

afterEach(() => vi.restoreAllMocks());

async function displayFrames(count) {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
}

test('by default a stage fills its element, takes WebGPU, and starts playing and lit', async () => {
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = 'width: 50px; height: 30px';
  const stage = await createStage(element);
  try {
    const empty = await stage.snapshot();
    expect([empty.width, empty.height, stage.backend, stage.fallbackReason]).toEqual([
      50,
      30,
      'webgpu',
      undefined,
    ]);
    expect(new Set(reds(empty)).size).toBe(1);
    await stage.addCrowd(await stage.addModel(figure({ material: {} })));
    expect(coverage(reds(await stage.snapshot())) - coverage(reds(empty))).toBeGreaterThan(100);
    const { time } = await stage.stats();
    await eventually(async () => (await stage.stats()).time).toBeGreaterThan(time);
  } finally {
    stage.dispose();
    element.remove();
  }
});

test("a stage may stand in a frame's document", async () => {
  const frame = document.body.appendChild(document.createElement('iframe'));
  const { body } = frame.contentDocument;
  body.style.cssText = 'width: 50px; height: 30px';
  const stage = await createStage(body, { backend: 'webgl2', background: 'red' });
  try {
    const image = await stage.snapshot();
    expect([image.width, image.height]).toEqual([50, 30]);
    expectPixel(image, [255, 0, 0]);
  } finally {
    stage.dispose();
    frame.remove();
  }
});

test('calls take effect in the order made, awaited or not', () =>
  withStage({ backend: 'webgpu' }, async (view) => {
    const { stage } = view;
    const crowd = await view.add(gauge());
    const calls = [
      stage.seek(1),
      crowd.readPose(0),
      stage.setBackend('webgl2'),
      stage.seek(2),
      crowd.readPose(0),
    ];
    calls.push(crowd.setCount(3));
    crowd.set({ positions: [100, 0, 0] }, 2);
    crowd.play('b');
    calls.push(crowd.readPose(2), crowd.setCount(1));
    crowd.play('c');
    calls.push(crowd.readPose(0));
    crowd.remove();
    const poses = (await Promise.all(calls)).filter(Boolean);
    expectNear(
      poses.map((pose) => positionOf(pose)[0]),
      [1, 2, 120, 30],
    );
  }));

test('setBackend keeps the scene, the camera, the lights and the time', () =>
  withStage({ backend: 'webgl2' }, async (view) => {
    const { stage } = view;
    const map = await texture([1, 1], () => [255, 102, 0, 255]);
    const crowd = await view.add({ ...figure({ material: { texture: map } }), clips: gauge().clips });
    stage.setLights({ ambient: 'white', lights: [] });
    stage.setCamera({ eye: [1.5, 1, 6], target: [1.5, 0, 0] });
    const before = await view.pictureAt(1.5);
    expectPixel(before, [255, 102, 0]);
    const heard = [];
    stage.on('backend', (name) => heard.push(name));
    for (const backend of BACKENDS) {
      await stage.setBackend(backend);
      expect([stage.backend, view.element.children.length]).toEqual([backend, 1]);
      expect(shareDiffering(before, await stage.snapshot())).toBeLessThanOrEqual(0.005);
      expectNear(positionOf(await crowd.readPose(0)), [1.5, 0, 0]);
    }
    expect(heard).toEqual(BACKENDS);
  }));

test.each(BACKENDS)('on %s, frames need no messages, and a paused stage draws none', (backend) =>
  withStage({ backend }, async (view) => {
    const { stage } = view;
    await view.add(gauge(), { count: 4 });
    stage.play();
    await stage.settled();
    const calls = watchCalls();
    const heard = vi.fn();
    const first = stage.stats();
    calls()[0].worker.addEventListener('message', heard);
    const { frames } = await first;
    let asked = 1;
    do {
      await displayFrames(5);
      asked++;
    } while ((await stage.stats()).frames < frames + 10);
    // The last reply reaches this test's listener after the call has resolved.
    await displayFrames(1);
    expect([calls().length, heard.mock.calls.length]).toEqual([asked, asked]);

    stage.pause();
    await stage.settled();
    const paused = await stage.stats();
    await displayFrames(20);
    expect(await stage.stats()).toMatchObject({ frames: paused.frames, time: paused.time, fps: 0 });
  }),
);

test('dispose ends the workers, removes the canvas, and rejects calls', () =>
  withStage({ backend: 'webgl2' }, async (view) => {
    const { stage } = view;
    const crowd = await view.add(gauge());
    const [sent, terminate] = [watchCalls(), vi.spyOn(Worker.prototype, 'terminate')];
    const calls = [stage.seek(1), stage.addModel(figure())];
    const workers = [...new Set(sent().map(({ worker }) => worker))];
    expect(workers.length).toBe(2);
    stage.dispose();
    calls.push(stage.snapshot(), stage.load('a.glb'), crowd.readPose(0), stage.addCrowd(crowd.model));
    expect((await Promise.allSettled(calls)).map(({ reason }) => reason?.code)).toEqual(
      calls.map(() => 'disposed'),
    );
    expect(view.element.children.length).toBe(0);
    await eventually(() => terminate.mock.contexts).toEqual(expect.arrayContaining(workers));
    expect(() => crowd.play('a')).toThrow(/disposed/);
    crowd.model.dispose();
  }));
