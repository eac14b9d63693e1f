import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { AnimationMixer, Matrix4, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { expect, test } from 'vitest';
import { readBvh } from '../../src/formats/bvh/read-bvh.ts';
import { createProgress } from '../../src/formats/progress.ts';
import { checkRig } from '../../src/rig/check/check-rig.ts';
import { RigstageError } from '../../src/rig/error.ts';
import { samplePose, worldMatrices } from '../../src/rig/sample/sample-pose.ts';
import { expectNumbers, expectRefusal, expectWarnings, readFiles } from './gltf/tiny-gltf.ts';

const WRAPS = readFileSync(new URL('wraps-and-miscounts.bvh', import.meta.url), 'utf8');
const CLEAN = WRAPS.replace('Frames: 2', 'Frames: 3');

async function read(text, onProgress) {
  const warnings = new Set();
  const rig = await readBvh(
    'takes/wave.bvh',
    new TextEncoder().encode(text),
    warnings,
    createProgress(onProgress),
  );
  checkRig(rig);
  return { rig, warnings: [...warnings] };
}

const placesAt = (rig, time) =>
  worldMatrices(rig, samplePose(rig, [{ clip: rig.clips[0], time, weight: 1 }])).map((m) => [
    ...m.subarray(12, 15),
  ]);

/** Each joint's place in one frame, by multiplying a matrix for each channel as the text is read. */
function calculate(text, frame, isRelative = false) {
  const [hierarchy, motion] = text.split(/Frame Time:.*/);
  const values = motion.trim().split(/\r?\n/)[frame].trim().split(/\s+/).map(Number);
  const stack = [new Matrix4()];
  const places = [];
  for (const [, brace, offset, channels] of hierarchy.matchAll(
    /(\})|OFFSET(.*)\s*(?:CHANNELS\s+\d+(.*))?/g,
  )) {
    if (brace) {
      stack.pop();
      continue;
    }
    const place = new Vector3(...offset.trim().split(/\s+/).map(Number));
    const local = new Matrix4();
    const base = isRelative && places.length > 0 ? place.clone() : new Vector3();
    for (const channel of channels?.match(/\w+/g) ?? []) {
      const axis = channel[0].toLowerCase();
      if (channel.endsWith('position')) place[axis] = base[axis] + values.shift();
      else local.multiply(new Matrix4()[`makeRotation${channel[0]}`]((values.shift() * Math.PI) / 180));
    }
    stack.push(local.setPosition(place).premultiply(stack.at(-1)));
    if (channels) places.push(stack.at(-1).elements.slice(12, 15));
  }
  return places;
}

/** three.js adds position channels to the OFFSET that they should replace, so that is taken off again. */
function playInThree(text, isRelative) {
  const { skeleton, clip } = new BVHLoader().parse(text);
  const bones = skeleton.bones.filter(({ name }) => name !== 'ENDSITE');
  for (const [i, [line]] of [...text.matchAll(/CHANNELS.*/g)].entries()) {
    const { values } = clip.tracks[2 * i];
    if (line.includes('position') && !(isRelative && i > 0))
      values.set(values.map((value, at) => value - bones[i].position.getComponent(at % 3)));
    for (const track of clip.tracks.slice(2 * i, 2 * i + 2))
      track.name = track.name.replace(bones[i].name, bones[i].uuid);
  }
  const mixer = new AnimationMixer(bones[0]);
  clip.duration ||= 1;
  mixer.clipAction(clip).play();
  return (time) => {
    mixer.setTime(time);
    return bones.map((bone) => bone.getWorldPosition(new Vector3()).toArray());
  };
}

function expectRightPlaces(text, rig, { hasZUp, isRelative } = {}) {
  const upright = ([x, y, z]) => (hasZUp ? [x, z, -y] : [x, y, z]);
  const { times } = rig.clips[0].tracks[0];
  const expectSame = (time, expected) =>
    expectNumbers(placesAt(rig, time).slice(0, expected.length).flat(), expected.flatMap(upright), 2);
  for (const frame of [0, times.length >> 1, times.length - 1])
    expectSame(times[frame], calculate(text, frame, isRelative));
  const play = playInThree(text, isRelative);
  for (const share of [0.13, 0.77]) expectSame(share * times.at(-1), play(share * times.at(-1)));
}

test('angles wrap the short way, positions replace the offset, and every frame counts', async () => {
  const { rig, warnings } = await read(WRAPS);
  expect(rig.joints.map(({ name, parent }) => [name, parent])).toEqual([
    ['hip', -1],
    ['hand', 0],
  ]);
  expect(rig.clips).toMatchObject([{ name: 'wave', duration: 1 }]);
  expectNumbers(placesAt(rig, 0.25)[1], [-10, 88, 0], 4);
  expectNumbers(placesAt(rig, 1)[1], [0, 78, 0], 4);
  expectWarnings(warnings, /states 2 frames but holds 3/);
  expectRightPlaces(CLEAN, rig);
});

test('any order of channels on any joint gives the right places', async () => {
  const channels = fc.tuple(fc.shuffledSubarray([...'XYZ'], { minLength: 1 }), fc.boolean());
  const numbers = fc.array(fc.integer({ min: -1800, max: 1800 }), { minLength: 90, maxLength: 90 });
  const property = fc.asyncProperty(
    fc.array(channels, { minLength: 1, maxLength: 4 }),
    numbers,
    async (joints, tenths) => {
      const take = (count) =>
        tenths
          .splice(0, count)
          .map((value) => value / 10)
          .join(' ');
      const lists = joints.map(([axes, moves]) => [
        ...axes.map((axis) => `${axis}rotation`),
        ...(moves ? ['Zposition', 'Xposition', 'Yposition'] : []),
      ]);
      const opening = lists.map(
        (list, i) =>
          `${i ? 'JOINT' : 'ROOT'} j${i}\n{\nOFFSET ${take(3)}\nCHANNELS ${list.length} ${list.join(' ')}\n`,
      );
      const frames = [0, 1, 2].map(() => take(lists.flat().length)).join('\n');
      const text = `HIERARCHY\n${opening.join('')}${'}\n'.repeat(lists.length)}MOTION\nFrames: 3\nFrame Time: 1\n${frames}\n`;
      const { rig } = await read(text);
      for (const frame of [0, 1, 2])
        expectNumbers(placesAt(rig, frame).flat(), calculate(text, frame).flat(), 2);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ['Windows line ends and a byte order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ['lower case', CLEAN.toLowerCase()],
  ['braces on the same line', CLEAN.replace(/\s+\{/g, ' {')],
  [
    'comments and blank lines',
    CLEAN.replace('MOTION', '# made by hand\n\nMOTION').replace('170 0 0 0 0 0', '$& // first'),
  ],
  ['other spacing of labels', CLEAN.replace('Frames: 3', 'Frames:3').replace('Time: .5', 'Time :\t0,5')],
  ['frames over two lines', CLEAN.replace(/170 /g, '170\n')],
])('%s change nothing', async (_, text) => expect(await read(text)).toEqual(await read(CLEAN)));

test('names may hold spaces, roots may be several, and scale channels scale', async () => {
  const root = (name) => `ROOT ${name}\n{\nOFFSET 1 2 3\nCHANNELS 2 Yposition Xscale\n}\n`;
  const { rig } = await read(
    `HIERARCHY\n${root('Bip01 Pelvis')}${root('b')}MOTION\nFrames: 1\nFrame Time: 0\n7 2 8 3`,
  );
  expect(rig.joints.map(({ name }) => name)).toEqual(['Bip01 Pelvis', 'b']);
  expect(rig.clips[0].tracks.map(({ values }) => [...values])).toEqual([
    [1, 7, 3],
    [2, 1, 1],
    [1, 8, 3],
    [3, 1, 1],
  ]);
  expect(rig.parts[0].mesh.indices.length).toBeGreaterThan(0);
});

test.each([
  [`${CLEAN}0 88 -`, 1, /middle of frame 4/],
  [CLEAN.replace('Frames: 3', 'Frames: 4000000000'), 1, /holds 3/],
  [CLEAN.replace('Time: .5', 'Time: 0'), Math.fround(2 / 30), /30 frames a second/],
  [CLEAN.split('MOTION')[0], undefined, /no motion/],
])('a repair is told: %#', async (text, duration, words) => {
  const { rig, warnings } = await read(text);
  expect(rig.clips[0]?.duration).toBe(duration);
  expectWarnings(warnings, words);
});

test.each([
  ['-170', 'nan', /line 20: "nan" is not a number/],
  ['-170', '1e30', /line 20: .* too large/],
  ['-170 ', '', /line 20: a frame has 8 values, but the joints have 9 channels/],
  ['-170', '1 2', /line 20: a frame has 10 values/],
  ['OFFSET 10 0 0', 'OFFSET 10 0', /line 8: the end of the line is not a number/],
  ['3 Xrotation', '3 Wrotation', /line 9: "Wrotation"/],
  ['}\nMOTION', 'MOTION', /line 15: "MOTION" .* closes "hip"/],
  ['Frame Time: .5\n', '', /line 18: .*"Frame Time:"/],
])('%j as %j is refused with its file and line', async (from, to, words) => {
  const reading = readFiles({ 'wave.bvh': CLEAN.replace(from, to) });
  await expectRefusal(reading, 'invalid-file', new RegExp(`wave.bvh: ${words.source}`));
});

test('positions that would collapse the figure are added to its offsets', async () => {
  const chain = 'JOINT a { OFFSET 0 2 0 CHANNELS 3 Xposition Yposition Zposition '.repeat(3);
  const { rig, warnings } = await read(
    `HIERARCHY ROOT r { ${chain} } } } } MOTION Frames: 1 Frame Time: 1\n0 0 0 0 0 0 0.1 0 0`,
  );
  expectNumbers(placesAt(rig, 0)[3], [0.1, 6, 0]);
  expectWarnings(warnings, /added to each OFFSET/);
});

test('endless nesting is refused', async () => {
  await expect(read(`HIERARCHY\n${'ROOT a {\n'.repeat(5000)}`)).rejects.toThrow(/levels of joints/);
});

test('a damaged file gives a valid rig, or an error with its line', async () => {
  const junk = fc.array(
    fc.constantFrom(...'0-.e9 \n{}#\\\0é', 'JOINT ', 'End ', 'MOTION', '1e39', 'CHANNELS 1 '),
    { maxLength: 3 },
  );
  const property = fc.asyncProperty(
    fc.noBias(fc.nat(CLEAN.length)),
    fc.nat(60),
    junk,
    async (at, cut, words) => {
      try {
        await read(CLEAN.slice(0, at) + words.join('') + CLEAN.slice(at + cut));
        return true;
      } catch (error) {
        return (
          error instanceof RigstageError && error.code === 'invalid-file' && /^line \d+: /.test(error.message)
        );
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a long read reports its progress', async () => {
  const fractions = [];
  await read(CLEAN + '0 88 0 170 0 0 0 0 0\n'.repeat(120_000), (fraction) => fractions.push(fraction));
  expectNumbers(fractions, [0.416, 0.832], 2);
});

test('bones run from each joint to its children and its end', async () => {
  const { positions, influences } = (await read(CLEAN)).rig.parts[0].mesh;
  const ends = [0, 5, 6, 11].map((vertex) => [
    ...positions.subarray(3 * vertex, 3 * vertex + 3),
    influences.joints[4 * vertex],
  ]);
  expect(ends).toEqual([
    [0, 90, 0, 0],
    [10, 90, 0, 1],
    [10, 90, 0, 1],
    [15, 90, 0, 1],
  ]);
});

test('a figure with Z up is stood up, but not one that lies down or has four legs', async () => {
  const figure = (head, feet, pitch) => {
    const children = [['Head', head], ...feet.map((foot) => ['Foot', foot])].map(
      ([name, offset]) => `JOINT ${name} { OFFSET ${offset} }`,
    );
    return read(
      `HIERARCHY ROOT Hips { CHANNELS 1 Xrotation ${children.join(' ')} } MOTION Frames: 1 Frame Time: 1\n${pitch}`,
    );
  };
  const { rig, warnings } = await figure('0 0 7', ['1 0 -9', '-1 0 -9'], 0);
  expectNumbers(placesAt(rig, 0)[1], [0, 7, 0]);
  expectWarnings(warnings, /Z up/);
  expectWarnings((await figure('0 0 7', ['1 0 -9', '-1 0 -9'], -90)).warnings);
  expectWarnings((await figure('0 7 0', ['1 -9 0', '-1 -9 0'], 90)).warnings);
  expectWarnings((await figure('0 0 9', ['1 -1 5', '-1 -1 5', '1 -1 0', '-1 -1 0'], 0)).warnings);
});

const corpus = process.env.RIGSTAGE_CORPUS;
if (!corpus) test.skip('the corpus is skipped: set RIGSTAGE_CORPUS to its folder', () => {});
else {
  const paths = readdirSync(corpus, { recursive: true }).filter((path) => path.endsWith('.bvh'));
  test.each(paths)('%s matches a calculation and three.js', async (path) => {
    const text = readFileSync(join(corpus, path), 'utf8');
    const { rig, warnings } = await read(text);
    const hasZUp = /fair_dab|makehuman/.test(path);
    const isRelative = /makehuman/.test(path);
    expectWarnings(warnings, ...(isRelative ? [/added to each OFFSET/] : []), ...(hasZUp ? [/Z up/] : []));
    expectRightPlaces(text, rig, { hasZUp, isRelative });
  });
}
