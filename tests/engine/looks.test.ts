// Small model-written files, each with a kind of surface that renderers often get wrong. Colours are sRGB, to within 8.
import { expect, test } from 'vitest';
import { DEFAULT_LIGHTING } from '../../src/view/lighting.ts';
import { expectNear } from './near.ts';
import { pixel } from './pixels.ts';
import { onEachBackend } from './stages.ts';

const urls = import.meta.glob('./looks/*/*', { query: '?url&no-inline', import: 'default', eager: true });
const [WIDTH, HEIGHT] = [401, 301];
const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];

async function fileAt(path) {
  return new File([await (await fetch(urls[`./looks/${path}`])).blob()], path.split('/').at(-1));
}

onEachBackend(
  (view) => {
    async function load(...paths) {
      const model = await view.stage.load(await Promise.all(paths.map(fileAt)));
      view.models.push(model);
      view.stage.setLights(DEFAULT_LIGHTING);
      view.stage.setBackground('black');
      await view.stage.addCrowd(model, { positions: [0, 0, 0] });
      await view.stage.settled();
      expect(model.warnings).toEqual([]);
      return model;
    }

    function from(x, y, z) {
      view.stage.setCamera({ projection: 'perspective', fov: 40, eye: [x, y, z], target: [x, y, 0] });
      return view.stage.snapshot();
    }
    const expectFrom = async (eye, color) => expectNear(pixel(await from(...eye)), color, 8, `from ${eye}`);

    test('the opaque texels of a blended body hide what is behind them', async () => {
      await load('blend-solid-body/model.glb');
      await expectFrom([0, 0, 4], RED);
      await expectFrom([0, 0, -4], GREEN);
    });

    test('an eye shows through a clear lens', async () => {
      await load('transmission-lens/model.glb');
      const [red, green, blue] = pixel(await from(0, 0, 4));
      expect(green).toBeGreaterThan(200);
      expect(Math.max(red, blue)).toBeLessThan(100);
    });

    test("the alpha of an OBJ's colour map cuts a leaf out", async () => {
      await load('obj-png-alpha/leaf.obj', 'obj-png-alpha/leaf.mtl', 'obj-png-alpha/leaf.png');
      view.stage.setBackground('blue');
      const [red, green, blue] = pixel(await from(0, 0, 4));
      expect(green).toBeGreaterThan(200);
      expect(Math.max(red, blue)).toBeLessThan(8);
      await expectFrom([0.4, 0.4, 4], BLUE);
    });

    test('masked hair covers a quarter of its card at every distance', async () => {
      await load('mask-hair/model.glb');
      for (const z of [1.5, 3, 6, 13, 26]) {
        const image = await from(0, 0, z);
        const half = Math.floor(HEIGHT / (4 * z * Math.tan(Math.PI / 9))) - 1;
        const offsets = Array.from({ length: 2 * half + 1 }, (_, at) => at - half);
        const greens = offsets.flatMap((y) => offsets.map((x) => pixel(image, 200 + x, 150 + y)[1] / 255));
        expectNear([greens.reduce((sum, green) => sum + green) / greens.length], [0.25], 0.05, `from ${z}`);
      }
    });

    test('a palette without mipmaps keeps its colours from afar', async () => {
      await load('nearest-atlas/model.glb');
      await expectFrom([0, 0.45, 2], GREEN);
      await expectFrom([0, 0, 30], GREEN);
    });

    test.each(['model.glb', 'required.glb'])('every instance of %s shows', async (name) => {
      const { bounds } = await load(`gpu-instancing/${name}`);
      expectNear([...bounds.min, ...bounds.max], [-1.6, -0.5, -0.1, 2, 1.5, 0.1], 1e-5);
      for (const place of [
        [-1.5, 0],
        [-0.75, 1.2],
        [0.5, -0.25],
        [1.5, 0],
      ])
        await expectFrom([...place, 6], GREEN);
      await expectFrom([0, 0, 6], BLACK);
    });
  },
  { detail: 'auto', rasterizer: 'compute', size: [WIDTH, HEIGHT] },
);
