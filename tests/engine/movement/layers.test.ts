import {
  AdditiveAnimationBlendMode,
  AnimationClip,
  AnimationMixer,
  AnimationUtils,
  Object3D,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import { expect, test } from 'vitest';
import { createJoint } from '../../../src/index.ts';
import { expectNear, positionOf } from '../near.ts';
import { outline } from '../pixels.ts';
import { expectRefused } from '../refusal.ts';
import { chain, clip, figure, track } from '../rigs.ts';
import { morphing } from '../samplers.ts';
import { onEachBackend } from '../stages.ts';
import { listen } from './listen.ts';

/** Out of depth-first order. Clip `a` puts every joint 1 along x from its parent, `b` 10, and `c` 100. */
function family() {
  const joints = [
    createJoint('hand', 3),
    createJoint('hips', -1),
    createJoint('leg', 1),
    createJoint('chest', 1),
  ];
  const held = (name, x) =>
    clip(
      1,
      joints.map((_, joint) => track('translation', [0], [x, 0, 0], { joint })),
      name,
    );
  return figure({ joints, clips: [held('a', 1), held('b', 10), held('c', 100)] });
}

onEachBackend((view, backend) => {
  /** Of the hips, and then how far the leg, the chest and the hand are from their parents. */
  async function localsAt(crowd, time, member) {
    const pose = await view.poseAt(crowd, time, member);
    const [hand, hips, leg, chest] = [0, 1, 2, 3].map((joint) => positionOf(pose, joint)[0]);
    return [hips, leg - hips, chest - hips, hand - chest];
  }

  test('a layer covers a joint and those below it, fades in and out, and yields to a deeper one', async () => {
    await view.add(figure(), { count: 3 });
    const crowd = await view.add(family(), { positions: new Float32Array(6) });
    const ended = listen(crowd, 'end');
    crowd.play('c', { from: 'hand', members: [1], loop: false });
    crowd.play('b', { from: 'chest', fade: 1 });
    expectNear(await localsAt(crowd, 0.5), [1, 1, 5.5, 5.5], 1e-2);
    expectNear(await localsAt(crowd, 2, 1), [1, 1, 10, 100], 1e-2);
    crowd.play('c', { from: 3, fade: 1, count: 1 });
    crowd.play(null, { fade: 1 });
    expectNear(await localsAt(crowd, 2.5), [0.5, 0.5, 55, 55], 1e-2);
    await view.stage.seek(3);
    crowd.play(null, { from: 'chest', fade: 2 });
    expectNear(await localsAt(crowd, 4), [0, 0, 50, 50], 1e-2);
    expectNear(await localsAt(crowd, 6, 1), [0, 0, 0, 100], 1e-2);
    expect(ended).toEqual([[1]]);
    view.stage.setCamera({ projection: 'orthographic', eye: [100, 0, 9], target: [100, 0, 0], height: 1 });
    expect((await view.stage.pick(32, 32))?.member).toBe(1);
  });

  test('clips that move different objects play together', async () => {
    const crowd = await view.add(new URL('./cases/clip-per-object/character.glb', import.meta.url).href, {
      clip: 'ArmatureAction',
      loop: false,
    });
    crowd.play('BallAction', { from: 'Ball' });
    crowd.play('CrateAction', { from: 'Crate' });
    const pose = await view.poseAt(crowd, 1);
    for (const [joint, place] of Object.entries({
      LeftHand: [0.2, 2, 0.5],
      Ball: [1, 1.1, 0],
      Crate: [-1, 0.2, 1],
    }))
      expectNear(
        positionOf(
          pose,
          crowd.model.joints.findIndex(({ name }) => name === joint),
        ),
        place,
        0.01,
        joint,
      );
  });

  test('an additive clip adds what it has changed since its start, as in three.js', async () => {
    const turns = [
      [0.6, 0, 0, 0.8, 0, 0.6, 0, 0.8],
      [0, 0, 0.8, 0.6, 0.5, 0.5, 0.5, 0.5],
    ];
    const moves = [
      [0, 0, 0.1, 0.2, 0, 0.1],
      [0.3, 0.1, 0, 0, 0.4, 0],
    ];
    const clips = turns.map((_, i) =>
      clip(2, [track('rotation', [0, 2], turns[i]), track('translation', [0, 2], moves[i])]),
    );
    const crowd = await view.add(figure({ clips }));
    crowd.play(1, { additive: true, fade: 2 });
    const object = new Object3D();
    const mixer = new AnimationMixer(object);
    const [base, added] = turns.map(
      (_, i) =>
        new AnimationClip('', 2, [
          new QuaternionKeyframeTrack('.quaternion', [0, 2], turns[i]),
          new VectorKeyframeTrack('.position', [0, 2], moves[i]),
        ]),
    );
    mixer.clipAction(base).play();
    mixer
      .clipAction(AnimationUtils.makeClipAdditive(added), object, AdditiveAnimationBlendMode)
      .setEffectiveWeight(0.6)
      .play();
    mixer.update(1.2);
    object.updateMatrix();
    expectNear(await view.poseAt(crowd, 1.2), object.matrix.elements, 1e-3);
    const [x, y, z] = object.position;
    const facing = object.matrix.elements.slice(8, 11);
    view.stage.setCamera({
      projection: 'perspective',
      eye: [x + 5 * facing[0], y + 5 * facing[1], z + 5 * facing[2]],
      target: [x, y, z],
    });
    const hit = await view.stage.pick(32, 32);
    expectNear([...hit.point, ...hit.normal], [x, y, z, ...facing], 2e-3);
  });

  test('a layer has the morph weights of its joints', async () => {
    const crowd = await view.add(morphing([clip(1, [track('weights', [0], [1, 0, 0, 0, 0, 1.5])])]), {
      clip: null,
    });
    view.faceOn(4);
    crowd.play(0, { from: 0, fade: 2 });
    // The weights go from 0.25 and 0.5, and a unit is 16 pixels.
    expect(outline(await view.pictureAt(1))).toEqual([0, 16, 42, 64]);
  });

  test.runIf(backend === 'webgl2')('a ninth layer is refused until another has ended', async () => {
    const crowd = await view.add(
      figure({ joints: chain(9), clips: [clip(1, [track('translation', [0], [5, 0, 0], { joint: 8 })])] }),
      { clip: null },
    );
    for (let from = 0; from < 8; from++) crowd.play(0, { from, additive: true });
    crowd.play(0, { from: 8 });
    expectNear(positionOf(await view.poseAt(crowd, 1), 8), [0]);
    await expect.poll(() => view.errors.splice(0)).toEqual([expect.stringMatching(/8 layers/)]);
    crowd.play(null, { from: 2, additive: true });
    crowd.play(0, { from: 8 });
    expectNear(positionOf(await view.poseAt(crowd, 2), 8), [5]);
    await expectRefused(() => crowd.play(0, { from: 'tail' }), 'invalid-argument', /play: from must be/);
    await expectRefused(
      () => crowd.play(0, { from: 1, rootMotion: 'move' }),
      'invalid-argument',
      /rootMotion/,
    );
  });
});
