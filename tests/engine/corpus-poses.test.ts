import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { animatedFiles, Reference, withCorpus } from './corpus.ts';
import { expectNear } from './near.ts';
import { onEachSampler } from './samplers.ts';

const urls = (await animatedFiles()).map(({ url }) => url);

withCorpus(() =>
  onEachSampler((sampler) => {
    test.each(urls)('%s has its joints where three.js has them', async (url) => {
      const reference = await Reference.load(url);
      const player = await sampler.start(url);
      for (const clip of reference.clips.keys()) {
        await player.play(clip);
        for (const time of reference.times(clip)) {
          const pose = await player.pose(time);
          reference.pose(clip, time);
          expect(pose.length).toBe(16 * reference.nodes.length);
          const place = `clip ${clip} at ${time} s`;
          const errors = reference.nodes.map(({ matrixWorld }, joint) =>
            new Vector3()
              .fromArray(pose, 16 * joint + 12)
              .distanceTo(new Vector3().setFromMatrixPosition(matrixWorld)),
          );
          expect(Math.max(...errors) / reference.size, place).toBeLessThan(0.001);
          // A joint without children shows its turn and scale only in its axes.
          reference.nodes.forEach(({ matrixWorld }, joint) => {
            const axes = matrixWorld.elements.slice(0, 12);
            expectNear(pose.subarray(16 * joint), axes, 0.002 * matrixWorld.getMaxScaleOnAxis(), place);
          });
        }
      }
    });
  }),
);
