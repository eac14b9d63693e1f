import { createStage } from '../../src/index.ts';
import { toSrgb } from '../../src/view/color.ts';
import { HEIGHT, LIGHTS, type View, WIDTH } from '../layout.ts';
import type { Size } from '../picture/picture.ts';
import type { Start } from './driver.ts';

/** Each change draws a frame, which can take seconds. With this camera it is empty. */
const LOOKING_AWAY = { eye: [0, 10_000, 0], target: [0, 10_001, 1], near: 1, far: 2 } as const;
/** Seconds. It is half over when the clock is at 0, and so stays about half over throughout. */
const FADE = 100;

export const start: Start = async (crowds, { backend, detail, rasterizer, variant, firstView }) => {
  // A stage at full detail only gives snapshots, and a collapsed view is not drawn again after each.
  const [width, height] = detail ? [1, 1] : [WIDTH, HEIGHT];
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = `width: ${width}px; height: ${height}px`;
  const shadows = variant === 'shadows';
  const options = { backend, detail, rasterizer, shadows, background: 'transparent', controls: false };
  const stage = await createStage(element, options);
  stage.pause();
  await stage.seek(variant === 'fades' ? -FADE / 2 : 0);
  const { ambient, directional, direction } = LIGHTS;
  stage.setLights({
    ambient: `rgb(${toSrgb([ambient, ambient, ambient]).map((value) => Math.round(255 * value))})`,
    lights: [{ type: 'directional', direction, color: 'white', intensity: directional }],
  });
  stage.setCamera(firstView?.camera ?? LOOKING_AWAY);
  // Together, so that hundreds of rigs do not cost a frame each.
  const models = await Promise.all(crowds.map(({ figure }) => stage.addModel(figure.rig)));
  const adding = performance.now();
  await Promise.all(
    crowds.map(async ({ figure: { rig }, clip, scale, positions, timeOffsets }, i) => {
      const count = timeOffsets.length;
      const index = rig.clips.indexOf(clip);
      const scales = new Float32Array(3 * count).fill(scale);
      const members = { count, positions, timeOffsets, scales };
      const crowd = await stage.addCrowd(models[i], { ...members, clip: index < 0 ? null : index });
      for (let first = 0; variant === 'fades' && first < count; first += 10)
        crowd.play((index + rig.clips.length - 1) % rig.clips.length, { first, count: 1, fade: FADE });
    }),
  );
  const draw = ({ camera, time }: View): Promise<void> => {
    stage.setCamera(camera);
    return stage.seek(time);
  };
  const firstFrame = firstView && (await draw(firstView).then(() => performance.now() - adding));
  // Levels are finished out of sight, since a frame without them can take seconds.
  if (!detail) await stage.settled();
  return {
    firstFrame,
    draw,
    async settle(view: View): Promise<void> {
      await draw(view);
      await stage.settled();
    },
    picture({ camera, time }: View, size: Size): Promise<ImageData> {
      stage.setCamera(camera);
      const picture = stage.snapshot({ ...size, time });
      if (detail) stage.setCamera(LOOKING_AWAY);
      return picture;
    },
    counters: () => stage.stats(),
  };
};
