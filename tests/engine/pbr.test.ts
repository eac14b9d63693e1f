// A software GPU takes a while to compile each set of features, and an environment to filter, so the tests share both.
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { createSphere } from '../../src/index.ts';
import { hdrFile } from '../formats/tiny-hdr.ts';
import { slow } from '../slow.ts';
import { corpusUrl, withCorpus } from './corpus.ts';
import { expectNear } from './near.ts';
import { encode, expectLight, expectPixel, grey, pixel, shareDiffering, texture } from './pixels.ts';
import { figure, floats, square } from './rigs.ts';
import { BACKENDS, HEADLIGHT, useStage, withStage } from './stages.ts';
import { closeThree, ssimOf, threePicture } from './three-picture.ts';

const views = Object.fromEntries(BACKENDS.map((backend) => [backend, useStage({ backend })]));
const NO_LIGHTS = { ambient: 'black', lights: [] };
const flat = (bytes) => texture([1, 1], () => [...bytes, 255]);

/** Khronos PBR Neutral, from its specification. */
function neutral(light) {
  const least = Math.min(...light);
  const shifted = light.map((channel) => channel - (least <= 0.08 ? least - least ** 2 / 0.16 : 0.04));
  const peak = Math.max(...shifted);
  if (peak <= 0.76) return shifted;
  const shown = 1 - 0.24 ** 2 / (peak + 1 - 2 * 0.76);
  const kept = 1 / (0.15 * (peak - shown) + 1);
  return shifted.map((channel) => ((channel * shown) / peak) * kept + shown * (1 - kept));
}

/** Round the horizon from -X, through -Z, +X and +Z, as three.js lays a panorama. The top third is grey. */
const SIDES = [
  [0.5, 0, 0],
  [0, 0.5, 0],
  [0, 0, 0.5],
  [0.5, 0.5, 0],
];
const COMPASS = hdrFile(32, 15, (x, y) => (y < 5 ? grey(0.25) : SIDES[Math.floor((x + 4) / 8) % 4]));

beforeEach(async () => {
  for (const { stage } of Object.values(views)) {
    stage.setShading('phong');
    stage.setExposure(1);
    await stage.setEnvironment(null);
  }
});

describe.each(BACKENDS)('%s', (backend) => {
  const view = views[backend];

  test("Phong takes a normal map, on mirrored coordinates and a face's back too, and an occlusion map", async () => {
    // The normal (0.6, 0, 0.8) in the upper half, and (0, 0.6, 0.8) in the lower.
    const normalTexture = await texture([1, 2], (_, y) => (y ? [128, 204, 230, 255] : [204, 128, 230, 255]));
    const occlusionTexture = await flat([51, 255, 255]);
    const material = { normalTexture, occlusionTexture, occlusionStrength: 0.5, twoSided: true };
    const lights = [{ type: 'directional', direction: [-2, -1, -2], intensity: 0.6 }];
    const lit = (x, y, z) => grey(0.6 * 0.2159 + (0.6 * (2 * x + y + 2 * z)) / 3);
    const expectHalves = (image, upper, lower) => {
      expectLight(image, lit(...upper), 32, 16);
      expectLight(image, lit(...lower), 32, 48);
    };
    expectHalves(
      await view.show(figure({ material }), { lights, ambient: '#808080' }),
      [0.6, 0, 0.8],
      [0, 0.6, 0.8],
    );
    const [model] = view.models;
    await model.update(
      figure({ material, mesh: square(2, { uvs: [floats([1, 1], [0, 1], [0, 0], [1, 0])] }) }),
    );
    expectHalves(await view.stage.snapshot(), [-0.6, 0, 0.8], [0, 0.6, 0.8]);
    await model.update(figure({ material, rest: { rotation: [0, 1, 0, 0] } }));
    expectHalves(await view.stage.snapshot(), [0.6, 0, 0.8], [0, -0.6, 0.8]);
  });

  test('an environment lies as in three.js, behind the scene and in a mirror, and outlasts a bad one', async () => {
    const { stage } = view;
    stage.setShading('pbr');
    stage.setLights(NO_LIGHTS);
    await stage.setEnvironment(COMPASS, { background: true, intensity: 1.5 });
    await view.add(figure({ mesh: createSphere({ segments: 64 }), material: { metallic: 1, roughness: 0 } }));
    const shown = (side) => neutral(side.map((channel) => 1.5 * channel));
    for (const [side, [x, z]] of [
      [-1, 0],
      [0, -1],
      [1, 0],
      [0, 1],
    ].entries()) {
      stage.setCamera({ projection: 'perspective', fov: 40, eye: [-3 * x, 0, -3 * z], target: [0, 0, 0] });
      const image = await stage.snapshot();
      expectLight(image, shown(SIDES[side]), 2, 32);
      expectLight(image, shown(SIDES[(side + 2) % 4]));
      expectNear(pixel(image, 32, 23), shown(grey(0.25)).map(encode), 3, 'the top of the ball');
    }
    const before = await stage.snapshot();
    await expect(stage.setEnvironment(new File([COMPASS.subarray(0, 200)], 'cut.hdr'))).rejects.toMatchObject(
      {
        code: 'invalid-file',
        message: expect.stringMatching(/^cut\.hdr: it is cut short/),
      },
    );
    expect(shareDiffering(await stage.snapshot(), before, 0)).toBe(0);
    // The built-in one takes over, and is no background.
    await stage.setEnvironment(null);
    const builtIn = await stage.snapshot();
    expectPixel(builtIn, [0, 0, 0, 255], 2, 32);
    expect(Math.min(...pixel(builtIn))).toBeGreaterThan(100);
  });

  test("a light's highlight follows glTF's formulas, times the exposure", async () => {
    const { stage } = view;
    stage.setShading('pbr');
    // The built-in environment is lost beside so strong a light.
    stage.setExposure(1e-4);
    const lights = [{ ...HEADLIGHT, intensity: 2500 }];
    // Head on, π·D·V is 1 / 4α², and F is the colour of a metal or 0.04.
    const metal = await view.show(figure({ material: { color: [1, 0, 1], metallic: 1, roughness: 0.4 } }), {
      lights,
    });
    expectNear(
      pixel(metal),
      neutral([1, 0, 1].map((f0) => (0.25 * f0) / (4 * 0.4 ** 4))).map(encode),
      3,
      'metal',
    );
    await view.models[0].setMaterial({ metallic: 0 });
    expectLight(
      await stage.snapshot(),
      neutral([1, 0, 1].map((c) => 0.25 * (0.96 * c + 0.04 / (4 * 0.4 ** 4)))),
    );
  });
});

test('bad arguments are refused by name', async () => {
  const { stage } = views.webgl2;
  expect(() => stage.setShading('toon')).toThrow(/setShading: shading must be one of "phong", "pbr"/);
  expect(() => stage.setExposure(-1)).toThrow(/setExposure: exposure must be at least 0/);
  await expect(stage.setEnvironment()).rejects.toThrow(/setEnvironment: source must be a URL/);
  await expect(stage.setEnvironment(null, { blur: 1 })).rejects.toThrow(/a field of options/);
  await expect(stage.setEnvironment(COMPASS, { intensity: Number.NaN })).rejects.toThrow(/intensity/);
});

test(
  'an environment replaces the default lights, lights Phong too, and outlasts a change of back end',
  slow(),
  () =>
    withStage({ backend: 'webgpu' }, async (view) => {
      view.faceOn();
      await view.stage.setEnvironment(new Blob([hdrFile(2, 1, () => [0.5, 0.25, 0])]));
      await view.add(figure({ material: {} }));
      await view.stage.setBackend('webgl2');
      expectLight(await view.stage.snapshot(), [0.5, 0.25, 0]);
    }),
);

withCorpus(() => {
  afterAll(closeThree);

  test("normal, occlusion and metallic-roughness maps give three.js's picture", async () => {
    const scene = {
      url: corpusUrl('NormalTangentMirrorTest.glb'),
      environment: '/pbr/environments/venice_sunset_1k.hdr',
      lights: [{ type: 'directional', direction: [1, -1, -1], intensity: 0.5 }],
      size: [192, 192],
      camera: { projection: 'perspective', fov: 40, eye: [0.5, 0.5, 3], target: [0, 0, 0], near: 1, far: 9 },
    };
    const pictures = Object.values(views).map(async (view) => {
      view.stage.setShading('pbr');
      view.stage.setBackground('transparent');
      view.stage.setLights({ ambient: 'black', lights: scene.lights });
      view.stage.setCamera(scene.camera);
      await Promise.all([view.stage.setEnvironment(scene.environment), view.add(scene.url)]);
      return view.stage.snapshot({ width: 192, height: 192 });
    });
    const theirs = await threePicture(scene);
    for (const ours of await Promise.all(pictures)) expect(ssimOf(ours, theirs)).toBeGreaterThan(0.97);
  });
});
