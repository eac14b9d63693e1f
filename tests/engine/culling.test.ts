import { expect, test } from 'vitest';
import { createDancer } from '../../src/figures/index.ts';
import { createJoint } from '../../src/index.ts';
import { corpusUrl, withCorpus } from './corpus.ts';
import { coverage, reds, shareDiffering } from './pixels.ts';
import { aboutZ, clip, figure, forCorners, square, track } from './rigs.ts';
import { onEachBackend } from './stages.ts';

const mesh = square(1);
const moving = (tracks, more) => figure({ mesh, clips: [clip(2, tracks)], ...more });
const walker = moving([track('translation', [0, 2], [0, 0, 0, 100, 0, 0])]);
const arm = { joints: [createJoint('hand', 1, { translation: [50, 0, 0] }), createJoint('arm', -1)] };
const flying = {
  mesh: square(1, { targets: [{ positions: forCorners([50, 0, 0]) }] }),
  rest: { weights: [0] },
};
const overshoot = track('translation', [0, 2], [Array(6).fill(0), [200, 0, 0], Array(9).fill(0)], {
  interpolation: 'cubic',
});

onEachBackend((view) => {
  const shownAt = async ([x, y], time) => {
    view.stage.setCamera({ projection: 'orthographic', eye: [x, y, 10], target: [x, y, 0], height: 2 });
    return coverage(reds(await view.pictureAt(time)));
  };

  test.each(
    [
      ['root motion', walker, {}, [50, 0]],
      [
        'root motion in a turned and scaled member',
        walker,
        { rotations: aboutZ(90), scales: [2, 1, 1] },
        [0, 100],
        2,
      ],
      ['root motion in a mirrored member', walker, { scales: [-1, 1, 1] }, [-50, 0]],
      [
        'a long arm',
        moving([track('angle', [0, 2], [0, 360], { joint: 1, axis: [0, 0, 1] })], arm),
        {},
        [-50, 0],
      ],
      ['a morph target', moving([track('weights', [0, 2], [0, -4])], flying), {}, [-100, 0]],
      ['a cubic curve that overshoots its keys', moving([overshoot]), {}, [50, 0]],
    ].map(([name, rig, options, place, area = 1]) => ({ name, rig, options, place, area })),
  )('a figure taken far away by $name is drawn', async ({ rig, options, place, area }) => {
    await view.add(rig, options);
    expect((await shownAt(place, 1)) / 32 ** 2).toBeCloseTo(area, 1);
  });

  test('a gliding member is drawn all the way', async () => {
    (await view.add(figure({ mesh }))).glide([0, 400, 0], { seconds: 4 });
    for (const time of [0, 1, 3, 4]) expect(await shownAt([0, 100 * time], time)).toBe(32 ** 2);
  });

  test('members with only an edge in view are drawn, and those outside are culled', async () => {
    const around = (d) => [
      [d, 0, 0],
      [-d, 0, 0],
      [0, d, 0],
      [0, -d, 0],
    ];
    await view.add(figure({ mesh }), { positions: [around(1.375), around(3), [0, 0, 20]].flat(2) });
    expect(await shownAt([0, 0], 0)).toBe(4 * 4 * 32);
    expect(await view.stage.stats()).toMatchObject({ members: 9, visible: 4, triangles: 8 });
  });

  async function expectSameShapeAfar(rig) {
    const crowd = await view.add(rig);
    const pictureAt = (x) => {
      crowd.set({ positions: [x, 0, 0] });
      view.stage.setCamera({ projection: 'perspective', eye: [x + 0.5, 1, 3], target: [x, 1, 0], fov: 40 });
      return view.pictureAt(0.4);
    };
    const near = await pictureAt(0);
    expect(coverage(reds(near))).toBeGreaterThan(50);
    expect(shareDiffering(near, await pictureAt(3000))).toBe(0);
  }

  test('a skinned figure has the same shape at x = 3,000', () => expectSameShapeAfar(createDancer()));
  withCorpus(() =>
    test('RobotExpressive has the same shape at x = 3,000', () =>
      expectSameShapeAfar(corpusUrl('RobotExpressive.glb'))),
  );
});
