import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { gatherFiles } from '../../src/cli/gather-files.ts';
import { run } from '../../src/cli/run.ts';
import { serve } from '../../src/cli/serve.ts';
import { folderOf, TRIANGLE } from './folder.ts';

const SECRET = PNG.sync.write(new PNG({ width: 3, height: 5 }));
const MODEL = 'downloads/model/a.obj';

/** A downloaded OBJ whose texture is at `written`, in which ROOT stands for the folder of the test. */
function download(written, files = {}, links = {}) {
  const at = folderOf({
    [MODEL]: `mtllib a.mtl\n${TRIANGLE}`,
    'private/x.png': SECRET,
    'site/index.html': '',
    ...files,
  });
  writeFileSync(at('downloads/model/a.mtl'), `newmtl leaf\nmap_Kd ${written.replace('ROOT', at())}`);
  for (const [link, target] of Object.entries(links)) symlinkSync(at(target), at(link));
  return at;
}

async function gather(...inputs) {
  const warnings = [];
  const files = await gatherFiles(inputs, (text) => warnings.push(text));
  return { files, paths: [...files.values()], warnings };
}

async function convert(at, ...inputs) {
  const complaints = vi.spyOn(console, 'error').mockImplementation(() => {});
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const code = await run(['convert', ...inputs.map(at), '-o', at('out.glb')], at('site'));
  const told = complaints.mock.calls.join('\n');
  for (const spy of [complaints, log]) spy.mockRestore();
  return { code, told, hasSecret: code === 0 && readFileSync(at('out.glb')).includes(SECRET) };
}

// Making a symbolic link takes an administrator on Windows.
describe.skipIf(process.platform === 'win32')('a picture elsewhere on the disk', () => {
  test.each([
    ['../../private/x.png', {}, 'private/x.png'],
    ['..\\..\\private\\x.png', {}, 'private/x.png'],
    ['ROOT/private/x.png', {}, 'private/x.png'],
    ['../textures/../../private/x.png', {}, 'private/x.png'],
    ['y.png', { 'downloads/model/y.png': 'private/x.png' }, 'downloads/model/y.png'],
    ['C:\\gone\\y.tga', { 'downloads/model/y.png': 'private/x.png' }, 'downloads/model/y.png'],
    ['maps/x.png', { 'downloads/model/maps': 'private' }, 'downloads/model/maps/x.png'],
    ['../textures/x.png', { 'downloads/textures': 'private' }, 'downloads/textures/x.png'],
  ])('at %s, with the links %j, comes only when it is named', async (written, links, told) => {
    const at = download(written, {}, links);
    for (const input of [MODEL, 'downloads/model', 'downloads']) {
      const { paths, warnings } = await gather(at(input));
      expect(paths).not.toContain(at('private/x.png'));
      expect(warnings).toEqual([expect.stringContaining(`${at(told)} is left out`)]);
      expect(warnings[0]).toContain('Name it on the command line to bring it in');
    }
    expect(await convert(at, MODEL)).toEqual({
      code: 0,
      hasSecret: false,
      told: expect.stringContaining(at(told)),
    });
    for (const named of [told, 'private/x.png', 'private'])
      expect(await convert(at, MODEL, named), named).toMatchObject({ code: 0, hasSecret: true });
  });

  test('is not served', async () => {
    const at = download('y.png', {}, { 'downloads/model/y.png': 'private/x.png' });
    const { url, server } = await serve(at('site'), (await gather(at('downloads'))).files, 0);
    onTestFinished(() => void server.close().closeAllConnections());
    const statusOf = async (name) => (await fetch(new URL(`/files/${name}`, url))).status;
    expect([await statusOf('a.mtl'), await statusOf('y.png')]).toEqual([200, 404]);
  });

  test('a link cannot pass off another kind of file, even from the same folder', async () => {
    const key = 'downloads/model/.ssh/key';
    const at = download('y.png', { [key]: '' }, { 'downloads/model/y.png': key });
    for (const input of [MODEL, 'downloads']) expect((await gather(at(input))).paths).not.toContain(at(key));
  });

  test('links that stay within the folders are followed, as is one that the user names', async () => {
    const picture = 'downloads/textures/z.png';
    const at = download(
      'y.png',
      { [picture]: '' },
      { 'downloads/model/y.png': picture, short: 'downloads/model' },
    );
    for (const input of ['short', 'short/a.obj'])
      expect(await gather(at(input))).toMatchObject({
        paths: expect.arrayContaining([at(picture)]),
        warnings: [],
      });
  });
});

test.each([
  ['maps/deep/er/y.png', 'downloads/model/maps/deep/er/y.png', true],
  ['../textures/y.png', 'downloads/textures/y.png', true],
  ['../Textures/skin/y.png', 'downloads/Textures/skin/y.png', true],
  ['D:\\maya\\sourceimages\\y.png', 'downloads/sourceimages/y.png', true],
  ['../y.png', 'downloads/y.png', false],
  ['../model-2/y.png', 'downloads/model-2/y.png', false],
  ['../textures-old/y.png', 'downloads/textures-old/y.png', false],
  ['../../textures/y.png', 'textures/y.png', false],
])('%s brings %s: %s', async (written, stored, isBrought) => {
  const at = download(written, { [stored]: '' });
  const { paths, warnings } = await gather(at(MODEL));
  expect([paths.includes(at(stored)), warnings.length]).toEqual([isBrought, isBrought ? 0 : 1]);
});

test('a library elsewhere is left out, and so is what it names', async () => {
  const at = download('', {
    [MODEL]: `mtllib ../../private/b.mtl\n${TRIANGLE}`,
    'private/b.mtl': 'newmtl leaf\nmap_Kd x.png',
  });
  expect(await gather(at(MODEL))).toMatchObject({
    paths: [at(MODEL), at('downloads/model/a.mtl')],
    warnings: [expect.stringContaining(`${at('private/b.mtl')} is left out`)],
  });
});

test("a glTF's buffers and pictures follow the rule, however they are encoded", async () => {
  const json = {
    buffers: [{ uri: '..%2F..%2Fprivate%2Fb.bin' }],
    images: [{ uri: '%2e%2e/%2e%2e/private/%78.png' }],
  };
  const at = download('', { 'downloads/model/a.gltf': JSON.stringify(json), 'private/b.bin': '' });
  const { paths, warnings } = await gather(at('downloads/model/a.gltf'));
  expect([paths.length, warnings.length]).toEqual([1, 2]);
});
