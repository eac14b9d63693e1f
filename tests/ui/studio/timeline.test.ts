import { afterEach, expect, test, vi } from 'vitest';
import { createCourseProject } from '../../../src/project/course-figure.ts';
import { AXES } from '../../../src/project/keys/channels.ts';
import { renameClip } from '../../../src/project/keys/clip-edits.ts';
import { selectBetween } from '../../../src/project/keys/key-selection.ts';
import { createClip } from '../../../src/project/project.ts';
import { withClips } from '../../../src/project/rigging/add-parts.ts';
import { Studio } from '../../../src/ui/studio/studio.ts';
import { Clock } from '../../../src/ui/studio/timeline/clock.ts';
import { KeyEditor } from '../../../src/ui/studio/timeline/keys/key-editor.ts';
import { marksOf } from '../../../src/ui/studio/timeline/keys/key-marks.ts';
import { createTapTempo } from '../../../src/ui/studio/timeline/music/tap-tempo.ts';
import { Scale, TimeAxis } from '../../../src/ui/studio/timeline/time-axis.ts';

afterEach(() => vi.unstubAllGlobals());

const turn = (joint, times) => ({
  joint,
  property: 'angle',
  axis: AXES.z,
  curve: {
    times: Float32Array.from(times),
    values: Float32Array.from(times),
    eases: new Uint8Array(times.length),
  },
});

function studioWith(changes) {
  const studio = new Studio();
  studio.open({ ...createCourseProject(), clips: [createClip('Test', changes)] });
  return studio;
}

/** A playing studio whose music has sounded for as long as `after` is told. */
function play(changes) {
  let [next, elapsed] = [undefined, 0];
  vi.stubGlobal('requestAnimationFrame', (callback) => {
    next = callback;
  });
  vi.stubGlobal('cancelAnimationFrame', () => {
    next = undefined;
  });
  const studio = studioWith(changes);
  const player = { play: vi.fn(() => ({ elapsed: () => elapsed, stop() {} })) };
  const clock = new Clock(studio, player);
  studio.playing.value = true;
  const after = (seconds) => {
    elapsed = seconds;
    next?.();
    return studio.playhead.value;
  };
  return { studio, clock, player, after };
}

test('the playhead follows the music through the loop range, at the speed of the clip', () => {
  const { studio, after } = play({ loop: [1, 3], speed: 2 });
  expect([0, 0.5, 1.25].map(after)).toEqual([1, 2, 1.5]);
  expect(studio.mode.value).toBe('animate');
});

test('a jump restarts the music from there, but an edit of keys does not', () => {
  const { studio, player, after } = play({});
  after(1);
  studio.editClip('key', (clip) => ({ ...clip, channels: [turn(0, [0])] }));
  expect(player.play).toHaveBeenCalledTimes(1);
  studio.seek(3);
  expect([0, 0.5].map(after)).toEqual([3, 3.5]);
});

test('without repeats it stops on the end, and a clip of no length does not start', () => {
  const { studio, clock, after } = play({});
  clock.repeats.value = false;
  expect([after(9), studio.playing.value]).toEqual([4, false]);
  expect(play({ duration: 0 }).studio.playing.value).toBe(false);
});

test.each([
  ['the nearest frame', { division: 0 }, 1.41, 1.4],
  ['the nearest beat', { division: 1, firstBeat: 0.1 }, 1.41, 1.6],
  ['the start of the loop, if the beat is before it', { division: 1, firstBeat: 0.4 }, 1.05, 1],
])('pausing stops on %s', (_, tempo, time, expected) => {
  const { studio, after } = play({ loop: [1, 3] });
  studio.edit('tempo', (project) => ({ ...project, tempo: { ...project.tempo, ...tempo } }));
  after(time - 1);
  studio.pause();
  expect([studio.playing.value, studio.playhead.value]).toEqual([false, expect.closeTo(expected)]);
});

test.each([
  [4, 1],
  [6, 6],
])('a clip of %s s whose keys are scaled from 4 s down to 1 s then lasts %s s', (duration, expected) => {
  const editor = new KeyEditor(studioWith({ duration, channels: [turn(0, [0, 2, 4])] }));
  const { clip } = editor.keyed.value;
  expect(editor.stretched({ clip, keys: selectBetween(clip, [0], 0, 4) }, 1, 1).clip.duration).toBe(expected);
});

test('a clip that is renamed or added gets a name of its own', () => {
  const project = { ...createCourseProject(), clips: ['Walk', 'Run'].map((name) => createClip(name)) };
  expect(renameClip(project, 0, 'Run').clips.map(({ name }) => name)).toEqual(['Run 2', 'Run']);
  expect(renameClip(project, 1, 'Run')).toBe(project);
  expect(withClips(project, [createClip('Walk')]).clips[2].name).toBe('Walk 2');
});

test('undo brings back the selection of keys, and another clip has its own', () => {
  const studio = studioWith({ channels: [turn(0, [0, 1, 2])] });
  const editor = new KeyEditor(studio);
  editor.select(selectBetween(studio.clip.value, [0], 1, 2));
  editor.commit('move keys', editor.moved(editor.keyed.value, -5));
  expect(editor.span.value).toEqual([0, 1]);
  studio.undo();
  expect(editor.span.value).toEqual([1, 2]);
  studio.edit('add', (project) => ({ ...project, clips: [...project.clips, { ...project.clips[0] }] }));
  studio.showClip(1);
  expect(editor.span.value).toBeUndefined();
});

test('the keys of one joint paste onto the joint that is selected next', () => {
  const studio = studioWith({ channels: [turn(0, [1, 2])] });
  const editor = new KeyEditor(studio);
  editor.select(selectBetween(studio.clip.value, [0], 0, 9));
  editor.copy();
  studio.select([2]);
  editor.paste();
  // The last key keeps the joint at rest in the pose at 2 s.
  expect(studio.clip.value.channels.map(({ joint, curve }) => [joint, ...curve.times])).toEqual([
    [0, 1, 2],
    [2, 0, 1, 2],
  ]);
});

test('taps during slowed playback give the tempo of the music and its first beat, as one undo step', () => {
  const studio = studioWith({ speed: 0.5 });
  studio.seek(2.75);
  studio.playing.value = true;
  const tap = createTapTempo(studio);
  for (let n = 0; n < 6; n++) tap(50 + 1.2 * n);
  expect(studio.project.value.tempo).toMatchObject({ beatsPerMinute: 100, firstBeat: 0.35, division: 1 });
  studio.undo();
  expect(studio.project.value.tempo.beatsPerMinute).toBe(120);
});

test('the view zooms about a point, and turns the page to follow the playhead', () => {
  const studio = studioWith({});
  const axis = new TimeAxis(studio);
  const before = axis.scale.value.x(3);
  axis.zoom(8, 3);
  expect(axis.scale.value.x(3)).toBeCloseTo(before);
  studio.seek(1);
  expect(axis.scale.value.x(1)).toBeCloseTo(60);
});

test('the view keeps the whole clip in sight as poses are added to its end', () => {
  const studio = studioWith({ duration: 0 });
  const axis = new TimeAxis(studio);
  const empty = axis.scale.value.end;
  studio.keyPose(undefined, 1);
  expect(axis.scale.value.end).toBe(empty);
  studio.keyPose(undefined, 9);
  expect([axis.scale.value.start < 0, axis.scale.value.end > 9]).toEqual([true, true]);
});

test('crowded keys make bars, which break where the selection does', () => {
  const times = Array.from({ length: 2001 }, (_, n) => n / 20);
  const clip = createClip('Test', { channels: [turn(0, times), turn(1, [150])] });
  const keyed = { clip, keys: selectBetween(clip, [0], 0, 49.45) };
  expect(marksOf(keyed, [0, 1], new Scale(0, 200, 200))).toMatchObject([
    { left: 0, right: 49, selected: 'all' },
    { left: 50, right: 100, selected: 'none' },
    { left: 150, right: 150, selected: 'none' },
  ]);
});
