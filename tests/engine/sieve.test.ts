import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { gridPlace } from '../../bench/layout.ts';
import { packModel } from '../../src/engine/pack/pack-model.ts';
import { createDancer, createRobot } from '../../src/figures/index.ts';
import { createJoint } from '../../src/index.ts';
import { PALETTE } from '../../src/worker/webgl2/pose-passes.ts';
import { snapsTo } from '../../src/worker/webgl2/sieve/probe.ts';
import { eventually } from './eventually.ts';
import { stubGpu, useFaultyGpu } from './faulty/workers.ts';
import { expectNear, positionOf } from './near.ts';
import { coverage, pixel, reds, shareDiffering, texture } from './pixels.ts';
import { ball, clip, figure, fineSquare, floats, square, track } from './rigs.ts';
import { TestStage, useStage, withStage } from './stages.ts';

const OPTIONS = { backend: 'webgl2', size: [160, 120] };
const ORANGE = { color: [0.9, 0.6, 0.3] };
const BALL = figure({ mesh: ball(), material: ORANGE });
const listOf = (count, value) => Array.from({ length: count }, (_, member) => value(member)).flat();
/** Rows of eight, which face +Z and fill the view of `FRONT`. */
const wall = (count = 48, z = 0) =>
  listOf(count, (i) => [
    1.1 * ((i % 8) - 3.5),
    1.1 * ((Math.floor(i / 8) % 6) - 2.5),
    z - Math.floor(i / 48),
  ]);
const FRONT = { projection: 'perspective', eye: [0, 0, 9], target: [0, 0, 0], fov: 40 };

describe('the sieve drops triangles, and keeps the picture', () => {
  const plain = useStage(OPTIONS);
  const sifted = new TestStage();
  const each = (act) => Promise.all([sifted, plain].map(act));
  let order = () => {};
  beforeAll(async () => {
    ({ order } = stubGpu({ isMinimal: true }));
    await sifted.open({ ...OPTIONS, rasterizer: 'compute' }).finally(() => vi.unstubAllGlobals());
  });
  afterEach(() => sifted.reset());
  afterAll(() => sifted.close());

  /** Gives the share of the triangles in view that were drawn. */
  async function compare() {
    await each(({ stage }) => stage.settled());
    await order('takeTriangles');
    const pictures = await each(({ stage }) => stage.snapshot());
    expect(coverage(reds(pictures[1]))).toBeGreaterThan(100);
    // A vertex may round the other way in the sieve's own pass.
    expect(shareDiffering(...pictures, 1)).toBeLessThan(0.0005);
    return (await order('takeTriangles')) / (await sifted.stage.stats()).triangles;
  }

  /** Each crowd is a rig with its options. */
  async function show(crowds, camera = FRONT) {
    await each(async (view) => {
      view.stage.setCamera({ ...FRONT, ...camera });
      for (const [rig, options = { positions: wall() }] of crowds) await view.add(rig, options);
    });
    return compare();
  }

  test.each([
    ['rigid', createRobot],
    ['skinned', createDancer],
  ])('of %s members, more than the half that faces away', async (_, create) => {
    const positions = listOf(64, (i) => gridPlace(i, 64));
    expect(await show([[create(), { positions, clip: 2 }]], { eye: [6, 14, 24] })).toBeLessThan(0.35);
  });

  test('of textured, morphed members', async () => {
    const mesh = ball();
    const targets = [{ positions: mesh.positions.map((value, at) => (at % 3 ? 0 : -1.6 * value)) }];
    const material = { texture: await texture([8, 8], (x, y) => [255 - 30 * x, 120, 30 * y, 255]) };
    expect(
      await show([[figure({ mesh: { ...mesh, targets }, material, rest: { weights: [1] } })]]),
    ).toBeLessThan(0.6);
  });

  const scales = listOf(48, (i) => [i % 3 ? 1 : -1, 1, 1]);
  test.each([
    ['two-sided', figure({ mesh: ball(0.6), material: { ...ORANGE, twoSided: true } }), {}],
    ['mirrored', BALL, { scales }],
    [
      'blended',
      figure({ mesh: ball(), material: { ...ORANGE, alpha: 'blend', opacity: 0.5, twoSided: true } }),
      {},
    ],
  ])('of %s members, whose back faces it keeps', async (_, rig, more) => {
    expect(await show([[rig, { positions: wall(), ...more }]], { eye: [6, 0, 9] })).toBeLessThan(0.9);
  });

  test('without perspective', async () => {
    expect(await show([[BALL]], { projection: 'orthographic', eye: [4, 2, 8], height: 5 })).toBeLessThan(0.5);
  });

  test('of a surface that reaches behind the eye', async () => {
    const sheet = figure({ mesh: fineSquare(), material: ORANGE, rest: { scale: [40, 40, 1] } });
    const positions = listOf(6, (i) => [0, 0, -i]);
    expect(await show([[sheet, { positions }]], { eye: [1, 1, 0.3], target: [9, 3, -1] })).toBeLessThan(0.5);
  });

  test('of members that a near one hides, and only those', async () => {
    const screen = figure({ mesh: square(2.4), material: { color: [0.5, 0.7, 1] } });
    const open = await show([[BALL, { positions: wall(192) }]]);
    await each((view) => view.add(screen, { positions: [-1.2, 0, 6] }));
    // The screen hides the left half of the view.
    expect((await compare()) / open).toBeCloseTo(0.53, 1);
  });

  test('the page shows a frame whose last wave is wholly hidden', async () => {
    const screen = figure({ mesh: square(4), material: { color: [1, 0.4, 0], unlit: true } });
    await show([
      [BALL, { positions: wall(192) }],
      [screen, { positions: [0, 0, 6] }],
    ]);
    await eventually(() => pixel(sifted.shown())).toEqual([255, 102, 0, 255]);
    // Unlike a snapshot's, these frames end in a later task.
    const { stage } = sifted;
    const { frames } = await stage.stats();
    stage.play();
    while ((await stage.stats()).frames < frames + 8) {
      await new Promise(requestAnimationFrame);
      expect(pixel(sifted.shown())).toEqual([255, 102, 0, 255]);
    }
  });

  test('over many pieces, blocks and rounds', async () => {
    const joints = Array.from({ length: 500 }, (_, joint) => createJoint(`joint ${joint}`, joint ? 0 : -1));
    const corner = (i) => [(i * 0.7549) % 1, (i * 0.5698) % 1, 0];
    const shards = listOf(170, (i) =>
      [0, 1, 2].flatMap((k) => corner(i).map((at, axis) => at + 0.05 * corner(3 * i + k)[axis])),
    );
    const rig = figure({ mesh: { positions: floats(shards) }, material: { unlit: true }, joints });
    // A few more than fill the palette with their joints, and the sieve's texture with their vertices.
    const count = Math.ceil(PALETTE.capacity / packModel(rig).motion.stride) + 100;
    expect(count).toBeLessThan(2300);
    const positions = listOf(count, (i) => [30 * corner(i)[0] - 15, 22 * corner(i)[1] - 11, -20]);
    expect(await show([[rig, { positions }]])).toBeLessThan(0.2);
  });

  test('after the view changes its size', async () => {
    await show([[BALL]]);
    await each((view) => view.resize(97, 141));
    expect(await compare()).toBeLessThan(0.5);
  });

  test('a frame that goes on after its call is counted whole, and calls that cut in do no harm', async () => {
    const clips = [clip(2, [track('translation', [0, 1], [0, 0, 0, 1, 0, 0])])];
    const { stage } = sifted;
    stage.setCamera(FRONT);
    const crowd = await sifted.add(
      { ...BALL, clips },
      { positions: wall(), timeOffsets: listOf(48, () => 0) },
    );
    await stage.settled();
    await order('takeTriangles');
    await stage.seek(0.5);
    expect((await stage.stats()).drawCalls).toBe(1);
    expect(await order('takeTriangles')).toBeGreaterThan(1000);
    await stage.snapshot();
    expect((await stage.stats()).drawCalls).toBe(1);

    expectNear(positionOf(await sifted.poseAt(crowd, 0.25)), [0.25 - 3.85, -2.75, 0]);
    await Promise.all([stage.seek(0.5), crowd.setCount(40), stage.seek(0.75), crowd.model.update(BALL)]);
    const seek = stage.seek(0);
    crowd.model.dispose();
    await seek;
    expect(coverage(reds(await stage.snapshot()))).toBe(0);
  });
});

test("the probe finds SwiftShader's four bits, and no other number", async () => {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  const found = [];
  for (const bits of [4, 5, 8]) if (await snapsTo(gl, bits)) found.push(bits);
  gl.getExtension('WEBGL_lose_context').loseContext();
  expect(found).toEqual([4]);
});

test('a GPU whose samples lie elsewhere draws every triangle', () => {
  const { order } = useFaultyGpu({ multisamples: false });
  return withStage({ ...OPTIONS, rasterizer: 'compute' }, async (view) => {
    await view.show(BALL, { positions: listOf(48, () => [0, 0, 0]) });
    await view.stage.settled();
    await order('takeTriangles');
    await view.stage.snapshot();
    expect(await order('takeTriangles')).toBe(48 * 200);
  });
});

test('a trial that finds no memory for the sieve goes unnoticed, and keeps none', () => {
  const { order } = useFaultyGpu({ largest: 2 ** 22, pace: 100 });
  return withStage({ ...OPTIONS, rasterizer: 'auto' }, async (view) => {
    view.stage.setCamera({ ...FRONT, eye: [0, 0, 30] });
    await view.add(BALL, { positions: wall(240) });
    const before = await view.stage.snapshot();
    const { Texture, Program } = await order('census');
    await view.stage.settled();
    expect(shareDiffering(await view.stage.snapshot(), before, 0)).toBe(0);
    const census = await order('census');
    expect(census).toMatchObject({ Texture, owners: 1 });
    // The sieve's own, which show that it was tried.
    expect(census.Program).toBeGreaterThan(Program);
  });
});
