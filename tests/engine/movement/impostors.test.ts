// Moving members as impostors, held to the converged picture of the same scene at full detail.
import { expect, test } from 'vitest';
import { createRobot } from '../../../src/figures/index.ts';
import { slow } from '../../slow.ts';
import { baselineOf, expectPasses } from '../likeness.ts';
import { BACKENDS, useStage } from '../stages.ts';

const OPTIONS = { size: [256, 160], background: 'transparent', rasterizer: 'hardware' };
const full = useStage({ ...OPTIONS, backend: 'webgpu' });
const autos = BACKENDS.map((backend) => useStage({ ...OPTIONS, backend, detail: 'auto' }));

const SUN = { type: 'directional', direction: [-0.4, -0.8, -0.45], intensity: 0.8 };
const COUNT = 120;

/** The robot, whose walk takes its hips 2 along. Unless that is taken out of its pictures too, they are far off. */
function travellingRobot() {
  const robot = createRobot();
  const [idle, walk] = robot.clips;
  const tracks = walk.tracks.map((track) =>
    track.property === 'translation'
      ? {
          ...track,
          values: track.values.map((value, i) => value + (i % 3 === 2 ? 2 * track.times[(i - 2) / 3] : 0)),
        }
      : track,
  );
  return { ...robot, clips: [idle, { ...walk, tracks }] };
}

test(
  'members that hold a blend on a path over a slope are impostors, and those with a layer are meshes',
  slow(),
  async () => {
    const each = (value) => Array.from({ length: COUNT }, (_, member) => value(member));
    for (const view of [full, ...autos]) {
      const { stage } = view;
      stage.setCamera({ projection: 'orthographic', eye: [90, 70, 40], target: [0, 0, 0], height: 16 });
      stage.setLights({ ambient: [0.5, 0.5, 0.5], lights: [SUN] });
      stage.setFog(null);
      stage.setFloor(null);
      stage.setShadows(false);
      const crowd = await view.add(travellingRobot(), { count: COUNT });
      expect(crowd.model.clips[1].speed).toBeCloseTo(2, 3);
      await crowd.setGround({ heights: [1, 1, -1, -1], min: [-9, -9], max: [9, 9] });
      const offsets = each((member) => 2 * (member % 10) - 9);
      await crowd.follow([0, 0, -12, 0, 0, 99], {
        speed: 1,
        offsets,
        distances: each((member) => 2 * Math.floor(member / 10)),
      });
      await crowd.blend(['Idle', 'Walk'], { value: each((member) => [0.7, 1.2, 1.65][member % 3]) });
      crowd.play('Idle', { from: 'Chest', members: [54, 55] });
      await stage.seek(0.7);
      await stage.settled();
    }
    const baseline = await baselineOf(full);
    for (const { stage } of autos) {
      expectPasses(await stage.snapshot(), baseline);
      const { visible, impostors } = await stage.stats();
      expect([visible > 100, visible - impostors], stage.backend).toEqual([true, 2]);
    }
  },
);
