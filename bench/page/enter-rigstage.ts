import { createStage } from '../../src/index.ts';
import { toSrgb } from '../../src/rig/color.ts';
import { BACKGROUND, HEIGHT, LIGHTS, WIDTH } from '../layout.ts';
import type { Enter } from './contestant.ts';

export const enter: Enter = async (troupes, { backend, fullDetail }) => {
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
  const stage = await createStage(element, {
    backend,
    background: `rgb(${BACKGROUND.join()})`,
    controls: false,
    ...(fullDetail ? {} : { detail: 'full' }),
  });
  if (stage.backend !== backend) throw new Error(`Rigstage fell back to ${stage.backend}.`);
  stage.pause();
  await stage.seek(0);
  const { ambient, directional, direction } = LIGHTS;
  stage.setLights({
    ambient: `rgb(${toSrgb([ambient, ambient, ambient]).map((value) => Math.round(255 * value))})`,
    lights: [{ type: 'directional', direction, color: 'white', intensity: directional }],
  });
  // Each change draws a frame. Looking away spares the slow ones until there is a camera.
  stage.setCamera({ eye: [0, 1000, 0], target: [0, 1001, 1], fov: 45, near: 1, far: 2 });
  for (const { figure, clip, scale, positions, timeOffsets } of troupes) {
    const count = timeOffsets.length;
    const index = figure.rig.clips.indexOf(clip);
    const model = await stage.addModel(figure.rig);
    const crowd = await stage.addCrowd(model, {
      count,
      positions,
      timeOffsets,
      ...(index < 0 ? {} : { clip: index }),
    });
    await crowd.set({ scales: new Float32Array(3 * count).fill(scale) });
  }
  await stage.settled();
  return {
    setCamera: ({ eye, target, fov, near, far }) => stage.setCamera({ eye, target, fov, near, far }),
    draw: (time) => stage.seek(time),
    async picture(time: number): Promise<ImageData> {
      await stage.seek(time);
      return stage.snapshot();
    },
    counters: () => stage.stats(),
  };
};
