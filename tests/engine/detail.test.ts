import { describe, expect, test } from 'vitest';
import { BACKGROUND } from '../../bench/layout.ts';
import { createDancer } from '../../src/figures/index.ts';
import { createJoint } from '../../src/index.ts';
import { slow } from '../slow.ts';
import { corpusUrl, withCorpus } from './corpus.ts';
import { baselineOf, expectAlike, expectPasses } from './likeness.ts';
import { expectNear } from './near.ts';
import { pixel } from './pixels.ts';
import { clip, figure, square, track } from './rigs.ts';
import { BACKENDS, useStage } from './stages.ts';

describe.each(BACKENDS)('%s', (backend) => {
  const options = {
    backend,
    size: [96, 64],
    background: `rgb(${BACKGROUND.join()})`,
    rasterizer: 'hardware',
    impostorMemory: 0,
  };
  const [full, auto] = ['full', 'auto'].map((detail) => useStage({ ...options, detail }));

  async function drawn(view, source, count) {
    view.stage.setCamera({ projection: 'perspective', eye: [3, 4, 8], target: [0, 0, 0] });
    view.stage.frame();
    await view.add(source, { count, clip: 0 });
    await view.stage.settled();
    const picture = await view.pictureAt(0.6);
    return { picture, ...(await view.stage.stats()) };
  }

  async function expectFewerTriangles(source, count = 64) {
    const [reference, simpler] = await Promise.all([full, auto].map((view) => drawn(view, source, count)));
    expect([simpler.visible, reference.visible]).toEqual([count, count]);
    expect(simpler.triangles).toBeLessThan(reference.triangles);
    await full.stage.seek(0.6);
    expectPasses(simpler.picture, await baselineOf(full));
  }

  // Both back ends draw the same levels, which take seconds to make, so they share the cases.
  const isWebGpu = backend === 'webgpu';

  test.each([isWebGpu ? 100 : 16])(
    '%i distant dancers have fewer triangles, and look the same',
    slow(!isWebGpu),
    (count) => expectFewerTriangles(createDancer(), count),
  );

  test('a figure far from the middle of its path keeps its triangles close up', async () => {
    const wanderer = {
      ...createDancer(),
      clips: [clip(1, [track('translation', [0, 1], [0, 0, 0, 0, 0, -400])])],
    };
    const [reference, simpler] = await Promise.all(
      [full, auto].map(async (view) => {
        view.stage.setCamera({ projection: 'perspective', eye: [0, 1, 1], target: [0, 1, 0] });
        await view.add(wanderer);
        await view.stage.settled();
        return (await view.stage.stats()).triangles;
      }),
    );
    expect(simpler).toBe(reference);
    expect(simpler).toBeGreaterThan(0);
  });

  test('small figures cast as much shadow from their coarser levels', slow(!isWebGpu), async () => {
    const [reference, simpler] = await Promise.all(
      [full, auto].map(async (view) => {
        const { stage } = view;
        stage.setCamera({ projection: 'orthographic', eye: [0, 50, 0], target: [0, 0, 0], height: 60 });
        stage.setFloor({ color: 'white' });
        await view.add(createDancer(), { positions: [-40, 0, 0, 40, 0, 0] });
        await stage.settled();
        const brightness = async (shadows) => {
          stage.setShadows(shadows);
          return (await stage.snapshot({ width: 600, height: 400 })).data.reduce((a, b) => a + b);
        };
        const darkening = -(await brightness(true)) + (await brightness(false));
        stage.setFloor(null);
        return darkening;
      }),
    );
    expect(reference).toBeGreaterThan(0);
    expect(simpler).not.toBe(reference);
    expect(Math.abs(simpler / reference - 1)).toBeLessThan(0.1);
  });

  test('a blended part leaves the others their levels, and is drawn farthest first', async () => {
    const dancer = createDancer();
    const [veil] = figure({
      mesh: square(0.5),
      material: { unlit: true, alpha: 'blend', opacity: 0.5 },
    }).parts;
    const veiled = { ...dancer, parts: [...dancer.parts, veil] };
    await expectFewerTriangles(veiled);

    // The nearer member is the smaller, so it has the coarser level. Its veil still goes over the other's.
    await auto.reset();
    auto.stage.setCamera({ projection: 'orthographic', eye: [0, 0, 9], target: [0, 0, 0], height: 0.5 });
    const below = square(9);
    const mesh = {
      ...below,
      positions: below.positions.map((value, at) => (at % 3 === 1 ? value - 5 : value)),
    };
    const joints = [...dancer.joints, createJoint('veil', -1)];
    const parts = [...dancer.parts, { ...veil, joint: dancer.joints.length, mesh }];
    await auto.add(
      { ...dancer, joints, parts },
      { positions: [0, 5, 0, 0, 0.25, 3], scales: [1, 1, 1, 0.05, 0.05, 0.05], tints: [1, 0, 0, 0, 0, 1] },
    );
    await auto.stage.settled();
    const [red, , blue] = BACKGROUND;
    expectNear(
      pixel(await auto.stage.snapshot(), 48, 32),
      [(red + 255) / 4, BACKGROUND[1] / 4, blue / 4 + 127.5, 255],
      2,
    );
  });

  test('one huge fan keeps its triangles, which would take too long to simplify', async () => {
    const slices = 6000;
    const rim = (slice) => [Math.cos, Math.sin].map((of) => of((2 * Math.PI * slice) / slices));
    const corners = Array.from({ length: slices }, (_, slice) =>
      [[0, 0], rim(slice), rim(slice + 1)].map((point) => [...point, 0]),
    );
    const discs = figure({ mesh: { positions: Float32Array.from(corners.flat(2)) }, clips: [clip(1, [])] });
    const [reference, simpler] = await Promise.all([full, auto].map((view) => drawn(view, discs, 2)));
    expect(simpler.triangles).toBe(2 * slices);
    expectAlike(simpler.picture, reference.picture);
  });

  test('a member gets its triangles back as the camera nears', async () => {
    const [reference] = await Promise.all([full, auto].map((view) => drawn(view, createDancer(), 1)));
    const trianglesAt = async (height) => {
      auto.faceOn(height);
      await auto.stage.settled();
      return (await auto.stage.stats()).triangles;
    };
    expect(await trianglesAt(5)).toBeLessThan(await trianglesAt(1));
    expect(await trianglesAt(0.1)).toBe(reference.triangles);
  });

  withCorpus(() => {
    test.each([isWebGpu ? 'CesiumMan.glb' : 'Fox.glb'])('%s', slow(isWebGpu), (name) =>
      expectFewerTriangles(corpusUrl(name)),
    );
    if (isWebGpu) return;

    test('RobotExpressive, which has little to spare, looks the same', slow(), async () => {
      const [reference, simpler] = await Promise.all(
        [full, auto].map((view) => drawn(view, corpusUrl('RobotExpressive.glb'), 64)),
      );
      expectAlike(simpler.picture, reference.picture);
    });
  });
});
