import { describe, expect, test } from 'vitest';
import { writeGlb } from '../../../src/formats/index.ts';
import { expectNumbers, expectWarnings, readFiles } from '../gltf/tiny-gltf.ts';
import { placeOf } from './pose.ts';
import { AUTO, CONSTANT, CUBIC, TCB, TinyFbx, USER } from './tiny-fbx.ts';

const MOVE = 'Lcl Translation';
const TURN = 'Lcl Rotation';

/** A root with a tip one metre along X, and the first layer of a take. */
function arm(start = 0, stop = 4) {
  const fbx = new TinyFbx();
  const root = fbx.node('root');
  fbx.node('tip', { parent: root, at: [1, 0, 0] });
  return { fbx, root, base: fbx.take('take', start, stop) };
}

const follow = ({ rig }, name, times) => times.map((time) => placeOf(rig, name, rig.clips[0], time));

async function expectCurve(keys, expected, records) {
  const { fbx, root, base } = arm();
  fbx.animate(base, root, MOVE, { X: keys }, records);
  const times = Object.keys(expected).map(Number);
  for (const bytes of [fbx.binary(), fbx.ascii()]) {
    const path = follow(await readFiles({ 'a.fbx': bytes }), 'root', times);
    expectNumbers(
      path.map(([x]) => x),
      Object.values(expected),
      2,
    );
  }
}

describe('keys', () => {
  const weights = (out, next) =>
    new Float32Array(new Int32Array([out * 1e4 + next * 1e4 * 2 ** 16]).buffer)[0];
  const [CLAMP, PROGRESSIVE, INDEPENDENT, WEIGHTED] = [0x1000, 0x4000, 0x2000, 0x3000000];
  const cubic = (flags, data, ...values) => values.map((value, time) => [time, value, CUBIC | flags, data]);

  // Halfway through a span of one second, a Hermite curve is at the mean of its values plus (out - in) / 8.
  test.each([
    [
      'constant',
      [
        [0, 1, CONSTANT],
        [1, 2, CONSTANT | 0x100],
        [2, 3],
        [3, 5],
      ],
      { 0: 1, 0.999: 1, 1: 2, 1.001: 3, 2.5: 4, 4: 5 },
    ],
    ['user', cubic(USER, [4, -4], 0, 0), { 0.5: 1 }],
    ['automatic', cubic(AUTO | INDEPENDENT, [], 0, 1, 4), { 0.5: 0.5 + (1 - 2) / 8, 1.5: 2.5 + (2 - 3) / 8 }],
    ['clamped', cubic(AUTO | CLAMP, [], 0, 1, 1), { 0.5: 0.5 + 1 / 8, 1.5: 1 }],
    [
      'never overshooting',
      cubic(AUTO | INDEPENDENT | PROGRESSIVE, [], 0, 1, 21),
      { 0.5: 0.5 - 3 / 8, 1.5: 11 + 3 / 8 },
    ],
    ['tense', cubic(TCB, [0.5, 0, 0], 0, 1, 4), { 0.5: 0.5 + (0.5 - 1) / 8 }],
    // At its parameter 0.5 this Bézier is at the time 3/8 · (0.8 + 0.8) + 1/8, and the value 3/8 · (1.6 + 1) + 1/8.
    ['weighted', cubic(USER | WEIGHTED, [2, 0, weights(0.8, 0.2)], 0, 1), { 0.725: 1.1 }],
  ])('%s', (_, keys, expected) => expectCurve(keys, expected));

  test.each([
    ['C', -1, { 0.5: 1, 2.25: 3 }],
    ['R', -1, { 0.25: 1.5, 2.25: 1.5, 2.99: 2.98, 3.5: 2 }],
    ['R', 1, { 2.25: 1.5, 3.5: 3 }],
    ['M', -1, { 0.25: 2.5, 2.25: 2.5, 3.25: 1.5 }],
    ['A', -1, { 0.25: -0.5, 3.5: 6 }],
    ['K', -1, { 0: -1, 4: 7 }],
  ])('extrapolated by %s, %i times', (type, repeats, expected) => {
    const fields = [
      ['Type', [type.charCodeAt(0)]],
      ['Repetition', [repeats]],
    ];
    return expectCurve(
      [
        [1, 1],
        [2, 3],
      ],
      expected,
      ['Pre', 'Post'].map((side) => [`${side}-Extrapolation`, [], fields]),
    );
  });

  test('two keys 720° apart make two turns', async () => {
    const { fbx, root, base } = arm();
    fbx.animate(base, root, TURN, {
      Z: [
        [0, 0],
        [4, 720],
      ],
    });
    expectNumbers(
      follow(await fbx.read(), 'tip', [0.5, 1, 1.5, 2.5]).flat(),
      [0, 1, 0, -1, 0, 0, 0, -1, 0, 0, 1, 0],
      3,
    );
  });

  test('baked angles that wrap from one frame to the next take the short way, and get no more keys', async () => {
    const { fbx, root, base } = arm(0, 2 / 30);
    fbx.animate(base, root, TURN, {
      Z: [150, 170, -170].map((angle, frame) => [frame / 30, angle, CUBIC | AUTO]),
    });
    const read = await fbx.read();
    expectNumbers(follow(read, 'tip', [1.5 / 30])[0], [-1, 0, 0]);
    expect(read.rig.clips[0].tracks[0].times).toHaveLength(3);
  });

  test('a jump survives an export', async () => {
    const { fbx, root, base } = arm();
    fbx.animate(base, root, MOVE, {
      X: [
        [0, 1, CONSTANT],
        [1, 2],
      ],
    });
    const again = await readFiles({ 'a.glb': (await writeGlb((await fbx.read()).rig)).bytes });
    expectNumbers(follow(again, 'root', [0.99, 1]).flat(), [1, 0, 0, 2, 0, 0]);
  });
});

describe('takes', () => {
  test('each is a clip from its own start, with a name of its own, unless it has no keys', async () => {
    const { fbx, root, base } = arm(1, 3);
    const keys = {
      X: [
        [0.5, 5],
        [4.5, 45],
      ],
      Y: 7,
    };
    fbx.animate(base, root, MOVE, keys);
    fbx.animate(fbx.take('empty', 0, 9), root, MOVE, { X: 1 });
    fbx.animate(fbx.take('take'), root, MOVE, keys);
    const { rig } = await fbx.read();
    expect(rig.clips.map(({ name, duration }) => [name, duration])).toEqual([
      ['take', 2],
      ['take 2', 4],
    ]);
    expectNumbers(
      rig.clips.flatMap((clip) => placeOf(rig, 'root', clip, 1)),
      [20, 7, 0, 15, 7, 0],
    );
  });

  test("FBX 2020's new unit of time is heeded", async () => {
    const fbx = Object.assign(new TinyFbx(), {
      ticksPerSecond: 141_120_000,
      header: [['OtherFlags', [], [['TCDefinition', [0]]]]],
    });
    fbx.animate(fbx.take('take', 0, 2), fbx.node('root'), MOVE, {
      X: [
        [0, 0],
        [2, 1],
      ],
    });
    expect((await fbx.read()).rig.clips[0].duration).toBe(2);
  });

  test('what changes but cannot be played is named', async () => {
    const { fbx, root, base } = arm();
    fbx.animate(base, root, 'Visibility', {
      Visibility: [
        [0, 1],
        [1, 0],
      ],
    });
    fbx.animate(base, root, 'PreRotation', {
      X: [
        [0, 1],
        [1, 1],
      ],
    });
    fbx.animate(base, root, 'ikBlend', {
      ikBlend: [
        [0, 1],
        [1, 0],
      ],
    });
    expectWarnings((await fbx.read()).warnings, /is left out: Visibility\.$/);
  });
});

describe('layers', () => {
  const held = (value) => [[0, value]];

  test.each([
    [{}, MOVE, [7, 0, 0]],
    [{ Weight: 50 }, MOVE, [5, 0, 0]],
    [{ Mute: 1 }, MOVE, [3, 0, 0]],
    [{ BlendMode: 1 }, MOVE, [5, 0, 0]],
    [{ BlendMode: 2, Weight: 25 }, MOVE, [3.5, 0, 0]],
    [{ Weight: 50 }, 'Lcl Scaling', [4, 0, 0]],
    [{ ScaleAccumulationMode: 1 }, 'Lcl Scaling', [6, 0, 0]],
  ])('%j puts 4 over 2 in %s', async (properties, property, tip) => {
    const { fbx, root, base } = arm();
    fbx.animate(base, root, property, { X: held(2) });
    fbx.animate(fbx.layer(properties), root, property, { X: held(4) });
    expectNumbers(follow(await fbx.read(), 'tip', [1])[0], tip);
  });

  test.each([
    [0, [0, 0, 1]],
    [1, [0, 1, 0]],
  ])('rotations add up in mode %i', async (mode, tip) => {
    const { fbx, root, base } = arm();
    fbx.animate(base, root, TURN, { X: held(90) });
    fbx.animate(fbx.layer({ RotationAccumulationMode: mode }), root, TURN, { Z: held(90) });
    expectNumbers(follow(await fbx.read(), 'tip', [1])[0], tip);
  });

  test("a layer's weight may be keyed", async () => {
    const { fbx, root } = arm();
    const upper = fbx.layer();
    fbx.animate(upper, upper, 'Weight', {
      Weight: [
        [0, 0],
        [4, 100],
      ],
    });
    fbx.animate(upper, root, MOVE, {
      X: [
        [0, 0],
        [4, 4],
      ],
    });
    expectNumbers(follow(await fbx.read(), 'root', [2])[0], [1, 0, 0], 3);
  });
});
