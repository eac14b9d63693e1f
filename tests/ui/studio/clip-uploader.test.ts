import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createCourseProject } from '../../../src/project/course-figure.ts';
import { AXES } from '../../../src/project/keys/channels.ts';
import { troupeTimes } from '../../../src/project/playback/troupe-layout.ts';
import { sampleTrack } from '../../../src/rig/sample/sample-track.ts';
import { Studio } from '../../../src/ui/studio/studio.ts';

const KEYS = 15_000;
const times = new Float32Array(KEYS).map((_, key) => key / 10);
const DURATION = times[KEYS - 1];
const wave = (size) => new Float32Array(size * KEYS).map((_, n) => Math.sin(n * n));
const angle = (joint, easeOf) => ({
  joint,
  property: 'angle',
  axis: AXES.z,
  curve: { times, values: wave(1), eases: new Uint8Array(KEYS).map((_, key) => easeOf(key)) },
});

function openDance(channels) {
  const studio = new Studio();
  studio.open(createCourseProject(), { mode: 'animate' });
  studio.editClip('dance', (clip) => ({ ...clip, channels, duration: DURATION }));
  return studio;
}
const tracksSent = (studio) => studio.displayed.stageRig.value.clips[0].tracks;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('after a large edit the stage gets a few keys at once, and the rest in chunks', () => {
  const studio = openDance([0, 1, 2, 3].map((joint) => angle(joint, () => 1)));
  const whole = () => tracksSent(studio).map((track) => track.times.length > 8);
  studio.seek(30.52);
  const [first] = tracksSent(studio);
  studio.seek(30.57);
  expect(tracksSent(studio)[0]).toBe(first);
  expect(whole()).toEqual([false, false, false, false]);
  vi.advanceTimersToNextTimer();
  expect(whole()).toEqual([true, true, false, false]);
  vi.runAllTimers();
  expect(
    tracksSent(studio).every((track, n) => track === studio.displayed.rig.value.clips[0].tracks[n]),
  ).toBe(true);

  studio.setValues('bend', [{ joint: 1, property: 'angle', axis: AXES.z, value: [5] }]);
  expect(whole()).toEqual([true, true, true, true]);
  studio.keyPose([0, 1, 2, 3], 0.55);
  expect(whole()).toEqual([false, false, false, false]);
  vi.runAllTimers();
  whole();
  studio.undo();
  expect(whole()).toEqual([false, false, false, false]);
});

test('meanwhile every member of a staggered troupe has the pose that the whole clip gives it', () => {
  const turning = (joint, easeOf) => ({
    joint,
    property: 'rotation',
    curve: { ...angle(joint, easeOf).curve, values: wave(4) },
  });
  const studio = openDance([
    angle(0, () => 3),
    angle(1, (key) => key % 4),
    turning(2, () => 3),
    turning(3, (key) => (key === 5000 ? 3 : 1)),
  ]);
  const seconds = (most) => fc.integer({ min: 0, max: 100 * most }).map((n) => n / 100);
  const playheads = fc.oneof(seconds(3), seconds(1600), fc.constant(DURATION));
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 40 }),
      fc.oneof(seconds(1), seconds(60)),
      playheads,
      (count, stagger, time) => {
        const troupe = { ...studio.project.value.troupe, count, stagger };
        studio.edit('form a troupe', (project) => ({ ...project, troupe }));
        studio.seek(time);
        for (const [n, sent] of tracksSent(studio).entries()) {
          const whole = studio.displayed.rig.value.clips[0].tracks[n];
          for (const at of troupeTimes(troupe, time, DURATION)) {
            const [got, wanted] = [sent, whole].map((track) =>
              sampleTrack(track, at, new Float32Array(n < 2 ? 1 : 4)),
            );
            // A quaternion and its negative are one rotation.
            const signs = n < 2 ? [1] : [1, -1];
            const gaps = signs.map((sign) => Math.hypot(...got.map((x, i) => x - sign * wanted[i])));
            expect(Math.min(...gaps)).toBeLessThan(1e-4);
          }
        }
        if ((count - 1) * stagger < 10) expect(tracksSent(studio)[0].times.length).toBeLessThan(120);
      },
    ),
    { seed: 3, numRuns: 60 },
  );
}, 60_000);
