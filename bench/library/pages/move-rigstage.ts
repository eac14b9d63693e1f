import { createJoint, createMaterial, createStage } from 'rigstage';
import { offerMoving, PLACES, TRIANGLE } from './movers.ts';

const stage = await createStage(document.querySelector('#view'));
const model = await stage.addModel({
  name: 'Triangle',
  joints: [createJoint('Root', -1)],
  parts: [{ joint: 0, mesh: { positions: TRIANGLE }, material: createMaterial() }],
  clips: [],
});
const crowd = await stage.addCrowd(model, { positions: PLACES[0] });
offerMoving((positions) => crowd.set({ positions }));
