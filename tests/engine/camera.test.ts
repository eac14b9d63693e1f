import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { expectNear } from './near.ts';
import { coverage, expectPixel, grey, outline, reds } from './pixels.ts';
import { figure, square } from './rigs.ts';
import { onEachBackend } from './stages.ts';

const [WIDTH, HEIGHT] = [96, 64];

onEachBackend(
  (view, backend) => {
    test('the stage frames what is added, until a camera is set', async () => {
      const crowd = await view.add(figure({ mesh: square(500) }), { positions: [4000, 0, -900] });
      const expectFramed = async () => {
        const [left, top, right, bottom] = outline(await view.stage.snapshot());
        expect(Math.min(left, top, WIDTH - right, HEIGHT - bottom)).toBeGreaterThan(0);
        expect(Math.max((right - left) / WIDTH, (bottom - top) / HEIGHT)).toBeGreaterThan(0.5);
      };
      await expectFramed();
      await crowd.setCount(4);
      await expectFramed();
      view.stage.setCamera({ eye: [1, 2, 3], target: [0, 1, 0] });
      await crowd.setCount(9);
      expect(view.stage.camera).toMatchObject({ eye: [1, 2, 3], target: [0, 1, 0] });
      view.stage.frame();
      await expectFramed();
    });

    // No back end has a part in it.
    if (backend === 'webgpu')
      test('among many crowds, the camera has followed a change of count once that resolves', async () => {
        const model = await view.model(figure());
        const add = (x) => view.stage.addCrowd(model, { positions: [x, 0, 0] });
        const crowds = await Promise.all(Array.from({ length: 101 }, (_, x) => add(x)));
        expectNear(view.stage.camera.target, [50, 0, 0]);
        await Promise.all(crowds.slice(21).map((crowd) => crowd.setCount(0)));
        expectNear(view.stage.camera.target, [10, 0, 0]);
        crowds[0].setAll({ position: [0, 8, 0] });
        view.stage.frame();
        await crowds[1].setCount(1);
        expectNear(view.stage.camera.target, [10, 4, 0]);
      });

    test.each([
      ['perspective', new PerspectiveCamera(50, WIDTH / HEIGHT)],
      ['orthographic', new OrthographicCamera(-4.5, 4.5, 3, -3)],
    ])('with a %s camera, project and the picture agree with three.js', async (projection, camera) => {
      const [eye, target, point] = [
        [2, 3, 6],
        [0, 1, 0],
        [1.5, 2, -1],
      ];
      camera.position.set(...eye);
      camera.lookAt(...target);
      camera.updateMatrixWorld();
      const { x, y } = new Vector3(...point).project(camera);
      const expected = [((1 + x) * WIDTH) / 2, ((1 - y) * HEIGHT) / 2];
      view.stage.setCamera({ projection, eye, target, fov: 50, height: 6 });
      expectNear(view.stage.project(point), expected);
      await view.add(figure({ mesh: square(0.5) }), { positions: point });
      const [left, top, right, bottom] = outline(await view.stage.snapshot());
      expectNear([(left + right) / 2, (top + bottom) / 2], expected, 0.75);
    });

    test('a figure with a heading is framed about its middle', async () => {
      await view.add(figure({ rest: { translation: [0, 5, 0] } }), { headings: [10] });
      expectNear(view.stage.camera.target, [0, 5, 0]);
    });

    test('a scaled-down figure shows from close by, though the target is far off', async () => {
      await view.add(figure({ mesh: square(200) }), {
        positions: [0, 0, 0, 0, 0, 5],
        scales: Array(6).fill(0.01),
      });
      view.stage.setCamera({ projection: 'perspective', fov: 40, eye: [0, 0, 1], target: [0, 0, -100] });
      expectPixel(await view.stage.snapshot(), [255, 255, 255]);
    });

    test('a point behind the eye is nowhere', () => {
      view.stage.setCamera({ projection: 'perspective', eye: [0, 0, 5], target: [0, 0, 0] });
      expect(view.stage.project([0, 0, 6])).toBeNull();
    });

    test('a camera may look straight down', async () => {
      await view.add(figure({ mesh: square(1) }), { rotations: [-1, 0, 0, 1] });
      view.stage.setCamera({ projection: 'orthographic', eye: [0, 5, 0], target: [0, 0, 0], height: 2 });
      expect(coverage(reds(await view.stage.snapshot()))).toBeCloseTo(32 ** 2, 0);
    });

    test.each(['perspective', 'orthographic'])('near and far clip a %s view', async (projection) => {
      await view.add(figure());
      for (const [near, far, shade] of [
        [4.9, 5.1, 255],
        [5.1, 9, 0],
        [1, 4.9, 0],
      ]) {
        view.stage.setCamera({ projection, eye: [0, 0, 5], target: [0, 0, 0], near, far });
        expectPixel(await view.stage.snapshot(), grey(shade));
      }
    });

    test('a view may collapse to 0 px, and stretch to 10,000', async () => {
      view.faceOn();
      await view.add(figure());
      view.resize(0, 0);
      await view.stage.settled();
      view.resize(10_000, 20);
      const image = await view.stage.snapshot();
      const [left, top, right, bottom] = outline(image);
      expect(image.width / image.height / 500).toBeCloseTo(1, 1);
      expectNear([right - left, bottom - top, left + right], [image.height, image.height, image.width], 1);
    });
  },
  { size: [WIDTH, HEIGHT] },
);
