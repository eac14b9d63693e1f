// Members that differ. Pictures are held to arithmetic, or to those of ordinary models that were built to look so.

import { describe, expect, test } from 'vitest';
import { createJoint, createMaterial } from '../../src/index.ts';
import { slow } from '../slow.ts';
import { baselineOf, expectAlike, expectPasses } from './likeness.ts';
import { decode, expectLight, expectPixel, outline, texture } from './pixels.ts';
import { expectRefused } from './refusal.ts';
import { ball, clip, figure, forCorners, square, track } from './rigs.ts';
import { BACKENDS, onEachBackend, useStage } from './stages.ts';

const part = (joint, mesh, material) => ({ joint, mesh, material: createMaterial(material) });
const each = (count, values) => Float32Array.from(Array.from({ length: count }, (_, i) => values(i)).flat());

/** Two unlit squares side by side, which one draw takes. */
const pair = () => ({
  name: 'pair',
  joints: [
    createJoint('Left', -1, { translation: [-0.25, 0, 0] }),
    createJoint('Right', -1, { translation: [0.25, 0, 0] }),
  ],
  parts: [
    part(0, square(0.5, { name: 'Plane.001' }), { name: 'Shirt', color: [0, 0, 1], unlit: true }),
    part(1, square(0.5), { name: 'Skin', color: [0, 1, 0], unlit: true }),
  ],
  clips: [],
});
const TWO_ROWS = { positions: [0, 0.5, 0, 0, -0.5, 0] };
const [BLACK, RED, GREEN, BLUE] = [
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

onEachBackend((view) => {
  /** The left and right squares of the upper member, and then of the lower. */
  async function expectSquares(...colors) {
    const picture = await view.stage.snapshot();
    for (const [at, color] of colors.entries())
      expectPixel(picture, color, at % 2 ? 40 : 24, at < 2 ? 16 : 48);
  }

  test('a colour takes the place of one material in one member, under its tint, until it is given back', async () => {
    view.faceOn();
    const crowd = await view.add(pair(), TWO_ROWS);
    crowd.setMember(1, { colors: { Shirt: 'red' } });
    await expectSquares(BLUE, GREEN, RED, GREEN);
    crowd.set({ colors: { Skin: [1, 1, 1, 0, 0, 0] }, tints: [1, 0.5, 0] });
    await expectSquares(BLACK, [255, 128, 0], RED, BLACK);
    crowd.setAll({ colors: { Shirt: null, Skin: null }, tint: 'white' });
    await expectSquares(BLUE, GREEN, BLUE, GREEN);
  });

  test('textures and vertex colours still multiply it, even in a channel that the material had none of', async () => {
    const material = {
      name: 'Coat',
      color: [0, 0, 1],
      unlit: true,
      texture: await texture([1, 1], () => [255, 128, 255, 255]),
    };
    const rig = figure({ mesh: square(2, { colors: forCorners([0.5, 1, 0.25, 1]) }), material });
    const picture = await view.show(rig, { colors: { Coat: [1, 0.6, 0.8] } });
    expectLight(picture, [0.5, decode(0.6) * decode(128 / 255), 0.25 * decode(0.8)]);
  });

  test("parts are hidden by their own or their mesh's name, and cannot then be picked", async () => {
    view.faceOn();
    const crowd = await view.add(pair(), { ...TWO_ROWS, parts: { Right: [false, true] } });
    expect(crowd.model.parts).toEqual([
      { name: 'Left', joint: 0, material: 'Shirt', morphs: [] },
      { name: 'Right', joint: 1, material: 'Skin', morphs: [] },
    ]);
    crowd.setMember(1, { parts: { 'Plane.001': false } });
    await expectSquares(BLUE, BLACK, BLACK, GREEN);
    const hits = await Promise.all([view.stage.pick(40, 16), view.stage.pick(40, 48)]);
    expect(hits.map((hit) => hit?.member)).toEqual([undefined, 1]);
  });

  test('they outlast an update, a change of count and a neighbour that goes, and new members are as the model is', async () => {
    view.faceOn();
    const neighbour = await view.add(pair(), { positions: [9, 0, 0], colors: { Skin: [1, 0, 1] } });
    const crowd = await view.add(pair(), { ...TWO_ROWS, colors: { Shirt: [1, 0, 0, 1, 0, 0] } });
    await view.stage.snapshot();
    neighbour.remove();
    const rig = crowd.model.toRig();
    await crowd.model.update({ ...rig, parts: rig.parts.toReversed() });
    await crowd.setCount(1);
    await crowd.setCount(2);
    crowd.set(TWO_ROWS);
    await expectSquares(RED, GREEN, BLUE, GREEN);
  });

  test('a member that is less than opaque is blended over what lies behind it, in order', async () => {
    const rig = figure({ material: { unlit: true, opacity: 0.1 } });
    const crowd = await view.add(rig, {
      positions: [0, 0, 1, 0, 0, 0, 0, 0, -1],
      tints: [1, 0, 0, 0, 1, 0, 0, 0, 1],
    });
    view.faceOn();
    crowd.set({ opacities: [0.25, 0.5] });
    expectPixel(await view.stage.snapshot(), [0.25 * 255, 0.375 * 255, 0.375 * 255]);
    crowd.set({ opacities: [0, 1] });
    expectPixel(await view.stage.snapshot(), GREEN);
    expect((await view.stage.pick(32, 32)).member).toBe(1);
    expect((await view.stage.stats()).visible).toBe(3);
  });

  test("a morph weight takes the place of the clip's, and culling and picking follow", async () => {
    const targets = [
      { name: 'Rise', positions: forCorners([0, 0.5, 0]) },
      { positions: forCorners([4, 0, 0]) },
    ];
    const clips = [clip(1, [track('weights', [0], [1, 0])])];
    const crowd = await view.add(
      figure({ mesh: square(0.5, { targets }), rest: { weights: [0, 0] }, clips }),
      { positions: [-4, 0, 0] },
    );
    view.faceOn();
    crowd.setAll({ morphs: { 1: 1 } });
    expect(outline(await view.stage.snapshot())).toEqual([24, 8, 40, 24]);
    crowd.setAll({ morphs: { Rise: 0 } });
    expect(outline(await view.stage.snapshot())).toEqual([24, 24, 40, 40]);
    expect((await view.stage.pick(32, 32))?.member).toBe(0);
    crowd.setAll({ morphs: { Rise: null } });
    expect(outline(await view.stage.snapshot())).toEqual([24, 8, 40, 24]);
  });

  test("an attachment shows on some members only, and does not answer to its carrier's names", async () => {
    view.faceOn();
    const crowd = await view.add(pair(), { ...TWO_ROWS, colors: { Shirt: [1, 1, 1, 1, 1, 1] } });
    const badge = await view.model(
      figure({ mesh: square(0.3), material: { name: 'Shirt', color: [1, 0, 0], unlit: true } }),
    );
    const attachment = await crowd.attach(badge, 'Right', { translation: [0, 0, 0.1], members: [1] });
    const white = [255, 255, 255];
    await expectSquares(white, GREEN, white, RED);
    attachment.setVisible(true);
    attachment.setVisible(false, [1]);
    await expectSquares(white, RED, white, GREEN);
    expect((await view.stage.pick(40, 16)).attachment).toBe(attachment);
    await expectRefused(
      () => attachment.setVisible(true, [2]),
      'invalid-argument',
      /members must be an index below 2/,
    );
  });

  test('a hidden part casts no shadow', async () => {
    const { stage } = view;
    stage.setCamera({ projection: 'orthographic', eye: [0, 0, 10], target: [0, 0, 0], height: 2 });
    stage.setLights({ ambient: 'black', lights: [{ type: 'directional', direction: [-1, 0, -1] }] });
    stage.setShadows(true);
    await view.add(figure({ material: { color: [1, 1, 1], specular: [0, 0, 0] } }));
    await view.add(pair(), {
      positions: [2, 0.5, 2, 2, -0.5, 2],
      parts: { Left: [0, 1] },
      opacities: [1, 0.2],
    });
    const picture = await stage.snapshot();
    stage.setShadows(false);
    const lit = Array(3).fill(Math.SQRT1_2);
    expectLight(picture, lit, 24, 16);
    expectLight(picture, BLACK, 40, 16);
    expectLight(picture, lit, 40, 48);
  });

  test('wrong names and values are refused, and change nothing', async () => {
    view.faceOn();
    const crowd = await view.add(pair(), TWO_ROWS);
    const hiding = { visible: false, parts: { Left: false } };
    for (const [call, words] of [
      [
        () => crowd.setAll({ ...hiding, colors: { Hat: 'red' } }),
        /colors must be one that pair has \("Shirt", "Skin"\)/,
      ],
      [() => crowd.setAll({ ...hiding, morphs: { Smile: 1 } }), /it has none/],
      [() => crowd.setAll({ ...hiding, opacity: 2 }), /opacity must be at most 1/],
      [() => crowd.setAll({ ...hiding, tint: 'no colour' }), /tint must be a CSS colour/],
      [() => crowd.setAll({ parts: { Left: 0 } }), /parts.Left must be one of true, false/],
      [() => crowd.set({ colors: { Shirt: [255, 0, 0] } }), /colors.Shirt\[0\] must be from 0 to 1/],
      [() => crowd.set({ parts: { Left: [0, 0, 0] } }), /parts.Left.length/],
      [() => view.stage.addCrowd(crowd.model, { colors: ['red'] }), /colors must be an object/],
    ])
      await expectRefused(call, 'invalid-argument', words);
    await expectSquares(BLUE, GREEN, BLUE, GREEN);
  });
});

describe('small members', () => {
  const OPTIONS = { size: [192, 128], background: 'transparent' };
  const full = useStage({ ...OPTIONS, backend: 'webgpu' });
  const COATS = [
    [0.9, 0.1, 0.1],
    [0.1, 0.3, 0.9],
    [1, 0.9, 0.2],
  ];
  const HATS = [
    [0.1, 0.8, 0.3],
    [1, 1, 1],
  ];
  /** A body with a hat, which may swell, and a pack. */
  function walker({ coat = [0.3, 0.3, 0.3], hat = [0, 0, 0], hasPack = true } = {}) {
    const places = [
      [0, 0, 0],
      [0, 0.8, 0],
      [0.8, 0, 0],
    ];
    const materials = [
      { name: 'Coat', color: coat },
      { name: 'Hat', color: hat },
      { name: 'Pack', color: [0.7, 0.4, 0.6] },
    ];
    const joints = materials.map(({ name }, i) => createJoint(name, -1, { translation: places[i] }));
    const parts = materials.map((material, i) => part(i, ball(), material));
    return { name: 'walker', joints, parts: parts.slice(0, hasPack ? 3 : 2), clips: [] };
  }
  const look = (member) => ({ coat: COATS[member % 3], hat: HATS[member % 2], hasPack: member % 12 < 6 });

  /** The crowd as one whose members differ, and as twelve ordinary ones. */
  async function addBoth(view, count, camera) {
    const side = Math.ceil(Math.sqrt(count));
    const place = (i) => [2.13 * ((i % side) - side / 2), 2.07 * (Math.floor(i / side) - side / 2), 0];
    for (let kind = 0; kind < 12; kind++)
      await full.add(walker(look(kind)), { positions: each(count / 12, (i) => place(kind + 12 * i)) });
    const crowd = await view.add(walker(), {
      positions: each(count, place),
      colors: { Coat: each(count, (i) => look(i).coat), Hat: each(count, (i) => look(i).hat) },
      parts: { Pack: each(count, (i) => look(i).hasPack) },
    });
    for (const { stage } of [full, view]) {
      stage.setCamera({ projection: 'orthographic', eye: [0, 0, 100], target: [0, 0, 0], ...camera });
      stage.setLights({
        ambient: [0.5, 0.5, 0.5],
        lights: [{ type: 'directional', direction: [-1, -1, -2] }],
      });
      await stage.settled();
    }
    return crowd;
  }

  describe.each(BACKENDS)('as impostors, on %s', (backend) => {
    const auto = useStage({ ...OPTIONS, backend, detail: 'auto', rasterizer: 'hardware' });

    test(
      'keep their colours, parts and opacity, and one that is like few others is a mesh',
      slow(backend === 'webgpu'),
      async () => {
        const crowd = await addBoth(auto, 2112, { height: 16 });
        const { stage } = auto;
        const meshes = async () => {
          const { impostors, visible } = await stage.stats();
          return visible - impostors;
        };
        expectPasses(await stage.snapshot(), await baselineOf(full));
        expect(await meshes()).toBe(0);
        const alpha = ({ data }) => data.reduce((sum, value, at) => sum + (at % 4 === 3 ? value : 0), 0);
        const opaque = alpha(await stage.snapshot());
        crowd.setAll({ opacity: 0.5 });
        expect(alpha(await stage.snapshot()) / opaque).toBeCloseTo(0.5, 1);
        crowd.setMember(46 * 23 + 23, { parts: { Coat: false } });
        await stage.settled();
        expect(await meshes()).toBe(1);
      },
    );
  });

  describe('in the compute rasteriser', () => {
    const compute = useStage({ ...OPTIONS, backend: 'webgpu', rasterizer: 'compute' });

    test('keep their colours and parts', slow(), async () => {
      await addBoth(compute, 36, { height: 14 });
      expectAlike(await compute.stage.snapshot(), await full.stage.snapshot());
      expect((await compute.stage.stats()).computeRasterized).toBe(36);
    });
  });
});
