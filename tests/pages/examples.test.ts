import { PNG } from 'pngjs';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { slow } from '../slow.ts';
import { eventually, readPicture, useBrowser, WITHOUT_WEBGPU } from './browser-page.ts';
import { useSite } from './site.ts';

const visit = useSite();

const toLinear = (value) => ((value + 0.055) / 1.055) ** 2.4;
const toByte = (light) => 255 * Math.min(1.055 * light ** (1 / 2.4) - 0.055, 1);
const eye = (page) => page.evaluate(() => stage.camera.eye);

function blockStorage() {
  Object.defineProperty(window, 'localStorage', {
    get() {
      throw new DOMException('Access is denied', 'SecurityError');
    },
  });
}

const colorAt = (page, point) =>
  page.evaluate(async (point) => {
    await stage.settled();
    const { data, width } = await stage.snapshot();
    const [x, y] = stage.project(point).map(Math.floor);
    return [...data.slice(4 * (y * width + x)).slice(0, 3)];
  }, point);

async function expectColor(page, point, expected, within = 4) {
  const color = await colorAt(page, point);
  const error = Math.max(...color.map((value, i) => Math.abs(value - expected[i])));
  expect(error, `${color} for ${expected}`).toBeLessThan(within);
}

describe.each(['webgpu', 'webgl2'])('%s', (backend) => {
  const openPage = useBrowser(backend === 'webgl2' ? WITHOUT_WEBGPU : undefined);

  async function open(name, query = '', options = {}) {
    const page = await openPage(options);
    if (name === 'flappy' || name === 'photo') await page.clock.install({ time: 0 });
    if (name === 'flappy' && backend === 'webgl2') await page.addInitScript(blockStorage);
    // An address that is typed by hand may lack its slash.
    const slash = name === 'teapot' ? '' : '/';
    await visit(page, `backend=${backend}&${query}`, undefined, `examples/${name}${slash}`);
    const started = () => (window.stage ?? document.querySelector('rig-stage')?.stage)?.backend;
    await eventually(() => page.evaluate(started)).toBe(backend);
    return page;
  }

  test(
    "the teapot shows Phong's terms, follows its matrices, and the eye slides",
    slow(backend === 'webgpu'),
    async () => {
      const page = await open('teapot');
      expect((await page.locator('#view').boundingBox()).width).toBeGreaterThan(400);
      // The front of the belly. Its faces slope 8° up and 15° down, so its normal dips by 4°.
      const normal = new Vector3(0, -0.07, 1).normalize();
      const spot = new Vector3(-0.107, -0.3375, 1);
      const [light, view] = [1.2, 0].map((x) => new Vector3(x, x && 1, 3).sub(spot).normalize());
      const mirrored = light.clone().negate().reflect(normal);
      const highlight = toLinear(0.75) * mirrored.dot(view) ** 2;
      const object = [1, 0.5, 0.31];
      await page.getByLabel('Shininess').fill('2');
      for (const [term, lightOf] of Object.entries({
        Ambient: (channel) => toLinear(0.35 * channel),
        Diffuse: (channel) => toLinear(channel) * light.dot(normal),
        Specular: () => highlight,
      })) {
        for (const name of ['Ambient', 'Diffuse', 'Specular'])
          await page.getByLabel(name).setChecked(name === term);
        await expectColor(page, [...spot], object.map(lightOf).map(toByte), 6);
      }
      expect(await page.locator('#reflected').textContent()).toBe('(1, 0.5, 0.31)');

      await page.getByLabel('Translate x').fill('1');
      await page.getByLabel('Rotate z').fill('90');
      await page.getByLabel('Scale x').fill('2');
      await page.getByLabel('Swap the first two').click();
      const product = [0, -1, 0, 0, 2, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1];
      expect((await page.locator('table:last-child td').allTextContents()).map(Number)).toEqual(product);
      const pose = await page.evaluate(async () => [...(await crowd.readPose(0)).slice(-16)]);
      for (const [i, value] of pose.entries()) expect(value).toBeCloseTo(product[4 * (i % 4) + (i >> 2)], 3);

      await page.mouse.move(50, 200);
      await page.mouse.down();
      await page.mouse.move(700, 10);
      expect(await page.evaluate(() => stage.camera)).toMatchObject({
        eye: [1, 1, 3],
        fov: 60,
        near: 0.1,
        far: 100,
      });

      const hidden = () => page.locator('#matrices').evaluate((row) => row.scrollWidth - row.clientWidth);
      expect(await hidden()).toBe(0);
      await page.setViewportSize({ width: 1024, height: 300 });
      expect(await hidden()).toBe(0);
    },
  );

  test(
    'the photo is unmirrored, orbits, and loses its back when culled',
    slow(backend === 'webgpu'),
    async () => {
      const page = await open('photo');
      const quarters = new PNG({ width: 64, height: 64 });
      quarters.data = quarters.data.map((_, i) => 255 * [(i >> 2) % 64 >= 32, i < 8192, false, true][i % 4]);
      const file = { name: 'mine.png', mimeType: 'image/png', buffer: PNG.sync.write(quarters) };
      await page.locator('#file').setInputFiles(file);
      await page.getByText('mine.png').waitFor();
      await expectColor(page, [1, 1, 0], [255, 255, 0]);
      await expectColor(page, [-1, 1, 0], [0, 255, 0]);
      await expectColor(page, [1, -1, 0], [255, 0, 0]);

      await page.clock.pauseAt(3_600_000);
      for (const [key, axis] of Object.entries({ ArrowRight: 0, ArrowUp: 1 })) {
        await page.keyboard.down(key);
        await page.clock.fastForward(500);
        await page.keyboard.up(key);
        // 90 degrees a second, 10 units away.
        expect((await eye(page))[axis]).toBeCloseTo(10 * Math.SQRT1_2, 1);
        expect(Math.hypot(...(await eye(page)))).toBeCloseTo(10);
        await page.getByRole('button', { name: 'Face on' }).click();
      }

      const { width } = await page.locator('#view').boundingBox();
      await page.mouse.move(380, 300);
      await page.mouse.down();
      await page.mouse.move(380 - (width * 162) / 270, 300);
      await page.mouse.up();
      await page.getByText('Azimuth 162°, elevation 0°').waitFor();
      await expectColor(page, [1, 1, 0], [255, 255, 0]);
      await page.getByLabel('Cull the back').check();
      expect((await readPicture(page)).covered).toBe(0);
    },
  );

  test('a round of flappy scores, ends and starts again', slow(backend === 'webgpu'), async () => {
    const page = await open('flappy', '', { hasTouch: true, viewport: { width: 300, height: 240 } });
    await page.clock.pauseAt(3_600_000);
    const [start] = await eye(page);
    const isLow = () => {
      const { bird, pipes } = currentGame();
      return bird.y + 0.04 * bird.climb < pipes[0].y - 0.8;
    };
    await page.keyboard.press('Space');
    for (let turn = 0; turn < 30; turn++) {
      await page.clock.fastForward(80);
      if (await page.evaluate(isLow)) await page.keyboard.press('Space');
    }
    expect(await page.locator('#score').textContent()).toBe('1');
    expect((await eye(page))[0]).toBeGreaterThan(start + 10);
    for (let turn = 0; turn < 4; turn++) await page.clock.fastForward(500);
    expect(await page.locator('#card').innerText()).toMatch(/Game over\s+Score 1 · Best 1/);
    await page.mouse.click(150, 100);
    expect(await page.locator('#card').innerText()).toMatch(/Get ready\s+Score 0 · Best 1/);
    await page.touchscreen.tap(150, 100);
    expect(await page.evaluate(() => currentGame().phase)).toBe('flying');
  });

  test('the crowd gathers round a robot that is clicked', async () => {
    const page = await open('crowd', 'count=7');
    await page.getByLabel('Pause').check();
    const positions = () => page.evaluate(async () => [...(await crowd.readPositions())]);
    const [x, , z] = (await positions()).slice(18);
    await page.evaluate(
      ([x, z]) => stage.setCamera({ eye: [x, 1.35, z + 1.2], target: [x, 1.35, z] }),
      [x, z],
    );
    await page.locator('#view').click();
    await page.getByText('You picked robot 6 by its').waitFor();
    await page.evaluate(() => stage.seek(1000));
    const after = await positions();
    const [leader, ...others] = [6, 0, 1, 2, 3, 4, 5].map((i) => new Vector3().fromArray(after, 3 * i));
    expect(leader.distanceTo(new Vector3(x, 0, z))).toBeLessThan(0.5);
    for (const other of others) expect(other.distanceTo(leader)).toBeCloseTo(1.6);
  });

  // The engine's tests hold the back ends to each other, and this page has many shaders to compile.
  test.runIf(backend === 'webgl2')(
    'villagers are selected by box and by touch, and gather where they are sent',
    async () => {
      const viewport = { width: 360, height: 400 };
      const page = await open('festival', 'count=12', { viewport, hasTouch: true, reducedMotion: 'reduce' });
      const { y: top } = await page.locator('#view').boundingBox();
      const onPage = (point) =>
        page.evaluate((point) => stage.project(point), point).then(([x, y]) => [x, y + top]);
      const tap = async (point) => page.touchscreen.tap(...(await onPage(point)));
      const positions = () => page.evaluate(async () => [...(await crowd.readPositions({ count: 4 }))]);
      // Four stand in a row on the square, which is 3 m above the sea. The others are out of town.
      await page.evaluate(() => {
        crowd.setAll({ position: [0, 0, -150] });
        crowd.set({ positions: [-3, -1, 1, 3].flatMap((x) => [x, 0, 20]) });
        stage.setCamera({ eye: [0, 8, 28], target: [0, 3, 20] });
      });

      const camera = await eye(page);
      await page.mouse.move(...(await onPage([-4, 5, 20])));
      await page.mouse.down();
      await page.mouse.move(...(await onPage([1.5, 3, 20])), { steps: 2 });
      await page.mouse.up();
      await page.getByText('3 selected').waitFor();
      expect(await eye(page)).toEqual(camera);

      await tap([-2, 3, 14]);
      await eventually(async () => {
        await page.evaluate(async () => stage.seek((await stage.stats()).time + 10));
        const after = await positions();
        return [0, 1, 2, 3].map(
          (i) => new Vector3(-2, 3, 14).distanceTo(new Vector3().fromArray(after, 3 * i)) < 1,
        );
      }).toEqual([true, true, true, false]);

      await page.keyboard.press('Escape');
      await tap([3, 3.7, 20]);
      await page.getByText('1 selected').waitFor();
    },
  );

  test.runIf(backend === 'webgl2')(
    'in the three.js scene, a click makes a villager wave, and another sends them on',
    async () => {
      const page = await openPage({ viewport: { width: 440, height: 200 }, reducedMotion: 'reduce' });
      await visit(page, 'count=2', undefined, 'examples/plaza/');
      await page.waitForFunction(() => window.camera);
      const { y: top, width, height } = await page.locator('#view').boundingBox();
      const [x, y] = await page.evaluate(async () => {
        crowd.setMember(1, { position: [2, 0, 14] });
        const { x, y } = camera.position.clone().set(2, 1, 14).project(camera);
        return [(1 + x) / 2, (1 - y) / 2];
      });
      for (const words of ['Villager 1 waves.', 'Villager 1 walks on.']) {
        await page.mouse.click(x * width, top + y * height);
        await page.getByText(words).waitFor();
      }
      const { data } = PNG.sync.read(await page.locator('#view').screenshot());
      expect(new Set(new Uint32Array(new Uint8Array(data).buffer)).size).toBeGreaterThan(500);
    },
  );

  test('the element page shows its model, and sets its attributes', slow(backend === 'webgpu'), async () => {
    const page = await open('element');
    await page.getByLabel('paused').check();
    await page.locator('[name=count]').selectOption('1');
    const visible = async (tag) => (await tag.stage.stats()).visible;
    await eventually(() => page.locator('rig-stage').evaluate(visible)).toBe(1);
  });
});
