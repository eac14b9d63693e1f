// The code of docs/recipes.md, as a user would paste it into a project that has installed the package.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { build } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { mixamo } from '../formats/fbx/mixamo.ts';
import { eventually, useBrowser, WITHOUT_WEBGPU } from './browser-page.ts';
import { app, host, installPackage, link, ROOT, run, write } from './packed-app.ts';

const guide = readFileSync(join(ROOT, 'docs/recipes.md'), 'utf8');
const blocks = Array.from(guide.matchAll(/^```(?:js|tsx)\r?\n(.*?)^```/gms), ([, code]) => code);
const FILES = ['scene.js', 'fiber.tsx', 'element.tsx', 'component.tsx', 'game.js', 'mixamo.js'];
const folder = join(app, 'recipes');

const MAIN = `import { createElement, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Canvas } from '@react-three/fiber';

const recipes = { ${FILES.map((file) => `${file.split('.')[0]}: () => import('./${file}')`)} };
let root;
const show = (element) => {
  root ??= createRoot(document.querySelector('#view'));
  root.render(createElement(StrictMode, null, element));
};
Object.assign(window, { recipes, show, h: createElement, Canvas });
`;

const JSX_USES = `import { createRef } from 'FRAMEWORK';
import type { RigStageElement } from 'rigstage/element';

const ref = createRef<RigStageElement>();
export const right = <rig-stage key="a" ref={ref} style={{ width: 9 }} paused onerror={({ error }) => error} />;
// @ts-expect-error A count is a number.
export const wrong = <rig-stage count="many" />;
// @ts-expect-error It would never be called.
export const deaf = <rig-stage onLoad={() => {}} />;
`;

beforeAll(async () => {
  await installPackage();
  expect(blocks).toHaveLength(FILES.length);
  for (const name of ['react', 'react-dom', '@react-three']) link(name, folder);
  const files = {
    ...Object.fromEntries(FILES.map((file, index) => [file, blocks[index]])),
    'main.js': MAIN,
    'index.html': `<link rel="icon" href="data:,"><body style="margin:0"><div id="view" style="width:96px;height:96px"></div>
      <script type="module" src="/main.js"></script>`,
    'public/Remy.fbx': mixamo({ hasSkin: true }),
    'public/Walking.fbx': mixamo({ frames: 60 }),
    'public/Dancing.fbx': mixamo({ frames: 30 }),
  };
  for (const [name, content] of Object.entries(files)) write(join('recipes', name), content);
  await build({
    root: folder,
    configFile: false,
    logLevel: 'error',
    base: './',
    // Strict mode mounts twice only in React's development build.
    define: { 'process.env.NODE_ENV': '"development"' },
    build: { minify: false, reportCompressedSize: false },
  });
});

const newPage = useBrowser(WITHOUT_WEBGPU);

/** Runs in the page. Counts workers, and keeps the programs that each of the page's own contexts has not deleted. */
function countResources() {
  const [workers, programs] = [new Set(), new Map()];
  let started = 0;
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      started++;
      workers.add(this);
    }
    terminate() {
      super.terminate();
      workers.delete(this);
    }
  };
  const { createProgram, deleteProgram } = WebGL2RenderingContext.prototype;
  Object.assign(WebGL2RenderingContext.prototype, {
    createProgram() {
      const program = createProgram.call(this);
      programs.set(program, this);
      return program;
    },
    deleteProgram(program) {
      programs.delete(program);
      deleteProgram.call(this, program);
    },
  });
  window.resources = () => ({
    started,
    workers: workers.size,
    programs: [...programs.values()].filter((gl) => !gl.isContextLost()).length,
    canvases: document.querySelectorAll('canvas').length,
  });
}

async function open() {
  const page = await newPage({ viewport: { width: 96, height: 96 } });
  await page.addInitScript(countResources);
  await page.goto(await host([join(folder, 'dist'), join(app, 'public')]));
  return page;
}

const resources = (page) => page.evaluate(() => resources());

/** Waits until some of the view differs from its corner. */
const expectDrawn = (page) =>
  eventually(async () => {
    const { data } = PNG.sync.read(await page.screenshot());
    return data.filter((value, at) => Math.abs(value - data[at % 4]) > 16).length;
  }).toBeGreaterThan(60);

async function runModule(name) {
  const page = await open();
  await page.evaluate(async (name) => Object.assign(window, await recipes[name]()), name);
  await expectDrawn(page);
  return page;
}

test('the three.js scene shows a crowd whose clock runs', async () => {
  const page = await runModule('scene');
  await eventually(() => page.evaluate(() => crowd.time)).toBeGreaterThan(0);
});

test('in the game loop, the pack follows the pointer', async () => {
  const page = await runModule('game');
  const leader = () => page.evaluate(async () => (await crowd.readPositions({ count: 1 }))[0]);
  const start = await leader();
  await page.mouse.move(90, 60);
  await eventually(leader).toBeGreaterThan(start + 1);
});

test("Mixamo's downloads make a crowd, and one file", async () => {
  const page = await runModule('mixamo');
  expect(await page.evaluate(() => crowd.model.clips)).toMatchObject([
    { name: 'Walking', duration: 2 },
    { name: 'Dancing', duration: 1 },
  ]);
  // The command blocks this process, and with it the server that the page still loads code from.
  await page.close();
  const command = guide.match(/^npx (rigstage .*)/m)[1];
  expect(run(`npx --offline ${command}`, join(folder, 'public'))).toMatch(/Wrote Remy.glb: .* 2 clips/);
});

test('in strict mode, the element loads once, and leaves nothing behind', async () => {
  const page = await open();
  await page.evaluate(async () => {
    const { Banner } = await recipes.element();
    await new Promise((onReady) => show(h(Banner, { clip: 'Run', onReady })));
  });
  const shown = await page.$eval('rig-stage', ({ crowd, noControls }) => [crowd.count, noControls]);
  expect(shown).toEqual([100, true]);
  expect(await page.locator('canvas').count()).toBe(1);
  await page.evaluate(() => show(null));
  await eventually(() => resources(page)).toMatchObject({ workers: 0, programs: 0, canvases: 0 });
});

test('in strict mode, the component keeps one of its two stages, shows a failure, and leaves nothing behind', async () => {
  const page = await open();
  const mount = (url) =>
    page.evaluate(
      async (url) => show(h((await recipes.component()).CrowdView, { url, count: 4, clip: 'Run' })),
      url,
    );
  await mount('Fox.glb');
  await expectDrawn(page);
  await eventually(() => resources(page)).toMatchObject({ canvases: 1 });
  // Each stage starts with a worker that draws and one that loads.
  expect((await resources(page)).started).toBeGreaterThanOrEqual(4);
  await mount('index.html');
  await page.getByRole('alert').getByText('index.html').waitFor();
  await page.evaluate(() => show(null));
  await eventually(() => resources(page)).toMatchObject({ workers: 0, programs: 0, canvases: 0 });
});

test('in strict mode, react-three-fiber shows one crowd, picks from it, and leaves nothing behind', async () => {
  const page = await open();
  await page.evaluate(async () => {
    const { Crowd } = await recipes.fiber();
    const settings = { camera: { position: [0.2, 1, 3] }, onCreated: (state) => (window.fiber = state) };
    const light = h('directionalLight', { position: [0, 1, 3] });
    window.mount = (count) =>
      show(h(Canvas, settings, light, count > 0 && h(Crowd, { url: 'Fox.glb', count, clip: 'Run' })));
    mount(1);
  });
  await expectDrawn(page);
  expect(await page.evaluate(() => fiber.scene.children.slice(1).map(({ count }) => count))).toEqual([1]);
  expect((await resources(page)).started).toBeGreaterThanOrEqual(2);

  const spot = await page.evaluate(async () => {
    const [, crowd] = fiber.scene.children;
    crowd.setMember(0, { position: [0, 0, 0], speed: 0, time: 0 });
    await crowd.settled();
    const { x, y } = crowd.position.clone().set(0.3, 0.3, 0).project(fiber.camera);
    return [48 + 48 * x, 48 - 48 * y];
  });
  await page.mouse.click(...spot);
  await eventually(async () => {
    const { data } = PNG.sync.read(await page.screenshot());
    const [red, , blue] = data.subarray(4 * (96 * Math.round(spot[1]) + Math.round(spot[0])));
    return red - blue;
  }).toBeGreaterThan(50);

  // The canvas stays, so that all which is freed is freed by the crowd.
  await page.evaluate(() => mount(0));
  await eventually(() => resources(page)).toMatchObject({ workers: 0, programs: 0, canvases: 1 });
  expect(await page.evaluate(() => fiber.gl.info.memory.geometries)).toBe(0);
});

test("the element's tag has types in React's JSX and in Preact's", () => {
  for (const name of ['react', 'preact'])
    write(
      `recipes/types/${name}.tsx`,
      `/** @jsxImportSource ${name} */\n${JSX_USES.replace('FRAMEWORK', name)}`,
    );
  // The app itself must go without these, for the test that its types need no others.
  const paths = {
    react: [join(ROOT, 'node_modules/@types/react/index.d.ts')],
    'react/*': [join(ROOT, 'node_modules/@types/react/*.d.ts')],
    preact: [join(ROOT, 'node_modules/preact/src/index.d.ts')],
    'preact/*': [join(ROOT, 'node_modules/preact/*/src/index.d.ts')],
  };
  const compilerOptions = { paths, jsx: 'react-jsx', skipLibCheck: true, module: 'preserve' };
  write(
    'recipes/types/tsconfig.json',
    JSON.stringify({ extends: '../../tsconfig.json', compilerOptions, include: ['*'] }),
  );
  run(`node "${join(ROOT, 'node_modules/typescript/bin/tsc')}"`, join(folder, 'types'));
});
