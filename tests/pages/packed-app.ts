import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3d';
import { lookup } from 'mrmime';
import { build, createServer } from 'vite';
import { expect, inject, onTestFinished } from 'vitest';
import webpack from 'webpack';
import { createDancer } from '../../src/figures/index.ts';
import { writeGlb } from '../../src/formats/index.ts';
import { flagGlb } from './model-files.ts';
import { THREE_PROGRAM } from './three-program.ts';

export const ROOT = join(import.meta.dirname, '../..');
/** A user's project, outside the checkout. */
export const app = inject('appFolder');
export const dist = join(app, 'node_modules/rigstage/dist');

/** Timing the other rasteriser would take longer than all the rest. */
const PROGRAM = `import { createStage } from 'rigstage';

const stage = await createStage(document.querySelector('#view'), { rasterizer: 'hardware' });
stage.pause();
const fox = await stage.load('Fox.glb');
const crowd = await stage.addCrowd(fox, { count: 50, clip: 'Walk' });
crowd.play('Run', { fade: 0.3 });

const more = () => Promise.all([import('rigstage/figures'), import('rigstage/formats'), import('rigstage/element')]);
Object.assign(window, { stage, crowd, more });
`;

/** For the tests that want it: three.js takes seconds to bundle. */
export const WITH_THREE = `window.inThree = () => import('./in-three.js');\n${PROGRAM}`;

const MISUSE = `import type { Crowd, Model, Rig } from 'rigstage';
import 'rigstage/element';
import { createRobot } from 'rigstage/figures';
import { readModel } from 'rigstage/formats';

export const rigs: Rig[] = [createRobot(), (await readModel({ files: [] })).rig];
// @ts-expect-error A fade is a number.
export const play = (crowd: Crowd) => crowd.play('Run', { fade: 'slow' });
// @ts-expect-error Internals are not published.
export const crowds = (model: Model) => model.crowds;
export const crowd: Crowd | undefined = document.createElement('rig-stage').crowd;
// @ts-expect-error A count is a number.
document.createElement('rig-stage').count = 'many';
`;

const html = (scripts) =>
  `<link rel="icon" href="data:,"><div id="view" style="width:160px"></div>${scripts}`;

export function write(name, content) {
  mkdirSync(dirname(join(app, name)), { recursive: true });
  writeFileSync(join(app, name), content);
}

/** Puts one of the project's own packages in a folder's `node_modules`. */
export function link(name, folder = app) {
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name), 'junction');
}

/** Gives all that a command printed, and fails with it if the command does. */
export function run(command, cwd = app) {
  const { status, stdout, stderr } = spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  return stdout + stderr;
}

async function dracoGlb() {
  const io = new NodeIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const document = await io.readBinary(await flagGlb());
  const [primitive] = document.getRoot().listMeshes()[0].listPrimitives();
  const [buffer] = document.getRoot().listBuffers();
  primitive.setIndices(document.createAccessor('', buffer).setArray(new Uint16Array([0, 1, 2])));
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return io.writeBinary(document);
}

/** Packs the library and installs it in the app, unless an earlier file of this run has. Gives what packing printed. */
export async function installPackage() {
  // Vitest's own mode would make this a development build.
  process.env.NODE_ENV = 'production';
  const log = join(app, 'pack.log');
  if (existsSync(log)) return readFileSync(log, 'utf8');
  mkdirSync(app, { recursive: true });
  const packOutput = run(`npm pack --pack-destination "${app}"`, ROOT);
  const tarball = readdirSync(app).find((name) => name.endsWith('.tgz'));
  const compilerOptions = { strict: true, noEmit: true, target: 'ES2022', module: 'NodeNext', types: [] };
  const files = {
    'package.json': JSON.stringify({ private: true, type: 'module' }),
    'tsconfig.json': JSON.stringify({ compilerOptions, include: ['*.ts'] }),
    'index.html': html('<script type="module" src="/main.js"></script>'),
    'in-three.js': THREE_PROGRAM,
    'plain/in-three.js': THREE_PROGRAM,
    'main.ts': PROGRAM,
    'misuse.ts': MISUSE,
    'public/Fox.glb': await flagGlb(['Walk', 'Run']),
    'public/Dancer.glb': (await writeGlb(createDancer())).bytes,
    'public/draco.glb': await dracoGlb(),
    'public/square.obj': 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n',
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  run(`npm install --offline --no-audit ./${tarball}`);
  // An optional peer is not installed with the package.
  expect(existsSync(join(app, 'node_modules/three'))).toBe(false);
  link('three');
  writeFileSync(log, packOutput);
  return packOutput;
}

/** A plain static host for some folders, under a sub-path. */
export async function host(folders, headers = {}) {
  const server = createHttpServer(({ url }, response) => {
    const name = url.split('?')[0].replace('/some/folder/', '') || 'index.html';
    for (const folder of folders) {
      try {
        const bytes = readFileSync(join(folder, name));
        return response.writeHead(200, { 'Content-Type': lookup(name) ?? '', ...headers }).end(bytes);
      } catch {}
    }
    response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/some/folder/`;
}

const vite = { root: app, configFile: false, logLevel: 'warn' };

/** Each serves a program in one way, with that tool's default settings, and gives its URL. */
export const SERVERS = {
  "Vite's dev server": async (program = PROGRAM) => {
    write('main.js', program);
    const server = await (await createServer({ ...vite, server: { port: 0 } })).listen();
    onTestFinished(() => server.close());
    return server.resolvedUrls.local[0];
  },
  "Vite's build": async (program = PROGRAM) => {
    write('main.js', program);
    await build({ ...vite, base: '/some/folder/', build: { chunkSizeWarningLimit: Infinity } });
    return host([join(app, 'dist')]);
  },
  webpack: async (program = PROGRAM) => {
    write('main.js', program);
    const path = join(app, 'webpacked');
    // Minifying would triple the time of this test.
    const config = {
      context: app,
      entry: './main.js',
      mode: 'production',
      optimization: { minimize: false },
    };
    const stats = await promisify(webpack)({ ...config, output: { path }, performance: false });
    expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');
    write('webpacked/index.html', html('<script src="main.js"></script>'));
    return host([path, join(app, 'public')]);
  },
  'a second origin, with no bundler': async (program = PROGRAM) => {
    const cdn = await host([dist], { 'Access-Control-Allow-Origin': '*' });
    const entries = ['figures', 'formats', 'element', 'three'].map((name) => [
      `rigstage/${name}`,
      `${cdn}${name}.js`,
    ]);
    // The bundlers get the newest three.js, and this page the oldest that the package claims.
    const three = {
      three: './build/three.module.js',
      'three/webgpu': './build/three.webgpu.js',
      'three/tsl': './build/three.tsl.js',
      'three/addons/': './examples/jsm/',
    };
    const map = JSON.stringify({
      imports: { rigstage: `${cdn}index.js`, ...Object.fromEntries(entries), ...three },
    });
    write(
      'plain/index.html',
      html(`<script type="importmap">${map}</script><script type="module">${program}</script>`),
    );
    return host([join(app, 'plain'), join(app, 'public'), join(ROOT, 'node_modules/three-oldest')]);
  },
};
