import { createStage, type Model } from 'rigstage';
import { CROWD_FEATURES } from '../survey/crowd-features.ts';
import type { Bench } from '../survey/feature.ts';
import { MODEL_FEATURES } from '../survey/model-features.ts';
import { PICTURE_FEATURES } from '../survey/picture-features.ts';

const FEATURES = [...MODEL_FEATURES, ...CROWD_FEATURES, ...PICTURE_FEATURES];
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
};
let work: () => unknown;

const survey = {
  list: () => FEATURES.map(({ title, size, unit }) => ({ title, size, unit })),

  async prepare(index: number, size: number): Promise<void> {
    for (const model of models.splice(0)) model.dispose();
    document.querySelector('rig-stage')?.remove();
    stage.setShadows(false);
    stage.setCamera(FEATURES[index].isSeen ? { eye: [1, 2, 4], target: [0, 0, 0] } : LOOKING_AWAY);
    if (FEATURES[index].isSeen) stage.frame();
    await stage.seek(0);
    work = await FEATURES[index].prepare(bench, size);
    await stage.seek(0);
  },

  /** Milliseconds until the work is done, and the GPU has finished a frame that shows it. */
  async run(): Promise<number> {
    const started = performance.now();
    await work();
    await stage.seek(9);
    return performance.now() - started;
  },
};

export type Survey = typeof survey;

Object.assign(window, { work: survey });
