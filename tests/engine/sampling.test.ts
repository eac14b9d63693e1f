import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { describe, test } from 'vitest';
import { createJoint } from '../../src/index.ts';
import { expectNear, positionOf } from './near.ts';
import { aboutZ, chain, clip, figure, track } from './rigs.ts';
import { morphing, onEachSampler, WEIGHT_TOLERANCE } from './samplers.ts';

const turn = (axis, degrees) =>
  new Quaternion().setFromAxisAngle(new Vector3(...axis).normalize(), MathUtils.degToRad(degrees)).toArray();
const quaternion = (values) => new Quaternion(...values).normalize();
const matrix = ({ translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }) =>
  new Matrix4().compose(new Vector3(...translation), quaternion(rotation), new Vector3(...scale));
const product = (...turns) =>
  turns
    .map(quaternion)
    .reduce((a, b) => a.multiply(b))
    .toArray();
const alongX = (...values) => values.map((x) => [x, 0, 0]);

const TIMES = [0.5, 1, 3.5];
const KEYS = {
  translation: [
    [1, 2, 3],
    [-2, 0, 1],
    [4, 4, -4],
  ],
  rotation: [turn([1, 0, 0], 20), turn([1, 2, 3], 130), turn([0, 1, 0], -40)],
  scale: [
    [1, 2, 3],
    [0.5, 1, -1],
    [2, 2, 2],
  ],
  weights: [
    [0, 0, 0, 0, 0, 1],
    [1, 0, 0, 0, 0, -0.5],
    [0.3, 0, 0, 0, 0, 0.7],
  ],
};
const slopeIn = (key, i) => 0.3 * Math.sin(3 * key + i + 1);
const slopeOut = (key, i) => 0.5 * Math.cos(key + 2 * i);

function curve(property, interpolation) {
  const withSlopes = (value, key) => [
    value.map((_, i) => slopeIn(key, i)),
    value,
    value.map((_, i) => slopeOut(key, i)),
  ];
  const values = interpolation === 'cubic' ? KEYS[property].map(withSlopes) : KEYS[property];
  return clip(4, [track(property, TIMES, values, { interpolation })]);
}

/** Appendix C of the glTF specification. */
function specified(property, interpolation, time) {
  const key = TIMES.findLastIndex((start) => start <= time);
  const [from, to] = [KEYS[property][Math.max(key, 0)], KEYS[property][key + 1]];
  if (key < 0 || !to || interpolation === 'step') return from;
  const span = TIMES[key + 1] - TIMES[key];
  const t = (time - TIMES[key]) / span;
  if (interpolation === 'cubic') {
    return from.map(
      (value, i) =>
        (2 * t ** 3 - 3 * t ** 2 + 1) * value +
        span * (t ** 3 - 2 * t ** 2 + t) * slopeOut(key, i) +
        (-2 * t ** 3 + 3 * t ** 2) * to[i] +
        span * (t ** 3 - t ** 2) * slopeIn(key + 1, i),
    );
  }
  if (property === 'rotation') return quaternion(from).slerp(quaternion(to), t).toArray();
  return from.map((value, i) => (1 - t) * value + t * to[i]);
}

onEachSampler((sampler) => {
  /** `expected` pairs times with the joint's translation, rotation and scale. */
  async function expectPoses(tracks, expected, { duration = 4, loop, rest } = {}) {
    const player = await sampler.start(figure({ rest, clips: [clip(duration, tracks)] }), loop);
    for (const [time, pose] of expected)
      expectNear(await player.pose(time), matrix(pose).elements, 1e-4, `at ${time} s`);
  }
  const expectXs = (times, xs, expected, { interpolation = 'linear', ...options } = {}) =>
    expectPoses(
      [track('translation', times, alongX(...xs), { interpolation })],
      expected.map(([time, x]) => [time, { translation: [x, 0, 0] }]),
      options,
    );
  const expectTurns = (tracks, expected, options) =>
    expectPoses(
      tracks,
      expected.map(([time, rotation]) => [time, { rotation }]),
      options,
    );

  describe('keys', () => {
    const rest = { translation: [1, 2, 3], rotation: turn([1, 1, 0], 50), scale: [2, 3, 4] };

    test('no clip gives the rest pose', async () => {
      expectNear(await (await sampler.start(figure({ rest }))).pose(1), matrix(rest).elements);
    });
    test('no key gives the rest pose', () => expectPoses([], [[1, rest]], { rest }));
    test('a track leaves the other properties at rest', () =>
      expectPoses([track('scale', [0], [5, 6, 7])], [[1, { ...rest, scale: [5, 6, 7] }]], { rest }));
    test('one key holds', () =>
      expectXs(
        [1],
        [7],
        [
          [0, 7],
          [1, 7],
          [3, 7],
        ],
      ));
    test('one cubic key holds, whatever its slopes', () =>
      expectXs(
        [1],
        [9, 7, 9],
        [
          [0, 7],
          [3, 7],
        ],
        { interpolation: 'cubic' },
      ));
    test('one key in a looping clip of no length holds', () =>
      expectXs(
        [0],
        [7],
        [
          [0, 7],
          [2.5, 7],
        ],
        { duration: 0, loop: true },
      ));
    test('two keys', () =>
      expectXs(
        [0, 4],
        [2, 10],
        [
          [0, 2],
          [1, 4],
          [4, 10],
        ],
      ));
    test('a late first key holds from time 0', () =>
      expectXs(
        [3, 4],
        [5, 6],
        [
          [0, 5],
          [2.9, 5],
          [3.5, 5.5],
        ],
      ));
    test('a repeated time is a jump', () =>
      expectXs(
        [0, 1, 1, 1, 2],
        [0, 1, 9, 5, 6],
        [
          [0.5, 0.5],
          [1, 5],
          [1.5, 5.5],
        ],
      ));
    test('a repeated value is a hold', () =>
      expectXs(
        [0, 1, 2, 3],
        [0, 4, 4, 0],
        [
          [1.5, 4],
          [2.5, 2],
        ],
      ));

    test('uneven keys', () => {
      const times = Array.from({ length: 33 }, (_, key) => 4 * (key / 32) ** 3);
      const halfway = [0, 1, 7, 16, 30, 31].map((key) => [(times[key] + times[key + 1]) / 2, key + 0.5]);
      return expectXs(times, [...times.keys()], halfway);
    });

    test('q and -q are no motion', () =>
      expectTurns(
        [track('rotation', [0, 4], [aboutZ(70), aboutZ(70).map((value) => -value)])],
        [1, 2, 3].map((time) => [time, aboutZ(70)]),
      ));
    test('q and -q are no motion on a cubic curve, which passes through zero', () => {
      const keys = [1, -1].map((sign) =>
        [0, sign, 0].map((factor) => aboutZ(70).map((value) => factor * value)),
      );
      return expectTurns(
        [track('rotation', [0, 4], keys, { interpolation: 'cubic' })],
        [1, 2, 3].map((time) => [time, aboutZ(70)]),
      );
    });
    test('quaternions take the short way', () =>
      expectTurns([track('rotation', [0, 4], [aboutZ(0), aboutZ(280)])], [[1, aboutZ(-20)]]));
  });

  describe.each(['step', 'linear', 'cubic'])('%s', (interpolation) => {
    const times = [0, 0.5, 0.7, 1, 1.6, 3.4, 3.5, 5];

    test.each(['translation', 'rotation', 'scale'])('%s', (property) =>
      expectPoses(
        curve(property, interpolation).tracks,
        times.map((time) => [time, { [property]: specified(property, interpolation, time) }]),
      ),
    );

    test('morph weights', async () => {
      const player = await sampler.start(morphing([curve('weights', interpolation)]));
      for (const time of times) {
        const weights = specified('weights', interpolation, time);
        expectNear(await player.weights(time), [weights[0], weights[5]], WEIGHT_TOLERANCE, `at ${time} s`);
      }
    });
  });

  describe('angle tracks', () => {
    const angles = (axis, values, more) => track('angle', [0, 4], values, { axis, ...more });

    test('0 to 720 turns twice', () =>
      expectTurns(
        [angles([0, 0, 1], [0, 720])],
        [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4].map((time) => [time, aboutZ(180 * time)]),
      ));
    test('a diagonal axis of any length, and thousands of degrees', () =>
      expectTurns([angles([2, 2, -1], [0, -7947])], [[1, turn([2, 2, -1], -7947 / 4)]]));
    test('step', () =>
      expectTurns([angles([0, 0, 1], [30, 90], { interpolation: 'step' })], [[3, aboutZ(30)]]));
    test('cubic', () =>
      expectTurns([angles([0, 0, 1], [0, 0, 0, 0, 640, 0], { interpolation: 'cubic' })], [[1, aboutZ(100)]]));

    test('several on one joint apply in order, after its rotation', () =>
      expectTurns(
        [
          angles([0, 1, 0], [0, 80]),
          angles([1, 0, 0], [0, 200]),
          track('rotation', [0], aboutZ(30)),
          angles([0, 1, 0], [10, 10]),
        ],
        [[2, product(aboutZ(30), turn([0, 1, 0], 40), turn([1, 0, 0], 100), turn([0, 1, 0], 10))]],
      ));
  });

  describe('time', () => {
    test('past the end, a clip that does not loop holds', () =>
      expectXs(
        [0, 4],
        [0, 4],
        [
          [4, 4],
          [9, 4],
          [-1, 0],
        ],
      ));
    test('past the end, a loop starts again', () =>
      expectXs(
        [0, 4],
        [0, 4],
        [
          [4, 0],
          [9, 1],
          [-1, 3],
        ],
        { loop: true },
      ));

    test('after 30 days a millisecond still shows', () => {
      const duration = Math.fround(0.7083333);
      const times = [0.25, 0.251].map((seconds) => 30 * 86400 + seconds);
      const expected = times.map((time) => [time, time % duration]);
      return expectXs([0, duration], [0, duration], expected, { duration, loop: true });
    });
  });

  describe('blends', () => {
    test('of moving clips, with a property that only one has', async () => {
      const clips = [
        clip(4, [track('translation', [0, 4], alongX(0, 8)), track('rotation', [0], aboutZ(20))]),
        clip(4, [track('scale', [0], [5, 1, 1]), track('angle', [0, 4], [400, 640], { axis: [0, 0, 1] })]),
      ];
      const player = await sampler.start(figure({ clips }));
      await player.play(1, 4);
      // 460° blends as the 100° that it looks like.
      const expected = { translation: [1.5, 0, 0], rotation: aboutZ(40), scale: [2, 1, 1] };
      expectNear(await player.pose(1), matrix(expected).elements);
    });

    test('of morph weights with those at rest', async () => {
      const player = await sampler.start(morphing([clip(4, []), curve('weights', 'step')]));
      await player.play(1, 4);
      expectNear(await player.weights(2), [(0.25 + 1) / 2, (0.5 - 0.5) / 2], WEIGHT_TOLERANCE);
    });
  });

  describe('hierarchies', () => {
    test('parents listed after children, forks within forks, and two roots', async () => {
      const joints = [3, 3, 5, 5, -1, -1, 2, 2, 4, 0].map((parent, i) =>
        createJoint('same name', parent, {
          translation: [1, i / 4, -0.5],
          rotation: turn([1, i, 2], 25 * i),
          scale: [1, 1 + i / 20, 0.8],
        }),
      );
      const world = (i) => (i < 0 ? new Matrix4() : world(joints[i].parent).multiply(matrix(joints[i])));
      const player = await sampler.start(figure({ joints }));
      expectNear(
        await player.pose(0),
        joints.flatMap((_, i) => world(i).elements),
      );
    });

    test('a chain of 300 joints curls into a circle', async () => {
      const joints = chain(300, { translation: [0.1, 0, 0] });
      const tracks = joints.map((_, joint) => track('angle', [0, 2], [0, 2.4], { joint, axis: [0, 0, 1] }));
      const pose = await (await sampler.start(figure({ joints, clips: [clip(2, tracks)] }))).pose(1);
      let [x, y] = [0, 0];
      for (const joint of joints.keys()) {
        x += 0.1 * Math.cos(MathUtils.degToRad(1.2 * joint));
        y += 0.1 * Math.sin(MathUtils.degToRad(1.2 * joint));
        expectNear(positionOf(pose, joint), [x, y, 0], 1e-3, `joint ${joint}`);
      }
    });
  });
});
