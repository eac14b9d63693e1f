// The three samplers behind one face. `start` plays a rig's first clip from time 0.
import { describe } from 'vitest';
import { readModel } from '../../src/formats/read-model.ts';
import { clipTime } from '../../src/rig/clip.ts';
import { samplePose, worldMatrices } from '../../src/rig/sample/sample-pose.ts';
import { coverage, pixel } from './pixels.ts';
import { figure, floats, square } from './rigs.ts';
import { onEachBackend } from './stages.ts';

const SIZE = 128;
const SPAN = 4;

/** Six morph weights fill two groups of four. The first moves the right edge from x = 0, the last the top. */
export function morphing(clips) {
  const target = (...offsets) => ({ positions: floats(offsets) });
  const [none, right, up] = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
  ];
  const idle = Array(4).fill(target(none, none, none, none));
  const mesh = square(2, {
    positions: floats([-2, -2, 0], [0, -2, 0], [0, 0, 0], [-2, 0, 0]),
    targets: [target(none, right, right, none), ...idle, target(none, none, up, up)],
  });
  return figure({ mesh, rest: { weights: [0.25, 0, 0, 0, 0, 0.5] }, clips });
}

const cpu = {
  async start(source, loop = false) {
    const rig =
      typeof source === 'string' ? (await readModel({ url: new URL(source, location).href })).rig : source;
    let [from, to, fade] = [undefined, rig.clips[0], 0];
    const sample = (time) => {
      const share = fade > 0 ? Math.min(time / fade, 1) : 1;
      const layer = (clip, weight) =>
        clip ? [{ clip, weight, time: clipTime(clip.duration, time, loop) }] : [];
      return samplePose(rig, [...layer(from, 1 - share), ...layer(to, share)]);
    };
    return {
      async play(clip, seconds = 0) {
        [from, to, fade] = [to, rig.clips[clip], seconds];
      },
      pose: async (time) =>
        Float32Array.from(worldMatrices(rig, sample(time)).flatMap((matrix) => [...matrix])),
      weights: async (time) => [0, 5].map((target) => sample(time)[0].weights[target]),
    };
  },
};

const gpu = (view) => ({
  async start(source, loop = false) {
    const { stage } = view;
    // Out of view, a seek draws nothing, and is quick.
    stage.setCamera({ projection: 'perspective', eye: [0, 0, 1e5], target: [0, 0, 2e5] });
    const model = await view.model(source);
    await stage.seek(0);
    let crowd = await stage.addCrowd(model, { loop });
    return {
      async play(clip, fade = 0) {
        await stage.seek(0);
        if (fade > 0) return crowd.play(clip, { fade });
        crowd.remove();
        crowd = await stage.addCrowd(model, { clip, loop });
      },
      pose: (time) => view.poseAt(crowd, time),
      // Weights are not read back, so they are measured from the edges that they move.
      async weights(time) {
        view.faceOn(SPAN);
        const image = await view.pictureAt(time);
        const edge = (at) =>
          (coverage(Array.from({ length: SIZE }, (_, i) => at(i)[0])) * SPAN) / SIZE - SPAN / 2;
        return [edge((x) => pixel(image, x, SIZE - 2)), edge((y) => pixel(image, 1, y))];
      },
    };
  },
});

/** A quarter of a pixel, which is what four samples resolve. */
export const WEIGHT_TOLERANCE = SPAN / SIZE / 4;

export function onEachSampler(suite) {
  describe('cpu', () => suite(cpu));
  onEachBackend((view) => suite(gpu(view)), { size: [SIZE, SIZE] });
}
