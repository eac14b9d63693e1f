import { expect, test } from 'vitest';
import { framesOf, gridPlace, HEIGHT, viewsOf, WIDTH } from '../../bench/layout.ts';
import { parseOptions } from '../../bench/options.ts';
import { planRun } from '../../bench/plan.ts';
import { projectPoint } from '../../src/view/camera.ts';

const plan = (...args) => planRun(parseOptions(args), undefined);

test('without a corpus its models are skipped with a note', () => {
  const { scenes, notes } = plan();
  expect(new Set(scenes.map(({ model }) => model))).toEqual(new Set(['robot', 'varied']));
  expect(notes).toHaveLength(3);
  expect(notes[0]).toContain('RIGSTAGE_CORPUS');
});

test('words of one kind add up, and each kind narrows the run', () => {
  const { gpus, scenes } = plan('--only', 'llvmpipe,small,100,200,babylon,rigstage');
  const configurations = ['rigstage-webgpu', 'rigstage-webgl2', 'babylon'];
  expect(gpus).toEqual(['llvmpipe']);
  expect(scenes).toMatchObject([100, 200].map((count) => ({ count, configurations })));
});

test('other scenes can be asked for', () => {
  expect(plan('--model', 'dancer', '--counts', '7,9', '--only', 'eye').scenes).toMatchObject(
    [7, 9].map((count) => ({ group: 'custom', model: 'dancer', count, cameras: ['eye'] })),
  );
});

test('only a run with no options both measures and rewrites the docs', () => {
  expect(parseOptions([])).toMatchObject({ docs: true, times: true, pictures: true, tune: false });
  expect(parseOptions(['--only=eye'])).toMatchObject({ docs: false, times: true, pictures: true });
  expect(parseOptions(['--times'])).toMatchObject({ docs: false, times: true, pictures: false });
  expect(parseOptions(['--docs'])).toMatchObject({ docs: true, times: false, pictures: false });
});

test.each(['--only=unity', '--counts=0', '--counts=1.5', '--model=missing.glb', '--fast'])(
  '%s is refused by name',
  (option) => expect(() => plan(option)).toThrow(option.split('=')[0]),
);

test.each(['whole', 'eye'])(
  'in 60 frames the clock moves a second, and the %s camera turns 3 degrees',
  (name) => {
    const [first, last] = [0, 60].map((frame) => framesOf(name, 500, frame, 1)[0]);
    const yaw = ({ camera: { eye, target } }) =>
      (Math.atan2(target[0] - eye[0], target[2] - eye[2]) * 180) / Math.PI;
    expect(last.time - first.time).toBeCloseTo(1);
    expect(yaw(last) - yaw(first)).toBeCloseTo(3);
  },
);

test.each([1, 100, 5000])('the whole-crowd camera shows all %i members in every view', (count) => {
  for (const { camera } of viewsOf('whole', count)) {
    const points = Array.from({ length: count }, (_, member) =>
      projectPoint(camera, gridPlace(member, count), WIDTH, HEIGHT),
    );
    expect(points.every(([x, y]) => x > 0 && x < WIDTH && y > 0 && y < HEIGHT)).toBe(true);
  }
});

test.each([100, 500, 5000])('at eye level among %i, the camera is midway between two members', (count) => {
  const [x, , z] = viewsOf('eye', count)[0].camera.eye;
  const places = Array.from({ length: count }, (_, member) => gridPlace(member, count));
  expect(Math.min(...places.map((place) => Math.hypot(place[0] - x, place[2] - z)))).toBe(1);
});
