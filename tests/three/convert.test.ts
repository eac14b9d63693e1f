// Rigs from three.js's objects and clips for its mixer, held to what that mixer does.
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { createDancer, createRobot } from '../../src/figures/index.ts';
import { addClips } from '../../src/formats/index.ts';
import { samplePose, worldMatrices } from '../../src/rig/sample/sample-pose.ts';
import { toAnimationClips, toRig } from '../../src/three/index.ts';

function objectsOf({ joints }) {
  const objects = joints.map(({ name, translation, rotation, scale }) => {
    const object = Object.assign(new THREE.Bone(), { name: THREE.PropertyBinding.sanitizeNodeName(name) });
    object.position.fromArray(translation);
    object.quaternion.fromArray(rotation);
    object.scale.fromArray(scale);
    return object;
  });
  const root = new THREE.Group();
  for (const [index, { parent }] of joints.entries()) (objects[parent] ?? root).add(objects[index]);
  return { root, objects };
}

function play(root, clip, time) {
  const mixer = new THREE.AnimationMixer(root);
  mixer.clipAction(clip).play();
  mixer.update(time);
  root.updateMatrixWorld();
  return mixer;
}

function largestDifference(rig, clip, time, objects) {
  const worlds = worldMatrices(rig, samplePose(rig, [{ clip, time, weight: 1 }]));
  return Math.max(
    ...objects.flatMap(({ matrixWorld }, joint) =>
      matrixWorld.elements.map((value, i) => Math.abs(value - worlds[joint][i])),
    ),
  );
}

test('tracks of every kind that a mixer plays give the same poses in a rig', () => {
  const [root, arm] = [new THREE.Group(), Object.assign(new THREE.Bone(), { name: 'Arm' })];
  const face = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry()), { name: 'Face' });
  const target = (name) => Object.assign(face.geometry.attributes.position.clone(), { name });
  face.geometry.morphAttributes.position = [target('Blink'), target('Smile')];
  face.updateMorphTargets();
  face.morphTargetInfluences[0] = 0.25;
  face.position.x = 1;
  root.add(arm.add(face));
  const times = [0, 0.4, 1];
  const clip = new THREE.AnimationClip('All', 1, [
    new THREE.NumberKeyframeTrack('Arm.rotation[z]', times, [0, 2, 7]),
    new THREE.NumberKeyframeTrack('Arm.position[y]', times, [0, 1, -1]),
    new THREE.VectorKeyframeTrack(
      `${face.uuid}.scale`,
      times,
      [1, 1, 1, 2, 1, 1, 1, 3, 1],
      THREE.InterpolateSmooth,
    ),
    new THREE.VectorKeyframeTrack('.position', times, [0, 0, 0, 5, 0, 0, 9, 0, 0], THREE.InterpolateDiscrete),
    new THREE.NumberKeyframeTrack('Face.morphTargetInfluences[Smile]', times, [0, 1, 0]),
  ]);
  const rig = toRig({ scene: root, animations: [clip] });
  expect(rig.parts[0].mesh.targets.map(({ name, positions }) => [name, Math.max(...positions)])).toEqual([
    ['Blink', 0],
    ['Smile', 0],
  ]);
  for (const time of [0.13, 0.51, 0.87]) {
    // In its second loop, where a smooth curve has wrapped round.
    const mixer = play(root, clip, 1 + time);
    expect(largestDifference(rig, rig.clips[0], time, [root, arm, face])).toBeLessThan(0.005);
    const { weights } = samplePose(rig, [{ clip: rig.clips[0], time, weight: 1 }])[2];
    expect([...weights]).toEqual(face.morphTargetInfluences.map((weight) => expect.closeTo(weight, 5)));
    mixer.stopAllAction();
  }
});

test('each group of a mesh is a part, and a mesh that is hidden is none', () => {
  const materials = ['Sides', 'Top', 'Bottom'].map(
    (name) => new THREE.MeshStandardMaterial({ name, color: '#336699' }),
  );
  const hidden = Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { visible: false });
  const { parts } = toRig(new THREE.Mesh(new THREE.CylinderGeometry(1, 1, 1, 8), materials).add(hidden));
  expect(parts.map(({ material, mesh }) => [material.name, mesh.indices.length / 3])).toEqual([
    ['Sides', 16],
    ['Top', 8],
    ['Bottom', 8],
  ]);
  expect(parts[0].material.color).toEqual([0.2, 0.4, 0.6].map((value) => expect.closeTo(value, 3)));
});

test("a rig's clips, with their angles and cubic curves, play the same in a mixer", () => {
  const rig = createRobot();
  const { root, objects } = objectsOf(rig);
  for (const [index, clip] of toAnimationClips(rig).entries()) {
    const mixer = play(root, clip, 0.37 * clip.duration);
    expect(largestDifference(rig, rig.clips[index], 0.37 * clip.duration, objects), clip.name).toBeLessThan(
      0.01,
    );
    mixer.stopAllAction();
  }
});

test("another figure's motion is retargeted to three.js's objects, and comes back as clips for them", () => {
  const { root } = objectsOf(createDancer());
  const objects = [];
  root.traverse((object) => objects.push(object));
  const { rig } = addClips(toRig(root), createRobot());
  const walk = rig.clips.findIndex(({ name }) => name === 'Walk');
  root.updateMatrixWorld();
  const atRest = largestDifference(rig, rig.clips[walk], 0.2, objects);
  play(root, toAnimationClips(rig)[walk], 0.2);
  expect(atRest).toBeGreaterThan(0.1);
  expect(largestDifference(rig, rig.clips[walk], 0.2, objects)).toBeLessThan(1e-3);
});

test.each([true, false])(
  "a material's groups make one part, within the draw range; indexed: %s",
  (isIndexed) => {
    const box = new THREE.BoxGeometry();
    const geometry = isIndexed ? box : box.toNonIndexed();
    for (const [face, group] of geometry.groups.entries()) group.materialIndex = face % 2;
    geometry.setDrawRange(0, 30);
    const materials = ['Even', 'Odd', 'Unused'].map((name) => new THREE.MeshBasicMaterial({ name }));
    const { parts } = toRig(new THREE.Mesh(geometry, materials));
    const corners = ({ indices, positions }) => indices?.length ?? positions.length / 3;
    expect(parts.map(({ material, mesh }) => [material.name, corners(mesh)])).toEqual([
      ['Even', 18],
      ['Odd', 12],
    ]);
    // A box's even faces are those towards +X, +Y and +Z.
    expect(Math.min(...parts[0].mesh.normals)).toBe(0);
  },
);
