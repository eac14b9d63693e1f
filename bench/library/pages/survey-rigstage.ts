import { createStage, type Model } from 'rigstage';
import { CROWD_FEATURES } from '../survey/crowd-features.ts';
import { type Bench, exposeSurvey } from '../survey/feature.ts';
import { GAME_FEATURES } from '../survey/game-features.ts';
import { MODEL_FEATURES } from '../survey/model-features.ts';
import { PICTURE_FEATURES } from '../survey/picture-features.ts';

const LOOKING_AWAY = { eye: [0, 1e4, 0], target: [0, 2e4, 1] } as const;

// A software GPU pays by the pixel.
document.body.style.width = '160px';
document.querySelector<HTMLElement>('#view')?.style.setProperty('height', '90px');
const stage = await createStage(document.querySelector('#view'));
stage.on('error', reportError);
stage.pause();

const models: Model[] = [];
const bench: Bench = {
  stage,
  backend: stage.backend,
  keep: (model) => models[models.push(model) - 1],
  add: async (rig, options) => stage.addCrowd(bench.keep(await stage.addModel(rig)), options),
  seek: (seconds) => stage.seek(seconds),
};

exposeSurvey(
  [...MODEL_FEATURES, ...CROWD_FEATURES, ...GAME_FEATURES, ...PICTURE_FEATURES],
  bench,
  (isSeen) => {
    for (const model of models.splice(0)) model.dispose();
    document.querySelector('rig-stage')?.remove();
    stage.setShadows(false);
    stage.setCamera(isSeen ? { eye: [1, 2, 4], target: [0, 0, 0] } : LOOKING_AWAY);
    if (isSeen) stage.frame();
  },
);
