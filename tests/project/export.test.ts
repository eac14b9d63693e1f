import { describe, expect, test } from 'vitest';
import { writePoseText } from '../../src/formats/poses/write-pose-text.ts';
import { compile } from '../../src/project/compile.ts';
import { createCourseProject } from '../../src/project/course-figure.ts';
import { keyCamera } from '../../src/project/keys/camera-keys.ts';
import { keyValues } from '../../src/project/keys/key-values.ts';
import { mapForClip, mapForRows, presetMaps, saveMap } from '../../src/project/motion/column-maps.ts';
import { importPoses, usedColumns } from '../../src/project/motion/import-poses.ts';
import { mixStereo } from '../../src/project/music/soundtrack.ts';
import { countFrames, timeOfFrame, usualSpans } from '../../src/project/playback/video-frames.ts';
import { createClip } from '../../src/project/project.ts';

const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const turn = (joint, axis, sign = 1) => ({ joint, axis, sign });

describe('the frames of a video', () => {
  const clip = createClip('Dance', { duration: 2 });
  const frameRange = (span, rate, repeats = true) => ({ span, rate, repeats });

  test.each([
    ['whole seconds', [0, 2], 30, 1, 60],
    ['an end that 32 bits round up', [0, Math.fround(0.1)], 30, 1, 3],
    ['a part of a frame', [0, 1.01], 30, 1, 31],
    ['half speed', [1, 2], 24, 0.5, 48],
    ['an hour', [0, 3600], 120, 1, 432_000],
    ['an end before the start', [2, 1], 30, 1, 0],
  ])('are counted for %s', (_, span, rate, speed, count) => {
    expect(countFrames(frameRange(span, rate), { ...clip, speed })).toBe(count);
  });

  test('follow the speed, and past the end repeat or run on', () => {
    const times = (repeats) =>
      [0, 1, 2, 3].map((frame) => timeOfFrame(frameRange([1, 3], 4, repeats), { ...clip, speed: 2 }, frame));
    expect(times(true)).toEqual([1, 1.5, 0, 0.5]);
    expect(times(false)).toEqual([1, 1.5, 2, 2.5]);
  });

  test('are offered only for spans that have a length', () => {
    const spans = (...given) => usualSpans(...given).map(([, span]) => span);
    expect(spans({ ...clip, loop: [0.5, 1] }, 9)).toEqual([
      [0, 2],
      [0.5, 1],
      [0, 9],
    ]);
    expect(spans({ ...clip, duration: 0 }, -1)).toEqual([]);
  });
});

describe('the sound of a video', () => {
  const mix = (channels, changes, first, count) => {
    const track = {
      channels: channels.map((one) => Float32Array.from(one)),
      sampleRate: 2,
      start: 0,
      volume: 1,
      from: 0,
      speed: 1,
    };
    return [...mixStereo({ ...track, ...changes }, first, count)];
  };

  test('is silent before and after the music, and has mono on both sides', () => {
    expect(mix([[1, -1]], { start: 0.5, volume: 0.5 }, 0, 4)).toEqual([0, 0.5, -0.5, 0, 0, 0.5, -0.5, 0]);
  });

  test('keeps the sides apart, and skips what comes before the first frame', () => {
    expect(
      mix(
        [
          [1, 2, 3, 4, 5],
          [6, 7, 8, 9, 10],
        ],
        { start: -0.5, from: 0.5 },
        1,
        2,
      ),
    ).toEqual([4, 5, 9, 10]);
  });

  test('follows the speed', () => {
    expect(mix([[0, 2, 4, 6]], { speed: 0.5 }, 1, 3).slice(0, 3)).toEqual([1, 2, 3]);
    expect(mix([[0, 2, 4, 6]], { speed: 2 }, 0, 2).slice(0, 2)).toEqual([0, 4]);
  });

  test('folds 5.1 as Web Audio does', () => {
    const [left, right] = mix([[1], [2], [4], [8], [16], [32]], {}, 0, 1);
    expect(left).toBeCloseTo(1 + Math.sqrt(0.5) * (4 + 16), 4);
    expect(right).toBeCloseTo(2 + Math.sqrt(0.5) * (4 + 32), 4);
  });
});

describe('column maps', () => {
  const course = createCourseProject();

  test('are guessed from the width of the rows', () => {
    expect(mapForRows(course, 20)).toBe(course.columnMaps[0]);
    expect(course.columnMaps[0].columns[4]).toEqual([turn(4, Z)]);
    expect(mapForRows(course, 3).columns).toEqual([[turn(0, Z)], [turn(1, Z)], [turn(2, Z)]]);
    const { columns } = mapForRows(course, 40);
    expect(columns).toHaveLength(40);
    expect(columns.slice(8, 11)).toEqual([[turn(4, Y)], [turn(4, X)], []]);
  });

  test('have presets as wide as the rows', () => {
    const presets = new Map(presetMaps(1, 3));
    expect(presets.get('One axis a joint: Y')).toEqual([[turn(0, Y)], [], []]);
    expect(presets.get('Two axes a joint: X, Z')).toEqual([[turn(0, X)], [turn(0, Z)], []]);
  });

  test('are kept with the last used first, and a new one never replaces an old one', () => {
    const twice = [4, 5].reduce((project, width) => saveMap(project, mapForRows(project, width)), course);
    expect(twice.columnMaps.map(({ name }) => name)).toEqual(['My map 2', 'My map', 'Course']);
    const again = saveMap(twice, course.columnMaps[0]);
    expect(again.columnMaps.map(({ name }) => name)).toEqual(['Course', 'My map 2', 'My map']);
    expect(saveMap(course, course.columnMaps[0])).toBe(course);
  });

  test('hold every angle of the clip when the project has none', () => {
    const angle = (joint, axis, value) => ({ joint, property: 'angle', axis, value: [value] });
    const clip = keyValues(course.joints, course.clips[0], 0, [
      angle(3, Z, 720),
      angle(1, X, 20),
      angle(1, Y, 10),
    ]);
    const rig = compile({ ...course, clips: [clip] });
    const { columns } = mapForClip({ ...course, columnMaps: [] }, clip);
    expect(writePoseText(rig, rig.clips[0], columns)).toEqual({ text: '10.0 20.0 720.0 \n', warnings: [] });
  });
});

describe('importing rows', () => {
  const course = createCourseProject();
  const rows = [
    [0, 0, 0],
    [400, 0, 5],
  ];
  const map = { name: 'Mirror', columns: [[turn(0, Z), turn(2, Z, -1)], [], []], secondsPerRow: 0.5 };

  test('adds a clip under a new name, and keeps the map', () => {
    const { clips, columnMaps } = importPoses(course, rows, map, { name: 'Dance' });
    expect(clips.map(({ name, duration }) => [name, duration])).toEqual([
      ['Dance', 0],
      ['Dance 2', 0.5],
    ]);
    expect(clips[1].channels.map(({ joint, curve }) => [joint, ...curve.values])).toEqual([
      [0, 0, 400],
      [2, 0, -400],
    ]);
    expect(columnMaps[0]).toBe(map);
    expect(usedColumns(rows)).toEqual([0, 2]);
  });

  test('into a clip leaves its name, speed and camera', () => {
    const shot = { eye: [0, 0, 5], target: [0, 0, 0], fov: 40, height: 2 };
    const old = keyCamera(createClip('Mine', { speed: 2, loop: [3, 4] }), 3, shot);
    const { clips } = importPoses({ ...course, clips: [old] }, rows, map, { name: 'Dance', replaced: 0 });
    expect(clips).toMatchObject([
      { name: 'Mine', speed: 2, camera: old.camera, duration: 3, channels: [{}, {}] },
    ]);
    expect(clips[0].loop).toBeUndefined();
  });
});
