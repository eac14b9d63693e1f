import { describe, expect, test } from 'vitest';
import { checkRig } from '../../src/rig/check/check-rig.ts';
import { graft } from '../../src/rig/graft.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { addClips } from '../../src/rig/retarget/add-clips.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { samplePose, worldMatrices } from '../../src/rig/sample/sample-pose.ts';
import { expectNumbers, expectWarnings } from '../formats/gltf/tiny-gltf.ts';

/** A chain of joints. Each clip moves joint i to x = i + 1. */
function chain(name, names, clipNames = [], translation = [0, 1, 0]) {
  const keys = (i) => ({
    interpolation: 'linear',
    times: new Float32Array(1),
    values: new Float32Array([i + 1, 0, 0]),
  });
  const tracks = names.map((_, joint) => ({ joint, property: 'translation', ...keys(joint) }));
  const joints = names.map((each, i) => createJoint(each, i - 1, { translation }));
  return { name, joints, parts: [], clips: clipNames.map((clip) => ({ name: clip, duration: 1, tracks })) };
}

describe('addClips', () => {
  test('leaves out morphs that do not fit', () => {
    const donor = chain('face.glb', ['a'], ['Smile']);
    donor.clips[0].tracks.push({ ...donor.clips[0].tracks[0], property: 'weights' });
    const { rig, warnings } = addClips(chain('model', ['a']), donor);
    checkRig(rig);
    expectWarnings(warnings, /morphs are left out/);
  });

  test('keeps clip names apart', () => {
    const { rig, warnings } = addClips(
      chain('model', ['a'], ['Walk', 'Walk 2']),
      chain('run.glb', ['a'], ['Walk', '']),
    );
    expect(rig.clips.map(({ name }) => name)).toEqual(['Walk', 'Walk 2', 'Walk 3', 'run']);
    expectWarnings(warnings, /"Walk 3"/);
  });

  test('says why nothing fits', () => {
    expect(() => addClips(chain('model', ['a', '', 'c']), chain('walk.glb', ['x', ''], ['Walk']))).toThrow(
      /walk.glb fits model: .* matched: none. Not matched: "x", joint 1. .* "a"/,
    );
    expect(() => addClips(chain('model', ['a']), chain('still.glb', ['a']))).toThrow(/no animation/);
  });
});

describe('graft', () => {
  const body = chain('Body', ['a', 'b'], ['Walk']);
  const influences = { joints: new Uint16Array(12), weights: new Float32Array(12).fill(0.25) };
  const part = {
    joint: 0,
    mesh: { positions: new Float32Array(9), influences },
    material: createMaterial(),
    skin: { joints: [1], inverseBinds: new Float32Array(16) },
  };
  const prop = { ...chain('Prop', ['c', 'd'], ['Walk', 'Open']), parts: [part, part] };

  test('appends joints, and takes parts, skins and clips along', () => {
    const rig = graft(body, 0, prop);
    checkRig(rig);
    expect(rig.joints.map(({ parent }) => parent)).toEqual([-1, 0, 0, 2]);
    expect(rig.parts[0]).toMatchObject({ joint: 2, skin: { joints: [3] } });
    expect(rig.parts[1].skin).toBe(rig.parts[0].skin);
    expect(rig.clips.map(({ name, tracks }) => [name, tracks.map(({ joint }) => joint)])).toEqual([
      ['Walk', [0, 1, 2, 3]],
      ['Open', [2, 3]],
    ]);
  });

  test('a placement holds while a clip moves the root', () => {
    const rig = graft(body, 1, prop, { translation: [0, 0, 5], scale: [2, 2, 2] });
    const worlds = worldMatrices(rig, samplePose(rig, [{ clip: rig.clips[1], time: 0, weight: 1 }]));
    expectNumbers(worlds[2].subarray(12, 15), [2, 2, 5]);
  });

  test('checks its arguments', () => {
    expect(() => graft(body, 2, prop)).toThrow(/graft: joint must be an index below 2/);
    expect(() => graft(body, -1, prop, { position: [0, 0, 0] })).toThrow(/"translation"/);
  });
});
