import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { validateBytes } from 'gltf-validator';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { createDancer, createRobot } from '../../../src/figures/index.ts';
import { writeGlb } from '../../../src/formats/gltf/write/write-glb.ts';
import { createMaterial } from '../../../src/rig/material.ts';
import { createJoint } from '../../../src/rig/rig.ts';
import { samplePose, worldMatrices } from '../../../src/rig/sample/sample-pose.ts';
import { createBox } from '../../../src/rig/shapes.ts';
import { PIXEL, randomRigs } from './random-rigs.ts';
import { expectRefusal, expectWarnings, readFiles } from './tiny-gltf.ts';

const RUNS = { seed: 1, numRuns: 100 };

async function writeValid(rig) {
  const { bytes, warnings } = await writeGlb(rig);
  const { issues } = await validateBytes(bytes, { maxIssues: 0 });
  expect(issues.messages.filter(({ severity }) => severity === 0).slice(0, 3)).toEqual([]);
  return { bytes, warnings };
}

async function readBack(rig) {
  return (await readFiles({ 'export.glb': (await writeValid(rig)).bytes })).rig;
}

/** Gives `play(clip, time)`, which poses three.js's nodes and gives them in the file's order. */
async function openInThree(bytes) {
  const loader = new GLTFLoader().register(() => ({ name: 'no pictures', loadTexture: async () => null }));
  const { scene, animations, parser } = await loader.parseAsync(bytes.slice().buffer, '');
  const nodes = await parser.getDependencies('node');
  const mixer = new AnimationMixer(scene);
  return (clip, time) => {
    mixer.stopAllAction();
    mixer.clipAction(animations[clip]).setLoop(LoopOnce).play().clampWhenFinished = true;
    mixer.setTime(time);
    scene.updateMatrixWorld(true);
    return nodes;
  };
}

const worldsAt = (rig, clip, time) =>
  worldMatrices(rig, samplePose(rig, rig.clips[clip] && [{ clip: rig.clips[clip], time, weight: 1 }]));
const gap = (a, b) => a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);

/** Every triangle's corners, morphed and skinned, in an order that does not depend on that of the parts. */
function cornersAt(rig, clip, time) {
  const pose = samplePose(rig, rig.clips[clip] && [{ clip: rig.clips[clip], time, weight: 1 }]);
  const worlds = worldMatrices(rig, pose);
  const parts = rig.parts.toSorted((a, b) => a.mesh.positions[0] - b.mesh.positions[0]);
  return parts.flatMap(({ joint, mesh, skin }) =>
    [...(mesh.indices ?? Array(mesh.positions.length / 3).keys())].flatMap((vertex) => {
      const point = new Vector3().fromArray(mesh.positions, 3 * vertex);
      for (const [i, { positions }] of (mesh.targets ?? []).entries()) {
        if (positions)
          point.addScaledVector(new Vector3().fromArray(positions, 3 * vertex), pose[joint].weights[i]);
      }
      if (!skin) return point.applyMatrix4({ elements: worlds[joint] }).toArray();
      const sum = new Vector3();
      const weights = mesh.influences.weights.subarray(4 * vertex, 4 * vertex + 4);
      for (const [slot, weight] of weights.entries()) {
        const bind = mesh.influences.joints[4 * vertex + slot];
        const bound = point.clone().applyMatrix4({ elements: skin.inverseBinds.subarray(16 * bind) });
        sum.addScaledVector(bound.applyMatrix4({ elements: worlds[skin.joints[bind]] }), weight);
      }
      return sum.divideScalar(weights.reduce((a, b) => a + b)).toArray();
    }),
  );
}

function roughly(value) {
  if (typeof value === 'number') return expect.closeTo(value, 4);
  if (typeof value !== 'object' || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(roughly);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, roughly(each)]));
}

function spinner(interpolation, times, values, duration = times.at(-1)) {
  const keys = { interpolation, times: new Float32Array(times), values: new Float32Array(values) };
  return {
    name: 'Spinner',
    joints: [createJoint('Hub', -1), createJoint('Tip', 0, { translation: [1, 0, 0] })],
    parts: [],
    clips: [{ name: 'Spin', duration, tracks: [{ joint: 0, property: 'angle', axis: [0, 0, 2], ...keys }] }],
  };
}

test.each([
  ['two turns', spinner('linear', [0, 2], [0, 720]), (t) => 360 * t],
  ['an eased turn', spinner('cubic', [0, 2], [0, 0, 0, 0, 360, 0]), (t) => 360 * (t / 2) ** 2 * (3 - t)],
  [
    'an overshoot between equal keys',
    spinner('cubic', [0, 2], [0, 0, 1440, -1440, 0, 0]),
    (t) => 720 * t * (2 - t),
  ],
  ['steps', spinner('step', [0, 1, 2], [0, 45, 90]), (t) => 45 * Math.floor(t)],
  ['a jump', spinner('linear', [0, 1, 1, 2], [0, 10, 100, 110]), (t) => 10 * t + (t < 1 ? 0 : 90)],
  ['a hold after the last key', spinner('linear', [0, 1], [0, 90], 2), (t) => 90 * Math.min(t, 1)],
])('three.js plays %s', async (_, rig, degreesAt) => {
  const play = await openInThree((await writeValid(rig)).bytes);
  for (const time of [0.999, ...Array.from({ length: 65 }, (_, i) => i / 32)]) {
    const radians = (degreesAt(time) * Math.PI) / 180;
    const tip = play(0, time)[1].matrixWorld.elements.slice(12, 14);
    expect(gap(tip, [Math.cos(radians), Math.sin(radians)])).toBeLessThan(0.0015);
  }
  expect((await readBack(rig)).clips[0].duration).toBe(2);
});

test('an even turn gets only the keys that tell its way', async () => {
  const { clips } = await readBack(spinner('linear', [0, 2], [0, 720]));
  expect(clips[0].tracks[0].times.length).toBe(9);
});

test('any rig is valid, and plays the same in three.js and read back', async () => {
  const property = fc.asyncProperty(randomRigs, async (rig) => {
    const { bytes, warnings } = await writeValid(rig);
    const { rig: back, warnings: readWarnings } = await readFiles({ 'export.glb': bytes });
    expect([...warnings, ...readWarnings]).toEqual([]);
    const outline = ({ joints, clips, parts }) => ({
      names: joints.slice(0, rig.joints.length).map(({ name }) => name),
      clips: clips.map(({ name, duration }) => ({ name, duration })),
      looks: parts
        .toSorted((a, b) => a.mesh.positions[0] - b.mesh.positions[0])
        .map(({ material: { gltf: _, ...material }, mesh }) => [
          material,
          mesh.colors,
          mesh.uvs[material.texture?.uvSet ?? 0],
        ]),
    });
    expect(outline(back)).toEqual(roughly(outline(rig)));
    expect(gap(cornersAt(back), cornersAt(rig))).toBeLessThan(1e-4);

    const play = await openInThree(bytes);
    for (const [clip, { duration }] of rig.clips.entries()) {
      for (const time of [0, 0.1, 0.49, 0.5, 0.83, 1.25, 1.57, 1.9, 2.3].filter((time) => time <= duration)) {
        const nodes = play(clip, time);
        for (const [joint, world] of worldsAt(rig, clip, time).entries()) {
          expect(gap(world, nodes[joint].matrixWorld.elements)).toBeLessThan(0.006);
        }
        const pose = samplePose(rig, [{ clip: rig.clips[clip], time, weight: 1 }]);
        for (const { joint, mesh } of rig.parts.filter(({ mesh }) => mesh.targets)) {
          const shown = nodes[joint].getObjectsByProperty('isMesh', true);
          const { morphTargetInfluences } = shown.find(
            ({ geometry }) => geometry.attributes.position.getX(0) === mesh.positions[0],
          );
          expect(gap(pose[joint].weights, morphTargetInfluences)).toBeLessThan(0.003);
        }
        expect(gap(cornersAt(back, clip, time), cornersAt(rig, clip, time))).toBeLessThan(0.015);
      }
    }
  });
  await fc.assert(property, RUNS);
}, 60_000);

test.each([createRobot, createDancer])('a built-in figure keeps its shape and motion: %#', async (create) => {
  const rig = create();
  const back = await readBack(rig);
  expect(back.joints.map(({ name, parent }) => [name, parent])).toEqual(
    rig.joints.map(({ name, parent }) => [name, parent]),
  );
  expect(
    gap(
      worldsAt(back, 2, 1.3).flatMap((m) => [...m]),
      worldsAt(rig, 2, 1.3).flatMap((m) => [...m]),
    ),
  ).toBeLessThan(0.003);
  expect(back.parts.map(({ mesh }) => mesh.indices.length).sort()).toEqual(
    rig.parts.map(({ mesh }) => mesh.indices.length).sort(),
  );
});

const boxes = (...materials) => {
  const mesh = createBox();
  const joints = materials.map((_, i) => createJoint(`Box ${i}`, -1));
  return {
    name: 'Boxes',
    joints,
    parts: materials.map((material, joint) => ({ joint, mesh, material })),
    clips: [],
  };
};
const textured = (bytes, transform) =>
  createMaterial({
    texture: {
      picture: { name: 'wood', bytes },
      uvSet: 0,
      wrap: ['repeat', 'repeat'],
      magnify: 'linear',
      transform,
    },
  });

test('what parts share is stored once', async () => {
  const material = textured(PIXEL);
  const { parts } = await readBack(boxes(material, material, { ...material, color: [1, 0, 0] }));
  expect(parts[1].mesh).toBe(parts[0].mesh);
  expect(parts[2].mesh.positions).toBe(parts[0].mesh.positions);
  expect(parts[2].material.texture.picture).toBe(parts[0].material.texture.picture);
});

test('what glTF cannot hold is named', async () => {
  const gif = new TextEncoder().encode('GIF89a and so on');
  const { warnings } = await writeValid(boxes(textured(gif), textured(PIXEL, [1, 0, 1, 1, 0, 0])));
  expectWarnings(warnings, /"wood" is left out/, /slant/);
});

test('empty rigs and meshes make valid files', async () => {
  const clips = [{ name: 'Nothing', duration: 3, tracks: [] }];
  expectWarnings((await writeValid({ name: '', joints: [], parts: [], clips })).warnings, /no joints/);
  const hollow = { joint: 0, mesh: { positions: new Float32Array() }, material: createMaterial() };
  const { bytes } = await writeValid({ name: '', joints: [createJoint('', -1)], parts: [hollow], clips });
  expect((await readFiles({ 'empty.glb': bytes })).rig).toMatchObject({
    parts: [],
    clips: [{ duration: 3 }],
  });
});

test('a bad rig, or a spin without end, is refused', async () => {
  await expectRefusal(
    writeGlb({ name: 'Bad', joints: [createJoint('a', 4)], parts: [], clips: [] }),
    'invalid-rig',
    /parent/,
  );
  await expectRefusal(writeGlb(spinner('linear', [0, 1], [0, 1e30])), 'too-large', /angle/);
});

const corpus = process.env.RIGSTAGE_CORPUS;
if (!corpus) test.skip('exports of the corpus are skipped: set RIGSTAGE_CORPUS to its folder', () => {});
else {
  const paths = readdirSync(corpus, { recursive: true }).sort();
  test.each(paths.filter((path) => /\.(gltf|glb|vrm|obj|bvh)$/i.test(path)))(
    '%s exports',
    async (model) => {
      const linked = paths.filter(
        (path) => path.startsWith(dirname(model)) && /\.(bin|mtl|png|jpe?g|webp)$/i.test(path),
      );
      const { rig } = await readFiles(
        Object.fromEntries([model, ...linked].map((path) => [path, readFileSync(join(corpus, path))])),
      );
      const back = await readBack(rig);
      expect(back.parts.length).toBe(rig.parts.length);
      const time = 0.4 * (rig.clips[0]?.duration ?? 0);
      const worlds = worldsAt(back, 0, time);
      for (const [joint, world] of worldsAt(rig, 0, time).entries()) {
        expect(gap(world, worlds[joint])).toBeLessThan(1e-3 * Math.hypot(...world));
      }
    },
    60_000,
  );
}
