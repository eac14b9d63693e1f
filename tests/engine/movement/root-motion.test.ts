import { expect, test } from 'vitest';
import { createJoint } from '../../../src/index.ts';
import { expectNear, positionOf } from '../near.ts';
import { expectPixel } from '../pixels.ts';
import { clip, figure, track } from '../rigs.ts';
import { onEachBackend } from '../stages.ts';

const CASE = (name) => new URL(`./cases/root-motion/${name}`, import.meta.url).href;
const KEYS = Array.from({ length: 61 }, (_, key) => key / 60);
const quarter = (time) => (Math.PI / 2) * time;

/** `ahead` goes 2 along +Z in a second, and `left` a quarter of a circle of radius 2 about (2, 0, 0). Each starts 1 along Z. */
const walker = (joints) =>
  figure({
    joints,
    clips: [
      clip(1, [track('translation', [0, 1], [0, 0, 1, 0, 0, 3])], 'ahead'),
      clip(
        1,
        [
          track(
            'translation',
            KEYS,
            KEYS.map((t) => [2 - 2 * Math.cos(quarter(t)), 0, 1 + 2 * Math.sin(quarter(t))]),
          ),
          track('angle', [0, 1], [0, 90], { axis: [0, 1, 0] }),
        ],
        'left',
      ),
      clip(0.3, [track('translation', [0], [0, 0, 1])], 'stand'),
    ],
  });

onEachBackend((view) => {
  const rootAt = async (crowd, time, member) => positionOf(await view.poseAt(crowd, time, member));

  test('a walk from a file snaps back, plays in place, or travels on', async () => {
    const model = await view.model(CASE('character.glb'));
    await model.loadClips(CASE('motion.glb'));
    const hips = model.joints.findIndex(({ name }) => name === 'Hips');
    expect(model.clips.at(-1).speed).toBeCloseTo(1.5, 4);
    const expected = { keep: [1.485, 0.015, 0.75], inPlace: [0, 0, 0], move: [1.485, 1.515, 3.75] };
    for (const [rootMotion, zs] of Object.entries(expected)) {
      await view.stage.seek(0);
      const added = await view.stage.addCrowd(model, { clip: 'Walk', rootMotion });
      const played = await view.stage.addCrowd(model, { clip: null });
      played.play('Walk', { rootMotion });
      for (const crowd of [added, played]) {
        for (const [index, time] of [0.99, 1.01, 2.5].entries())
          expectNear([positionOf(await view.poseAt(crowd, time), hips)[2]], [zs[index]], 1e-3, rootMotion);
        expectNear(await crowd.readPositions(), [0, 0, rootMotion === 'move' ? 3.75 : 0], 1e-3);
        expectNear([positionOf(await view.poseAt(crowd, 0.25), hips)[1]], [0.95], 1e-3);
        crowd.remove();
      }
    }
  });

  test('a clip that turns takes a member round, by its own heading, scale and pace', async () => {
    const crowd = await view.add(walker(), {
      clip: 'left',
      rootMotion: 'move',
      positions: [0, 0, 0, 10, 0, 0, 0, 0, 0],
      timeOffsets: [0, 0, 0],
      headings: [0, 90, 0],
      scales: [1, 1, 1, 2, 2, 2, -1, 1, 1],
      speeds: [1, 0.5, 1],
    });
    const pose = await view.poseAt(crowd, 402.5);
    expectNear(
      [...positionOf(pose), ...pose.slice(8, 11)],
      [2 + Math.SQRT2, 0, 1 - Math.SQRT2, -Math.SQRT1_2, 0, -Math.SQRT1_2],
      5e-3,
    );
    expectNear(await rootAt(crowd, 4, 1), [12, 0, -8], 5e-3);
    expectNear(await rootAt(crowd, 1, 2), [-2, 0, 3], 5e-3);
    expectNear(await crowd.readPositions({ count: 1 }), [1, 0, 3], 5e-3);
    crowd.play('left', { rootMotion: 'inPlace', count: 1 });
    const still = await view.poseAt(crowd, 3.7);
    expectNear([...positionOf(still), ...still.slice(8, 11)], [2, 0, 3, 1, 0, 0], 5e-3);
  });

  test('a member keeps the way that it has come through fades, edits, glides and updates', async () => {
    const crowd = await view.add(walker(), { rootMotion: 'move', positions: [0, 0, 0] });
    const expectAt = async (time, x, z) => {
      expectNear(await rootAt(crowd, time), [x, 0, z + 1], 1e-3, `the GPU's at ${time}`);
      expectNear(await crowd.readPositions({ count: 1 }), [x, 0, z], 1e-3, `the CPU's at ${time}`);
    };
    await expectAt(1.25, 0, 2.5);
    crowd.play('stand', { fade: 1 });
    // Its speed falls evenly from 2 to 0.
    await expectAt(1.75, 0, 3.25);
    await expectAt(5, 0, 3.5);
    crowd.play('ahead');
    crowd.setAll({ speed: -1 });
    await expectAt(6.5, 0, 0.5);
    crowd.glide([4, 0, 0.5], { seconds: 2 });
    await expectAt(7.5, 2, 0.5);
    await expectAt(9.5, 4, -1.5);
    const rig = crowd.model.toRig();
    await crowd.model.update({ ...rig, clips: rig.clips.toReversed() });
    await expectAt(10, 4, -2.5);
    // It has run backwards for five whole laps, and goes on to the start of the sixth.
    await expectAt(10.25, 4, -3);
    crowd.play('ahead', { loop: false });
    await expectAt(20, 4, -4.5);
  });

  test('a member that is added later starts from its place on the grid', async () => {
    const crowd = await view.add(walker(), { rootMotion: 'move', count: 0 });
    await view.stage.seek(100);
    await crowd.setCount(1);
    await view.stage.seek(101);
    expectNear(await crowd.readPositions(), [0, 0, 2], 1e-3);
  });

  test('culling, the clipping planes and picking follow a member that has walked far', async () => {
    const crowd = await view.add(walker([createJoint('root', -1)]), {
      rootMotion: 'move',
      positions: [0, 0, 0],
    });
    view.stage.setCamera({ projection: 'perspective', eye: [0, 0, 2006], target: [0, 0, 2000] });
    expectPixel(await view.pictureAt(1000.5), [255, 255, 255]);
    const hit = await view.stage.pick(32, 32);
    expectNear(hit.point, [0, 0, 2002], 1e-2);
    expect(hit.crowd).toBe(crowd);
    expectPixel(await view.pictureAt(1010), [0, 0, 0]);
  });
});
