import {
  chmodSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { PNG } from 'pngjs';
import { expect, test, vi } from 'vitest';
import { run } from '../../src/cli/run.ts';
import { flagGlb } from '../pages/model-files.ts';
import { COURSE } from '../project/rigging/figures.ts';
import { folderOf, TRIANGLE } from './folder.ts';

async function rigstage(...args) {
  const spies = ['log', 'error'].map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  const code = await run(args, '');
  const [out, errors] = spies.map((spy) => spy.mock.calls.join('\n'));
  vi.restoreAllMocks();
  return { code, out, errors };
}

test('--help and --version print, and succeed', async () => {
  for (const args of [['--help'], ['convert', '-h']])
    expect(await rigstage(...args)).toEqual({ code: 0, out: expect.stringMatching(/^Usage/), errors: '' });
  expect((await rigstage('--version')).out).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});

test.each([
  ['--wat', 'no option --wat'],
  ['--port 70000', '--port takes'],
  ['a.obj -o a.glb', '--output is only for rigstage convert'],
  ['convert', 'nothing to convert'],
  ['convert a.obj', '-o OUTPUT.glb'],
  ['convert a.obj -o', 'argument missing'],
  ['convert a.obj -o a.mtl', 'must end in .glb'],
  ['convert a.txt -o a.glb --seconds-per-row 0', 'above 0'],
])('`rigstage %s` exits with 2', async (line, words) => {
  expect(await rigstage(...line.split(' '))).toEqual({
    code: 2,
    out: '',
    errors: expect.stringContaining(words),
  });
});

test('an OBJ becomes a GLB with the texture from beside it, and warnings are printed as plain text', async () => {
  const png = PNG.sync.write(new PNG({ width: 2, height: 2 }));
  const at = folderOf({
    'a.obj': `mtllib a.mtl\n${TRIANGLE}`,
    'a.mtl': 'newmtl leaf\nmap_Kd D:\\work\\leaf.png\n',
    'tex/leaf.png': png,
    'b.obj': `mtllib gone\x1b[2J.mtl\n${TRIANGLE}`,
  });
  const { code, errors } = await rigstage('convert', at('a.obj'), at('b.obj'), '-o', at('out.glb'));
  expect(errors).toMatch(/warning: .*gone/);
  expect(errors).not.toContain('\x1b');
  expect(code).toBe(0);
  const root = (await new NodeIO().read(at('out.glb'))).getRoot();
  expect(root.listMeshes()).toHaveLength(2);
  expect(Buffer.from(root.listTextures()[0].getImage())).toEqual(png);
});

test('an output is written through its link, and keeps its permissions', async () => {
  const at = folderOf({ 'a.obj': TRIANGLE, 'real.glb': 'old' });
  chmodSync(at('real.glb'), 0o660);
  symlinkSync(at('real.glb'), at('link.glb'));
  await rigstage('convert', at('a.obj'), '-o', at('link.glb'));
  expect(readFileSync(at('real.glb'), 'latin1')).toMatch(/^glTF/);
  expect(statSync(at('real.glb')).mode & 0o777).toBe(0o660);
});

test('a failure exits with 1, and leaves every file as it was', async () => {
  const flag = Buffer.from(await flagGlb());
  const at = folderOf({
    'flag.glb': flag,
    'cut.glb': flag.subarray(0, 40),
    'old.glb': 'old',
    'dance.rigstage': 'PK',
  });
  linkSync(at('flag.glb'), at('same.glb'));
  mkdirSync(at('folder.glb'));
  const before = readdirSync(at());
  for (const [input, output, words] of [
    ['flag.glb', 'flag.glb', 'one of the inputs'],
    ['flag.glb', 'same.glb', 'one of the inputs'],
    ['cut.glb', 'old.glb', 'cut.glb'],
    ['dance.rigstage', 'new.glb', 'is a studio project'],
    ['gone.obj', 'new.glb', 'gone.obj could not be read: there is no such'],
    ['flag.glb', 'no/new.glb', 'new.glb could not be written'],
    ['flag.glb', 'folder.glb', 'folder.glb could not be written'],
  ]) {
    const result = await rigstage('convert', at(input), '-o', at(output));
    expect(result).toEqual({ code: 1, out: '', errors: expect.stringContaining(words) });
  }
  expect(readdirSync(at())).toEqual(before);
  expect([readFileSync(at('flag.glb')), readFileSync(at('old.glb'), 'utf8')]).toEqual([flag, 'old']);
});

test('bad pose text fails when named, but not when it lies in a folder; a named file is never dropped silently', async () => {
  const at = folderOf({ 'a.obj': TRIANGLE, 'sizes.csv': '1,2\n3\n4,5\n6,7\n', 'dance.pos': '0\n9\n' });
  const convert = (...names) => rigstage('convert', ...names.map(at), '-o', folderOf({})('out.glb'));
  const told = (code, words) => ({ code, errors: expect.stringMatching(words) });
  expect(await convert('')).toMatchObject(told(0, /left out: sizes\.csv: line 2/));
  expect(await convert('a.obj', 'sizes.csv')).toMatchObject(told(1, /sizes\.csv: line 2/));
  expect(await convert('a.obj', 'dance.pos')).toMatchObject(told(0, /dance\.pos is left out/));
});

test('a file of over 4 GiB is refused by its true size', async () => {
  const at = folderOf({ 'a.obj': TRIANGLE });
  truncateSync(at('a.obj'), 2 ** 32 + TRIANGLE.length);
  const { errors } = await rigstage('convert', at('a.obj'), '-o', at('a.glb'));
  expect(errors).toMatch(/a\.obj: it has 4,294,967,\d+ bytes/);
});

test('convert lists the figures of a folder, and takes the one that is named', async () => {
  const output = folderOf({})('out.glb');
  const first = await rigstage('convert', COURSE, '-o', output);
  expect(first.out).toContain('13 joints');
  expect(first.errors).toMatch(/--figure: "\.\/" \(13 parts.*"Mecha\.obj".*"old_cat\/"/);
  expect((await rigstage('convert', COURSE, '-o', output, '--figure', 'old_cat')).out).toContain('2 joints');
});

test.each(['a.rigstage.zip', 'a.zip'])('convert knows a project that is called %s', async (name) => {
  const at = folderOf({ [name]: readFileSync('tests/project/fixtures/version-2.rigstage') });
  expect((await rigstage('convert', at(name), '-o', at('a.glb'))).errors).toContain('is a studio project');
});
