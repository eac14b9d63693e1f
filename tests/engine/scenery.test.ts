// A software GPU takes a while to compile each set of features, so the tests share few sets.

import { describe, expect, test } from 'vitest';
import { slow } from '../slow.ts';
import { expectNear } from './near.ts';
import {
  decode,
  encode,
  expectLight,
  expectPixel,
  grey,
  pixel,
  reds,
  shareDiffering,
  texture,
} from './pixels.ts';
import { ball, chain, figure, fineSquare, square } from './rigs.ts';
import { BACKENDS, useStage, withStage } from './stages.ts';

const SUN = { type: 'directional', direction: [1, -1, 0] };
const AMBIENT = decode(0x66 / 255);
const [LIT, SHADED] = [grey(AMBIENT + Math.SQRT1_2), grey(AMBIENT)];
/** Turns a square to face up. */
const LYING = { rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] };
const MATT = { color: grey(1), specular: grey(0) };
const tile = (material = { ...MATT, color: [1, 0, 0] }, mesh = square(1)) =>
  figure({ mesh, material, rest: LYING });
const times = (factor, values) => values.map((value) => factor * value);

const views = Object.fromEntries(BACKENDS.map((backend) => [backend, useStage({ backend })]));
const computed = useStage({ backend: 'webgpu', rasterizer: 'compute' });

function arrange(
  { stage },
  { shadows = true, floor = { color: 'white' }, fog = null, background = 'black' } = {},
) {
  stage.setLights({ ambient: '#666', lights: [SUN] });
  stage.setShadows(shadows);
  stage.setFloor(floor);
  stage.setFog(fog);
  stage.setBackground(background);
}

/** Shows x and z from -2 to 2, times `scale`, at 16 pixels a unit. */
function fromAbove({ stage }, scale = 1) {
  stage.setCamera({
    projection: 'orthographic',
    eye: [0, 10 * scale, 0],
    target: [0, 0, 0],
    height: 4 * scale,
  });
}
const expectAt = (image, light, x, z) => expectLight(image, light, 32 + 16 * x, 32 + 16 * z);

describe.each(BACKENDS)('%s', (backend) => {
  const view = views[backend];

  test.each([1, 0.01, 100])('a shadow falls where the light carries it, at a scale of %f', async (scale) => {
    arrange(view);
    fromAbove(view, scale);
    await view.add(tile(), { positions: times(scale, [-1, 1.5, 1]), scales: grey(scale) });
    const image = await view.stage.snapshot();
    // It covers x from 0 to 1 and z from 0.5 to 1.5, to the pixel.
    for (const [x, z] of [
      [0.03, 1],
      [0.97, 1],
      [0.5, 0.53],
      [0.5, 1.47],
    ])
      expectAt(image, SHADED, x, z);
    for (const [x, z] of [
      [-0.03, 1],
      [1.03, 1],
      [0.5, 0.47],
      [0.5, 1.53],
      [0.5, -1],
    ])
      expectAt(image, LIT, x, z);
  });

  test('members receive shadows, but none from themselves, and only from the first directional light', async () => {
    arrange(view, { floor: null });
    fromAbove(view);
    view.stage.setLights({ ambient: '#666', lights: [{ type: 'point', position: [0, -9, 0] }, SUN] });
    await view.add(tile(MATT), { positions: [0, 0, 0, -3, 3, 0], scales: [4, 4, 4, 1, 1, 1] });
    const values = reds(await view.stage.snapshot());
    const count = ([light]) => values.filter((red) => Math.abs(red - encode(light)) < 1.5).length;
    // The shadow is 16 pixels square. Only the pixels within two of its soft edge may be neither.
    expect(count(SHADED)).toBeGreaterThanOrEqual(14 ** 2);
    expect(count(LIT)).toBeGreaterThanOrEqual(64 ** 2 - 20 ** 2);
  });

  test("a shadow's edge is soft", async () => {
    arrange(view);
    fromAbove(view, 1 / 32);
    await view.add(tile(), { positions: [-2.5, 2, 0] });
    // The edge is at x = 0, and a pixel is 1/512 of the figure.
    const row = [...reds(await view.stage.snapshot()).subarray(64 * 32, 64 * 33)];
    expectNear([row[0], row[63]], [SHADED[0], LIT[0]].map(encode), 1.5, 'the ends');
    expect(row).toEqual(row.toSorted((a, b) => a - b));
    expect(new Set(row).size).toBeGreaterThan(14);
  });

  test('shadows reach 40 and 120 figures ahead at eye level', async () => {
    arrange(view);
    view.stage.setCamera({ projection: 'perspective', fov: 40, eye: [0, 1, 0], target: [0, 1, -1] });
    await view.add(tile(), {
      positions: Array.from({ length: 3 }, (_, i) => [300 * (i - 1), 0, -200 * i]).flat(),
    });
    for (const away of [40, 120]) {
      // A wall that leans back, under a roof that shades its left half.
      const scale = away / 4;
      const wall = await view.add(tile(MATT), {
        positions: [0, 1, -away],
        scales: grey(scale),
        eulers: [45, 0, 0],
      });
      const roof = await view.add(tile(), {
        positions: [-3.5 * scale, 1 + 3 * scale, -away],
        scales: grey(scale),
      });
      const image = await view.stage.snapshot();
      expectLight(image, SHADED, 27, 31);
      expectLight(image, grey(AMBIENT + 0.5), 37, 31);
      for (const crowd of [wall, roof]) crowd.remove();
    }
  });

  test('each crowd casts and receives by choice, and its new members do too', async () => {
    arrange(view);
    fromAbove(view);
    const ground = await view.add(tile(MATT), {
      positions: [-1, 0.1, 0],
      scales: [2, 1, 4],
      castShadow: false,
    });
    const roof = await view.add(tile(), { count: 0, castShadow: false });
    await roof.setCount(1);
    roof.set({ positions: [-9, 9, 0], scales: [3, 1, 1] });
    const expectBoth = async (onGround, onFloor) => {
      const image = await view.stage.snapshot();
      expectAt(image, onGround, -1, 0);
      expectAt(image, onFloor, 1, 0);
    };
    await expectBoth(LIT, LIT);
    roof.castShadow = true;
    await expectBoth(SHADED, SHADED);
    ground.receiveShadow = false;
    await expectBoth(LIT, SHADED);
    expect(() => Object.assign(roof, { castShadow: 0 })).toThrow(/castShadow must be one of true, false/);
    expect([roof.castShadow, ground.castShadow, ground.receiveShadow]).toEqual([true, false, false]);
  });

  test('a mirrored member outside the view casts into it, and does not count as visible', async () => {
    arrange(view);
    fromAbove(view);
    await view.add(tile(), { positions: [-6, 6, 0, 0, 1, 9], scales: [-1, 1, 1, 1, 1, 1] });
    expectAt(await view.stage.snapshot(), SHADED, 0, 0);
    expect((await view.stage.stats()).visible).toBe(0);
    view.stage.setShadows(false);
    expectAt(await view.stage.snapshot(), LIT, 0, 0);
  });

  test('a transparent floor shows the background and its shadows, and a translucent one veils what is beneath', async () => {
    arrange(view, { floor: { color: 'transparent' }, background: '#0080ff' });
    fromAbove(view);
    expectPixel(await view.stage.snapshot(), [0, 128, 255, 255]);
    await view.add(tile({ color: [1, 0, 0], unlit: true }), { positions: [-1, 1.5, 1, 1, -1, -1] });
    let image = await view.stage.snapshot();
    expectPixel(image, [0, 128, 255, 255], 8, 8);
    expectPixel(image, [255, 0, 0], 48, 16);
    expectPixel(image, times(encode(SHADED[0] / LIT[0]) / 255, [0, 128, 255]), 40, 48);
    view.stage.setFloor({ color: 'rgb(255 255 255 / 50%)' });
    image = await view.stage.snapshot();
    const veiled = (color) => color.map((channel) => (channel + encode(LIT[0])) / 2);
    expectPixel(image, [...veiled([0, 128, 255]), 255], 8, 8);
    expectPixel(image, veiled([255, 0, 0]), 48, 16);
    expectPixel(image, [255, 0, 0], 16, 48);
  });

  test('translucent fog lies over the background', async () => {
    arrange(view, {
      shadows: false,
      floor: null,
      fog: { color: 'rgb(0 255 0 / 50%)', near: 1, far: 2 },
      background: 'blue',
    });
    fromAbove(view);
    await view.add(tile());
    expectPixel(await view.stage.snapshot(), [0, 127.5, 127.5, 255]);
  });

  test('clear glass casts no shadow, and a blended atlas casts from its opaque texels', async () => {
    arrange(view);
    fromAbove(view);
    const map = await texture([2, 1], (x) => [255, 255, 255, 255 * x]);
    await view.add(tile({ unlit: true, transmission: 1 }), { positions: [-9, 9, -1] });
    await view.add(tile({ unlit: true, alpha: 'blend', texture: map }), { positions: [-9, 9, 1] });
    const image = await view.stage.snapshot();
    expectAt(image, LIT, 0, -1);
    expectAt(image, LIT, -0.25, 1);
    expectAt(image, SHADED, 0.25, 1);
  });

  test('a member a million units away leaves a near one and its shadow as they are', async () => {
    arrange(view);
    view.stage.setCamera({ projection: 'perspective', fov: 40, eye: [0, 3, 3], target: [0, 0, 0] });
    const crowd = await view.add(tile(), { positions: [-0.4, 0.4, 0, 0, -5, 0] });
    const before = await view.stage.snapshot();
    for (const position of [
      [0, -5, -1e6],
      [-1e6, 1e6, 1e3],
    ]) {
      crowd.setMember(1, { position });
      expect(shareDiffering(await view.stage.snapshot(), before, 40)).toBeLessThan(0.02);
    }
  });

  test('members of every round cast', async () => {
    arrange(view);
    fromAbove(view);
    // A palette holds fewer than 1,400 members of 1,000 joints. The one nearest the light is drawn first.
    const rig = { ...tile(), joints: chain(1000, LYING) };
    const places = Array.from({ length: 1500 }, (_, i) =>
      i === 0 ? [-10, 9, -1] : i === 1 ? [-3, 4, 1] : [-6, 6, 0],
    );
    await view.add(rig, { positions: places.flat() });
    const image = await view.stage.snapshot();
    for (const at of [-1, 0, 1]) expectAt(image, SHADED, at, at);
    expectAt(image, LIT, 1, -1);
  });

  test('a masked material cuts its shadow', async () => {
    arrange(view);
    fromAbove(view);
    const halves = await texture([2, 1], (x) => [255, 255, 255, 255 * x]);
    await view.add(tile({ unlit: true, alpha: 'mask', texture: halves }), { positions: [-1, 2, 0] });
    const image = await view.stage.snapshot();
    expectAt(image, LIT, 0.75, 0);
    expectAt(image, SHADED, 1.25, 0);
  });

  test.each([
    ['its own colour', { color: '#0000ff' }, 'black', [191, 0, 64, 255]],
    ['the background', {}, '#00ff00', [191, 64, 0, 255]],
    ['a transparent background', {}, 'transparent', [255, 0, 0, 191]],
  ])('a quarter of the way into fog, a quarter is %s', async (_, color, background, bytes) => {
    arrange(view, { shadows: false, floor: null, background, fog: { near: 4, far: 8, ...color } });
    view.stage.setCamera({ projection: 'perspective', eye: [0, 0, 4], target: [0, 0, 0], fov: 90 });
    await view.add(figure({ mesh: square(9), material: { unlit: true, color: [1, 0, 0] } }));
    // This pixel shows x = 2.94 and y = -0.06, which is 4.96 from the eye.
    expectNear(pixel(await view.stage.snapshot(), 55, 32), bytes, 4, 'the pixel');
  });

  test('the floor ignores the clipping planes, fades at the horizon, and is not there from beneath', async () => {
    arrange(view, { shadows: false, background: 'transparent' });
    await view.add(figure({ mesh: square(1) }), { positions: [0, 1, 0] });
    const camera = { projection: 'perspective', fov: 90, near: 3.9, far: 4.1 };
    view.stage.setCamera({ ...camera, eye: [0, 1, 4], target: [0, 1, 0] });
    const image = await view.stage.snapshot();
    expectLight(image, LIT, 32, 63);
    const alphas = [31, 32, 34, 36, 63].map((y) => pixel(image, 20, y)[3]);
    expect(alphas).toEqual([0, ...new Set(alphas.slice(1, 4).sort((a, b) => a - b)), 255]);
    view.stage.setCamera({ near: 1, far: 9, eye: [0, -1, 4] });
    const beneath = await view.stage.snapshot();
    expectPixel(beneath, [255, 255, 255, 255]);
    expect(pixel(beneath, 5, 5)).toEqual([0, 0, 0, 0]);
  });

  test('what lies on the floor shows whole, and what lies under it does not', async () => {
    arrange(view, { shadows: false, floor: null });
    view.stage.setCamera({ projection: 'perspective', fov: 40, eye: [1, 1, 4], target: [0, 0, 0] });
    const crowd = await view.add(tile({ unlit: true, color: [1, 0, 0] }, square(2)), {
      positions: [0, 0, 0],
    });
    const bare = await view.stage.snapshot();
    view.stage.setFloor({ color: 'black' });
    expect(shareDiffering(await view.stage.snapshot(), bare, 0)).toBe(0);
    crowd.set({ positions: [0, -0.2, 0] });
    expect(Math.max(...reds(await view.stage.snapshot()))).toBe(0);
  });

  test('grid lines lie at multiples of the spacing, also far from the origin, and every tenth is stronger', async () => {
    arrange(view, { shadows: false, floor: { color: 'white', grid: 1.25 } });
    const [x, z] = [-1000 - 1 / 32, 0.6];
    view.stage.setCamera({ projection: 'orthographic', eye: [x, 10, z], target: [x, 0, z], height: 4 });
    const row = [...reds(await view.stage.snapshot()).subarray(64 * 32, 64 * 33)];
    const plain = encode(LIT[0]);
    expect([...row.keys()].filter((column) => row[column] < plain - 12)).toEqual([12, 32, 52]);
    expect(row[32]).toBeLessThan(row[12] - 10);
  });
});

test('both back ends draw the same scenery, with the same members as without it', async () => {
  const pictures = [];
  for (const view of Object.values(views)) {
    arrange(view, { shadows: false, floor: null });
    view.stage.setCamera({ projection: 'perspective', fov: 40, eye: [1, 3, 6], target: [0, 0.5, 0] });
    await view.add(tile(MATT, ball()), { count: 100 });
    await view.stage.settled();
    const { visible } = await view.stage.stats();
    arrange(view, {
      floor: { color: 'tan', height: -0.5, grid: 1 },
      fog: { near: 5, far: 15 },
      background: 'azure',
    });
    pictures.push(await view.stage.snapshot());
    expect((await view.stage.stats()).visible).toBe(visible);
  }
  expect(shareDiffering(pictures[0], pictures[1], 4)).toBeLessThan(0.005);
});

test('scenery outlasts a change of back end', slow(), () =>
  withStage({ backend: 'webgpu' }, async (view) => {
    arrange(view);
    fromAbove(view);
    await view.add(tile(), { positions: [-1, 2, 0] });
    await view.stage.setBackend('webgl2');
    expectAt(await view.stage.snapshot(), SHADED, 1, 0);
  }),
);

test('members that the compute rasteriser draws cast shadows, receive them and are fogged', async () => {
  arrange(computed, { floor: null, background: 'transparent', fog: { near: 0, far: 40 } });
  fromAbove(computed);
  const crowd = await computed.add(tile(MATT, fineSquare()), { positions: [0, 0, 0, -3, 2, 0] });
  await computed.stage.settled();
  const image = await computed.stage.snapshot();
  expectNear(pixel(image, 24, 32), [...SHADED.map(encode), 191], 3, 'in shadow');
  expectNear(pixel(image, 40, 32), [...LIT.map(encode), 191], 3, 'in light');
  expect(Object.keys((await computed.stage.profile()).passes)).toContain('rasterise');
  crowd.receiveShadow = false;
  expectNear(pixel(await computed.stage.snapshot(), 24, 32), [...LIT.map(encode), 191], 3, 'unshadowed');
});
