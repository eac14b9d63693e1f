import { expect, test } from 'vitest';
import { createDancer, createRobot } from '../../src/figures/index.ts';
import { corpusUrl, withCorpus } from './corpus.ts';
import { pixel, shareDiffering } from './pixels.ts';
import { BACKENDS, useStage } from './stages.ts';

const views = BACKENDS.map((backend) => useStage({ backend, size: [200, 150], background: '#456' }));

async function expectSamePicture(source, options) {
  const pictures = [];
  for (const view of views) {
    const empty = await view.stage.snapshot();
    await view.add(source, options);
    pictures.push(await view.pictureAt(0.6));
    expect(shareDiffering(empty, pictures.at(-1))).toBeGreaterThan(0.01);
  }
  expect(shareDiffering(...pictures)).toBeLessThanOrEqual(0.005);
}

test('robots', () => expectSamePicture(createRobot(), { count: 16, clip: 2 }));
test('dancers', () => expectSamePicture(createDancer(), { count: 4, clip: 2 }));

withCorpus(() => {
  test.each([
    'AlphaBlendModeTest.glb',
    'NegativeScaleTest.glb',
    'TextureTransformTest.gltf',
    'TextureCoordinateTest.glb',
    'VertexColorTest.glb',
    'OrientationTest.glb',
    'RobotExpressive.glb',
    'CesiumMan.glb',
    'Fox.glb',
  ])('%s', (name) => expectSamePicture(corpusUrl(name)));
});

test('with nobody in view, the picture is the background', async () => {
  for (const view of views) expect(pixel(await view.pictureAt(0))).toEqual([0x44, 0x55, 0x66, 255]);
});
