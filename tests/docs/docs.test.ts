import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';

const root = join(import.meta.dirname, '../..');
const read = (path) => readFileSync(join(root, path), 'utf8');
const pages = readdirSync(join(root, 'docs'), { recursive: true }).filter((path) => path.endsWith('.md'));

/** What the samples take as given. */
const GIVEN = `declare const stage: import('rigstage').Stage, model: import('rigstage').Model;
declare const crowd: import('rigstage').Crowd, rig: import('rigstage').Rig, input: { files: FileList };
declare const THREE: typeof import('three'), GLTFLoader: typeof import('three/addons/loaders/GLTFLoader.js').GLTFLoader;
declare const renderer: import('three').WebGLRenderer, scene: import('three').Scene, camera: import('three').Camera;
declare const clock: import('three').Clock, raycaster: import('three').Raycaster, crowdMesh: import('rigstage/three').CrowdMesh;`;

let folder = '';
let samples = 0;
let compiler: SpawnSyncReturns<string>;

// One run of the compiler checks the samples, and writes the declarations that a user gets.
beforeAll(() => {
  mkdirSync(join(root, 'dist'), { recursive: true });
  folder = mkdtempSync(join(root, 'dist/samples-'));
  for (const page of ['README.md', ...pages.map((path) => join('docs', path))]) {
    for (const [, x, code] of read(page).matchAll(/^```[tj]s(x?)\r?\n(.*?)^```/gms)) {
      writeFileSync(join(folder, `${page.replace(/\W/g, '-')}-${++samples}.ts${x}`), `${code}export {};`);
    }
  }
  writeFileSync(join(folder, 'given.d.ts'), GIVEN);
  const config = {
    extends: '../../tsconfig.library.json',
    compilerOptions: { noUnusedLocals: false, rootDir: '../..', outDir: 'types', jsxImportSource: 'react' },
    include: ['*.ts', '*.tsx', '../../src/*/index.ts', '../../src/engine/shaders.d.ts'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  compiler = spawnSync(process.execPath, [tsc, '-p', folder], { encoding: 'utf8' });
}, 120_000);
afterAll(() => rmSync(folder, { recursive: true }));

test('the samples in the README and the docs type-check', () => {
  expect(samples).toBeGreaterThan(10);
  expect(compiler.stdout + compiler.stderr).toBe('');
  expect(compiler.status).toBe(0);
});

/** Each export of `rigstage`, and each `Export.member`. */
function publicNames() {
  const declarations = (path) => readFileSync(join(folder, 'types/src', path.replace(/ts$/, 'd.ts')), 'utf8');
  return [...declarations('index.ts').matchAll(/\{(.*?)\} from '(.*)'/g)].flatMap(([, list, path]) =>
    list.match(/\b(?!type\b)\w+/g).flatMap((name) => {
      const body = new RegExp(`(?:class|interface) ${name}\\b.*\\{$([^]*?)^\\}`, 'm').exec(
        declarations(path),
      );
      const members =
        body?.[1].matchAll(/^ {4}(?:readonly |get |static )*(?!constructor|private)(\w+)/gm) ?? [];
      return [name, ...[...members].map(([, member]) => `${name}.${member}`)];
    }),
  );
}

/** The reference, and the pages that it hands topics to. */
const REFERENCE = /^(api|appearance|looks|movement)\.md$/;

test('the reference names every public export and member', () => {
  const code = pages
    .filter((page) => REFERENCE.test(page))
    .map((page) => read(join('docs', page)))
    .join('\n')
    .match(/```.*?```|`[^`]+`/gs);
  const words = new Set(code.join(' ').match(/\w+/g));
  const names = publicNames();
  expect(names).toEqual(expect.arrayContaining(['createStage', 'Stage.pick', 'Material.unlit']));
  expect(names.filter((name) => !words.has(name.split('.').at(-1)))).toEqual([]);
});
