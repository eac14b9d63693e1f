import { expect, test } from 'vitest';
import { gatherFiles } from '../../src/cli/gather-files.ts';
import { folderOf } from './folder.ts';

const namesOf = async (...inputs) => [...(await gatherFiles(inputs)).keys()].sort();

test.each([
  ['options and spaces', '-s 1 1 1 leaf green.png', 'leaf green.png'],
  ['a drive and backslashes', 'C:\\My Work\\tex\\Leaf.PNG', 'textures/leaf.png'],
  ['the wrong extension', 'leaf.tif', 'leaf.jpg'],
  ['options after it, as Maya writes', 'leaf.png -bm 0.5', 'leaf.png'],
  ['quotes', '"my leaf.png"', 'my leaf.png'],
  ['a number sign', 'Map #2.png', 'Map #2.png'],
  ['a comment', 'leaf.png # the leaf', 'leaf.png'],
])('an OBJ brings its MTL, and a texture named with %s', async (_, written, stored) => {
  const at = folderOf({
    'a.obj': 'mtllib my looks.mtl\r\n',
    'my looks.mtl': `newmtl leaf\r\n  map_Kd ${written}\r\n`,
    [stored]: '',
    'green.png': '',
    'b.obj': '',
  });
  expect(await namesOf(at('a.obj'))).toEqual(['a.obj', 'my looks.mtl', stored].sort());
});

test('a glTF brings buffers and pictures, and no other kind of file', async () => {
  const json = {
    buffers: [{ uri: 'my%20a.bin' }, { uri: 'notes.txt' }],
    images: [{ uri: '../textures/b.png' }, {}],
  };
  const at = folderOf({
    'm/a.gltf': JSON.stringify(json),
    'm/my a.bin': '',
    'textures/b.png': '',
    'm/notes.txt': '',
  });
  expect(await namesOf(at('m/a.gltf'))).toEqual(['m/a.gltf', 'm/my a.bin', 'textures/b.png']);
});

test.each(['a.json', 'a'])('a glTF that is named %s brings its buffer', async (name) => {
  const at = folderOf({ [name]: JSON.stringify({ asset: {}, buffers: [{ uri: 'b.bin' }] }), 'b.bin': '' });
  expect(await namesOf(at(name))).toEqual([name, 'b.bin']);
});

test('a folder gives the kinds that open, and nothing hidden', async () => {
  const names = [
    'a.obj',
    'c.fbx',
    'd.vrma',
    'walk/b.BVH',
    '._a.obj',
    '.git/c.obj',
    'node_modules/d.glb',
    'key.pem',
  ];
  const at = folderOf(Object.fromEntries(names.map((name) => [name, ''])));
  expect(await namesOf(at(), at('a.obj'))).toEqual(['a.obj', 'c.fbx', 'd.vrma', 'walk/b.BVH']);
  await expect(namesOf(folderOf({ 'key.pem': '' })())).rejects.toThrow('holds nothing that Rigstage opens');
});

test('numbered parts come in the order of their numbers', async () => {
  const names = ['part1.obj', 'part2.obj', 'part10.obj'];
  const at = folderOf(Object.fromEntries(names.map((name) => [name, ''])));
  expect([...(await gatherFiles([at()])).keys()]).toEqual(names);
});
