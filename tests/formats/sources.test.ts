import { createServer } from 'node:http';
import { zipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { oneAxisMap, readModel } from '../../src/formats/index.ts';
import { CORNERS, expectRefusal, expectWarnings, PNG, readFiles, TinyGltf } from './gltf/tiny-gltf.ts';
import { gridText, read, TRIANGLE } from './obj/tiny-obj.ts';

const tiny = new TinyGltf();
const zeros = new Uint8Array(36);
const cornersOf = ({ rig }) => [...rig.parts[0].mesh.positions];

afterEach(() => vi.restoreAllMocks());

describe('containers', () => {
  test.each([
    ['a.gltf', tiny.text()],
    ['marked.gltf', `\ufeff\r\n${tiny.text()}`],
    ['a.vrm', tiny.glb()],
    ['binary.gltf', tiny.glb()],
    ['text.glb', tiny.text()],
    ['download', tiny.text()],
    ['zero-padded.glb', tiny.glb('\0')],
  ])('%s is known by its content', async (name, content) => {
    const model = await readFiles({ 'package.json': '{"name":"x"}', [name]: content });
    expect([model.rig.name, cornersOf(model), model.warnings]).toEqual([name, CORNERS, []]);
  });

  test.each([
    ['', 'invalid-file', /^a\.glb: it is empty/],
    ['solid cube', 'invalid-file', /neither a GLB nor glTF/],
    ['version https://git-lfs.github.com/spec/v1', 'invalid-file', /Git LFS/],
    ['{"name":"x"}', 'invalid-file', /JSON, but not glTF/],
    [tiny.text().slice(0, -9), 'invalid-file', /JSON cannot be parsed/],
    [tiny.glb().subarray(0, -9), 'invalid-file', /cut short/],
    ['{"asset":{"version":"1.0"},"nodes":{}}', 'unsupported', /glTF 1\.0.*convert/],
    [tiny.glb().fill(1, 4, 5), 'unsupported', /glTF 1\.0/],
  ])('refusal %# names its cause', (content, code, words) =>
    expectRefusal(readFiles({ 'a.glb': content }), code, words),
  );

  test.each([[undefined], [{}], [{ files: [] }], [{ files: [null] }], [{ url: 'a.glb' }]])(
    '%j is no source',
    (source) => expectRefusal(readModel(source), 'invalid-argument', /Give/),
  );
});

describe('loose files', () => {
  test.each([
    ['my%20data.bin', 'my data.bin'],
    ['my%20data.bin', 'my%20data.bin'],
    ['100%.bin', '100%.bin'],
    ['caf\u00e9.bin', 'cafe\u0301.bin'],
    ['C:\\export\\Data.BIN', 'data.bin'],
    ['../buffers/data.bin', 'data.bin'],
  ])('%s finds %s', async (uri, name) => {
    const model = await readFiles({
      [name]: tiny.binary(),
      '._a.gltf': tiny.text(),
      'a.gltf': tiny.text(uri),
    });
    expect([model.rig.name, cornersOf(model), model.warnings]).toEqual(['a.gltf', CORNERS, []]);
  });

  test('the path decides between files of one name', async () => {
    const model = await readFiles({
      'old/top/low/d.bin': zeros,
      'top/d.bin': zeros,
      'top/low/D.bin': zeros,
      'top/low/d.bin': tiny.binary(),
      'top/models/a.gltf': tiny.text('..\\low\\d.bin'),
    });
    expect([cornersOf(model), model.warnings]).toEqual([CORNERS, []]);
  });

  test.each([
    ['the nearest', 'C:/work/d.bin', 'leg/data/d.bin', 'arm/data/d.bin'],
    ['the one whose path ends alike', 'C:/work/new/d.bin', 'arm/old/d.bin', 'arm/new/d.bin'],
  ])('a path from another disk finds %s', async (_, uri, wrong, right) => {
    const model = await readFiles({ [wrong]: zeros, [right]: tiny.binary(), 'arm/a.gltf': tiny.text(uri) });
    expect([cornersOf(model), model.warnings]).toEqual([CORNERS, []]);
  });

  test('a guess between files is told', async () => {
    const model = await readFiles({
      'x/d.bin': tiny.binary(),
      'y/d.bin': zeros,
      'a.gltf': tiny.text('d.bin'),
    });
    expectWarnings(model.warnings, /could be "d\.bin".*x\/d\.bin/);
  });

  test('of several models, the first is loaded', async () => {
    const { rig, warnings } = await readFiles({ 'b.glb': tiny.glb(), 'a.gltf': tiny.text() });
    expect(rig.name).toBe('b.glb');
    expectWarnings(warnings, /b\.glb is loaded, and not a\.gltf/);
  });

  test('no model among the files', () =>
    expectRefusal(readFiles({ 'a.png': PNG, 'd.bin': zeros }), 'invalid-file', /None of a\.png, d\.bin/));

  test('a missing or short buffer is named', async () => {
    const files = { 'a.gltf': tiny.text('d.bin') };
    await expectRefusal(readFiles(files), 'missing-file', /^a\.gltf: buffers\[0\]: "d\.bin" is not among/);
    await expectRefusal(readFiles({ ...files, 'd.bin': 'abc' }), 'invalid-file', /"d\.bin".*only 3/);
  });

  test('a GLB takes a picture from beside it', async () => {
    const { rig } = await readFiles({
      'a.glb': new TinyGltf().textured({ uri: 'p.png' }).glb(),
      'p.png': PNG,
    });
    expect(rig.parts[0].material.texture.picture).toEqual({ name: 'p.png', bytes: PNG });
  });

  test('nothing is fetched, whatever the URIs', async () => {
    const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('fetched'));
    const gltf = new TinyGltf().textured({ uri: 'http://127.0.0.1/p.png' });
    const { rig, warnings } = await readFiles({ 'a.gltf': gltf.text() });
    expect(rig.parts[0].material.texture).toBeUndefined();
    expectWarnings(warnings, /p\.png" is not among/);
    await expectRefusal(
      readFiles({ 'a.gltf': gltf.text('http://127.0.0.1/d.bin') }),
      'missing-file',
      /d\.bin/,
    );
    const remote = {
      'a.obj': Buffer.from(`mtllib http://127.0.0.1/b.mtl a.mtl\nusemtl skin\n${TRIANGLE}`),
      'a.mtl': Buffer.from('newmtl skin\nmap_Kd //127.0.0.1/p.png\nmap_Ke http://127.0.0.1/q.png'),
    };
    for (const files of [remote, { 'a.zip': zipSync(remote) }]) {
      expectWarnings((await read(files)).warnings, /b\.mtl" is not/, /p\.png" is not/, /q\.png" is not/);
    }
    expect(fetch).not.toHaveBeenCalled();
  });
});

describe('choosing', () => {
  test.each([
    [{ 'a.obj': TRIANGLE, 'b.glb': tiny.glb() }, 'b.glb', /and not a\.obj/],
    [{ 'x/web/b.glb': tiny.glb(), 'x/a.obj': TRIANGLE }, 'a.obj', /and not x\/web\/b\.glb/],
    [{ 'x/old/a.obj': TRIANGLE, 'x/a.obj': TRIANGLE }, 'a.obj', /and not x\/old\/a\.obj/],
    [{ 'Debug/main.obj': 'L\x01\0\0', 'a.obj': TRIANGLE }, 'a.obj', /damaged.*Debug\/main\.obj/],
    [{ 'a.obj': TRIANGLE, 'Walk.dae': '<COLLADA>' }, 'a.obj', /not read: Walk\.dae/],
    [{ 'a.obj': Buffer.from(`g t\xeate\n${TRIANGLE}`, 'latin1') }, 'a.obj', /line 1: a name is not UTF-8/],
    [{ 'a.obj': TRIANGLE, 'b.obj': TRIANGLE }, 'a and 1 more'],
    [
      { 'README.txt': 'Version\n2\nWrite\nv 0 0 0\nfor a vertex.', download: `# Cube\n${TRIANGLE}` },
      'download',
    ],
  ])('the model of files %#', async (files, name, ...told) => {
    const { rig, warnings } = await read(files);
    expect([rig.name, rig.clips]).toEqual([name, []]);
    expectWarnings(warnings, ...told);
  });

  test.each([
    [{ 'file.txt': '0 1\n2 3\n' }, /^file\.txt: pose text .*together with a model/],
    [{ 'a.dae': '<COLLADA>', 'a.png': PNG }, /^a\.dae: .*Export it as glTF/],
    [{ 'a.mtl': 'newmtl skin' }, /^a\.mtl: it is not a model.*\.obj/],
    [{ 'a.obj': 'version https://git-lfs.github.com/spec/v1' }, /^a\.obj: .*Git LFS/],
  ])('files %# are refused', (files, words) => expectRefusal(read(files), 'invalid-file', words));

  test('a file above the limit is refused unread', async () => {
    const file = Object.defineProperty(new File([TRIANGLE], 'a.obj'), 'size', { value: 2 ** 30 + 1 });
    const whole = vi.spyOn(file, 'arrayBuffer');
    await expectRefusal(readModel({ files: [file] }), 'too-large', /^a\.obj: it has 1,073,741,825 bytes/);
    expect(whole).not.toHaveBeenCalled();
  });
});

describe('motion', () => {
  const figure = { 'body.obj': TRIANGLE, 'arm.obj': TRIANGLE };
  const bvh = (joint) =>
    `HIERARCHY\nROOT ${joint}\n{\nOFFSET 0 0 0\nCHANNELS 1 Zrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.5\n0\n90\n`;
  const slide = new TinyGltf({ nodes: [{ name: 'arm' }], meshes: undefined });
  slide.animate('translation', [0, 2], slide.accessor('VEC3', [0, 0, 0, 1, 0, 0]));
  const clipsOf = ({ rig }) =>
    rig.clips.map(({ name, duration, tracks }) => [name, duration, tracks.map(({ joint }) => joint)]);

  test('clips, BVH and pose text beside a model become its clips', async () => {
    const model = await read({
      'slide.glb': slide.glb(),
      'wave.bvh': bvh('arm'),
      ...figure,
      'wave.txt': '0 0\n10 20\n',
    });
    expect(clipsOf(model)).toEqual([
      [expect.any(String), 2, [1]],
      ['wave', 0.5, [1]],
      ['wave 2', 1, [0, 1]],
    ]);
    expectWarnings(model.warnings, /^wave\.txt: .*in order, one for each/);
  });

  test('files that each hold the figure and a clip give one figure with all clips', async () => {
    const take = (joint, seconds) => {
      const gltf = new TinyGltf({ nodes: [{ name: joint, mesh: 0 }] });
      gltf.animate('translation', [0, seconds], gltf.accessor('VEC3', [0, 0, 0, 1, 0, 0]));
      gltf.json.animations[0].name = 'Armature|mixamo.com|Layer0';
      return gltf.glb();
    };
    const model = await read({
      'Idle.glb': take('hips', 1),
      'Walk.glb': take('hips', 2),
      'Dog.glb': take('tail', 3),
      'old/Walk.glb': take('hips', 4),
    });
    expect(clipsOf(model)).toEqual([
      ['Armature|mixamo.com|Layer0', 1, [0]],
      ['Walk', 2, [0]],
    ]);
    expectWarnings(model.warnings, /Only clips are taken from Walk\.glb/, /and not Dog\.glb, old\/Walk\.glb/);
  });

  test.each([
    ['notes', 'a,b,c,d,note\n0,0,0,0,start\n5,6,7,8,arms up\n'],
    ['labels', 'rest: 0 0 0 0\nwave: 5 6 7 8\n'],
    ['degree signs', '0° 0°\n5° 6°\n'],
  ])('pose text with %s is known beside a model', async (_, text) => {
    const { rig } = await read({ ...figure, 'a.txt': text }, { poses: { map: oneAxisMap(2) } });
    expect(rig.clips[0].tracks.map(({ values }) => values[1])).toEqual([5, 6]);
  });

  test('pose text above its limit is refused', async () => {
    const { rig: onto } = await read(figure);
    await expectRefusal(read({ 'a.txt': '0\n'.repeat(2 ** 24 + 1) }, { onto }), 'too-large', /^a\.txt: /);
  });

  test('each added file is named in its warnings, and so is one that cannot be used', async () => {
    const { rig: onto } = await read(figure);
    const miscounted = bvh('arm').replace('Frames: 2', 'Frames: 3');
    const { warnings } = await read({ 'a.bvh': miscounted, 'b.bvh': miscounted, 'c.glb': 'x' }, { onto });
    expectWarnings(warnings, /damaged.*c\.glb/, /^a\.bvh: .*3 frames/, /^b\.bvh: .*3 frames/);
  });

  test('BVH lines with half the values are not read in pairs', () =>
    expectRefusal(
      read({ 'a.bvh': bvh('arm').replace('1 Zrotation', '2 Zrotation Xrotation') }),
      'invalid-file',
      /^a\.bvh: line 14: a frame has fewer values than the joints' 2 channels/,
    ));

  test('the first BVH is the figure of the others', async () =>
    expect(clipsOf(await read({ 'a.bvh': bvh('hip'), 'b.bvh': bvh('hip') }))).toEqual([
      ['a', 0.5, [0]],
      ['b', 0.5, [0]],
    ]));

  test('pose text follows its map and tempo onto a rig', async () => {
    const { rig: onto } = await read(figure);
    const poses = { map: oneAxisMap([1], [1, 0, 0]), secondsPerRow: 0.25, columns: 2 };
    const { rig, warnings } = await read({ 'dance.pos': '0 5 720 5' }, { onto, poses });
    expect(rig.parts).toBe(onto.parts);
    expect(rig.clips).toMatchObject([
      { duration: 0.25, tracks: [{ joint: 1, axis: [1, 0, 0], values: new Float32Array([0, 720]) }] },
    ]);
    expectWarnings(warnings, /only the first 1 of its 2 columns/);
    await expectRefusal(
      read({ 'a.txt': '0\n1\n' }, { onto, poses: { map: oneAxisMap([2]) } }),
      'invalid-argument',
      /map\[0\]\[0\]\.joint/,
    );
  });

  test('twice as many columns as joints are two axes each', async () => {
    const { rig } = await read({ ...figure, 'a.txt': '0 0 0 0\n1 2 3 4\n' });
    expect(rig.clips[0].tracks.map(({ joint, axis }) => `${joint}:${axis}`)).toEqual([
      '0:0,1,0',
      '0:1,0,0',
      '1:0,1,0',
      '1:1,0,0',
    ]);
  });

  test('motion that does not fit is a warning beside a model, and an error onto one', async () => {
    const { rig: onto, warnings } = await read({ ...figure, 'a.bvh': bvh('tail') });
    expectWarnings(warnings, /motion is left out: No clip of a\.bvh fits/);
    await expectRefusal(read({ 'a.bvh': bvh('tail') }, { onto }), 'invalid-argument', /No clip of a\.bvh/);
    await expectRefusal(read(figure, { onto }), 'invalid-file', /is a file of clips/);
  });
});

const LARGE = Buffer.from(gridText(200));

function expectSteadyProgress(fractions) {
  expect(fractions).toEqual([...new Set(fractions)].sort((a, b) => a - b));
  expect([fractions[0], fractions.at(-1)]).toEqual([0, 1]);
  expect(fractions.filter((fraction) => fraction > 0.1 && fraction < 0.9).length).toBeGreaterThan(1);
}

describe.each([
  ['an OBJ', { 'a.obj': LARGE }],
  ['a zip', { 'a.zip': zipSync({ 'a.obj': LARGE }, { level: 1 }) }],
])('%s', (_, files) => {
  test('reports progress', async () => {
    const fractions = [];
    const { rig } = await read(files, { onProgress: (fraction) => fractions.push(fraction) });
    expect(rig.parts[0].mesh.indices.length).toBe(6 * 200 * 200);
    expectSteadyProgress(fractions);
  });

  test('stops at an abort, with its reason', async () => {
    const controller = new AbortController();
    const onProgress = vi.fn((fraction) => fraction > 0.1 && controller.abort('enough'));
    await expect(read(files, { onProgress, signal: controller.signal })).rejects.toBe('enough');
    expect(onProgress.mock.calls.filter(([fraction]) => fraction > 0.1).length).toBe(1);
    await expect(read(files, { signal: controller.signal })).rejects.toBe('enough');
  });
});

test.each([
  [null],
  [{ onProgress: 1 }],
  [{ signal: {} }],
  [{ poses: { secondsPerRow: 0 } }],
  [{ onProgres() {} }],
  [{ poses: { colums: 2 } }],
])('%j is no options', (options) =>
  expectRefusal(read({ 'a.obj': TRIANGLE }, options), 'invalid-argument', /^readModel: /),
);

describe('URLs', () => {
  const linked = new TinyGltf().textured({ uri: 'maps\\p.png' });
  const served = {
    '/models/my%20fox.gltf': linked.text('../my data.bin'),
    '/my%20data.bin': linked.binary(),
    '/models/maps/p.png': PNG,
    '/models/a.obj': `mtllib looks\\a #1.mtl\nusemtl skin\n${TRIANGLE}`,
    '/models/looks/a%20%231.mtl': 'newmtl skin\nmap_Kd d:\\school\\Skin.PNG',
    '/models/looks/skin.png': PNG,
    '/a.zip': zipSync({ 'a.gltf': Buffer.from(linked.text()) }),
    '/large.obj': LARGE,
    '/bare.glb': linked.glb(),
    '/lost.gltf': tiny.text('lost.bin'),
    '/paged.gltf': tiny.text('page'),
    '/page': '<!DOCTYPE html><html><body>An app that answers every path</body></html>',
  };
  const server = createServer((request, response) => {
    const [path] = request.url.split('?');
    if (path === '/moved') response.writeHead(302, { location: '/models/my%20fox.gltf' }).end();
    else if (path === '/reset.glb') request.socket.destroy();
    else if (path === '/huge.glb') response.writeHead(200, { 'content-length': 2 ** 31 }).write('glTF');
    else if (path === '/slow.glb') response.writeHead(200, { 'content-length': 8 }).write('glTF');
    else if (path === '/cut.glb')
      response.writeHead(200, { 'content-length': 99 }).write('glTF', () => response.destroy());
    else response.writeHead(path in served ? 200 : 404).end(served[path]);
  });
  const load = (path, options) =>
    readModel({ url: `http://127.0.0.1:${server.address().port}${path}` }, options);
  beforeAll(() => new Promise((resolve) => server.listen(0, '127.0.0.1', resolve)));
  afterAll(() => server.close().closeAllConnections());

  test.each([
    ['/models/my fox.gltf?v=2', 'my fox.gltf'],
    ['/moved', 'moved'],
  ])('links are followed from where %s leads', async (path, name) => {
    const model = await load(path);
    expect([model.rig.name, cornersOf(model), model.warnings]).toEqual([name, CORNERS, []]);
    expect(model.rig.parts[0].material.texture.picture.bytes).toEqual(PNG);
  });

  test('a missing picture is a warning', async () =>
    expectWarnings((await load('/bare.glb')).warnings, /p\.png.*404/));

  test.each([
    ['/none.glb', /none\.glb.*404/],
    ['/lost.gltf', /^lost\.gltf: buffers\[0\].*lost\.bin.*404/],
    ['/page', /HTML page/],
    ['/paged.gltf', /buffers\[0\].*HTML page/],
    ['/reset.glb', /reset\.glb.*CORS/],
    ['/cut.glb', /cut\.glb.*connection/],
  ])('%s is refused', (path, words) => expectRefusal(load(path), 'missing-file', words));

  test('an OBJ finds a picture that has moved beside its MTL', async () => {
    const { rig, warnings } = await load('/models/a.obj');
    expect(rig.parts[0].material.texture.picture.bytes).toEqual(PNG);
    expectWarnings(warnings, /skin\.png is used for/);
  });

  test('links in a zip stay in it', async () =>
    expectWarnings((await load('/a.zip')).warnings, /p\.png" is not among the files/));

  test('a download reports progress', async () => {
    const fractions = [];
    await load('/large.obj', { onProgress: (fraction) => fractions.push(fraction) });
    expectSteadyProgress(fractions);
    expect(fractions[1]).toBeLessThan(0.5);
  });

  test('a stalled download can be aborted', async () => {
    const controller = new AbortController();
    const onProgress = (fraction) => fraction > 0 && setTimeout(() => controller.abort());
    await expect(load('/slow.glb', { onProgress, signal: controller.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
  });

  test('a stated length above the limit is refused at once', () =>
    expectRefusal(load('/huge.glb'), 'too-large', /^huge\.glb: it has 2,147,483,648 bytes/));

  test('a blob URL loads', async () => {
    expect(cornersOf(await readModel({ url: URL.createObjectURL(new Blob([tiny.glb()])) }))).toEqual(CORNERS);
  });
});
