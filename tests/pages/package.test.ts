import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, createServer, parseAst, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { readPicture, useBrowser } from './browser-page.ts';
import { flagGlb } from './model-files.ts';

const ROOT = join(import.meta.dirname, '../..');
const app = realpathSync(mkdtempSync(join(tmpdir(), 'rigstage-app-')));
const dist = join(app, 'node_modules/rigstage/dist');
const newPage = useBrowser();

const PROGRAM = `import { createStage } from 'rigstage';

const stage = await createStage(document.querySelector('#view'));
const fox = await stage.load('Fox.glb');
const crowd = await stage.addCrowd(fox, { count: 5000, clip: 'Walk' });
crowd.play('Run', { fade: 0.3 });

stage.pause();
Object.assign(window, { stage, figures: await import('rigstage/figures') });
`;

const MISUSE = `import type { Crowd, Model, Rig } from 'rigstage';
import { createRobot } from 'rigstage/figures';

export const rig: Rig = createRobot();
// @ts-expect-error A fade is a number.
export const play = (crowd: Crowd) => crowd.play('Run', { fade: 'slow' });
// @ts-expect-error Internals are not published.
export const crowds = (model: Model) => model.crowds;
`;

/** Gives all that a command printed, and fails with it if the command does. */
function run(command, cwd = app) {
  const { status, stdout, stderr } = spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  return stdout + stderr;
}

let packOutput = '';
beforeAll(async () => {
  packOutput = run(`npm pack --pack-destination "${app}"`, ROOT);
  const [tarball] = readdirSync(app);
  const compilerOptions = { strict: true, noEmit: true, target: 'ES2022', module: 'NodeNext', types: [] };
  const files = {
    'package.json': JSON.stringify({ private: true, type: 'module' }),
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'index.html':
      '<link rel="icon" href="data:,"><div id="view" style="width:320px"></div><script type="module" src="/main.ts"></script>',
    'main.ts': PROGRAM,
    'misuse.ts': MISUSE,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(app, name), text);
  run(`npm install --offline --no-audit ./${tarball}`);
});
afterAll(() => rmSync(app, { recursive: true }));

const read = (name) => readFileSync(join(dist, name), 'utf8');

/** The text of a module and of all that loads with it. */
function eagerCode(entry) {
  const names = new Set([entry]);
  for (const name of names)
    for (const { source } of parseAst(read(name)).body) if (source) names.add(source.value);
  return [...names].map(read).join('\n');
}

test('the build warns of nothing, and keeps the licences of what it bundles', () => {
  expect(packOutput).not.toMatch(/warn|\[plugin|\(!\)/i);
  const notices = read('THIRD-PARTY-NOTICES.md');
  for (const name of ['comlink', 'wgpu-matrix', '@gltf-transform/core'])
    expect(notices).toContain(`## ${name} `);
  expect(notices).toContain('Permission is hereby granted');
  expect(notices).not.toMatch(/^## (wesl|naga|@?preact|three)/m);
});

test('modules import only each other, and workers are made in the form that bundlers follow', () => {
  for (const name of readdirSync(dist).filter((name) => name.endsWith('.js')))
    expect(
      read(name).match(/(^import |^(import|export) .* from |\bimport\()["'][^.].*/m)?.[0],
    ).toBeUndefined();
  for (const worker of ['render', 'loader'])
    expect(read('index.js')).toContain(`new Worker(new URL("./${worker}-worker.js", import.meta.url), {`);
});

test('the back ends and the glTF reader load only when needed', () => {
  const eager = ['index.js', 'render-worker.js', 'loader-worker.js'].map(eagerCode).join('\n');
  expect(eager.match(/createComputePipeline|compileShader|KHR_texture_transform/)?.[0]).toBeUndefined();
});

test('Node can import it', () => {
  const code = "await import('rigstage'); console.log((await import('rigstage/figures')).createRobot().name)";
  expect(run(`node --input-type=module -e "${code}"`).trim()).toBe('Robot');
});

test('its types pass a strict check with no others installed', () => {
  run(`node "${join(ROOT, 'node_modules/typescript/bin/tsc')}"`);
});

const config = { root: app, configFile: false, logLevel: 'warn', server: { port: 0 }, preview: { port: 0 } };
const SERVERS = {
  'dev server': async () => (await createServer(config)).listen(),
  build: () => build(config).then(() => preview(config)),
};

test.each(Object.keys(SERVERS))("five lines draw a crowd under Vite's %s", async (kind) => {
  const server = await SERVERS[kind]();
  onTestFinished(() => server.close());
  const page = await newPage();
  await page
    .context()
    .route('**/Fox.glb', async (route) =>
      route.fulfill({ body: Buffer.from(await flagGlb(['Walk', 'Run'])) }),
    );
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => window.figures);
  for (const backend of ['webgl2', 'webgpu']) {
    await page.evaluate((backend) => stage.setBackend(backend), backend);
    expect((await readPicture(page)).covered).toBeGreaterThan(500);
    expect(await page.evaluate(async () => (await stage.stats()).visible)).toBe(5000);
  }
  expect(await page.evaluate(async () => (await stage.addModel(figures.createRobot())).name)).toBe('Robot');
});
