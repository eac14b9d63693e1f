import { createStage } from '../../src/index.ts';
import { toSrgb } from '../../src/view/color.ts';
import { BACKGROUND, HEIGHT, LIGHTS, type View, WIDTH } from '../layout.ts';
import type { Enter } from './contestant.ts';

/** Each change draws a frame, which can take seconds. With this camera it is empty. */
const LOOKING_AWAY = { eye: [0, 1000, 0], target: [0, 1001, 1], near: 1, far: 2 } as const;

export const enter: Enter = async (troupes, { backend, detail, rasterizer, fullDetail }) => {
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
  const stage = await createStage(element, {
    backend,
    background: `rgb(${BACKGROUND.join()})`,
    controls: false,
    detail,
    rasterizer,
  });
  if (stage.backend !== backend) throw new Error(`Rigstage fell back to ${stage.backend}.`);
  stage.pause();
  await stage.seek(0);
  const { ambient, directional, direction } = LIGHTS;
  stage.setLights({
    ambient: `rgb(${toSrgb([ambient, ambient, ambient]).map((value) => Math.round(255 * value))})`,
    lights: [{ type: 'directional', direction, color: 'white', intensity: directional }],
  });
  stage.setCamera(LOOKING_AWAY);
  // Together, so that hundreds of rigs do not cost a frame each.
  const models = await Promise.all(troupes.map(({ figure }) => stage.addModel(figure.rig)));
  await Promise.all(
    troupes.map(async ({ figure, clip, scale, positions, timeOffsets }, i) => {
      const count = timeOffsets.length;
      const index = figure.rig.clips.indexOf(clip);
      const playing = index < 0 ? {} : { clip: index };
      const crowd = await stage.addCrowd(models[i], { count, positions, timeOffsets, ...playing });
      await crowd.set({ scales: new Float32Array(3 * count).fill(scale) });
    }),
  );
  await stage.settled();
  return {
    draw: (time) => stage.seek(time),
    async picture({ camera, time }: View): Promise<ImageData> {
      // A snapshot draws again. One that drops detail is shown as it is timed, after a frame of the same view.
      stage.setCamera(fullDetail ? camera : LOOKING_AWAY);
      await stage.seek(time);
      stage.setCamera(camera);
      if (fullDetail) await stage.settled();
      return stage.snapshot();
    },
    counters: () => stage.stats(),
  };
};
