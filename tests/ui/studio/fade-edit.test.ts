import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createCourseProject } from '../../../src/project/course-figure.ts';
import { AXES, valueAt } from '../../../src/project/keys/channels.ts';
import { createClip } from '../../../src/project/project.ts';
import { Studio } from '../../../src/ui/studio/studio.ts';

const ANGLE = { joint: 0, property: 'angle', axis: AXES.z };
const UNKEYED = { joint: 2, property: 'angle', axis: AXES.z };
const ROTATION = { joint: 1, property: 'rotation' };
const about = (axis, radians) => new Quaternion().setFromAxisAngle(new Vector3(...axis), radians);
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 4));

/** Four seconds at this rate, with the playhead at 2. The angle is 10 degrees a second; the rotation, a radian. */
function open(rate) {
  const times = Float32Array.from({ length: 4 * rate + 1 }, (_, key) => key / rate);
  const curve = (valueAt) => ({
    times,
    values: Float32Array.from([...times].flatMap(valueAt)),
    eases: new Uint8Array(times.length).fill(1),
  });
  const channels = [
    { ...ANGLE, curve: curve((time) => 10 * time) },
    { ...ROTATION, curve: curve((time) => about(AXES.y, time).toArray()) },
  ];
  const studio = new Studio();
  studio.open(
    { ...createCourseProject(), clips: [createClip('Take', { channels })] },
    { mode: 'animate', playhead: 2 },
  );
  const at = (address, time) => valueAt(studio.project.value.joints, studio.clip.value, address, time);
  return {
    studio,
    at,
    degrees: (address) => [1, 1.5, 1.75, 2, 2.25, 2.5, 3].map((time) => at(address, time)[0]),
  };
}

test.each([true, false])('an edit of dense keys fades in and out, with auto-key %s', (autoKey) => {
  const { studio, degrees } = open(24);
  studio.autoKey.value = autoKey;
  studio.setValues('turn', [
    { ...ANGLE, value: [60] },
    { ...UNKEYED, value: [8] },
  ]);
  if (!autoKey) studio.keyPose();
  expect(degrees(ANGLE)).toEqual(near([10, 15, 37.5, 60, 42.5, 25, 30]));
  expect(degrees(UNKEYED)).toEqual(near([0, 0, 4, 8, 4, 0, 0]));
});

test('an edit of the first of eight keys a second fades out', () => {
  const { studio, at } = open(8);
  studio.seek(0);
  studio.setValues('turn', [{ ...ANGLE, value: [40] }]);
  expect([0, 0.25, 0.5].map((time) => at(ANGLE, time)[0])).toEqual(near([40, 22.5, 5]));
});

test('a faded rotation depends on where its drag ends, and not on the way there', () => {
  const { studio, at } = open(24);
  const gesture = {};
  const turned = (axis, radians, time) => about(axis, radians).multiply(about(AXES.y, time)).toArray();
  for (const axis of [AXES.z, AXES.y, AXES.x])
    studio.setValues('turn', [{ ...ROTATION, value: turned(axis, 1, 2) }], gesture);
  for (const [time, radians] of [
    [1.5, 0],
    [1.75, 0.5],
    [2, 1],
    [3, 0],
  ])
    expect(at(ROTATION, time)).toEqual(near(turned(AXES.x, radians, time)));
});

test.each([
  ['keys as sparse as those made by hand', 4, 0.5],
  ['a fade of 0', 24, 0],
])('with %s, an edit changes one pose', (_, rate, seconds) => {
  const { studio, degrees } = open(rate);
  studio.settings.fadeSeconds.value = seconds;
  studio.setValues('turn', [{ ...ANGLE, value: [60] }]);
  expect(degrees(ANGLE)).toEqual(near([10, 15, 17.5, 60, 22.5, 25, 30]));
});
