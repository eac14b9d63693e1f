import { crc32, inflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { expectWarnings, PNG } from '../gltf/tiny-gltf.ts';
import { read, TRIANGLE } from './tiny-obj.ts';

const obj = (library = 'a.mtl', name = 'skin') => `mtllib ${library}\nusemtl ${name}\n${TRIANGLE}`;

async function readMaterial(lines, files = { 'p.png': PNG }) {
  const { rig, warnings } = await read({ 'a.obj': obj(), 'a.mtl': `newmtl skin\n${lines}`, ...files });
  return { ...rig.parts[0], warnings };
}

test.each([
  [
    'Kd .1 .2 .3 // brick\nKs 0.5\nKe 2 0 0\nNs 96',
    {
      color: [0.1, 0.2, 0.3],
      specular: [0.5, 0.5, 0.5],
      emissive: [2, 0, 0],
      shininess: 96,
      alpha: 'opaque',
      twoSided: true,
    },
  ],
  ['kd 2 -1 0\nNs 1e9', { color: [1, 0, 0], shininess: 1000 }],
  ['Ks 1 1 1\nillum 1', { specular: [0, 0, 0] }],
  ['Ks 1 1 1\nNs 0', { specular: [0, 0, 0], shininess: 1 }],
  ['Ks 1 1 1\nPr 0.5\nPm 1', { roughness: 0.5, metallic: 1, shininess: 250 }],
  ['Ks 1 1 1\nPr 2\nPm -1', { roughness: 1, metallic: 0, specular: [0, 0, 0] }],
  ['Pr 0.5\nNs 96', { roughness: 0.5, shininess: 96 }],
  ['d -halo 0.25', { opacity: 0.25, alpha: 'blend' }],
  ['Tr 0.25', { opacity: 0.75, alpha: 'blend' }],
  ['d 1\nTr 0.5', { opacity: 1, alpha: 'opaque' }],
  ['Tr 1', { opacity: 1 }],
  ['Kd 0 0 0', { color: [0, 0, 0] }],
  ['Kd 0 0 0\nmap_Kd p.png', { color: [1, 1, 1], texture: { wrap: ['repeat', 'repeat'] } }],
  [
    'Kd 0.5 0.5 0.5\nmap_Kd -clamp on p.png -bm 1',
    { color: [0.5, 0.5, 0.5], texture: { wrap: ['clamp', 'clamp'] } },
  ],
  // The file's (0, 0) shows (0.5, 0.25) of the picture: in the rig, where v runs down, (0, 1) shows (0.5, 0.75).
  ['map_Kd -o 0.5 0.25 -s 2 3 1 p.png', { texture: { transform: [2, 0, 0, 3, 0.5, -2.25] } }],
  ['map_Kd p.png\nmap_d p.png', { alpha: 'blend' }],
  ['Ke 0 0 0\nmap_Ke p.png', { emissive: [1, 1, 1], emissiveTexture: { picture: { name: 'p.png' } } }],
  ['map_Kd .\nmap_Bump gone.png', { color: [1, 1, 1] }],
])('%j', async (lines, expected) => {
  const { material, warnings } = await readMaterial(lines);
  expect({ material, warnings }).toMatchObject({ material: expected, warnings: [] });
});

test.each([
  ['Kd spectral a.rfl', { color: [1, 1, 1] }, /^a\.mtl: line 2: a colour/],
  ['\nd half', { opacity: 1 }, /^a\.mtl: line 3: a value/],
  ['Kd 0 0 0\nmap_Kd gone.png', { color: [1, 1, 1] }, /^a\.mtl: a picture is left out: "gone\.png"/],
  ['Ke 1 1 1\nmap_Ke gone.png', { emissive: [0, 0, 0] }, /gone\.png/],
  ['map_Kd p.png\nmap_d mask.png', { alpha: 'opaque' }, /opacity map "mask\.png"/],
  ['map_Kd a.mtl', { color: [1, 1, 1] }, /a\.mtl is not a PNG/],
])('%j is told', async (lines, expected, words) => {
  const { material, warnings } = await readMaterial(lines);
  expect(material).toMatchObject(expected);
  expectWarnings(warnings, words);
});

test.each([
  ['"my skin.png"', 'my skin.png'],
  ['skin-s 2.png', 'skin-s 2.png'],
  ['-s 2 2 2 3.png', '3.png'],
  ['100%20#1.png', '100%20#1.png'],
  ['C:\\Users\\me\\\\maps\\p.png', 'textures/p.png'],
  ['P.PNG', 'p.png', /p\.png is used for "P\.PNG"/],
  ['maps/p.psd', 'p.jpg', /p\.jpg is used for "maps\/p\.psd"/],
])('the picture %s is %s', async (path, name, ...told) => {
  const { material, mesh, warnings } = await readMaterial(`map_Kd ${path}`, {
    [name]: PNG,
    'maps/p.psd': '8BPS',
  });
  expect([material.texture.picture.bytes, mesh.uvs.length]).toEqual([PNG, 1]);
  expectWarnings(warnings, ...told);
});

describe('libraries', () => {
  const RED = 'newmtl skin\nKd 1 0 0';
  test.each([
    [{ 'a.obj': obj('my b.mtl my a.mtl'), 'my a.mtl': RED, 'my b.mtl': 'newmtl other' }],
    [
      {
        'a.obj': obj('a.mtl', 'Material #25'),
        'a.mtl': 'newmtl Material #24\nnewmtl Material #25\nKd 1 0 0\nnewmtl Material',
      },
    ],
    [{ 'a.obj': `usemtl skin\n${TRIANGLE}`, 'a.mtl': RED }],
    [{ 'a.obj': `mtllib a.mtl\n${TRIANGLE}`, 'a.mtl': RED }],
    [{ 'a.obj': obj('old.mtl'), 'a.mtl': RED }, /a\.mtl is used for "old\.mtl"/],
  ])('material %# is found', async (files, ...told) => {
    const { rig, warnings } = await read(files);
    expect(rig.parts[0].material.color).toEqual([1, 0, 0]);
    expectWarnings(warnings, ...told);
  });

  test('an undefined material is named', async () =>
    expectWarnings(
      (await read({ 'a.obj': obj('a.mtl', 'fur'), 'a.mtl': RED })).warnings,
      /^a\.obj: .*"fur"/,
    ));

  test('pictures are sought from the MTL, and only like materials are shared', async () => {
    const textured = 'newmtl skin\nmap_Kd p.png';
    const other = new Uint8Array([...PNG, 1]);
    const { rig } = await read({
      'a.obj': obj('x/a.mtl'),
      'b.obj': obj('x/b.mtl'),
      'c.obj': obj('y/a.mtl'),
      'x/a.mtl': textured,
      'x/b.mtl': textured,
      'y/a.mtl': textured,
      'p.png': '',
      'x/p.png': PNG,
      'y/p.png': other,
    });
    const [a, b, c] = rig.parts.map(({ material }) => material);
    expect(a).toBe(b);
    expect([a, c].map(({ texture }) => texture.picture.bytes)).toEqual([PNG, other]);
  });
});

describe('BMP and TGA become PNG', () => {
  const words = (...values) => [...new Uint8Array(new Int32Array(values).buffer)];
  const bmp = (height, depth, palette, rows) => [
    66,
    77,
    ...words(0, 0, 54 + palette.length, 40, 2, height, 1 + (depth << 16), 0, 0, 0, 0, 0, 0),
    ...palette,
    ...rows,
  ];
  const tga = (type, depth, descriptor, map, rest) => [
    1,
    +(map.length > 0),
    type,
    0,
    0,
    map.length / 3,
    0,
    24,
    0,
    0,
    0,
    0,
    2,
    0,
    2,
    0,
    depth,
    descriptor,
    99,
    ...map,
    ...rest,
  ];
  const [RED, BLUE] = [
    [0, 0, 255],
    [255, 0, 0],
  ];
  /** Two rows, each after its filter byte: red and red, then blue and red. */
  const rows = (alpha = 255) => [0, 255, 0, 0, 255, 255, 0, 0, 255, 0, 0, 0, 255, alpha, 255, 0, 0, 255];

  test.each([
    ['p.bmp', bmp(2, 24, [], [...BLUE, ...RED, 0, 0, ...RED, ...RED, 0, 0]), rows()],
    [
      'p.bmp',
      bmp(
        -2,
        32,
        [],
        [RED, RED, BLUE, RED].flatMap((color) => [...color, 0]),
      ),
      rows(),
    ],
    ['p.bmp', bmp(2, 4, [...RED, 0, ...BLUE, 0], [0x10, 0, 0, 0, 0, 0, 0, 0]), rows()],
    ['p.tga', tga(2, 24, 0, [], [BLUE, RED, RED, RED].flat()), rows()],
    ['p.tga', tga(10, 32, 0x28, [], [0x81, ...RED, 255, 1, ...BLUE, 7, ...RED, 255]), rows(7)],
    ['p.tga', tga(1, 8, 0, [...RED, ...BLUE], [1, 0, 0, 0]), rows()],
    ['p.tga', tga(11, 8, 0, [], [0x83, 9]), [0, 9, 9, 9, 255, 9, 9, 9, 255, 0, 9, 9, 9, 255, 9, 9, 9, 255]],
  ])('%s %#', async (name, bytes, expected) => {
    const { material } = await readMaterial(`map_Kd ${name}`, { [name]: new Uint8Array(bytes) });
    const png = Buffer.from(material.texture.picture.bytes);
    expect([...png.subarray(16, 26)]).toEqual([0, 0, 0, 2, 0, 0, 0, 2, 8, 6]);
    expect([...inflateSync(png.subarray(41, -16))]).toEqual(expected);
    expect(png.readUint32BE(png.length - 16)).toBe(crc32(png.subarray(37, -16)));

    const cut = await readMaterial(`map_Kd ${name}`, { [name]: new Uint8Array(bytes.slice(0, -4)) });
    expectWarnings(cut.warnings, /is cut short/);
  });
});

test.each([
  ['#ff0000', '#aa00ff', '//maps/p.png'],
  ['Paint #a', 'Paint #b', '-s 1 1 1 //maps/p.png'],
  ['skin # the body', 'bone //unused', 'p.png #mine'],
])('the material %s is not taken for %s, and finds %s', async (used, other, map) => {
  const { rig, warnings } = await read({
    'a.obj': `mtllib a.mtl\nusemtl ${used}\n${TRIANGLE}`,
    'a.mtl': `newmtl ${used}\nKd 1 0 0\nmap_Kd ${map}\nnewmtl ${other}\nKd 0 0 1`,
    'p.png': PNG,
  });
  expect(rig.parts[0].material).toMatchObject({ color: [1, 0, 0], texture: { picture: { name: 'p.png' } } });
  expect(warnings).toEqual([]);
});
