import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { readModel } from '../../../src/formats/index.ts';
import { RigstageError } from '../../../src/rig/error.ts';
import { expectRefusal, readFiles } from '../gltf/tiny-gltf.ts';
import { toFiles } from '../obj/tiny-obj.ts';
import { posedPoints } from './pose.ts';
import { richFbx, TinyFbx, TRIANGLE } from './tiny-fbx.ts';
import { writeAscii, writeBinary } from './write-fbx.ts';

vi.setConfig({ testTimeout: 60_000 });

const rich = richFbx();
const read = (bytes) => readFiles({ 'a.fbx': bytes });
const refuses = (bytes, code, words) => expectRefusal(read(bytes), code, words);

describe('encodings', () => {
  const text = rich.ascii();
  const round = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(6)) : value);
  const summary = async (reading) => JSON.stringify(await reading, round);

  test.each([
    ['with 64-bit offsets', rich.binary({ version: 7500 })],
    ['with plain arrays', rich.binary({ packs: false, version: 7100 })],
    ['big-endian', rich.binary({ isLittle: false, version: 7700 })],
    ['as ASCII', text],
    ['with CRLF and a byte order mark', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['as UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['with no comments, and spaces for tabs', text.replace(/^;.*\n/gm, '').replaceAll('\t', '  ')],
    ['with lines that start with a comma', text.replace(/(\d),(\d)/g, '$1\n,$2')],
  ])('a scene %s is the same', async (_, bytes) => {
    expect(await summary(read(bytes))).toBe(await summary(rich.read()));
  });

  test.each([rich.binary(), text])('a file is known by its content (%#)', async (bytes) => {
    expect((await readFiles({ download: bytes })).rig.parts).toHaveLength(2);
  });

  test('ids that a double cannot tell apart stay apart', async () => {
    const fbx = Object.assign(new TinyFbx(), { nextId: 2n ** 62n });
    fbx.node('c', { parent: fbx.node('b', { parent: fbx.node('a') }) });
    for (const bytes of [fbx.binary(), fbx.ascii()]) {
      expect((await read(bytes)).rig.joints.map(({ parent }) => parent)).toEqual([-1, 0, 1]);
    }
  });

  test('reading reports progress, and can be aborted', async () => {
    const stop = new AbortController();
    const onProgress = (fraction) => fraction > 0.5 && fraction < 1 && stop.abort(new Error('enough'));
    const files = toFiles({ 'a.fbx': rich.binary() });
    await expect(readModel({ files }, { onProgress, signal: stop.signal })).rejects.toThrow('enough');
  });
});

describe('refusals', () => {
  const built = (build) => {
    const fbx = new TinyFbx();
    build(fbx);
    return fbx.binary();
  };
  const keyed = (curves, records, seconds = 1) =>
    built((fbx) =>
      fbx.animate(fbx.take('take', 0, seconds), fbx.node('arm'), 'Lcl Rotation', curves, records),
    );

  test.each([rich.binary({ version: 6100 }), rich.ascii({ version: 6100 })])(
    'version 6 is named, with the remedy (%#)',
    (bytes) => refuses(bytes, 'unsupported', /^a\.fbx: it is FBX version 6\.1, .*FBX 2011 or later/),
  );

  test.each([
    [/does not start as an FBX/, 'Kaydara'],
    [/cut short at byte 900/, rich.binary().subarray(0, 900)],
    [/line \d+: the file is cut short/, rich.ascii().slice(0, 900)],
    [/no Connections section/, rich.ascii().split('; Connections')[0]],
    [/line \d+: a number is expected, not "2x5"/, rich.ascii().replace('2.5,', '2x5,')],
    [
      /line \d+: Vertices does not have the 14 numbers/,
      rich.ascii().replace('Vertices: *15', 'Vertices: *14'),
    ],
    [/Vertices claims 2000000000 numbers/, rich.ascii().replace('Vertices: *15', 'Vertices: *2000000000')],
    [/nested more than 64 deep/, `; FBX 7.4.0\n${'A: {'.repeat(1e5)}`],
    [/no meshes and no bones/, built(() => {})],
    [
      /"m" uses vertex 7, but has only 3/,
      built((fbx) => fbx.geometry(fbx.node('m'), { ...TRIANGLE, faces: [[0, 1, 7]] })),
    ],
    [
      /vertex 0 of the mesh "m" is not a finite/,
      built((fbx) =>
        fbx.geometry(fbx.node('m'), { ...TRIANGLE, points: TRIANGLE.points.with(1, Number.NaN) }),
      ),
    ],
    [/parents of the node "a" form a circle/, built((fbx) => fbx.node('a', { parent: fbx.nextId }))],
    [
      /key 1 of a curve of "arm" is out of order/,
      keyed({
        X: [
          [1, 0],
          [0, 1],
        ],
      }),
    ],
  ])('%s', (words, bytes) => refuses(bytes, 'invalid-file', words));

  test.each([
    [2 ** 31, /claims 2147483648 numbers/],
    [14, /does not inflate to the 112 bytes/],
    [16, /does not inflate to the 128 bytes/],
  ])('a packed array of 15 numbers that claims %i', (count, words) => {
    const bytes = rich.binary();
    bytes.writeUint32LE(count, bytes.indexOf('Verticesd') + 9);
    return refuses(bytes, 'invalid-file', words);
  });

  test.each([
    [
      /16,385 joints/,
      (fbx) => Array.from({ length: 16_385 }, () => fbx.objects.push(['Model', [fbx.nextId++]])),
    ],
    [
      /4,096 clips/,
      (fbx) => Array.from({ length: 4096 }, () => fbx.objects.push(['AnimationStack', [fbx.nextId++]])),
    ],
    [/10,001 corners/, (fbx) => fbx.geometry(fbx.node('m'), { ...TRIANGLE, faces: [Array(10_001).fill(0)] })],
    [/Vertices takes the model past/, (fbx) => fbx.geometry(fbx.node('m'), { ...TRIANGLE, points: 12e6 })],
  ])('%s', (words, build) => refuses(built(build), 'too-large', words));

  test('connections that multiply one another cannot ask for endless work', () => {
    const bytes = built((fbx) => {
      let target = fbx.geometry(fbx.node('m'));
      for (const [kind, type] of [
        ['Deformer', 'BlendShape'],
        ['Deformer', 'BlendShapeChannel'],
        ['Geometry', 'Shape'],
      ]) {
        const source = fbx.add(kind, '', type);
        for (let i = 0; i < 1000; i++) fbx.connect(source, target);
        target = source;
      }
    });
    return refuses(bytes, 'too-large', /The number of its connections takes the model past/);
  });

  test('two keys cannot ask for endless samples', async () => {
    await refuses(
      keyed(
        {
          X: [
            [0, 0],
            [1e5, 1e9],
          ],
        },
        [],
        1e5,
      ),
      'too-large',
      /The motion takes the model past/,
    );
    const repeat = [['Post-Extrapolation', [], [['Type', ['R']]]]];
    await refuses(
      keyed(
        {
          X: [
            [0, 0],
            [1e-3, 1],
          ],
        },
        repeat,
        1e5,
      ),
      'too-large',
      /A curve takes the model past/,
    );
  });
});

describe('mutations', () => {
  async function expectRigOrReason(bytes) {
    const outcome = await read(bytes).catch((error) => error);
    if (outcome.rig) {
      expect(posedPoints(outcome.rig, outcome.rig.clips[0], 0.4).flat().every(Number.isFinite)).toBe(true);
      return;
    }
    expect(outcome).toBeInstanceOf(RigstageError);
    expect(outcome.message).toMatch(/^a\.fbx: /);
    // A cause would mean that the fault was met by accident, not found by a check.
    expect(outcome.cause).toBeUndefined();
  }
  const holds = (files) => fc.assert(fc.asyncProperty(files, expectRigOrReason), { seed: 3, numRuns: 400 });
  const anywhere = (length) => fc.noBias(fc.nat(length - 1));

  test.each([{ packs: false }, { version: 7500 }])(
    'a binary file %j with bytes changed loads, or is refused',
    (options) => {
      const bytes = rich.binary(options);
      const edits = fc.array(fc.tuple(anywhere(bytes.length), fc.nat(255)), { minLength: 1, maxLength: 4 });
      return holds(edits.map((changes) => Object.assign(Buffer.from(bytes), Object.fromEntries(changes))));
    },
  );

  test('an ASCII file with stretches replaced loads, or is refused', () => {
    const text = rich.ascii();
    const scraps = fc.constantFrom(...'{}",:;*-\n\0', '', '9', 'e38', 'e999', 'nan', '99999999999999999999');
    const edits = fc.tuple(anywhere(text.length), fc.constantFrom(0, 1, 4, 1e6), scraps);
    return holds(edits.map(([at, length, scrap]) => text.slice(0, at) + scrap + text.slice(at + length)));
  });

  test('a file with records lost or given other values loads, or is refused', () => {
    const flatten = (records) => records.flatMap((record) => [record, ...flatten(record[2] ?? [])]);
    const count = flatten(rich.records()).length;
    const ids = fc.nat(rich.objects.length - 1).map((i) => rich.objects[i][1][0]);
    const odd = fc.constantFrom(
      0,
      -1,
      2.5,
      1e30,
      Number.NaN,
      2n ** 62n,
      '',
      'constructor',
      new Int32Array([-5, 1e9]),
      new Float64Array([1e300]),
    );
    const edits = fc.array(fc.tuple(anywhere(count), fc.nat(6), fc.option(fc.oneof(odd, ids))), {
      minLength: 1,
      maxLength: 4,
    });
    const files = fc.tuple(edits, fc.constantFrom(writeBinary, writeAscii)).map(([changes, write]) => {
      const records = structuredClone(rich.records());
      const all = flatten(records);
      for (const [at, place, value] of changes) {
        if (value === null) all[at][0] = 'Unknown';
        else all[at][1][place % (all[at][1].length || 1)] = value;
      }
      return write(records);
    });
    return holds(files);
  });
});
