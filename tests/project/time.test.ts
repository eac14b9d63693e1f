import fc from 'fast-check';
import { expect, test } from 'vitest';
import { levelBetween, measureLevels } from '../../src/project/music/sound-levels.ts';
import { fitBeat } from '../../src/project/music/tap-tempo.ts';
import { frameGrid, gridOf, snapTo, stepOn, ticksOf, timeTitle } from '../../src/project/music/time-grid.ts';
import { cueOf, passStart, playbackFrom, timeAt } from '../../src/project/playback/playback.ts';

const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((count) => count / 1000);
const TEMPO = { beatsPerMinute: 100, beatsPerBar: 3, firstBeat: 0.25, division: 2 };
const labels = (ticks) => ticks.flatMap(({ label }) => label ?? []);

test('playback wraps within its range, or rests on the end', () => {
  expect([0, 0.5, 1.25].map((elapsed) => timeAt(playbackFrom([1, 4], 2, 2, true), elapsed))).toEqual([
    2, 3, 1.5,
  ]);
  expect(timeAt(playbackFrom([1, 4], 2, 2, false), 9)).toBe(4);
  expect([0, 4, 7].map((playhead) => playbackFrom([1, 4], playhead, 1, true).from)).toEqual([1, 1, 1]);
});

test('at any moment, the one cue that sounds is at the place in the music where the playhead is', () => {
  const setting = fc.record({
    start: between(0, 5),
    length: between(0.1, 5),
    playhead: between(0, 10),
    speed: fc.constantFrom(0.25, 1, 1.5),
    musicStart: between(-4, 6),
    seconds: between(0.5, 8),
    // Between the thousandths, so never on an edge.
    elapsed: between(0, 20).map((time) => time + 0.00003),
  });
  fc.assert(
    fc.property(setting, ({ start, length, playhead, speed, musicStart, seconds, elapsed }) => {
      const playback = playbackFrom([start, start + length], playhead, speed, true);
      const heard = [];
      for (let pass = 0; passStart(playback, pass) <= elapsed; pass++) {
        const cue = cueOf(playback, pass, { start: musicStart }, seconds);
        const into = cue && (elapsed - cue.at) * speed;
        if (into >= 0 && into < cue.length) heard.push(cue.offset + into);
      }
      const place = timeAt(playback, elapsed) - musicStart;
      expect(heard).toEqual(place >= 0 && place < seconds ? [expect.closeTo(place, 6)] : []);
    }),
    { numRuns: 500 },
  );
});

test('snapping goes to half beats, or to frames when the tempo has no division', () => {
  expect(snapTo(gridOf(TEMPO, 30), 1.1)).toBeCloseTo(1.15);
  expect(snapTo(gridOf({ ...TEMPO, division: 0 }, 25), 1.11)).toBeCloseTo(1.12);
});

test('a step from a key on a frame is one frame, although its time has 32 bits', () => {
  fc.assert(
    fc.property(fc.nat(200_000), fc.constantFrom(-1, 1), (frame, way) => {
      expect(60 * stepOn(frameGrid(60), Math.fround(frame / 60), way)).toBeCloseTo(frame + way, 4);
    }),
  );
});

test('the ruler counts seconds, minutes, bars and beats', () => {
  const seconds = { ...TEMPO, division: 0 };
  expect(labels(ticksOf(seconds, 30, -0.2, 1.6, 0.4))).toEqual(['0', '0.5', '1', '1.5']);
  expect(labels(ticksOf(seconds, 30, 30, 95, 20))).toEqual(['30', '1:00', '1:30']);
  expect(labels(ticksOf(TEMPO, 30, 0, 2.1, 0.5))).toEqual(['1.1', '1.2', '1.3', '2.1']);
  expect(labels(ticksOf(TEMPO, 30, 0, 8, 2))).toEqual(['1', '3', '5']);
  expect([59.9999, 65.5].map(timeTitle)).toEqual(['1:00', '1:05.5']);
});

test('at any zoom the labels keep their distance, and the marks stay few', () => {
  const zoom = fc.record({
    division: fc.nat(4),
    rate: fc.constantFrom(24, 25, 30, 60),
    power: between(-1, 5),
  });
  fc.assert(
    fc.property(zoom, ({ division, rate, power }) => {
      const length = 10 ** power;
      const ticks = ticksOf({ ...TEMPO, division }, rate, length, 2 * length, length / 15);
      const times = ticks.filter(({ label }) => label).map(({ time }) => time);
      for (let n = 1; n < times.length; n++) expect(times[n] - times[n - 1]).toBeGreaterThan(length / 15.01);
      expect(ticks.length).toBeLessThan(160);
    }),
  );
});

test('uneven taps give the beat that they scatter about', () => {
  expect(fitBeat([1.02, 1.48, 1.98, 2.52])).toEqual({
    length: expect.closeTo(0.5),
    first: expect.closeTo(1),
  });
});

test('the outline of a sound has the peak and the loudness of either channel', async () => {
  const tone = Float32Array.from({ length: 2048 }, (_, n) =>
    n < 1024 ? 0 : 0.5 * Math.sin((n * Math.PI) / 16),
  );
  const levels = await measureLevels([new Float32Array(2048), tone]);
  expect(levelBetween(levels, 0, 1024)).toEqual([0, 0]);
  expect(levelBetween(levels, 1024, 9000)).toEqual([0.5, expect.closeTo(0.25)]);
  expect(levelBetween(levels, -500, -100)).toEqual([0, 0]);
});
