import { expect, test } from 'vitest';
import { gridPlace, HEIGHT, viewsOf, WIDTH } from '../../bench/layout.ts';
import { parseOptions } from '../../bench/options.ts';
import { isFullRun, planRun } from '../../bench/plan.ts';
import { projectPoint } from '../../src/view/camera.ts';

const plan = (...args) => planRun(parseOptions(args), undefined);

test('without a corpus its models are skipped with a note', () => {
  const { heats, notes } = plan();
  expect(new Set(heats.map(({ model }) => model))).toEqual(new Set(['robot', 'dancer', 'varied']));
  expect(notes).toHaveLength(3);
  expect(notes[0]).toContain('RIGSTAGE_CORPUS');
});

test('options narrow the run', () => {
  const { heats } = plan('--model', 'dancer', '--counts', '7,9', '--cameras', 'eye', '--only', 'babylon');
  expect(heats).toMatchObject(
    [7, 9].map((count) => ({ model: 'dancer', count, cameras: ['eye'], entrants: ['babylon'] })),
  );
});

test('only a run with no options is a full one', () => {
  expect(isFullRun(parseOptions([]))).toBe(true);
  for (const option of ['--quick', '--only=babylon', '--counts=5', '--cameras=eye', '--model=robot']) {
    expect(isFullRun(parseOptions([option]))).toBe(false);
  }
});

test.each(['--only=unity', '--cameras=top', '--counts=0', '--counts=1.5', '--model=missing.glb', '--fast'])(
  '%s is refused by name',
  (option) => expect(() => plan(option)).toThrow(option.split('=')[0]),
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
