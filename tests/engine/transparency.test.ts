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
