// Blending and the resolve of samples work on sRGB bytes, as a page's own compositing does.
import { describe, expect, test } from 'vitest';
import { expectPixel, grey, reds, texture } from './pixels.ts';
import { aboutZ, figure, square } from './rigs.ts';
import { onEachBackend, useStage } from './stages.ts';

const [RED, GREEN, BLUE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const flat = (material) => figure({ material: { unlit: true, ...material } });
const glass = (more) => flat({ alpha: 'blend', opacity: 0.5, twoSided: true, ...more });
const atDepths = (...depths) => depths.flatMap((z) => [0, 0, z]);
const [TOP, SECOND, THIRD] = [255 / 2, 255 / 4, 255 / 8];

onEachBackend((view, backend) => {
  const look = (z) => {
    view.stage.setCamera({ eye: [0, 0, z] });
    return view.stage.snapshot();
  };

  test('opaque ignores opacity', async () => {
    expectPixel(await view.show(flat({ opacity: 0.1 })), [255, 255, 255, 255]);
  });

  test('a mask cuts out what is less opaque than the cutoff, and shows the rest in full', async () => {
    const map = await texture([2, 1], (x) => [255, 255, 255, x ? 200 : 180]);
    await view.add(flat({ color: BLUE }), { positions: atDepths(-1) });
    const image = await view.show(flat({ alpha: 'mask', cutoff: 0.6, opacity: 0.8, texture: map }));
    expectPixel(image, [0, 0, 255, 255], 16, 32);
    expectPixel(image, [255, 255, 255, 255], 48, 32);
  });

  test('glass shows what is behind it, even if added first, and is hidden by what is in front', async () => {
    await view.add(glass({ color: RED, opacity: 0.25 }));
    const image = await view.show(flat({ color: BLUE }), { positions: [-1, 0, -1, 1, 0, 1] });
    expectPixel(image, [255 / 4, 0, (255 * 3) / 4], 16, 32);
    expectPixel(image, [0, 0, 255], 48, 32);
  });

  test('members are blended back to front, from either side', async () => {
    const tints = [RED, GREEN, BLUE].flat();
    expectPixel(await view.show(glass(), { positions: atDepths(0, 1, -1), tints }), [SECOND, TOP, THIRD]);
    expectPixel(await look(-10), [SECOND, THIRD, TOP]);
  });

  test('crowds are blended back to front, from either side', async () => {
    await view.add(glass({ color: RED }));
    await view.add(glass({ color: GREEN }), { positions: atDepths(1) });
    expectPixel(await view.show(glass({ color: BLUE }), { positions: atDepths(-1) }), [SECOND, TOP, THIRD]);
    expectPixel(await look(-10), [SECOND, THIRD, TOP]);
  });

  test('members change order as one glides past another', async () => {
    view.faceOn();
    const crowd = await view.add(glass(), { positions: atDepths(-1, 0), tints: [RED, GREEN].flat() });
    crowd.glide(atDepths(1), { seconds: 2 });
    expectPixel(await view.pictureAt(0.5), [SECOND, TOP, 0]);
    expectPixel(await view.pictureAt(1.5), [TOP, SECOND, 0]);
  });

  test('crowds change order when one has moved past another', async () => {
    const crowd = await view.add(glass({ color: RED }), { positions: atDepths(-5) });
    expectPixel(await view.show(glass({ color: GREEN })), [SECOND, TOP, 0]);
    crowd.set({ positions: atDepths(1) });
    expectPixel(await view.stage.snapshot(), [TOP, SECOND, 0]);
  });

  test('in a blended atlas, opaque texels hide what is drawn later behind them, and the others blend', async () => {
    const map = await texture([2, 1], (x) => [255, 255, 255, x ? 128 : 252]);
    const [front, behind] = [RED, BLUE].map((color, z) => ({
      ...glass({ color, opacity: 1, texture: map }).parts[0],
      mesh: square(2, { positions: square().positions.map((value, at) => (at % 3 === 2 ? -z : value)) }),
    }));
    await view.add(flat({ color: GREEN }), { positions: atDepths(-2) });
    expectPixel(await view.show({ ...figure(), parts: [front, behind] }), [255, 0, 0], 16, 32);
    await view.reset();
    await view.add(flat({ color: GREEN }), { positions: atDepths(-2) });
    const image = await view.show({ ...figure(), parts: [behind, front] });
    expectPixel(image, [255, 0, 0], 16, 32);
    expectPixel(image, [TOP, SECOND, SECOND], 48, 32);
  });

  test('glass multiplies what is behind it by its colour, and adds its highlight', async () => {
    const lens = (more) => figure({ material: { transmission: 1, opacity: 0, ...more } });
    const through = async (material) => {
      await view.reset();
      await view.add(flat({ color: [1, 0.8, 0] }), { positions: atDepths(-1) });
      return view.show(lens(material));
    };
    expectPixel(await through({ color: [0.2, 1, 1] }), [51, 204, 0, 255]);
    expectPixel(await through({ transmission: 0.75 }), [255, 0.75 * 204 + 255 / 4, 255 / 4]);
    expectPixel(await through({ color: GREEN, specular: [0, 0, 0.4] }), [0, 0.6 * 204, 102]);
    expectPixel(await through({ color: GREEN, alpha: 'blend', opacity: 0.5 }), [TOP, 204, 0]);
  });

  test("a colour's alpha makes a material translucent", async () => {
    await view.add(flat({ color: BLUE }), { positions: [1, 0, -1] });
    await view.show(flat({}));
    await view.models[1].setMaterial({ color: 'rgb(255 0 0 / 50%)' });
    const image = await view.stage.snapshot();
    expectPixel(image, [TOP, 0, 0], 16, 32);
    expectPixel(image, [TOP, 0, TOP], 48, 32);
  });

  test("a colour's alpha weakens a tint and a light", async () => {
    const crowd = await view.add(figure({ material: {} }));
    crowd.setAll({ tint: 'rgb(255 0 0 / 40%)' });
    view.faceOn();
    view.stage.setLights({ ambient: 'white', lights: [] });
    expectPixel(await view.stage.snapshot(), [255, 153, 153]);
    crowd.setAll({ tint: 'transparent' });
    view.stage.setLights({ ambient: 'rgb(255 255 255 / 20%)', lights: [] });
    expectPixel(await view.stage.snapshot(), grey(51));
  });

  const tilted = figure({ mesh: square(1), rest: { rotation: aboutZ(5) } });
  const shades = (image) =>
    [...new Set(reds(image))].sort((a, b) => a - b).map((red) => Math.round(red / 16) / 16);

  test('edges have the five shades of four samples', async () => {
    expect(shades(await view.show(tilted))).toEqual([0, 0.25, 0.5, 0.75, 1]);
  });

  describe('without antialias', () => {
    const clear = useStage({ backend, antialias: false, background: 'transparent' });
    test('edges are hard, and a transparent background shows the page', async () => {
      expect(shades(await clear.show(tilted))).toEqual([0, 1]);
      const image = await clear.show(glass({ color: [1, 0.4, 0] }), { positions: [1.7, 0, 0] });
      expectPixel(image, [0, 0, 0, 0], 1, 1);
      expectPixel(image, [...grey(255), 255]);
      expectPixel(image, [255, 102, 0, 127.5], 62, 1);
    });
  });
});
