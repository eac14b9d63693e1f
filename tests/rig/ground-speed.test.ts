import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packModel } from '../../src/engine/pack/pack-model.ts';
import { readModel } from '../../src/formats/index.ts';
import { createJoint } from '../../src/index.ts';
import { clip, figure, square, track } from '../engine/rigs.ts';

const corpus = process.env.RIGSTAGE_CORPUS;

/** Hips with a spine, two feet and a ball, a unit tall. */
function speedsOf(clips) {
  const at = (name, parent, translation) => createJoint(name, parent, { translation });
  const joints = [
    at('hips', -1, [0, 0.5, 0]),
    at('left', 0, [0, -0.5, 0]),
    at('right', 0, [0, -0.5, 0]),
    at('spine', 0, [0, 0.4, 0]),
    at('ball', -1, [0, 0.5, 0]),
  ];
  return packModel(figure({ joints, mesh: square(1), clips })).speeds;
}

/** Each foot goes 0.5 along a direction in the 0.6 s that it is down. */
function stepping([x, z], lift) {
  const foot = (along, height) => [along * x, height - 0.5, along * z];
  const [front, back, up] = [foot(0.25, 0), foot(-0.25, 0), foot(0, lift)];
  return [
    track('translation', [0, 0.6, 0.8, 1], [front, back, up, front], { joint: 1 }),
    track('translation', [0, 0.2, 0.4, 1], [back, up, front, back], { joint: 2 }),
  ];
}

test('a walk in place has the speed of its planted feet, whichever way it goes', () => {
  const speeds = speedsOf(
    [
      [0, 1],
      [0, -1],
      [0.6, 0.8],
      [0, 0],
    ].map((along) => clip(1, stepping(along, 0.1))),
  );
  expect(speeds).toEqual([0.5 / 0.6, 0.5 / 0.6, 0.5 / 0.6, 0].map((speed) => expect.closeTo(speed, 4)));
});

test("a clip that travels has its root's speed on the level, and a prop's travel is none", () => {
  const moving = (joint) => clip(2, [track('translation', [0, 2], [0, 0.5, 0, 3, 9, 4], { joint })]);
  expect(speedsOf([moving(0), moving(4), clip(0, [])])).toEqual([2.5, 0, 0]);
});

test.skipIf(!corpus)(
  "captured gaits, once their roots are held back, have about their roots' speeds",
  async () => {
    const name = 'locomotions.fbx';
    const { rig } = await readModel({
      files: [new File([readFileSync(join(corpus, 'fbx-characters/pab', name))], name)],
    });
    const heldBack = (each) => {
      const { property, times, values } = each;
      const net = (axis) => values[values.length - 3 + axis] - values[axis];
      const shifted = values.map(
        (value, i) => value - (net(i % 3) * times[Math.floor(i / 3)]) / (times.at(-1) || 1),
      );
      return property === 'translation' ? { ...each, values: shifted } : each;
    };
    const travelling = packModel(rig).speeds;
    const inPlace = packModel({
      ...rig,
      clips: rig.clips.map((each) => ({ ...each, tracks: each.tracks.map(heldBack) })),
    }).speeds;
    const errors = Object.fromEntries(
      rig.clips.map(({ name }, i) => [name, Math.abs(inPlace[i] / travelling[i] - 1)]),
    );
    expect(errors.walk).toBeLessThan(0.02);
    expect(Math.max(errors.jog, errors.run)).toBeLessThan(0.2);
  },
);
