import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { Euler, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { clipFromRows } from '../../src/formats/poses/clip-from-rows.ts';
import { oneAxisMap, twoAxisMap } from '../../src/formats/poses/column-map.ts';
import { formatAngle } from '../../src/formats/poses/format-angle.ts';
import { parsePoseText } from '../../src/formats/poses/parse-pose-text.ts';
import { writePoseText } from '../../src/formats/poses/write-pose-text.ts';
import { RigstageError } from '../../src/rig/error.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { samplePose } from '../../src/rig/sample/sample-pose.ts';
import { expectWarnings } from './gltf/tiny-gltf.ts';

const sample = (name) => readFileSync(new URL(`pose-files/${name}`, import.meta.url), 'utf8');
const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const RIG = {
  name: 'Arm',
  joints: [
    createJoint('Upper', -1),
    createJoint('Lower', 0, { rotation: [0.6, 0, 0, 0.8] }),
    createJoint('Hand', 1),
  ],
  parts: [],
  clips: [],
};
const RADIAN = Math.PI / 180;
const turn = (joint, axis, sign = 1) => ({ joint, axis, sign });

describe('reading', () => {
  test.each(Object.entries(JSON.parse(sample('expected.json'))))(
    '%s',
    (name, { rows, warns = false, columns, error }) => {
      if (error) return expect(() => parsePoseText(sample(name))).toThrow(error);
      if (columns) expect(() => parsePoseText(sample(name))).toThrow(/row width/);
      const result = parsePoseText(sample(name), { columns });
      expect([result.rows, result.warnings.length > 0]).toEqual([rows, warns]);
    },
  );

  const ROWS = [
    [1.5, -2, 30],
    [-1200.5, 0, 6],
  ];
  test.each([
    ['old Mac line ends', '1.5 -2 30\r-1200.5 0 6\r'],
    ['decimal commas and spaces', '1,5 -2,0 30,0\n-1200,5 0,0 6,0\n'],
    ['commas and spaces', '1.5, -2, 30,\n-1200.5, 0, 6,\n'],
    ['quotes and thousands', '"1.5","-2","30"\n"-1,200.5","0","6"\n'],
    ['quoted decimal commas', '"1,5",-2,30\n"-1.200,5",0,6\n'],
    ['empty rows and columns', ';;;;\n;1,5;-2;30;\n;;;;\n;-1200,5;0;6;\n'],
    ['tabs among spaces', '1.5\t-2 30\n-1200.5 0 6\n'],
    ['typeset signs', '1.5° −2° +30°\n−1.2005E+03 -0.0 ６\n'],
    ['a C array', '{1.5, -2, 30},\n{-1200.5, 0, 6}\n'],
    ['headings with numbers', 'Verse 2\n1.5 -2 30\nBars 9 to 16\n-1200.5 0 6\n', /lines 1, 3/],
    ['comments', '1.5 -2 30 // 2 beats\n# 1 2 3\n-1200.5 0 6 # end\n', /lines 1, 2, 3/],
    ['a title above a header', 'My dance,,\na,b,c\n1.5,-2,30\n-1200.5,0,6\n', /line 1\./],
    ['numbered rows and columns', ',0,1,2\n0,1.5,-2,30\n1,-1200.5,0,6\n', /first column/],
    ['a column of notes', 'a,b,c,note\n1.5,-2,30,slowly\n-1200.5,0,6,\n', /line 2\./],
    ['a row of units', 'a,b,c\n-,deg,deg\n1.5,-2,30\n-1200.5,0,6\n', /line 1\./],
    ['named rows', 'start,1.5,-2,30\nwave,-1200.5,0,6\n', /first column/],
    ['a date above glued angles', '12.03.2024\n1.5-2.030.0\n-1200.50.06.0\n', /no spaces/, /line 1\./],
  ])('%s', (_, text, ...warned) => {
    const { rows, warnings } = parsePoseText(text);
    expect(rows).toEqual(ROWS);
    expectWarnings(warnings, ...warned);
  });

  test('an empty cell, or an end in the middle of a number, keeps the angle before', () => {
    expect(parsePoseText('1,2,3\n4,,6\n').rows[1]).toEqual([4, 2, 6]);
    expect(parsePoseText('1.0 2.0 3.0\n4.0 -').rows[1]).toEqual([4, 2, 3]);
  });

  test('one pose is one row, and columns regroup lines only where they fit', () => {
    expect(parsePoseText('1 2 3\n')).toEqual({ rows: [[1, 2, 3]], warnings: [] });
    expect(parsePoseText('1\n2\n3\n4\n', { columns: 2 }).rows).toEqual([
      [1, 2],
      [3, 4],
    ]);
    expect(parsePoseText('1 2 3 4\n5 6 7 8\n', { columns: 2 }).rows.length).toBe(4);
    expect(() => parsePoseText('1 2 3\n4 5 6\n', { columns: 2 })).toThrow(
      /line 1 has 3 angles, but a pose has 2/,
    );
    expect(() => parsePoseText('1', { columns: 0 })).toThrow(/parsePoseText: columns/);
  });

  test.each([
    ['1 2 3\n4 5\n7 8 9\n1 2 3\n', /line 2 has 2 angles/],
    ['1 2 3\n4 5 6 7\n', /line 2 has 4 angles/],
    ['1 2 3\n4 5O 6\n', /line 2, column 2: "5O"/],
    ['1 2 3\n4 5O 6O\n7 8 9\n', /line 2, column 2: "5O"/],
    ['1 2 3\n-nan(ind) inf 1.#QNAN\n', /line 2, column 1/],
    ['1,2,3\n4,#REF!,6\n', /line 2, column 2/],
    ['1 2\n3 1e99\n', /line 2, column 2/],
    ['1.02.03.0\n4.0nan6.0\n7.08.09.0\n', /line 2/],
    ['1.02.03.0\nnan5.06.0\n7.08.09.0\n', /line 2/],
    ['5\t1,200\n6\t7\n', /line 1, column 2.*thousands/],
    ['', /no rows of angles/],
  ])('%j is refused', (text, words) => {
    expect(() => parsePoseText(text)).toThrow(words);
  });

  test('damaged text gives finite rows of one length, or an error of ours', () => {
    const names = fc.constantFrom('plain.txt', 'glued-two-decimals.txt', 'sheet.csv', 'sheet-semicolons.csv');
    const junk = fc.string({ unit: fc.constantFrom(...'0-.,;e"#/ \t\n\\x'), maxLength: 4 });
    const property = fc.property(names, fc.nat(350), fc.nat(90), junk, (name, at, cut, text) => {
      let rows = [];
      try {
        ({ rows } = parsePoseText(sample(name).slice(0, at) + text + sample(name).slice(at + cut)));
      } catch (error) {
        return error instanceof RigstageError && /line|no rows/.test(error.message);
      }
      return (
        rows.length > 0 && rows.every((row) => row.length === rows[0].length && row.every(Number.isFinite))
      );
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('a clip of rows', () => {
  const rotationAt = (clip, time, joint) =>
    new Quaternion().fromArray(samplePose(RIG, [{ clip, time, weight: 1 }])[joint].rotation).normalize();
  const about = (axis, degrees) =>
    new Quaternion().setFromAxisAngle(new Vector3(...axis).normalize(), degrees * RADIAN);

  test('blends evenly, spins, and holds at the end', () => {
    const clip = clipFromRows([[0], [720], [750]], oneAxisMap([2]), { secondsPerRow: 0.5 });
    expect(clip.duration).toBe(1);
    for (const [time, degrees] of [
      [0.0625, 90],
      [0.75, 15],
      [9, 30],
    ]) {
      expect(rotationAt(clip, time, 2).angleTo(about(Z, degrees))).toBeLessThan(1e-4);
    }
  });

  test('stacks columns in order, and drives several joints from one', () => {
    const map = [[turn(0, Y), turn(2, [1, 1, 0], -1)], [], [turn(0, X)]];
    const clip = clipFromRows([[30, 5, 70, 99]], map);
    expect(rotationAt(clip, 0, 0).angleTo(about(Y, 30).multiply(about(X, 70)))).toBeLessThan(1e-4);
    expect(rotationAt(clip, 0, 2).angleTo(about([1, 1, 0], -30))).toBeLessThan(1e-4);
  });

  test('has maps for the usual files, and checks its arguments', () => {
    expect(oneAxisMap(2)).toEqual([[turn(0, Z)], [turn(1, Z)]]);
    expect(twoAxisMap([3, -1])).toEqual([[turn(3, Y)], [turn(3, X)], [], []]);
    expect(() => clipFromRows([[1], [Number.NaN]], oneAxisMap(1))).toThrow(/rows\[1\]\[0\]/);
    expect(() => clipFromRows([[1]], [[turn(0, [0, 0, 0])]])).toThrow(/map\[0\]\[0\].axis/);
    expect(() => clipFromRows([[1]], oneAxisMap(1), { secondsPerRow: 0 })).toThrow(/secondsPerRow/);
  });
});

test('a misspelt option is refused by name', () => {
  const [map, clip] = [oneAxisMap(1), clipFromRows([[1]], oneAxisMap(1))];
  const rig = { name: '', joints: [createJoint('a', -1)], parts: [], clips: [] };
  expect(() => parsePoseText('1 2\n', { colums: 1 })).toThrow(/colums/);
  expect(() => clipFromRows([[1]], map, { seconds: 2 })).toThrow(/"seconds"/);
  expect(() => writePoseText(rig, clip, map, { seconds: 2 })).toThrow(/"seconds"/);
});

describe('writing', () => {
  // What printf("%.1f") prints for each as a float.
  test.each([
    [0.25, '0.2'],
    [0.75, '0.8'],
    [-2.25, '-2.2'],
    [0.35, '0.3'],
    [0.05, '0.1'],
    [-0.04, '-0.0'],
    [-0, '-0.0'],
    [99.96, '100.0'],
    [2 ** 70, '1180591620717411303424.0'],
  ])('%d prints as %s', (value, text) => expect(formatAngle(value)).toBe(text));

  test('gives back the course file byte for byte', () => {
    const map = oneAxisMap([0, 1, 2, 0, ...Array(16).fill(-1)]);
    const clip = clipFromRows(parsePoseText(sample('plain.txt')).rows, map);
    expect(writePoseText(RIG, clip, map)).toEqual({ text: sample('plain.txt'), warnings: [] });
  });

  test('any rows survive any map and tempo', () => {
    const turns = fc.record({
      joint: fc.nat(2),
      axis: fc.constantFrom(X, Y, Z, [1, 1, 0]),
      sign: fc.constantFrom(1, -1),
    });
    const maps = fc.array(fc.array(turns, { minLength: 1, maxLength: 2 }), { minLength: 6, maxLength: 6 });
    const angle = fc.integer({ min: -9000, max: 9000 }).map((tenths) => tenths / 10);
    const tables = fc.array(fc.array(angle, { minLength: 6, maxLength: 6 }), { minLength: 1, maxLength: 6 });
    const property = fc.property(maps, tables, fc.constantFrom(0.1, 0.35, 1), (map, rows, secondsPerRow) => {
      const { text, warnings } = writePoseText(RIG, clipFromRows(rows, map, { secondsPerRow }), map, {
        secondsPerRow,
      });
      expect([parsePoseText(text), warnings]).toEqual([{ rows, warnings: [] }, []]);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  /** Quaternion keys for the lower arm, 20 a second, that pass evenly through the rows. */
  function quaternionClip(rows, order) {
    const times = Array.from({ length: 20 * (rows.length - 1) + 1 }, (_, i) => i / 20);
    const values = times.flatMap((time) => {
      const [from, to] = [rows[Math.floor(time)], rows[Math.ceil(time)]];
      const euler = new Euler(0, 0, 0, order);
      for (const [i, angle] of from.entries())
        euler[order[i].toLowerCase()] = (angle + (time % 1) * (to[i] - angle)) * RADIAN;
      return new Quaternion(...RIG.joints[1].rotation)
        .multiply(new Quaternion().setFromEuler(euler))
        .toArray();
    });
    const keys = {
      interpolation: 'linear',
      times: new Float32Array(times),
      values: new Float32Array(values),
    };
    return { name: '', duration: rows.length - 1, tracks: [{ joint: 1, property: 'rotation', ...keys }] };
  }

  test.each([
    ['ZXY', oneAxisMap([1]), [[170], [-100], [620]]],
    [
      'YXZ',
      twoAxisMap([1]),
      [
        [20, -10],
        [400, 130],
        [400, -200],
      ],
    ],
    [
      'YXZ',
      twoAxisMap([1]),
      [
        [170, 160],
        [150, 170],
      ],
    ],
    [
      'XYZ',
      [X, Y, Z].map((axis) => [turn(1, axis)]),
      [
        [10, 20, 30],
        [-370, 80, 200],
        [0, -60, 0],
      ],
    ],
  ])('quaternions become %s angles, spins and all', (order, map, rows) => {
    const { text, warnings } = writePoseText(RIG, quaternionClip(rows, order), map);
    expect([parsePoseText(text).rows, warnings]).toEqual([rows, []]);
  });

  test('a track against the axis is negated, and a last part of a row is completed', () => {
    const clip = clipFromRows([[0], [900]], oneAxisMap([0], [0, 0, -3]), { secondsPerRow: 1.5 });
    const { text, warnings } = writePoseText(RIG, clip, oneAxisMap([0]));
    expect(text).toBe('0.0 \n-600.0 \n-900.0 \n');
    expectWarnings(warnings, /between rows.*"Upper"/);
  });

  const [SWING] = clipFromRows([[0], [90]], oneAxisMap([0])).tracks;
  test.each([
    [{ joint: 2 }, /no column.*"Hand"/],
    [{ axis: X }, /cannot hold.*"Upper"/],
    [{ interpolation: 'step' }, /between rows/],
    [{ interpolation: 'cubic', values: new Float32Array([0, 0, 0, 0, 90, 0]) }, /between rows/],
    [{ times: new Float32Array([0, 0.5, 1]), values: new Float32Array([0, 360, 0]) }, /between rows/],
    [{ property: 'translation', values: new Float32Array([0, 0, 0, 1, 0, 0]) }, /only angles.*"Upper"/],
  ])('motion that rows cannot hold is named: %#', (change, words) => {
    const clip = { name: '', duration: 1, tracks: [{ ...SWING, ...change }] };
    expectWarnings(writePoseText(RIG, clip, oneAxisMap([0])).warnings, words);
  });

  test('a map for another rig, or rows without end, are refused', () => {
    const clip = { name: '', duration: 1, tracks: [SWING] };
    expect(() => writePoseText(RIG, clip, oneAxisMap(4))).toThrow(/map\[3\]\[0\].joint/);
    expect(() => writePoseText(RIG, clip, oneAxisMap(1), { secondsPerRow: 1e-9 })).toThrow(
      /more seconds a row/,
    );
  });
});
