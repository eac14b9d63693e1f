import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { gatherFiles } from '../../../src/cli/gather-files.ts';
import { readModel } from '../../../src/formats/index.ts';
import { folderOf } from '../../cli/folder.ts';
import { expectNumbers, expectWarnings, readFiles } from '../gltf/tiny-gltf.ts';
import { layer, picture, TinyFbx, TRIANGLE } from './tiny-fbx.ts';

const GREEN = picture();

function painted(properties, model) {
  const fbx = new TinyFbx();
  return { fbx, material: fbx.material(fbx.mesh('mesh'), 'paint', properties, model) };
}
const materialOf = async (fbx, files) => (await fbx.read(files)).rig.parts[0].material;

function linking(path) {
  const { fbx, material } = painted({ DiffuseColor: [0, 0, 0] });
  fbx.texture(material, 'DiffuseColor', path);
  return fbx;
}

test('colours are multiplied by their factors, and the template fills in the rest', async () => {
  const { fbx } = painted({
    DiffuseColor: [1, 0.5, 0],
    DiffuseFactor: 0.5,
    ShininessExponent: 50,
    EmissiveColor: [0, 0, 1],
  });
  fbx.templates.Material = { SpecularColor: [1, 1, 1], SpecularFactor: 0.25, EmissiveFactor: 2 };
  expect(await materialOf(fbx)).toMatchObject({
    name: 'paint',
    color: [0.5, 0.25, 0],
    specular: [0.25, 0.25, 0.25],
    shininess: 50,
    emissive: [0, 0, 2],
  });
  expect((await materialOf(painted({ SpecularColor: [1, 1, 1] }, 'lambert').fbx)).specular).toEqual([
    0, 0, 0,
  ]);
});

test("Blender's colours are linear", async () => {
  const { fbx } = painted({ DiffuseColor: [1, 0.214, 0] });
  fbx.creator = 'Blender (stable FBX IO) - 4.2.0';
  expectNumbers((await materialOf(fbx)).color, [1, 0.5, 0], 3);
});

test.each([
  [{ TransparencyFactor: 1 }, 1],
  [{ TransparencyFactor: 1, TransparentColor: [0, 0, 0] }, 1],
  [{ TransparencyFactor: 1, TransparentColor: [1, 1, 1] }, 1],
  [{ TransparencyFactor: 0, TransparentColor: [1, 1, 1] }, 1],
  [{ TransparencyFactor: 1, TransparentColor: [0.75, 0.75, 0.75] }, 0.25],
  [{ TransparencyFactor: 0.75 }, 0.25],
  [{ TransparencyFactor: 0.5, TransparentColor: [1, 0, 0], Opacity: 0.5 }, 0.5],
])('%j has the opacity %d', async (properties, opacity) => {
  expect(await materialOf(painted(properties).fbx)).toMatchObject({
    opacity,
    alpha: opacity < 1 ? 'blend' : 'opaque',
  });
});

test.each([
  ['a cut-out', (x) => (x < 8 ? 0 : 255), false, 'mask'],
  ['soft', () => 128, false, 'opaque'],
  ['soft', () => 128, true, 'blend'],
])('alpha that is %s, with or without a link to the transparency', async (_, alphaAt, isLinked, alpha) => {
  const { fbx, material } = painted();
  const texture = fbx.texture(
    material,
    'DiffuseColor',
    'hair.png',
    picture((x) => [0, 0, 0, alphaAt(x)]),
  );
  if (isLinked) fbx.connect(texture, material, 'TransparentColor');
  expect((await materialOf(fbx)).alpha).toBe(alpha);
});

test.each(['DiffuseColor', 'Maya|TEX_color_map', 'Maya|baseColor', '3dsMax|Parameters|base_color_map'])(
  'a picture that is embedded once shows on %s, in both encodings',
  async (property) => {
    const { fbx, material } = painted({ DiffuseColor: [0, 0, 0] });
    fbx.texture(material, property, 'tex\\leaf.png');
    fbx.texture(material, 'EmissiveColor', 'tex\\leaf.png', GREEN);
    for (const bytes of [fbx.binary(), fbx.ascii()]) {
      const { color, texture, emissiveTexture } = (await readFiles({ 'a.fbx': bytes })).rig.parts[0].material;
      expect([color, texture.picture]).toEqual([[1, 1, 1], { name: 'leaf.png', bytes: GREEN }]);
      expect(emissiveTexture.picture).toBe(texture.picture);
    }
  },
);

test("a texture has its uv set, wrapping and transform, in the file's uvs whose v runs up", async () => {
  const fbx = new TinyFbx();
  const node = fbx.node('mesh');
  fbx.geometry(
    node,
    TRIANGLE,
    ...['map1', 'decal'].map((name) => layer('UV', 'AllSame', [0.1, 0.2], undefined, name)),
  );
  const properties = {
    UVSet: 'decal',
    WrapModeV: 1,
    Scaling: [2, 3, 1],
    Rotation: [0, 0, 90],
    Translation: [0.5, 0.25, 0],
  };
  fbx.texture(fbx.material(node, 'paint'), 'DiffuseColor', 'a.png', GREEN, properties);
  const {
    uvSet,
    wrap,
    transform: [a, b, c, d, e, f],
  } = (await materialOf(fbx)).texture;
  expect([uvSet, wrap]).toEqual([1, ['repeat', 'clamp']]);
  expectNumbers([a * 0.1 + c * 0.8 + e, b * 0.1 + d * 0.8 + f], [0.5 - 0.6, 1 - (0.25 + 0.2)]);
});

test('maps that a rig cannot have are named', async () => {
  const { fbx, material } = painted();
  const layered = fbx.add('LayeredTexture', '', '', material, { property: 'DiffuseColor' });
  for (const path of ['base.png', 'dirt.png']) fbx.texture(layered, undefined, path, GREEN);
  for (const property of ['Bump', 'TransparentColor']) fbx.texture(material, property, 'other.png');
  const { rig, warnings } = await fbx.read();
  expect(rig.parts[0].material.texture.picture.name).toBe('base.png');
  expectWarnings(warnings, /left out: DiffuseColor \(all layers but the first\), Bump, opacity/);
});

test.each([
  ['..\\..\\Users\\Ann\\My Maps\\Leaf #1.PNG', 'leaf #1.png'],
  ['C:\\maps\\leaf.png', 'a.fbm/leaf.png'],
  ['/Users/ann/leaf.psd', 'textures/leaf.png'],
])('%s is found as %s, among files and by the command', async (written, stored) => {
  const fbx = linking(written);
  expect((await materialOf(fbx, { [stored]: GREEN })).texture.picture.bytes).toEqual(GREEN);
  const at = folderOf({ 'a.fbx': fbx.binary(), [stored]: GREEN, 'other.png': GREEN });
  expect([...(await gatherFiles([at('a.fbx')])).keys()].sort()).toEqual(['a.fbx', stored].sort());
});

test('by URL, a picture is found in the .fbm folder', async () => {
  const files = { '/m/a.fbx': linking('C:\\maps\\leaf.png').binary(), '/m/a.fbm/leaf.png': GREEN };
  const server = createServer(({ url }, response) =>
    response.writeHead(files[url] ? 200 : 404).end(files[url]),
  );
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const { rig, warnings } = await readModel({ url: `http://127.0.0.1:${server.address().port}/m/a.fbx` });
  expect([rig.parts[0].material.texture.picture.bytes, warnings]).toEqual([GREEN, []]);
});

test('a missing picture is named, and its black stand-in is not shown', async () => {
  const { rig, warnings } = await linking('leaf.png').read();
  expect(rig.parts[0].material.color).toEqual([0.8, 0.8, 0.8]);
  expectWarnings(warnings, /"leaf\.png" is not among the files/);
});

test.each([
  ['A_Texture.png', 'A_Texture.png'],
  ['maps/paint.png', 'paint.png'],
  ['a.png', undefined],
])('a file that links to no picture is given %s, and shows %s', async (path, shown) => {
  const { rig, warnings } = await painted().fbx.read({ [path]: GREEN });
  expect(rig.parts[0].material.texture?.picture.name).toBe(shown);
  expectWarnings(warnings, ...(shown ? [/is used for the material "paint"/] : []));
});
