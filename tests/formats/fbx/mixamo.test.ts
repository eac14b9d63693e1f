import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readContainer } from '../../../src/formats/gltf/file/container.ts';
import { readModel, writeGlb } from '../../../src/formats/index.ts';
import { expectNumbers, expectWarnings, readFiles, TinyGltf } from '../gltf/tiny-gltf.ts';
import { TRIANGLE, toFiles } from '../obj/tiny-obj.ts';
import { mixamo } from './mixamo.ts';
import { placeOf, posedPoints, sizeOf } from './pose.ts';
import { TinyFbx } from './tiny-fbx.ts';

const CHARACTER = mixamo({ hasSkin: true });
const WALKING = mixamo({ frames: 60 });
const DANCING = mixamo({ hasSkin: true, frames: 30 });
const namesOf = ({ rig }) => [rig.name, ...rig.clips.map(({ name }) => name)];

/** After two seconds the hips have gone 1.8 m, and the left arm hangs. */
function expectWalk(rig) {
  const walk = rig.clips.find(({ name }) => name === 'Walking');
  expectNumbers(placeOf(rig, 'mixamorig:LeftHand', walk, 2), [0.15, 0.9, 1.8], 3);
}

test('a character is in metres, opaque and textured, and has no clip', async () => {
  const { rig, warnings } = await readFiles({ 'Remy.fbx': CHARACTER });
  expect([rig.clips, warnings, rig.joints.length]).toEqual([[], [], 17]);
  expectNumbers(sizeOf(posedPoints(rig)), [1.48, 1.6, 0]);
  expect(rig.parts[0].material).toMatchObject({
    name: 'Ch01_body',
    opacity: 1,
    alpha: 'opaque',
    texture: { picture: { name: 'Ch01_1001_Diffuse.png' } },
  });
});

test('its normal map comes out in an export', async () => {
  const { json } = readContainer((await writeGlb((await readFiles({ 'Remy.fbx': CHARACTER })).rig)).bytes);
  const [{ normalTexture, pbrMetallicRoughness }] = json.materials;
  const names = [normalTexture, pbrMetallicRoughness.baseColorTexture].map(
    ({ index }) => json.images[json.textures[index].source].name,
  );
  expect(names).toEqual(['Ch01_1001_Normal.png', 'Ch01_1001_Diffuse.png']);
});

test('a motion is named after its file, alone or added to a character', async () => {
  const alone = await readFiles({ 'Walking.fbx': WALKING });
  expect([namesOf(alone), alone.rig.parts]).toEqual([['Walking.fbx', 'Walking'], []]);
  expectWalk(alone.rig);
  const { rig: onto } = await readFiles({ 'Remy.fbx': CHARACTER });
  expectWalk((await readModel({ files: toFiles({ 'Walking.fbx': WALKING }) }, { onto })).rig);
});

test('so is an added take that still has the name which its program gave it', async () => {
  const take = (name) => {
    const fbx = new TinyFbx();
    fbx.animate(fbx.take(name, 0, 1), fbx.mesh('door'), 'Lcl Rotation', {
      Y: [
        [0, 0],
        [1, 90],
      ],
    });
    return fbx.binary();
  };
  const { rig: onto } = await readFiles({ 'Door.fbx': take('Take 001') });
  const files = toFiles({ 'Open.fbx': take('Take 001'), 'Shut.fbx': take('Scene'), 'b.fbx': take('Slam') });
  const added = await readModel({ files }, { onto });
  expect([namesOf(added), added.warnings]).toEqual([['Door.fbx', 'Take 001', 'Open', 'Shut', 'Slam'], []]);
});

test('the pictures of a motion are not missed', async () => {
  const fbx = new TinyFbx();
  const door = fbx.mesh('door');
  fbx.texture(fbx.material(door, 'wood'), 'DiffuseColor', 'wood.png');
  fbx.animate(fbx.take('Open', 0, 1), door, 'Lcl Rotation', { Y: [[0, 90]] });
  const gltf = new TinyGltf().textured({ uri: 'wood.png' });
  gltf.animate('translation', [0], gltf.accessor('VEC3', [1, 2, 3])).json.nodes[0].name = 'door';
  for (const contents of [{ 'a.fbx': fbx.binary() }, { 'a.glb': gltf.glb() }]) {
    const { rig: onto, warnings } = await readFiles(contents);
    expect(warnings.join()).toMatch(/wood\.png/);
    expect((await readModel({ files: toFiles(contents) }, { onto })).warnings.join()).not.toMatch(/wood/);
  }
});

const PACK = { 'Dancing.fbx': DANCING, 'Walking.fbx': WALKING, 'Remy.fbx': CHARACTER };
const OTHER_FIGURE = mixamo({ hasSkin: true, frames: 30, prefix: 'mixamorig7:' });

test.each([
  ['loose', PACK],
  ['zipped', { 'Pack.zip': zipSync(PACK) }],
  [
    'with the character in a folder',
    { 'Dancing.fbx': DANCING, 'Walking.fbx': WALKING, 'people/Remy.fbx': CHARACTER },
  ],
  ['with a motion on another figure', { ...PACK, 'Dancing.fbx': OTHER_FIGURE }],
])('of downloads %s, the character is the model and the rest are clips', async (_, files) => {
  const read = await readFiles(files);
  expect(namesOf(read)).toEqual(['Remy.fbx', 'Dancing', 'Walking']);
  expect(read.warnings[0]).toMatch(/^Only clips are taken from .*Dancing\.fbx/);
  expectWalk(read.rig);
});

test('with no character, the first motion that has a skin is the model', async () => {
  const files = { 'Walking.fbx': WALKING, 'Dancing.fbx': DANCING, 'Jumping.fbx': DANCING };
  expect(namesOf(await readFiles(files))).toEqual(['Dancing.fbx', 'Dancing', 'Jumping', 'Walking']);
});

test('a still pose with a skin is a clip too', async () => {
  const files = { 'Sitting.fbx': mixamo({ hasSkin: true, hips: 50 }), 'Remy.fbx': CHARACTER };
  expect(namesOf(await readFiles(files))).toEqual(['Remy.fbx', 'Sitting']);
});

test('a glTF character takes the motions too', async () => {
  const { bytes } = await writeGlb((await readFiles({ 'Remy.fbx': CHARACTER })).rig);
  const read = await readFiles({ 'Dancing.fbx': DANCING, 'Walking.fbx': WALKING, 'Remy.glb': bytes });
  expect(namesOf(read)).toEqual(['Remy.glb', 'Dancing', 'Walking']);
  expectWalk(read.rig);
});

test("of Unity's Hero@Run.fbx and Hero.fbx, the one with no motion is the model", async () => {
  const hero = (take) => {
    const fbx = new TinyFbx();
    const root = fbx.node('root');
    fbx.mesh('body', { parent: root });
    if (take)
      fbx.animate(fbx.take(take, 0, 1), root, 'Lcl Rotation', {
        X: [
          [0, 0],
          [1, 90],
        ],
      });
    return fbx.binary();
  };
  const files = { 'Hero@Run.fbx': hero('run'), 'Hero.fbx': hero(), 'Hero@Jump.fbx': hero('leap') };
  expect(namesOf(await readFiles(files))).toEqual(['Hero.fbx', 'run', 'leap']);
});

test('a file of version 6 does not keep another from being the model', async () => {
  const { rig, warnings } = await readFiles({
    'old.fbx': new TinyFbx().binary({ version: 6100 }),
    'a.obj': TRIANGLE,
  });
  expect(rig.name).toBe('a.obj');
  expectWarnings(warnings, /old\.fbx: it is FBX version 6\.1/);
});
