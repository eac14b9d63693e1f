import { expect, test } from 'vitest';
import { CrowdState } from '../../src/engine/members/crowd-state.ts';
import { clipOf, LOOPS, TARGET, targetLayer } from '../../src/engine/members/layers.ts';
import { memberCapacity, memberRows, streamHeader } from '../../src/engine/members/member-array.ts';
import {
  Flag,
  PLACEMENT_WORDS,
  Placement,
  TURN_SECONDS,
} from '../../src/engine/members/placement/placement-records.ts';
import { CASTS_NO_SHADOW, RECEIVES_NO_SHADOW } from '../../src/engine/members/placement/shadowing.ts';
import { packModel } from '../../src/engine/pack/pack-model.ts';
import { clip, figure, track } from '../engine/rigs.ts';
import { constantsOf, textOf } from './wgsl.ts';

const prop = packModel(figure());
const walker = packModel(figure({ clips: [clip(2, [track('translation', [0, 2], [0, 0, 0, 1, 0, 0])])] }));
const crowdOf = (model, setup) => new CrowdState(model, { count: 100, clip: 0, loop: true, ...setup }, 0);
const one = (...values) => ({ first: 40, count: 1, values: Float32Array.from(values), stride: 0 });
const PLAY = { clip: 0, loop: true, first: 40, count: 1, fade: 0, time: undefined };

const byStream = ({ streams }, describe) =>
  Object.fromEntries(Object.entries(streams).map(([name, records]) => [name, describe(records)]));
const bytesOf = (crowd) => byStream(crowd, ({ words }) => words.byteLength / crowd.count);
const takeChanges = (crowd) => byStream(crowd, ({ changed }) => changed.take());
const flagged = ({ placement, count }, flag) =>
  [...Array(count).keys()].filter(
    (member) => placement.words[member * PLACEMENT_WORDS + Placement.state] & flag,
  );

test('a crowd has records only of the kinds that it uses', () => {
  expect(bytesOf(crowdOf(prop))).toEqual({ placement: 64, animation: 0, looks: 0 });
  expect(bytesOf(crowdOf(walker, { clip: -1 }))).toEqual({ placement: 64, animation: 0, looks: 0 });
  expect(bytesOf(crowdOf(walker))).toEqual({ placement: 64, animation: 48, looks: 0 });
  const tints = Float32Array.of(1, 0, 0);
  expect(bytesOf(crowdOf(prop, { tints }))).toEqual({ placement: 64, animation: 0, looks: 8 });
});

test.each([
  ['placement', 'a move', (crowd) => crowd.set('positions', one(1, 2, 3), 1)],
  ['placement', 'hiding', (crowd) => crowd.set('visible', one(0), 1)],
  [
    'placement',
    'a glide',
    (crowd) => crowd.glide(Float32Array.of(1, 2, 3), { first: 40, seconds: 1, speed: 1 }, 1),
  ],
  ['animation', 'a speed', (crowd) => crowd.set('speeds', one(2), 1)],
  ['animation', 'a clip', (crowd) => crowd.play(PLAY, 1)],
  ['looks', 'a tint', (crowd) => crowd.set('tints', one(0, 1, 0), 1)],
])('only %s is uploaded after %s', (stream, _, edit) => {
  const crowd = crowdOf(walker, { tints: new Float32Array(300) });
  takeChanges(crowd);
  edit(crowd);
  expect(takeChanges(crowd)).toEqual({ placement: [], animation: [], looks: [], [stream]: [[40, 41]] });
});

test('the first tint leaves the other members untinted, those added later too', () => {
  const crowd = crowdOf(prop);
  takeChanges(crowd);
  crowd.set('tints', one(0, 1, 0), 0);
  expect(takeChanges(crowd)).toEqual({ placement: [[40, 41]], animation: [], looks: [[40, 41]] });
  crowd.setCount(150);
  expect(flagged(crowd, Flag.HAS_LOOKS)).toEqual([40]);
  crowd.setCount(10);
  crowd.setCount(100);
  expect(flagged(crowd, Flag.HAS_LOOKS)).toEqual([]);
});

test('the first clip that a resting crowd plays leaves the other members at rest', () => {
  const crowd = crowdOf(walker, { clip: -1 });
  crowd.play(PLAY, 5);
  const { records } = crowd.clips;
  const shown = (member) => clipOf(records.words[targetLayer(records, member * records.layout.words)]);
  expect([39, 40, 41].map(shown)).toEqual([-1, 0, -1]);
  expect(flagged(crowd, Flag.HAS_ANIMATION)).toHaveLength(100);
});

test('the streams follow the header without a gap, and the fullest stage fits the least binding of WebGPU', () => {
  expect([...streamHeader(8), memberRows(8)]).toEqual([1, 33, 57, 0, 61]);
  expect([60, 61].map(memberCapacity)).toEqual([4, 8]);
  expect(memberCapacity(2 ** 27 / 16)).toBeGreaterThan(2 ** 20);
});

test('the shader has the same flags, and the same time for a turn', () => {
  expect(constantsOf('engine/member')).toEqual({
    ...Flag,
    CASTS_NO_SHADOW,
    RECEIVES_NO_SHADOW,
    LOOPS,
    TARGET,
  });
  expect(textOf('engine/member')).toContain(`const TURN_SECONDS = ${TURN_SECONDS};`);
});
