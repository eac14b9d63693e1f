import { expect, test } from 'vitest';
import { pixel } from './pixels.ts';
import { HEADLIGHT, useStage } from './stages.ts';

const urls = import.meta.glob('../formats/obj-samples/*', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});
const view = useStage({ backend: 'webgpu' });

/** One sample's OBJ, with the MTL files and pictures of all. */
function filesOf(name) {
  const paths = Object.keys(urls).filter((path) => !path.endsWith('.obj') || path.endsWith(`/${name}.obj`));
  return Promise.all(
    paths.map(async (path) => new File([await (await fetch(urls[path])).blob()], path.split('/').at(-1))),
  );
}

test.each([
  ['black-diffuse', 'green', 0],
  ['drive-path', 'green', 1],
  ['options-and-spaces', 'green', 0],
  ['wrong-extension', 'green', 1],
  ['missing-mtl', 'white', 1],
])('%s comes out %s', async (name, color, warnings) => {
  const model = await view.stage.load(await filesOf(name));
  view.models.push(model);
  view.faceOn();
  view.stage.setLights({ ambient: 'black', lights: [HEADLIGHT] });
  await view.stage.addCrowd(model, { positions: [0, 0, 0] });
  const [red, green, blue] = pixel(await view.stage.snapshot(), 48, 16);
  expect(green).toBeGreaterThan(150);
  expect([red < green / 2, blue < green / 2]).toEqual([color === 'green', color === 'green']);
  expect(model.warnings.length).toBe(warnings);
});
