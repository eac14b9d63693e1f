import { expect, onTestFinished, test, vi } from 'vitest';
import { createStage } from '../../src/index.ts';
import { eventually } from './eventually.ts';
import { useFaultyGpu } from './faulty/workers.ts';
import { expectPixel, texture } from './pixels.ts';
import { expectRefused } from './refusal.ts';
import { figure, square } from './rigs.ts';
import { withStage } from './stages.ts';

const next = (target, name) => new Promise((resolve) => target.on(name, resolve));
const contextOf = ({ element }) => element.querySelector('canvas').getContext('webgl2');

/** Adds a textured square, which covers the middle of the view. */
async function addSquare(view, color) {
  view.faceOn();
  const material = { unlit: true, texture: await texture([2, 2], () => [...color, 255]) };
  return view.add(figure({ mesh: square(1), material }));
}

test('where workers get no context, stages draw on the page, each by itself, through every change of device', () => {
  const { workers } = useFaultyGpu({ hasContexts: false });
  return withStage({ backend: 'webgl2' }, async (view) => {
    const { stage } = view;
    const crowd = await addSquare(view, [255, 102, 0]);
    const expectOrange = async () => expectPixel(await stage.snapshot(), [255, 102, 0]);
    expect(stage.thread).toBe('page');
    expect(await stage.pick(32, 32)).toMatchObject({ crowd, member: 0 });

    let other: WebGL2RenderingContext;
    await withStage({ backend: 'webgl2' }, async (second) => {
      await addSquare(second, [0, 0, 255]);
      expectPixel(await second.stage.snapshot(), [0, 0, 255]);
      await expectOrange();
      other = contextOf(second);
    });
    await eventually(() => other.isContextLost()).toBe(true);
    await expectOrange();

    const restarted = next(stage, 'backend');
    contextOf(view).getExtension('WEBGL_lose_context').loseContext();
    expect(await restarted).toBe('webgl2');
    await expectOrange();

    await stage.setBackend('webgpu');
    expect([stage.backend, stage.thread, view.element.children.length]).toEqual(['webgpu', 'page', 1]);
    await expectOrange();
    expect(await stage.snapshot({ width: 20 })).toMatchObject({ width: 20, height: 20 });
    await eventually(() => [...workers].filter(({ draws }) => draws).length).toBe(0);
  });
});

test('without OffscreenCanvas a stage plays on the page, and leaves nothing running once disposed of', async () => {
  const material = { unlit: true, color: [0, 1, 0] };
  vi.stubGlobal('OffscreenCanvas', undefined);
  onTestFinished(() => vi.unstubAllGlobals());
  const contexts = vi.spyOn(HTMLCanvasElement.prototype, 'getContext');
  const frames = vi.spyOn(window, 'requestAnimationFrame');
  await withStage({ backend: 'webgl2' }, async (view) => {
    const { stage } = view;
    view.faceOn();
    const crowd = await view.add(figure({ mesh: square(1), material }));
    expect(stage.thread).toBe('page');
    expectPixel(await stage.snapshot({ width: 128 }), [0, 255, 0]);
    const before = (await stage.stats()).frames;
    stage.play();
    crowd.glide([1, 0, 0], { seconds: 0.1 });
    expect([...(await next(crowd, 'arrive'))]).toEqual([0]);
    await eventually(async () => (await stage.stats()).frames).toBeGreaterThan(before + 2);

    // One back end is starting, and another waits for it.
    const started = contexts.mock.calls.length;
    const calls = [stage.setBackend('webgl2'), stage.setBackend('webgl2')];
    contexts.mockImplementationOnce(function (...args) {
      stage.dispose();
      return this.getContext(...args);
    });
    await Promise.all(calls.map((call) => expectRefused(() => call, 'disposed', /disposed of/)));
    expect(contexts.mock.calls.length).toBeGreaterThan(started);
  });
  const alive = () => contexts.mock.results.filter(({ value }) => value.fenceSync && !value.isContextLost());
  await eventually(() => alive().length).toBe(0);
  frames.mockClear();
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(frames).not.toHaveBeenCalled();
});

test('a dense screen is drawn at two pixels to a CSS pixel, unless the stage is told otherwise', async () => {
  vi.stubGlobal('devicePixelRatio', 3);
  onTestFinished(() => vi.unstubAllGlobals());
  for (const [maxPixelRatio, width] of [
    [undefined, 128],
    [Infinity, 192],
  ]) {
    await withStage({ backend: 'webgl2', maxPixelRatio }, async ({ stage }) =>
      expect([stage.thread, (await stage.snapshot()).width]).toEqual(['worker', width]),
    );
  }
  await expectRefused(
    () => createStage(document.body, { maxPixelRatio: 0 }),
    'invalid-argument',
    /maxPixelRatio/,
  );
});
