import { createServer } from 'node:http';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { readModel } from '../../src/formats/read-model.ts';
import { CORNERS, expectRefusal, expectWarnings, PNG, readFiles, TinyGltf } from './tiny-gltf.ts';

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
    expect(fetch).not.toHaveBeenCalled();
  });
});

describe('URLs', () => {
  const linked = new TinyGltf().textured({ uri: 'maps\\p.png' });
  const served = {
    '/models/my%20fox.gltf': linked.text('../my data.bin'),
    '/my%20data.bin': linked.binary(),
    '/models/maps/p.png': PNG,
    '/bare.glb': linked.glb(),
    '/lost.gltf': tiny.text('lost.bin'),
    '/paged.gltf': tiny.text('page'),
    '/page': '<!DOCTYPE html><html><body>An app that answers every path</body></html>',
  };
  const server = createServer((request, response) => {
    const [path] = request.url.split('?');
    if (path === '/moved') response.writeHead(302, { location: '/models/my%20fox.gltf' }).end();
    else if (path === '/reset.glb') request.socket.destroy();
    else if (path === '/cut.glb')
      response.writeHead(200, { 'content-length': 99 }).write('glTF', () => response.destroy());
    else response.writeHead(path in served ? 200 : 404).end(served[path]);
  });
  const load = (path) => readModel({ url: `http://127.0.0.1:${server.address().port}${path}` });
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

  test('a blob URL loads', async () => {
    expect(cornersOf(await readModel({ url: URL.createObjectURL(new Blob([tiny.glb()])) }))).toEqual(CORNERS);
  });
});
