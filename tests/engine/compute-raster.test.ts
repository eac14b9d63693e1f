// What two rasterisers must agree on is little. WebGPU fixes where a pixel's four samples lie, and that a sample inside
// a triangle is covered. It leaves open how finely corners are snapped (Vulkan allows sixteenths of a pixel), what
// covers a sample on an edge, how depth is rounded, and how exactly a mipmap is chosen. So pixels on an edge, or where
// two surfaces meet, may differ by whole samples. The pictures are held to the same area within 3% and to an SSIM of
// 0.97, and single pixels only well inside a surface.
//
// A software GPU takes seconds to compile the rasteriser for a set of features, so the tests share few sets.

import { describe, expect, test } from 'vitest';
import { mat4 } from 'wgpu-matrix';
import { gridPlace } from '../../bench/layout.ts';
import { packModel } from '../../src/engine/pack/pack-model.ts';
import { createDancer, createRobot } from '../../src/figures/index.ts';
import { createJoint } from '../../src/index.ts';
import { slow } from '../slow.ts';
import { expectAlike } from './likeness.ts';
import { expectNear } from './near.ts';
import { coverage, decode, expectLight, grey, pixel, reds, shareDiffering, texture } from './pixels.ts';
import { aboutZ, ball, clip, figure, fineSquare, floats, square, track } from './rigs.ts';
import { HEADLIGHT, useStage, withStage } from './stages.ts';

const SIDE_LIGHT = { type: 'directional', direction: [-0.6, -0.5, -0.6], intensity: 0.8 };
const ORANGE = [0.9, 0.6, 0.3];
const SHINY = { color: ORANGE, specular: grey(0.3) };
const TWO_SIDED = { ...SHINY, twoSided: true };
const BALL = figure({ mesh: ball(), material: SHINY });
const BOWL = figure({ mesh: ball(0.6), material: TWO_SIDED });
const FAR_LAMPS = [
  SIDE_LIGHT,
  { type: 'point', position: [6, -5, 8], range: 30, intensity: 0.5 },
  { type: 'point', position: [-9, 0, 4], color: 'cyan', intensity: 0.5 },
];
const COUNT = 24;
const forMembers = (value) => Array.from({ length: COUNT }, (_, member) => value(member)).flat();
/** Six by four, in the plane z = 0 unless moved. */
const wall = (depth = () => 0) =>
  forMembers((i) => [1.13 * ((i % 6) - 2.5), 1.13 * (Math.floor(i / 6) - 1.5), depth(i)]);
const alternating = (member) => ((member + Math.floor(member / 6)) % 2 ? 1 : -1);

const views = ['compute', 'hardware'].map((rasterizer) =>
  useStage({ backend: 'webgpu', size: [96, 64], background: 'transparent', rasterizer }),
);
const each = (act) => Promise.all(views.map(act));

async function compare() {
  const [compute, hardware] = await each(async ({ stage }) => {
    await stage.settled();
    return stage.snapshot();
  });
  // The compute rasteriser rounds colours its own way. Equal pictures would mean that it drew nothing.
  expect(shareDiffering(compute, hardware, 0)).toBeGreaterThan(0.02);
  expectAlike(compute, hardware);
  return [compute, hardware];
}

/** Puts crowds, each a rig with its options, on both stages, and compares the pictures. */
async function show(crowds, { camera, ambient = '#777', lights = [SIDE_LIGHT] } = {}) {
  await each(async (view) => {
    view.stage.setCamera({
      projection: 'perspective',
      eye: [0, 0, 8],
      target: [0, 0, 0],
      fov: 40,
      ...camera,
    });
    view.stage.setLights({ ambient, lights });
    for (const [rig, options = { positions: wall() }] of crowds) await view.add(rig, options);
  });
  return compare();
}

describe('the compute rasteriser draws what the hardware does', () => {
  const apart = { positions: forMembers((i) => gridPlace(i, COUNT)), clip: 2 };
  const standing = { camera: { eye: [3, 7, 11], target: [0, 0, 0] } };

  test('rigid members', () => show([[createRobot(), apart]], standing));
  test('skinned members', () => show([[createDancer(), apart]], standing));

  test('flat-shaded, textured members', async () => {
    const map = await texture([8, 8], (x, y) => [255 - 30 * x, 120 + 120 * ((x >> 1) % 2), 30 * y, 255], {
      magnify: 'linear',
    });
    await show([[figure({ mesh: { ...ball(), normals: undefined }, material: { texture: map } })]]);
  });

  test('morphed members', () => {
    const mesh = ball();
    const targets = [{ positions: mesh.positions.map((value, at) => (at % 3 ? 0 : -0.6 * value)) }];
    return show([[figure({ mesh: { ...mesh, targets }, material: SHINY, rest: { weights: [1] } })]]);
  });

  const mirrored = { positions: wall(), scales: forMembers((i) => [alternating(i), 1, 1]) };
  test('two-sided members, under point lights', () => show([[BOWL]], { lights: FAR_LAMPS }));
  test('mirrored two-sided members', () => show([[BOWL, mirrored]], { lights: FAR_LAMPS }));
  test('mirrored one-sided members', () => show([[BALL, mirrored]]));
  test('a mirrored part', () =>
    show([[figure({ mesh: ball(), material: SHINY, rest: { scale: [-1, 1, 1] } })]]));

  test('tinted members', async () => {
    const tints = forMembers((i) => [(i % 3) / 2, 1 - i / COUNT, i % 2]);
    expect(shareDiffering(...(await show([[BALL, { positions: wall(), tints }]])), 24)).toBeLessThan(0.01);
  });

  test('a point light close to the members', () => {
    const lamp = (x) => ({ type: 'point', position: [x, 0, 0.9], range: 2 });
    return show([[figure({ mesh: ball(), material: TWO_SIDED })]], { lights: [-2, 0, 2].map(lamp) });
  });

  test('on a transparent background', async () => {
    const pictures = await show([[BALL]]);
    const alphas = pictures.map(({ width, height, data }) => ({
      width,
      height,
      data: data.map((value, at) => (at % 4 === 3 ? value : 0)),
    }));
    expect(pixel(pictures[0], 0, 0)).toEqual([0, 0, 0, 0]);
    expect(shareDiffering(...alphas)).toBeLessThan(0.01);
  });

  test('a surface has no holes', async () => {
    const [{ data }] = await show(
      [[figure({ mesh: fineSquare(), material: SHINY }), { positions: [0, 0, 0] }]],
      {
        camera: { projection: 'orthographic', height: 2 },
      },
    );
    expect(data.filter((value, at) => at % 4 === 3 && value === 255)).toHaveLength(64 * 64);
  });

  test('an orthographic camera', () =>
    show([[BALL, { positions: wall(alternating) }]], {
      camera: { projection: 'orthographic', eye: [4, 2, 8], height: 5 },
    }));
  test('members cut by all four edges of the view', () => show([[BALL]], { camera: { fov: 25 } }));

  test.each([
    ['an opaque', {}],
    ['a blended', { alpha: 'blend', opacity: 0.5 }],
  ])('members before and behind %s surface that the hardware draws', async (_, more) => {
    const surface = figure({ mesh: square(5), material: { color: [0.2, 0.7, 1], unlit: true, ...more } });
    const positions = wall((i) => 0.6 * alternating(i));
    const [compute, hardware] = await show([
      [surface, { positions: [0, 0, 0] }],
      [BALL, { positions }],
    ]);
    // The picture test sees only luma.
    for (let member = 0; member < COUNT; member++) {
      const place = views[0].stage.project(positions.slice(3 * member, 3 * member + 3));
      expectNear(pixel(compute, ...place), pixel(hardware, ...place), 16, `member ${member}`);
    }
  });

  test('members in different rounds hide each other', async () => {
    const joints = Array.from({ length: 500 }, (_, joint) => createJoint(`joint ${joint}`, joint ? 0 : -1));
    const filler = { ...BALL, joints, parts: joints.map((_, joint) => ({ ...figure().parts[0], joint })) };
    // Unseen, they still take a whole palette of 64 MiB.
    const count = Math.ceil(2 ** 26 / 48 / packModel(filler).motion.stride);
    const blue = figure({ mesh: ball(), material: { ...SHINY, color: [0.2, 0.5, 1] } });
    await show([
      [BALL],
      [filler, { positions: Array(count).fill([0, 0, 30]).flat() }],
      [blue, { positions: wall(alternating) }],
    ]);
  });

  test('after the view grows, and after it shrinks', async () => {
    await show([[BALL]]);
    for (const size of [
      [131, 77],
      [50, 61],
    ]) {
      await each((view) => view.resize(...size));
      const [{ width, height }] = await compare();
      expect([width, height]).toEqual(size);
    }
  });

  test('a frame leaves nothing in the next', async () => {
    const [view] = views;
    const clips = [clip(2, [track('translation', [0, 1], [0, 0, 0, 0.5, 0.4, 1])])];
    const [first] = await show([
      [
        { ...BALL, clips },
        { positions: wall(), timeOffsets: forMembers(() => 0) },
      ],
    ]);
    expect(shareDiffering(await view.pictureAt(1), first)).toBeGreaterThan(0.1);
    expect(shareDiffering(await view.pictureAt(0), first, 0)).toBe(0);
  });
});

test('Phong by hand, through the compute rasteriser', async () => {
  const material = { ...TWO_SIDED, specular: grey(0.5), shininess: 5, emissive: grey(0.3) };
  const lights = [
    { type: 'directional', direction: [-0.6, 0, -0.8], intensity: 0.4 },
    { type: 'point', position: [0, 40, 30], range: 100, intensity: 0.5 },
    ...Array(6).fill({ ...HEADLIGHT, intensity: 0.02 }),
  ];
  const [image] = await show([[figure({ mesh: fineSquare(), material }), { positions: [0, 0, 0] }]], {
    camera: { projection: 'orthographic', height: 2 },
    ambient: '#666',
    lights,
  });
  const arriving = (power) => 0.4 * 0.8 ** power + 0.5 * 0.75 ** 2 * 0.6 ** power + 6 * 0.02;
  const reflected = (channel) => decode(channel) * (decode(0.4) + arriving(1)) + decode(0.5) * arriving(5);
  expectLight(
    image,
    ORANGE.map((channel) => decode(0.3) + reflected(channel)),
  );
});

/** A speck of a triangle, whose corners a clip takes out to the unit circle. Its root turns, so its sphere is tight. */
function stretchingTriangle() {
  const corners = [90, 210, 330].map((degrees) =>
    [Math.cos, Math.sin, () => 0].map((of) => of((degrees * Math.PI) / 180)),
  );
  const joints = [createJoint('root', -1), ...corners.map((_, corner) => createJoint(`corner ${corner}`, 0))];
  const influences = {
    joints: Uint16Array.of(0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0),
    weights: floats(corners.map(() => [1, 0, 0, 0])),
  };
  const tracks = corners.map((corner, at) =>
    track(
      'translation',
      [0],
      corner.map((value) => 0.995 * value),
      { joint: at + 1 },
    ),
  );
  const { parts, ...rig } = figure({
    mesh: { positions: floats(corners).map((value) => 0.005 * value), influences },
    material: { unlit: true, color: ORANGE },
    joints,
    clips: [clip(2, [...tracks, track('rotation', [0, 1], [aboutZ(0), aboutZ(9)])])],
  });
  const skin = { joints: [1, 2, 3], inverseBinds: floats(corners.map(() => [...mat4.identity()])) };
  return { ...rig, parts: [{ ...parts[0], skin }] };
}

test('a triangle that a pose makes huge keeps its area', slow(), () => {
  return withStage({ backend: 'webgpu', rasterizer: 'compute', size: [1000, 1000] }, async (view) => {
    await view.add(stretchingTriangle(), { positions: [0, 0, 0] });
    const middles = [];
    for (const radius of [380, 490]) {
      view.faceOn(1000 / radius);
      await view.stage.settled();
      const picture = await view.stage.snapshot();
      const area = coverage(reds(picture)) / ORANGE[0];
      expect(area / ((3 * Math.sqrt(3) * radius ** 2) / 4)).toBeCloseTo(1, 1);
      middles.push(pixel(picture));
    }
    // The compute rasteriser, which rounds colours its own way, drew the smaller one.
    expect(middles[0]).not.toEqual(middles[1]);
  });
});

test('PBR shades small members as the hardware does', slow(), async () => {
  await each(async (view) => {
    view.stage.setShading('pbr');
    view.stage.setLights({ ambient: 'black', lights: [SIDE_LIGHT] });
    view.faceOn(5);
    await view.add(figure({ mesh: ball(), material: { color: ORANGE, metallic: 1, roughness: 0.3 } }), {
      positions: wall(),
    });
  });
  await compare();
  await each(({ stage }) => stage.setShading('phong'));
});
