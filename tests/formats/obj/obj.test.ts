import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expectNumbers, expectRefusal, expectWarnings } from '../gltf/tiny-gltf.ts';
import { areaOf, areaVectors, meshOf, perCorner, read, SQUARE, TRIANGLE } from './tiny-obj.ts';

const jointsOf = ({ rig }) => rig.joints.map(({ name, parent }) => [name, parent]);

describe('text', () => {
  const PLAIN = 'o Tête\nv 0 0 0\nv 1.5 0 0\nv 0 -2 0\nvt 0 0\nvt 1 0.25\nvn 0 0 -2\nf 1/1/1 2/2/1 3/2/1\n';
  const utf16 = Buffer.from(`\ufeff${PLAIN}`, 'utf16le');
  test.each(
    Object.entries({
      plain: PLAIN,
      CRLF: PLAIN.replaceAll('\n', '\r\n'),
      CR: PLAIN.replaceAll('\n', '\r'),
      'a byte order mark': `\ufeff${PLAIN}`,
      'UTF-16': utf16,
      'big-endian UTF-16': Buffer.from(utf16).swap16(),
      'no final newline': PLAIN.trim(),
      'tabs and indents': PLAIN.replaceAll(' ', ' \t').replaceAll('\n', ' \n\n  '),
      comments: `// made by hand\n#\n${PLAIN.replaceAll('\n', ' # 1 2 3\n')}`,
      'slashed comments': PLAIN.replaceAll('\n', ' // 1 2 3\n'),
      'continued lines': PLAIN.replaceAll(' ', ' \\\r\n'),
      'a backslash hard against a value': PLAIN.replace(/(\d) /g, '$1\\\n'),
      'decimal commas': PLAIN.replaceAll('.', ','),
      exponents: PLAIN.replace('1.5', '+15E-1'),
      'capital keywords': PLAIN.replace(/^\w+/gm, (word) => word.toUpperCase()),
      'weights and depths': PLAIN.replace(/^vt? .*/gm, '$& 1.0'),
      'negative indices': PLAIN.replace(/f .*/, 'f -3/-2/-1 -2/-1/-1 -1/-1/-1'),
      'faces first': PLAIN.replace(/(v .*)(f .*)/s, '$2$1'),
      'a DOS end mark': `${PLAIN}\x1a`,
    }),
  )('%s', async (_, content) => {
    const { rig, warnings } = await read({ 'a.obj': content });
    const [{ mesh }] = rig.parts;
    expect([rig.joints[0].name, warnings]).toEqual(['Tête', []]);
    expect(perCorner(mesh, mesh.positions)).toEqual([0, 0, 0, 1.5, 0, 0, 0, -2, 0]);
    expect(perCorner(mesh, mesh.uvs[0], 2)).toEqual([0, 1, 1, 0.75, 1, 0.75]);
    expect(perCorner(mesh, mesh.normals)).toEqual([0, 0, -1, 0, 0, -1, 0, 0, -1]);
  });

  test.each([
    ['v 1 2\nf 1 2 3', /^a\.obj: line 5: a number was expected, not the end of the line/],
    ['v 1 nan 2', /^a\.obj: line 5: .*"nan"/],
    ['v 1 1e39 2', /line 5: 1e\+39 is too large/],
    ['\nf 1 2 5\nf 1 2 3', /line 6: .*"v" number 5, and the file has 4/],
    ['f 1 2 4294967297', /line 5: .*number 4294967297/],
    ['f 1 2 -5', /line 5: .*number -5, and only 4 come before/],
    ['f 0 1 2', /line 5: "0" is not a corner.*from 1/],
    ['f 1 2 3x', /line 5: "3x" is not a corner/],
    ['f 1/1/1/1 2 3', /line 5: "\/1" is not a corner/],
    ['vt 0 0\nf 1/1 2/1 3/2', /line 6: .*"vt" number 2/],
    ['l 1 2', /^a\.obj: it has no faces/],
  ])('%j is refused', (text, words) =>
    expectRefusal(read({ 'a.obj': SQUARE + text }), 'invalid-file', words),
  );

  test('what is passed over is told once, with its line', async () => {
    const { warnings } = await read({
      'a.obj': `${TRIANGLE}l 1 \\\n 2\np 1\nf 1 2\nwhat\nvn nan -1.#IND 0\n`,
    });
    expectWarnings(
      warnings,
      /^a\.obj: line 6 and 1 more: lines, points/,
      /line 9: .*three corners/,
      /line 10: .*no OBJ/,
      /line 11: NaN/,
    );
  });

  test('indices into lists that were not exported are ignored', async () => {
    const mesh = await meshOf(`${SQUARE}f 1/1/1 2/2/2 3/-1/0`);
    expect(Object.keys(mesh)).toEqual(['positions', 'indices']);
  });
});

describe('polygons', () => {
  const polygon = (points) =>
    `${points.map((point) => `v ${point.join(' ')}`).join('\n')}\nf ${points.map((_, i) => i + 1).join(' ')}`;

  test('any simple polygon is covered once, facing as it is wound', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 4, maxLength: 70, size: 'max' }),
        fc.nat(2),
        fc.constantFrom(1, -1),
        async (radii, facing, sign) => {
          const step = (2 * Math.PI) / radii.length;
          const points = radii.map((radius, i) => {
            const flat = [7, radius * Math.cos(i * step), sign * radius * Math.sin(i * step)];
            return [0, 1, 2].map((axis) => flat[(axis - facing + 3) % 3]);
          });
          const area = radii.reduce(
            (sum, radius, i) => sum + (radius * radii.at(i - 1) * Math.sin(step)) / 2,
            0,
          );
          const mesh = await meshOf(polygon(points));
          const corners = perCorner(mesh, mesh.positions);
          expect(areaOf(corners)).toBeCloseTo(area, 2);
          for (const vector of areaVectors(corners)) expect(sign * vector[facing]).toBeGreaterThan(-1e-4);
        },
      ),
      { seed: 2, numRuns: 100 },
    ));

  test.each([0, 1, 2, 3])('a dart that starts at corner %i keeps its notch', async (start) => {
    const dart = [
      [0, 0, 0],
      [2, 1, 0],
      [4, 0, 0],
      [2, 3, 0],
    ];
    const mesh = await meshOf(polygon(dart.map((_, i) => dart[(i + start) % 4])));
    expect(areaOf(perCorner(mesh, mesh.positions))).toBe(4);
  });

  test('a quad that is twisted or flattened in any way is two triangles', () => {
    const point = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 3, maxLength: 3 });
    const check = async (points) => (await meshOf(polygon(points))).indices.length === 6;
    return fc.assert(fc.asyncProperty(fc.tuple(point, point, point, point), check), {
      seed: 3,
      numRuns: 500,
    });
  });

  test('a corner in the middle of an edge is kept, so that no crack opens', async () => {
    const mesh = await meshOf(
      polygon([
        [0, 0, 0],
        [1, 0, 0],
        [2, 0, 0],
        [2, 2, 0],
        [1, 1, 0],
        [0, 2, 0],
      ]),
    );
    expect([mesh.positions.length, areaOf(perCorner(mesh, mesh.positions))]).toEqual([18, 3]);
  });

  test('corners that are alike share a vertex', async () => {
    const mesh = await meshOf(`${SQUARE}vt 0 0\nvt 1 1\nf 1/1 2/1 3/1\nf 1/1 3/2 4/1`);
    expect([...mesh.indices]).toEqual([0, 1, 2, 0, 3, 4]);
  });
});

describe('missing normals', () => {
  /** A floor, facing +Y, and a wall, facing +Z, that meet along X. */
  const FOLD = 'v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 5 0\n';
  const [UP, OUT, BETWEEN] = [
    [0, 1, 0],
    [0, 0, 1],
    [0, Math.SQRT1_2, Math.SQRT1_2],
  ];

  test.each(['', 's off\n', 's 0\n'])('%j is left to flat shading', async (smoothing) =>
    expect((await meshOf(`${FOLD}${smoothing}f 1 3 2\nf 1 2 4`)).normals).toBeUndefined(),
  );

  test('a smoothing group weighs faces by angle, also across materials', async () => {
    const { rig } = await read({ 'a.obj': `${FOLD}s 1\nusemtl a\nf 1 3 2\nusemtl b\nf 1 2 4` });
    const [floor, wall] = [Math.PI / 4, Math.atan(5)];
    const leaning = [0, floor, wall].map((angle) => angle / Math.hypot(floor, wall));
    expectNumbers(rig.parts[0].mesh.normals, [...BETWEEN, ...UP, ...leaning]);
    expectNumbers(rig.parts[1].mesh.normals, [...BETWEEN, ...leaning, ...OUT]);
  });

  test.each([
    's 1\nf 1 3 2\ns 2\nf 1 2 4',
    's 1\nf 1 3 2\ns off\nf 1 2 4',
    'vn 0 1 0\nf 1//1 3//1 2//1\nf 1 2 4',
    'vn 0 1 0\nvn 0 0 0\nf 1//1 3//1 2//1\nf 1//2 2//2 4//2',
  ])('%j keeps the edge sharp', async (faces) => {
    const mesh = await meshOf(FOLD + faces);
    expectNumbers(perCorner(mesh, mesh.normals), [UP, UP, UP, OUT, OUT, OUT].flat());
  });
});

test.each([['1 0.5 0'], ['255 127.5 0'], ['1 0.5 0 1']])(
  'the colour %s is sRGB, and none is white',
  async (color) => {
    const { colors } = await meshOf(`v 0 0 0\nv 1 0 0 ${color}\nv 0 1 0\nf 1 2 3`);
    expectNumbers(colors, [1, 1, 1, 1, 1, 0.21404, 0, 1, 1, 1, 1, 1]);
  },
);

describe('joints', () => {
  test('each group that has faces is one under the root, and may be taken up again', async () => {
    const model = await read({
      'bot.obj': `${TRIANGLE}g default\ng upper arm\nf 1 2 3\ng empty\ng leg\nf 1 3 4\ng upper arm\nf 2 3 4\no Lamp\nf 1 2 4`,
    });
    expect(jointsOf(model)).toEqual([
      ['bot root', -1],
      ['bot', 0],
      ['upper arm', 0],
      ['leg', 0],
      ['Lamp', 0],
    ]);
    expect(model.rig.parts.map(({ joint, mesh }) => [joint, mesh.indices.length])).toEqual([
      [1, 3],
      [2, 6],
      [3, 3],
      [4, 3],
    ]);
  });

  test('each of several files is one, with its groups as parts', async () => {
    const model = await read({
      'bot/body.obj': `o Cube.001\n${TRIANGLE}`,
      'bot/empty.obj': '',
      'bot/arm.obj': `g upper\n${TRIANGLE}g lower\nf 1 3 4`,
    });
    expect(model.rig.name).toBe('bot');
    expect(jointsOf(model)).toEqual([
      ['body', -1],
      ['arm', -1],
    ]);
    expect(model.rig.parts.map(({ joint, mesh }) => `${joint} ${mesh.name}`)).toEqual([
      '0 Cube.001',
      '1 upper',
      '1 lower',
    ]);
    expectWarnings(model.warnings, /empty\.obj: it has no faces/);
  });

  test('too many groups, or corners of a face, are refused', async () => {
    const groups = Array.from({ length: 16_385 }, (_, i) => `g ${i}\nf 1 2 3\n`).join('');
    await expectRefusal(read({ 'a.obj': SQUARE + groups }), 'too-large', /^a\.obj: .*16,385 joints/);
    await expectRefusal(read({ 'a.obj': `${SQUARE}f${' 1'.repeat(10_001)}` }), 'too-large', /10,001 corners/);
  });
});
