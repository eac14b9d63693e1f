import { test, vi } from 'vitest';
import { createProject } from '../../src/project/project.ts';
import { StageSync } from '../../src/ui/studio/viewport/stage-sync.ts';
import { expectNear } from './near.ts';
import { gauge } from './rigs.ts';
import { withStage } from './stages.ts';

test("a troupe comes round to the clip's start, and past its end each member finishes and holds", () =>
  withStage({ backend: 'webgl2' }, async ({ stage }) => {
    const added = vi.spyOn(stage, 'addCrowd');
    const stageSync = await StageSync.start(stage);
    const crowd = await added.mock.results[0].value;
    const project = createProject();
    const showing = {
      ...project,
      backdrop: { ...project.backdrop, floor: false, shadows: false },
      troupe: { ...project.troupe, count: 3, stagger: 1 },
      rig: { ...gauge(), clips: gauge().clips.slice(0, 1) },
      viewpoint: { projection: 'perspective', eye: [0, 0, 9], target: [0, 0, 0], fov: 40, height: 1 },
      aspect: 1,
    };
    const playheadsAt = async (time) => {
      await stageSync.show({ ...showing, time });
      const places = await crowd.readPositions();
      const poses = await Promise.all([0, 1, 2].map((member) => crowd.readPose(member)));
      return poses.map((pose, member) => pose[12] - places[3 * member]);
    };
    expectNear(await playheadsAt(0.5), [0.5, 3.5, 2.5]);
    expectNear(await playheadsAt(3), [3, 2, 1]);
    expectNear(await playheadsAt(5.5), [4, 4, 3.5]);
    expectNear(await playheadsAt(9), [4, 4, 4]);
    expectNear(await playheadsAt(1.5), [1.5, 0.5, 3.5]);
  }));
