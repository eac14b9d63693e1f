// Impostors on both back ends, held to the converged picture of the same scene at full detail.

import { describe, expect, test } from 'vitest';
import { boxFilter, coveredArea } from '../../bench/picture/picture.ts';
import { createRobot } from '../../src/figures/index.ts';
import { createBox, createJoint, createMaterial } from '../../src/index.ts';
import { slow } from '../slow.ts';
import { baselineOf, expectPasses } from './likeness.ts';
import { pixel, texture } from './pixels.ts';
import { ball, clip, figure, fineSquare, square, track } from './rigs.ts';
import { BACKENDS, useStage, withStage } from './stages.ts';

const OPTIONS = { size: [256, 160], background: 'transparent', rasterizer: 'hardware' };
const full = useStage({ ...OPTIONS, backend: 'webgpu' });
const autos = BACKENDS.map((backend) => useStage({ ...OPTIONS, backend, detail: 'auto' }));

const robot = createRobot();
const SUN = { type: 'directional', direction: [-0.4, -0.8, -0.45], intensity: 0.8 };
const each = (count, values) => Float32Array.from(Array.from({ length: count }, (_, i) => values(i)).flat());

/** Rows of members two units apart, with the origin in their middle. */
function grid(count, spacing = 2) {
  const side = Math.ceil(Math.sqrt(count));
  const along = (step) => spacing * (step - (side - 1) / 2);
  return each(count, (i) => [along(i % side), 0, along(Math.floor(i / side))]);
}

/** From above and to one side, with so many pixels for a unit. */
const overhead = (pixels) => ({
  projection: 'orthographic',
  eye: [40, 70, 90],
  target: [0, 0, 0],
  height: 160 / pixels,
});

async function prepare(view, build, camera) {
  const { stage } = view;
  stage.setCamera(camera);
  stage.setLights({ ambient: [0.5, 0.5, 0.5], lights: [SUN] });
  stage.setFog(null);
  stage.setFloor(null);
  stage.setShadows(false);
  const made = await build(view);
  await stage.settled();
  await stage.seek(0.4);
  return made;
}

/** At least `share` of the members in view must be impostors. Gives each stage's stats. */
async function expectSameScene(share = 1) {
  const baseline = await baselineOf(full);
  const all = [];
  for (const { stage } of autos) {
    await stage.settled();
    expectPasses(await stage.snapshot(), baseline);
    const stats = await stage.stats();
    expect(stats.impostors, stage.backend).toBeGreaterThanOrEqual(Math.max(1, share * stats.visible));
    all.push(stats);
  }
  return all;
}

async function prepareAll(build, camera = overhead(8)) {
  const made = [];
  for (const view of [full, ...autos]) made.push(await prepare(view, build, camera));
  return made;
}

const walkers = (view, more) => view.add(robot, { clip: 'Walk', positions: grid(100), ...more });
/** Enough triangles for an atlas. */
const balls = (view, rig, more) => view.add(rig, { positions: grid(512, 1.2), ...more });

test('a walking crowd is two triangles a member at every size, from a speck up', async () => {
  await prepareAll(walkers);
  for (const pixels of [22, 8, 3, 1.4, 0.7]) {
    for (const { stage } of [full, ...autos]) stage.setCamera(overhead(pixels));
    for (const { triangles, visible } of await expectSameScene()) expect(triangles).toBe(2 * visible);
  }
});

test('members keep their tints, headings, tilts and scales, mirrored ones too, in perspective', async () => {
  const camera = { projection: 'perspective', eye: [40, 70, 90], target: [0, 0, 0], fov: 9 };
  const more = {
    tints: each(100, (i) => [i % 2, 1, (i >> 1) % 2]),
    eulers: each(
      100,
      (i) =>
        [
          [0, 0, 0],
          [0, 110, 0],
          [50, 0, 20],
          [0, 0, 0],
        ][i % 4],
    ),
    scales: each(100, (i) => (i % 4 === 3 ? [-1.2, 0.8, 1] : [1, 1, 1])),
  };
  await prepareAll((view) => walkers(view, more), camera);
  await expectSameScene(0.9);
});

test('lights, fog and shadows apply to impostors, and impostors cast', async () => {
  await prepareAll(walkers);
  const lamp = { type: 'point', position: [3, 3, 0], color: 'red', intensity: 2, range: 12 };
  for (const { stage } of [full, ...autos]) {
    stage.setLights({ ambient: [0.2, 0.2, 0.2], lights: [{ ...SUN, direction: [1, -0.7, -0.4] }, lamp] });
    stage.setFog({ near: 115, far: 135, color: 'blue' });
  }
  await expectSameScene();
  // Members are small in the shadow map too when the crowd spreads far.
  for (const view of [full, ...autos]) {
    await view.add(robot, { positions: [-60, 0, 0, 60, 0, 0] });
    view.stage.setFog(null);
    view.stage.setFloor({ color: 'transparent', grid: 0 });
    view.stage.setShadows(true);
  }
  await expectSameScene();
});

test('impostors cast and receive shadows only if their crowd does', slow(), async () => {
  const roofed = async (view) => {
    view.stage.setShadows(true);
    view.stage.setFloor({ color: 'transparent' });
    const roof = figure({ rest: { rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] } });
    await view.add(roof, { positions: [27, 64, 36], scales: [6, 1, 12] });
    // Members are small in the shadow map too when the casters spread far.
    await view.add(roof, { positions: [-60, 0, 0, 60, 0, 0] });
    return walkers(view, { receiveShadow: false, castShadow: false });
  };
  const crowds = await prepareAll(roofed);
  await expectSameScene(0.9);
  for (const crowd of crowds) crowd.receiveShadow = true;
  await expectSameScene(0.9);
});

test('under PBR, impostors keep what is metal and what is rough', slow(), async () => {
  const half = (material, x) => ({ ...figure({ mesh: ball(), material }).parts[0], joint: x });
  const joints = [-0.5, 0.5].map((x) => createJoint('', -1, { translation: [x, 0, 0] }));
  const color = [0.9, 0.6, 0.2];
  const parts = [half({ color, metallic: 1, roughness: 0.3 }, 0), half({ color, roughness: 1 }, 1)];
  await prepareAll((view) => {
    view.stage.setShading('pbr');
    return view.add({ ...figure({ joints }), parts }, { positions: grid(256, 2.4) });
  });
  await expectSameScene();
  for (const { stage } of [full, ...autos]) stage.setShading('phong');
});

test('morphed, masked, blended, glowing and unlit parts are pictured', slow(), async () => {
  const stripes = await texture([8, 8], (x) => [40, 200, 90, x % 4 < 2 ? 255 : 0]);
  const shifted = (mesh, by) => ({
    ...mesh,
    positions: mesh.positions.map((value, at) => value + by[at % 3]),
  });
  const sphere = ball();
  const swelling = { ...sphere, targets: [{ positions: sphere.positions.map((value) => 0.6 * value) }] };
  const rig = figure({
    mesh: swelling,
    material: { color: [0.8, 0.3, 0.2] },
    rest: { weights: [0] },
    clips: [clip(1, [track('weights', [0, 0.5, 1], [0, 1, 0])])],
  });
  const parts = [
    [shifted(square(1), [0, 1.3, 0]), { texture: stripes, alpha: 'mask' }],
    [shifted(square(1), [1.3, 0, 0]), { color: [0.2, 0.3, 1], alpha: 'blend', opacity: 0.5 }],
    [shifted(square(0.6), [-1.2, 0, 0]), { color: [0, 0, 0], emissive: [1, 1, 0] }],
    [shifted(square(0.6), [1.2, 1.2, 0]), { color: [0, 1, 1], unlit: true }],
  ].map(([mesh, material]) => ({ joint: 0, mesh, material: createMaterial(material) }));
  await prepareAll((view) =>
    balls(view, { ...rig, parts: [...rig.parts, ...parts] }, { clip: 0, positions: grid(512, 4) }),
  );
  await expectSameScene();
});

test('a member that is fading is a mesh until the fade ends', async () => {
  const crowds = await prepareAll(walkers);
  for (const crowd of crowds) crowd.play('Idle', { fade: 1, first: 40, count: 10 });
  for (const { stage } of [full, ...autos]) await stage.seek(0.9);
  for (const { impostors, visible } of await expectSameScene(0.8)) expect(visible - impostors).toBe(10);
  for (const { stage } of [full, ...autos]) await stage.seek(1.5);
  await expectSameScene();
});

test('an update, and an attachment, show in the very next frame', async () => {
  const rising = (height) => [clip(1, [track('translation', [0], [0, height, 0])])];
  const rig = figure({ mesh: ball(), material: { color: [1, 0, 0] }, clips: rising(0) });
  const crowds = await prepareAll((view) => balls(view, rig, { clip: 0 }));
  const edits = [
    (crowd) => crowd.model.update({ ...rig, clips: rising(0.6) }),
    (crowd) => crowd.model.setMaterial({ color: 'lime' }),
    async (crowd, view) =>
      crowd.attach(await view.model(figure({ mesh: createBox({ width: 0.2, height: 2, depth: 0.2 }) })), 0),
  ];
  for (const edit of edits) {
    for (const [index, view] of [full, ...autos].entries()) await edit(crowds[index], view);
    const baseline = await baselineOf(full);
    for (const { stage } of autos) {
      expectPasses(await stage.snapshot(), baseline);
      expect((await stage.stats()).impostors).toBeGreaterThan(0);
    }
  }
});

test('thousands of specks with their own clips, headings and heights are impostors in their first frame', async () => {
  const count = 6400;
  const shrunk = (scale) => clip(1, [track('scale', [0], [scale, 1, 1])]);
  const rig = figure({ mesh: ball(), material: { color: [0.9, 0.6, 0.3] }, clips: [shrunk(1), shrunk(0.5)] });
  const setup = {
    positions: grid(count, 1.5),
    clips: each(count, (i) => Number(i % 3 === 0)),
    headings: each(count, (i) => 97 * i),
    scales: each(count, (i) => [1, 1 + (i % 5) / 10, 1]),
  };
  const camera = { projection: 'perspective', eye: [60, 110, 130], target: [0, 0, 0], fov: 19 };
  const crowds = await prepareAll((view) => view.add(rig, setup), { ...camera, target: [0, 900, 0] });
  for (const { stage } of [full, ...autos]) stage.setCamera(camera);
  const baseline = await baselineOf(full);
  for (const { stage } of autos) {
    expectPasses(await stage.snapshot(), baseline);
    const { impostors, visible } = await stage.stats();
    expect(impostors / visible).toBeGreaterThan(0.9);
  }
  // One member in a pose that has no sheet is not lost among the others.
  for (const crowd of crowds) {
    crowd.set({ visible: each(count, (i) => Number(i === 3240)) });
    crowd.play(null, { first: 3240, count: 1 });
  }
  for (const { stage } of autos) expect(coveredArea(boxFilter(await stage.snapshot(), 1))).toBeGreaterThan(1);
});

describe.each(BACKENDS.map((backend, index) => [backend, autos[index]]))('%s', (backend, view) => {
  const flat = (color) => figure({ mesh: fineSquare(), material: { color, unlit: true } });
  const FACE_ON = { projection: 'orthographic', eye: [0, 0, 50], target: [0, 0, 0], height: 20 };
  /** The first is at the origin, and the others are out of its way. */
  const spread = (z) => ({ positions: each(80, (i) => (i === 0 ? [0, 0, z] : [-14 + (i % 28), 6, z])) });

  test('the nearer of two crowds is in front, whichever came first', async () => {
    for (const [redZ, expected] of [
      [1, [255, 0, 0, 255]],
      [-1, [0, 0, 255, 255]],
    ]) {
      await view.reset();
      await prepare(
        view,
        () => Promise.all([view.add(flat([1, 0, 0]), spread(redZ)), view.add(flat([0, 0, 1]), spread(0))]),
        FACE_ON,
      );
      expect(pixel(await view.stage.snapshot())).toEqual(expected);
      expect((await view.stage.stats()).impostors).toBe(160);
    }
  });

  test('a blended mesh shows before an impostor, and is hidden behind it', async () => {
    const veil = figure({
      mesh: square(9),
      material: { color: [0, 0, 1], unlit: true, alpha: 'blend', opacity: 0.5 },
    });
    const build = async () => {
      await view.add(flat([1, 0, 0]), {
        positions: Float32Array.of(...spread(0).positions, ...spread(0).positions),
      });
      return view.add(veil, { positions: [0, 0, -2] });
    };
    const crowd = await prepare(view, build, FACE_ON);
    expect(pixel(await view.stage.snapshot())).toEqual([255, 0, 0, 255]);
    crowd.set({ positions: [0, 0, 2] });
    expect(pixel(await view.stage.snapshot())[2]).toBeGreaterThan(120);
    expect((await view.stage.stats()).impostors).toBe(160);
  });

  test('a crowd is picked by its triangles', async () => {
    const crowd = await prepare(
      view,
      () => view.add(flat([1, 0, 0]), { positions: each(130, (i) => [3 * i, 0, 0]) }),
      FACE_ON,
    );
    expect((await view.stage.stats()).impostors).toBeGreaterThan(0);
    expect(await view.stage.pick(128 + 3 * 8, 80)).toMatchObject({ crowd, member: 1 });
  });

  test('with no memory for impostors, members are meshes', () =>
    withStage({ ...OPTIONS, backend, detail: 'auto', impostorMemory: 0 }, async (own) => {
      await prepare(own, () => balls(own, figure({ mesh: ball() })), overhead(4));
      expect(await own.stage.stats()).toMatchObject({ visible: 512, impostors: 0 });
    }));
});
