import { expect, test } from 'vitest';
import characterUrl from '../retarget/cases/vrm-humanoid/character.vrm?url';
import motionUrl from '../retarget/cases/vrm-humanoid/motion.glb?url';
import { expectRefused } from './refusal.ts';
import { figure } from './rigs.ts';
import { useStage } from './stages.ts';

const view = useStage({ backend: 'webgl2' });
const fileAt = async (url, name) => new File([await (await fetch(url)).blob()], name);

test('loadClips fits a motion to a character with other names, and the GPU plays it', async () => {
  const model = await view.stage.load(await fileAt(characterUrl, 'character.vrm'));
  const motion = await fileAt(motionUrl, 'motion.glb');
  expect(model.joints[model.humanoid.leftHand].name).toBe('n02');
  expect(model.forward).toEqual([0, 0, 1]);
  await model.loadClips(motion);
  await model.loadClips(motion, { joints: { 'mixamorig:LeftArm': null, 'mixamorig:LeftForeArm': null } });

  const crowd = await view.stage.addCrowd(model, { count: 2, positions: new Float32Array(6), loop: false });
  crowd.set({ clips: [0, 1], times: [1, 1] });
  const handOf = async (member) => [
    ...(await crowd.readPose(member)).slice(16 * model.humanoid.leftHand + 12).slice(0, 3),
  ];
  expect(await handOf(0)).toEqual([0.2, 2, 0.5].map((value) => expect.closeTo(value, 2)));
  expect(await handOf(1)).toEqual([0.75, 1.45, 0.5].map((value) => expect.closeTo(value, 2)));
  model.dispose();
});

test('motion that does not fit is refused, and changes nothing', async () => {
  const model = await view.model(figure());
  const before = model.toRig();
  expect(model.humanoid).toBeNull();
  await expectRefused(
    async () => model.loadClips(await fileAt(motionUrl, 'motion.glb')),
    'invalid-argument',
    /Not matched/,
  );
  expect(model.toRig()).toBe(before);
});
