import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BACKGROUND } from '../../bench/layout.ts';
import { boxFilter } from '../../bench/picture/picture.ts';
import { writeGlb } from '../../src/formats/index.ts';
import { samplePose, worldMatrices } from '../../src/rig/sample/sample-pose.ts';
import { expectStripes, stripedDancer } from '../browsers/striped-dancer.ts';
import { expectAlike, expectPasses } from '../engine/likeness.ts';
import { expectNear } from '../engine/near.ts';
import { shareDiffering } from '../engine/pixels.ts';
import { figure, fineSquare } from '../engine/rigs.ts';
import { hdrFile } from '../formats/tiny-hdr.ts';
import { slow } from '../slow.ts';

const TIME = 0.6;
const PLAIN = { detail: 'full', rasterizer: 'hardware', background: `rgb(${BACKGROUND})` };
const STAGES = {
  webgl2: { backend: 'webgl2' },
  webgpu: { backend: 'webgpu' },
  'simpler webgl2': { backend: 'webgl2', detail: 'auto' },
  'simpler webgpu': { backend: 'webgpu', detail: 'auto' },
  compute: { backend: 'webgpu', rasterizer: 'compute' },
};
const BACKENDS = ['webgl2', 'webgpu'];

const dancer = await stripedDancer();

/** For a tab on library.html, with both back ends. The first test makes the stages for the rest. */
export function testLibrary(tab) {
  test('each stage loads a skinned, textured GLB', async () => {
    const warnings = await tab.page.evaluate(
      (stages, plain, base64) =>
        Promise.all(
          Object.entries(stages).map(async ([name, options]) => {
            const stage = await openStage({ ...plain, ...options });
            const model = await stage.load(new File([Uint8Array.fromBase64(base64)], 'dancer.glb'));
            window[name] = { stage, model, crowd: await stage.addCrowd(model, { clip: 'Dance' }) };
            return model.warnings;
          }),
        ),
      STAGES,
      PLAIN,
      Buffer.from(dancer.glb).toString('base64'),
    );
    expect(warnings.flat()).toEqual([]);
  });

  async function draw(name, { count = 1, floor = null, shadows = false, size = {} }) {
    const { base64, ...frame } = await tab.page.evaluate(
      async (name, { count, floor, shadows, size, time }) => {
        const { stage, crowd } = window[name];
        await crowd.setCount(count);
        stage.setFloor(floor);
        stage.setShadows(shadows);
        await stage.settled();
        const { width, height, data } = await stage.snapshot({ ...size, time });
        const { triangles, drawCalls, impostors } = await stage.stats();
        return {
          width,
          height,
          triangles,
          drawCalls,
          impostors,
          base64: new Uint8Array(data.buffer).toBase64(),
        };
      },
      name,
      { count, floor, shadows, size, time: TIME },
    );
    return { ...frame, data: new Uint8Array(Buffer.from(base64, 'base64')) };
  }
  const drawEach = (names, scene) => Promise.all(names.map((name) => draw(name, scene)));

  test.each(BACKENDS)('%s poses a skinned model as the CPU does', async (backend) => {
    const { rig } = dancer;
    const pose = await tab.page.evaluate(
      async (backend, time) => {
        await window[backend].stage.seek(time);
        return [...(await window[backend].crowd.readPose(0))];
      },
      backend,
      TIME,
    );
    const layer = { clip: rig.clips.find(({ name }) => name === 'Dance'), weight: 1, time: TIME };
    const expected = worldMatrices(rig, samplePose(rig, [layer])).flatMap((matrix) => [...matrix]);
    expectNear(pose, expected, 1e-3);
  });

  test('both back ends draw it upright in its texture, and agree', async () => {
    const pictures = await drawEach(BACKENDS, {});
    for (const picture of pictures) expectStripes(picture);
    expect(shareDiffering(...pictures)).toBeLessThan(0.005);
  });

  test('both back ends cast the same shadows', async () => {
    const scene = { count: 4, floor: { color: 'white' } };
    const lit = await drawEach(BACKENDS, scene);
    const shaded = await drawEach(BACKENDS, { ...scene, shadows: true });
    for (const i of [0, 1]) expect(shareDiffering(lit[i], shaded[i])).toBeGreaterThan(0.01);
    expect(shareDiffering(...shaded)).toBeLessThan(0.005);
  });

  test.each(BACKENDS)(
    '%s draws distant members with fewer triangles, and they look the same',
    async (backend) => {
      const [full, simpler] = await drawEach([backend, `simpler ${backend}`], { count: 64 });
      expect(simpler.triangles).toBeLessThan(0.75 * full.triangles);
      const large = await draw(backend, { count: 64, size: { width: 4 * full.width } });
      expectPasses(simpler, { plain: boxFilter(full, 1), reference: boxFilter(large, 4) });
    },
  );

  test('both back ends draw the same impostors, with their shadows', slow(), async () => {
    const scene = { count: 400, floor: { color: 'white' }, shadows: true };
    const pictures = await drawEach(['simpler webgl2', 'simpler webgpu'], scene);
    for (const { impostors } of pictures) expect(impostors).toBeGreaterThan(300);
    expectAlike(...pictures);
  });

  test('the compute rasteriser draws what the hardware does', async () => {
    const [compute, hardware] = await drawEach(['compute', 'webgpu'], { count: 64 });
    // It rounds colours its own way. Equal pictures would mean that it drew nothing.
    expect(shareDiffering(compute, hardware, 0)).toBeGreaterThan(0.02);
    expectAlike(compute, hardware);
  });

  test('PBR under an environment agrees on both back ends', async () => {
    const sky = [...hdrFile(8, 4, (x, y) => (y < 2 ? [0.3, 0.6, 1] : [x / 8, 0.3, 0.1]))];
    const setShading = (shading) =>
      tab.page.evaluate(
        (names, shading, sky) =>
          Promise.all(
            names.map((name) => {
              window[name].stage.setShading(shading);
              return window[name].stage.setEnvironment(shading === 'pbr' ? Uint8Array.from(sky) : null);
            }),
          ),
        BACKENDS,
        shading,
        sky,
      );
    const phong = await draw('webgl2', {});
    await setShading('pbr');
    const pictures = await drawEach(BACKENDS, {});
    expect(shareDiffering(pictures[0], phong)).toBeGreaterThan(0.01);
    expect(shareDiffering(...pictures)).toBeLessThan(0.005);
    await setShading('phong');
  });

  test.each(BACKENDS)(
    '%s draws a blended body, a lens and masked hair over a transparent floor',
    async (backend) => {
      const files = ['blend-solid-body', 'transmission-lens', 'mask-hair'].map((name) =>
        readFileSync(new URL(`../engine/looks/${name}/model.glb`, import.meta.url), 'base64'),
      );
      const [body, eye, hair] = await tab.page.evaluate(
        async (backend, files) => {
          const { stage, model } = window[backend];
          model.dispose();
          stage.setBackground('black');
          stage.setFloor({ color: 'transparent', height: -1 });
          stage.setShadows(true);
          stage.setCamera({ eye: [0, 0, 4], target: [0, 0, 0] });
          const middles = [];
          for (const base64 of files) {
            const shown = await stage.load(new File([Uint8Array.fromBase64(base64)], 'model.glb'));
            await stage.addCrowd(shown, { positions: [0, 0, 0] });
            const { data } = await stage.snapshot({ width: 120, height: 120 });
            const at = (x, y) => [...data.subarray(4 * (120 * y + x)).subarray(0, 3)];
            const greens = Array.from(
              { length: 400 },
              (_, i) => at(50 + (i % 20), 50 + Math.floor(i / 20))[1],
            );
            middles.push({
              color: at(60, 60),
              green: greens.reduce((sum, green) => sum + green) / 400 / 255,
            });
            shown.dispose();
          }
          return middles;
        },
        backend,
        files,
      );
      expectNear(body.color, [255, 0, 0], 8);
      expect(eye.color.map((channel) => channel > 150)).toEqual([false, true, false]);
      expectNear([hair.green], [0.25], 0.07);
    },
  );

  test('the compute rasteriser leaves no seam in a surface that fills the view', async () => {
    const { bytes } = await writeGlb(figure({ mesh: fineSquare() }));
    const solid = await tab.page.evaluate(async (base64) => {
      const { stage, model } = window.compute;
      model.dispose();
      stage.setBackground('transparent');
      stage.setCamera({ projection: 'orthographic', eye: [0, 0, 8], target: [0, 0, 0], height: 2 });
      await stage.addCrowd(await stage.load(new File([Uint8Array.fromBase64(base64)], 'square.glb')));
      await stage.settled();
      const { data } = await stage.snapshot({ width: 96, height: 64 });
      return data.filter((value, at) => at % 4 === 3 && value === 255).length;
    }, Buffer.from(bytes).toString('base64'));
    expect(solid).toBe(64 * 64);
  });
}
