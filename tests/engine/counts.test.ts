// Each member is a square that fills one pixel, so a picture is a roll call.
import { expect, test } from 'vitest';
import { slow } from '../slow.ts';
import { coverage, reds } from './pixels.ts';
import { chain, figure, square } from './rigs.ts';
import { onEachBackend } from './stages.ts';

const SIDE = 320;
const dot = figure({ mesh: square(1) });

/** Row by row from the top left. */
const pixelPlaces = (count) =>
  Float32Array.from({ length: 3 * count }, (_, at) => {
    const member = Math.floor(at / 3);
    return [(member % SIDE) + 0.5 - SIDE / 2, SIDE / 2 - 0.5 - Math.floor(member / SIDE), 0][at % 3];
  });

function expectAllDrawn(image, count) {
  expect(reds(image).findIndex((red, at) => red !== (at < count ? 255 : 0))).toBe(-1);
}

onEachBackend(
  (view, backend) => {
    async function rollCall(rig, count) {
      view.faceOn(SIDE);
      const crowd = await view.add(rig, { positions: pixelPlaces(count) });
      await view.stage.settled();
      expectAllDrawn(await view.stage.snapshot(), count);
      const stats = await view.stage.stats();
      expect(stats).toMatchObject({ visible: count, triangles: 2 * count });
      crowd.remove();
      return stats;
    }

    test.each([1, 256, 257, 508, 1025])('all of %i members are drawn', (count) => rollCall(dot, count));

    test('10,000, 100, 0 and 10,000 while playing', async () => {
      view.faceOn(SIDE);
      const crowd = await view.add(dot, { count: 0 });
      view.stage.play();
      for (const count of [10_000, 100, 0, 10_000]) {
        await crowd.setCount(count);
        crowd.set({ positions: pixelPlaces(count) });
        expectAllDrawn(await view.stage.snapshot(), count);
        expect(await view.stage.stats()).toMatchObject({ members: count, visible: count, playing: true });
      }
    });

    test('crowds of different models each draw their own members', async () => {
      view.faceOn(SIDE);
      const places = pixelPlaces(900);
      await view.add(dot, { positions: places.subarray(0, 3 * 257) });
      await view.add(dot, { count: 0 });
      const middle = await view.add(
        { ...dot, joints: chain(7) },
        { positions: places.subarray(3 * 257, 3 * 600) },
      );
      await view.add(dot, { positions: places.subarray(3 * 600) });
      expectAllDrawn(await view.stage.snapshot(), 900);
      middle.remove();
      expect(coverage(reds(await view.stage.snapshot()))).toBe(257 + 300);
    });

    test('small crowds come, grow and go beside a large one, and all are drawn', async () => {
      view.faceOn(SIDE);
      const places = pixelPlaces(3100);
      const expectDrawn = async (count) => expectAllDrawn(await view.stage.snapshot(), count);
      const small = await view.add(dot, { positions: places.subarray(3 * 3000, 3 * 3010) });
      const large = await view.stage.addCrowd(small.model, { positions: places.subarray(0, 3 * 3000) });
      await expectDrawn(3010);
      void small.setCount(100);
      small.set({ positions: places.subarray(3 * 3000) });
      await expectDrawn(3100);
      small.remove();
      await expectDrawn(3000);

      // Members that are cut and made again between two frames are new ones, and so visible.
      large.setAll({ visible: false });
      await expectDrawn(0);
      await Promise.all([large.setCount(0), large.setCount(3000), view.stage.seek(0)]);
      expect((await view.stage.stats()).visible).toBeGreaterThan(0);
    });

    test('100,000 members draw, in more than one chunk', slow(backend === 'webgl2'), async () => {
      // 30 joints of 48 bytes make 144 MB in all: more than a default binding holds.
      const jointed = { ...dot, joints: chain(30) };
      const [few, some, many] = [
        await rollCall(jointed, 10),
        await rollCall(jointed, 10_000),
        await rollCall(jointed, 100_000),
      ];
      expect(some.drawCalls).toBe(few.drawCalls);
      expect(many.drawCalls / few.drawCalls).toBeGreaterThan(1);
      expect(many.drawCalls / few.drawCalls).toBeLessThan(10);
      if (backend === 'webgpu') expect(many.uploadedBytes).toBe(few.uploadedBytes);
    });
  },
  { size: [SIDE, SIDE], antialias: false },
);
