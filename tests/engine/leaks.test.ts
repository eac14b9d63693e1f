// `npm run test:soak` runs these at full length. Each round and each stage compiles its shaders, which is nearly all its time.

import { expect, test } from 'vitest';
import { cdp } from 'vitest/browser';
import { writeGlb } from '../../src/formats/index.ts';
import { eventually } from './eventually.ts';
import { useFaultyGpu } from './faulty/workers.ts';
import { texture } from './pixels.ts';
import { ball, figure, gauge } from './rigs.ts';
import { BACKENDS, withStage } from './stages.ts';

const isSoak = Boolean(import.meta.env.VITE_SOAK);
const [ROUNDS, STAGES, WARM_UP] = isSoak ? [200, 50, 10] : [2, 2, 2];
const timeout = 30_000 * (ROUNDS + WARM_UP);
/** Bytes by which compiled code and caches may grow. */
const SLACK = 2 ** 20;

/** Bytes in use on a thread, in objects and array buffers, after collecting garbage. */
async function heapOf(send) {
  for (let pass = 0; pass < 3; pass++) await send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await send('Runtime.getHeapUsage');
  return usedSize + backingStorageSize;
}

async function liveWorkers() {
  const { targetInfos } = await cdp().send('Target.getTargets');
  return targetInfos.filter(({ type }) => type === 'worker');
}

let lastMessage = 0;

async function workerHeap({ targetId }) {
  const { sessionId } = await cdp().send('Target.attachToTarget', { targetId });
  const send = (method) =>
    new Promise((resolve) => {
      const asked = ++lastMessage;
      const hear = ({ message }) => {
        const { id, result } = JSON.parse(message);
        if (id !== asked) return;
        cdp().off('Target.receivedMessageFromTarget', hear);
        resolve(result);
      };
      cdp().on('Target.receivedMessageFromTarget', hear);
      void cdp().send('Target.sendMessageToTarget', {
        sessionId,
        message: JSON.stringify({ id: asked, method }),
      });
    });
  const bytes = await heapOf(send);
  await cdp().send('Target.detachFromTarget', { sessionId });
  return bytes;
}

const pageHeap = () => heapOf((method) => cdp().send(method));

/** On the page, and in the worker that draws on the faulty GPU. */
async function bothHeaps() {
  const faulty = async () => (await liveWorkers()).filter(({ url }) => url.includes('faulty'));
  // That of the test before takes a moment to end.
  await eventually(faulty).toHaveLength(1);
  const [drawing] = await faulty();
  return [await pageHeap(), await workerHeap(drawing)];
}

function tellProgress(done, total, things) {
  if (done % 10 === 0) console.info(`${done} of ${total} ${things}`);
}

/** A file whose keys alone take more than the slack, wherever a copy of them is left. */
async function heavyFile() {
  const rig = figure({ mesh: ball(), material: { texture: await texture([2, 2], () => [255, 0, 0, 255]) } });
  const [ramp] = gauge().clips;
  const times = Float32Array.from({ length: isSoak ? 4000 : 80_000 }, (_, key) => key / 1000);
  const values = Float32Array.from({ length: 3 * times.length }, (_, i) => Math.sin(i));
  const clips = [{ ...ramp, duration: times.at(-1), tracks: [{ ...ramp.tracks[0], times, values }] }];
  return new File([(await writeGlb({ ...rig, clips })).bytes], 'heavy.glb');
}

test('rounds of load, add, switch back end and remove leave nothing', { timeout }, async () => {
  const { order, workers } = useFaultyGpu();
  const file = await heavyFile();
  await withStage({ backend: 'webgl2', size: [16, 16] }, async ({ stage, element }) => {
    const run = async (rounds) => {
      for (let round = 0; round < rounds; round++) {
        const model = await stage.load(file);
        const crowd = await stage.addCrowd(model, { count: 3 });
        await stage.setBackend(BACKENDS[round % 2]);
        await stage.settled();
        crowd.remove();
        model.dispose();
        tellProgress(round + 1, rounds, 'rounds');
      }
      await stage.settled();
      await eventually(() => order('census')).toMatchObject({ owners: 1 });
    };
    await run(WARM_UP);
    const [objects, before] = [await order('census'), await bothHeaps()];
    await run(ROUNDS);
    const growth = (await bothHeaps()).map((bytes, thread) => bytes - before[thread]);
    if (isSoak) console.info(`Bytes of growth on the page and in the worker: ${growth.join(', ')}`);
    expect(await order('census')).toEqual(objects);
    expect(Math.max(...growth)).toBeLessThan(SLACK);
    // One draws and one loads. The one that makes detail levels ends when it has been idle.
    expect([workers.size <= 3, element.children.length]).toEqual([true, 1]);
  });
});

test('a member takes at most 128 bytes of heap, after its values have been set and it has glided', () => {
  useFaultyGpu();
  return withStage({ backend: 'webgl2', size: [16, 16] }, async (view) => {
    const { stage } = view;
    stage.setCamera({ eye: [0, 1e4, 0], target: [0, 2e4, 1] });
    const addGlided = async (count) => {
      const crowd = await view.add(gauge(), { count, timeOffsets: new Float32Array(count) });
      crowd.set({ scales: new Float32Array(3 * count).fill(2) });
      crowd.glide(new Float32Array(3 * count), { seconds: 1 });
      await stage.seek(count);
    };
    const heap = async () => (await bothHeaps()).reduce((page, worker) => page + worker);
    // The first large crowd also leaves compiled code, which no later member adds to.
    await addGlided(20_000);
    const before = await heap();
    await addGlided(100_000);
    const bytes = async () => ((await heap()) - before) / 100_000;
    // An array that has been let go may still count in the first reading.
    await eventually(bytes).toBeLessThanOrEqual(128);
    expect(await bytes()).toBeGreaterThan(100);
  });
});

test.each(BACKENDS)('on %s, what is removed gives back every GPU object', (backend) => {
  const { order } = useFaultyGpu();
  return withStage({ backend, size: [16, 16] }, async (view) => {
    const counts = [];
    for (let round = 0; round < 3; round++) {
      const map = await texture([2, 2], () => [255, 0, 0, 255]);
      const crowd = await view.add(figure({ material: { unlit: true, texture: map } }));
      await crowd.attach(await view.model(figure()), 0);
      await crowd.model.setMaterial({ color: [0, 1, 0] });
      await Promise.all([view.stage.snapshot({ width: 8 }), crowd.setCount(3), crowd.readPose(2)]);
      await Promise.all([view.stage.profile(), view.stage.stats()]);
      await view.reset();
      counts.push(await order('census'));
    }
    expect(counts[0].Buffer).toBeGreaterThan(0);
    expect(counts).toEqual(Array(3).fill(counts[0]));
  });
});

test('stages that are disposed of leave no worker, canvas or heap', { timeout }, async () => {
  const file = await heavyFile();
  const spares = new Set((await liveWorkers()).map(({ targetId }) => targetId));
  const newWorkers = async () => (await liveWorkers()).filter(({ targetId }) => !spares.has(targetId));
  const run = async (stages) => {
    for (let made = 0; made < stages; made++) {
      await withStage({ backend: BACKENDS[made % 2], size: [16, 16] }, async ({ stage }) => {
        await stage.addCrowd(await stage.load(file));
        stage.on('stats', () => {});
        await stage.settled();
      });
      tellProgress(made + 1, stages, 'stages');
    }
    await eventually(newWorkers).toEqual([]);
    return pageHeap();
  };
  const before = await run(isSoak ? 4 : 0);
  await run(STAGES);
  const growth = async () => (await pageHeap()) - before;
  // Finalizers let go of the last stage some tasks after a collection.
  await eventually(growth).toBeLessThan(SLACK);
  if (isSoak) console.info(`Bytes of growth on the page: ${await growth()}`);
  expect(document.querySelectorAll('canvas').length).toBe(0);
});
