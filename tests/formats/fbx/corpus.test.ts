import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { memoize } from '../../../src/rig/memoize.ts';
import { expectWarnings, readFiles } from '../gltf/tiny-gltf.ts';
import { distanceBetween, placeOf, posedPoints, sizeOf } from './pose.ts';

vi.setConfig({ testTimeout: 60_000 });

const corpus = process.env.RIGSTAGE_CORPUS;
const bytesOf = (path) => readFileSync(join(corpus, path));
const read = memoize((path) => readFiles({ [path]: bytesOf(path) }));

function referencePoints({ obj, scale, objUp }) {
  return [...String(bytesOf(`fbx/${obj}`)).matchAll(/^v\s+(\S+)\s+(\S+)\s+(\S+)/gm)].map((match) => {
    const [x, y, z] = match.slice(1).map((value) => scale * Number(value));
    return objUp === 'z' ? [x, z, -y] : [x, y, z];
  });
}

if (!corpus) test.skip('the FBX corpus is skipped: set RIGSTAGE_CORPUS to its folder', () => {});
else {
  test.each(JSON.parse(bytesOf('fbx/expected.json')))('$file is $obj', async (pose) => {
    const { rig } = await read(`fbx/${pose.file}`);
    const clip = rig.clips.find(({ name }) => name === pose.take);
    expect(clip?.name ?? null).toBe(pose.take);
    const reference = referencePoints(pose);
    const distance = distanceBetween(posedPoints(rig, clip, pose.seconds - pose.takeStart), reference);
    expect(distance / Math.hypot(...sizeOf(reference))).toBeLessThan(0.002);
  });

  test.each([
    [
      'maya_anim_interpolation_7700_binary',
      1 / 30,
      [0, -0.855, -1.133, -1.178, -1.109, -0.992, -0.875, -0.809, -0.858, -1.143, -2],
    ],
    [
      'maya_auto_clamp_7700_ascii',
      3 / 24,
      [0, 0.718, 0.92, 0.591, 2.059, 5.837, 9.042, 10.128, 10.927, 10.502],
    ],
  ])('%s moves as Maya shows it', async (name, step, centimetres) => {
    const { rig } = await read(`fbx/${name}.fbx`);
    for (const [i, x] of centimetres.entries()) {
      expect(Math.abs(100 * placeOf(rig, 'pCube1', rig.clips[0], i * step)[0] - x)).toBeLessThan(0.002);
    }
  });

  test.each(['blender_293_embedded_textures_7400_binary', 'maya_textured_cube_7500_ascii'])(
    '%s has its pictures',
    async (name) => {
      const { rig, warnings } = await read(`fbx/${name}.fbx`);
      const { picture } = rig.parts[0].material.texture;
      expect([picture.name, String.fromCharCode(...picture.bytes.subarray(1, 4))]).toEqual([
        'checkerboard_diffuse.png',
        'PNG',
      ]);
      expectWarnings(warnings, /^These maps of the materials are left out: /);
    },
  );

  test.each([
    ['pab/arnaud.fbx', 55, 0],
    ['quaternius-man/Male_Casual.fbx', 44, 11],
    ['quaternius-yeti/Yeti.fbx', 13, 10],
  ])('%s has a joint for each node, and a clip for each take with keys', async (path, joints, clips) => {
    const { rig } = await read(`fbx-characters/${path}`);
    expect([rig.joints.length, rig.clips.length]).toEqual([joints, clips]);
  });

  test('a character takes the clips of a file with no mesh, and stands upright in metres', async () => {
    const paths = ['locomotions', 'arnaud'].map((name) => `fbx-characters/pab/${name}.fbx`);
    const { rig } = await readFiles(Object.fromEntries(paths.map((path) => [path, bytesOf(path)])));
    expect([rig.name, ...rig.clips.map(({ name }) => name)]).toEqual(['arnaud.fbx', 'jog', 'run', 'walk']);
    const [, height] = sizeOf(posedPoints(rig, rig.clips[2], 0.3));
    expect(height).toBeGreaterThan(1.6);
    expect(height).toBeLessThan(2);
  });
}
