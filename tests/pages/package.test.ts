import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { readPicture, useBrowser } from './browser-page.ts';
import { app, dist, installPackage, ROOT, run, SERVERS, WITH_THREE } from './packed-app.ts';

const newPage = useBrowser();
let packOutput = '';
beforeAll(async () => {
  packOutput = await installPackage();
});

test('the build warns of nothing, and keeps the licences of what it bundles', () => {
  expect(packOutput.replaceAll(/^(>|npm notice).*/gm, '')).not.toMatch(/warn|\[plugin|\(!\)/i);
  const notices = readFileSync(join(dist, 'THIRD-PARTY-NOTICES.md'), 'utf8');
  for (const name of ['comlink', 'wgpu-matrix', 'meshoptimizer', 'earcut', 'fflate'])
    expect(notices).toContain(`## ${name} `);
  expect(notices).toMatch(/## draco3d [^#]*TERMS AND CONDITIONS/);
  expect(notices).not.toMatch(/^## (wesl|naga|@?preact|three)/m);
  expect(readFileSync(join(dist, 'site/THIRD-PARTY-NOTICES.md'), 'utf8')).toContain('## preact ');
});

test("no script imports a worker's entry, which WebKit would run a second time", () => {
  const paths = readdirSync(dist, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.js'),
  );
  const code = paths.map((path) => readFileSync(join(dist, path), 'utf8')).join('\n');
  const imported = Array.from(code.matchAll(/(?:from|import)[ (]?["`](\.[^"`]+)/g), ([, path]) =>
    basename(path),
  );
  const entries = Array.from(
    code.matchAll(/new URL\(["`]([^"`]*\b(?:render|loader|file|export)-worker[^"`?]*)/g),
    ([, path]) => basename(path),
  );
  // The site has four workers, and the library two.
  expect(new Set(entries).size).toBe(6);
  expect(imported.length).toBeGreaterThan(100);
  expect(imported.filter((name) => entries.includes(name))).toEqual([]);
});

test('Node can import every entry, as a server that renders pages does', () => {
  const code = `
    const names = ['', '/figures', '/formats', '/element', '/three'];
    const [main, figures, formats] = await Promise.all(names.map((name) => import('rigstage' + name)));
    console.log(figures.createRobot().name, main.RigstageError === formats.RigstageError);`;
  expect(run(`node --input-type=module -e "${code.replaceAll('\n', '')}"`).trim()).toBe('Robot true');
});

test('its types pass a strict check with no others installed', () => {
  run(`node "${join(ROOT, 'node_modules/typescript/bin/tsc')}"`);
});

test('the installed command converts a Draco model', () => {
  expect(run('npx --offline rigstage convert public/draco.glb -o plain.glb')).toMatch(
    /^Wrote plain.glb: .* 1 clip/,
  );
});

test('the installed command serves the studio and a file, and ends cleanly', async () => {
  const command = spawn(process.execPath, [join(dist, 'cli.js'), 'public/square.obj', '-p', '0'], {
    cwd: app,
  });
  onTestFinished(() => void command.kill());
  const url = new URL(String(await once(command.stdout, 'data')).match(/http\S+/)[0]);
  const page = await (await fetch(url)).text();
  expect((await fetch(new URL(page.match(/src="([^"]+)"/)[1], url))).headers.get('content-type')).toBe(
    'text/javascript',
  );
  expect(await (await fetch(new URL(url.searchParams.get('open'), url))).text()).toContain('f 1 2 3 4');
  command.kill('SIGINT');
  expect(await once(command, 'exit')).toEqual([0, null]);
});

/** As text, since Vitest would rewrite the `import()` in a function. */
const REFUSAL_ON_WEBGPU = `Promise.all([inThree(), import('three/webgpu')])
  .then(([{ compare }, { WebGPURenderer }]) => compare(new WebGPURenderer()))
  .catch(({ message }) => message)`;

test.each(Object.keys(SERVERS))(
  'five lines draw a crowd from %s, and fetch the rest when it is needed, as for a three.js scene',
  async (kind) => {
    const url = await SERVERS[kind](WITH_THREE);
    const page = await newPage();
    const scripts = [];
    page.on('response', (response) => /\.js\b/.test(response.url()) && scripts.push(response.text()));
    const fetched = async () => (await Promise.all(scripts)).join('\n');
    await page.goto(url);
    await page.waitForFunction(() => window.more);
    expect(await fetched()).toContain('createComputePipeline');
    expect((await fetched()).match(/compileShader|DecodeArrayToMesh|map_kd/i)?.[0]).toBeUndefined();

    for (const backend of kind === "Vite's build" ? ['webgpu', 'webgl2'] : ['webgpu']) {
      await page.evaluate((backend) => stage.setBackend(backend), backend);
      expect((await readPicture(page)).covered).toBeGreaterThan(100);
      expect(await page.evaluate(async () => (await stage.stats()).visible)).toBe(50);
    }
    // The scenery's chunks must be found too.
    if (kind === "Vite's build") {
      await page.evaluate(() => [stage.setShadows(true), stage.setFloor({})]);
      await readPicture(page);
    }
    const found = await page.evaluate(async () => {
      const [figures, formats] = await more();
      const corners = ({ parts: [{ mesh }] }) => mesh.indices?.length ?? mesh.positions.length / 3;
      return [
        corners((await stage.load('draco.glb')).toRig()),
        corners((await stage.load('square.obj')).toRig()),
        corners((await formats.readModel({ url: new URL('draco.glb', location.href).href })).rig),
        (await stage.addModel(figures.createRobot())).name,
        document.createElement('rig-stage').count,
      ];
    });
    expect(found).toEqual([3, 6, 3, 'Robot', 1]);

    const isOldest = kind.includes('no bundler');
    const { revision, withoutCrowd, withCrowd } = await page.evaluate(
      async (shadows) => (await inThree()).compare(undefined, shadows),
      isOldest,
    );
    expect(withoutCrowd).toBeGreaterThan(200);
    expect(withCrowd).toBeLessThan(8);
    if (!isOldest) return;
    const { peerDependencies } = JSON.parse(readFileSync(join(dist, '../package.json'), 'utf8'));
    expect(peerDependencies.three).toBe(`>=0.${revision}.0`);
    expect(await page.evaluate(REFUSAL_ON_WEBGPU)).toMatch(/needs three.js r188 for WebGPURenderer/);
  },
);
