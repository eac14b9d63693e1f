import { createJoint, createMaterial, createStage } from 'rigstage';
import { offerMoving, PLACES, TRIANGLE } from './movers.ts';

const stage = await createStage(document.querySelector('#view'));
// Drawing them would cost the page's thread nothing more, and a software GPU minutes.
stage.setCamera({ eye: [0, 10, 0], target: [0, 20, 1] });
const model = await stage.addModel({
  name: 'Triangle',
  joints: [createJoint('Root', -1)],
  parts: [{ joint: 0, mesh: { positions: TRIANGLE }, material: createMaterial() }],
  clips: [],
});
const crowd = await stage.addCrowd(model, { positions: PLACES[0] });
offerMoving((positions) => crowd.set({ positions }));
