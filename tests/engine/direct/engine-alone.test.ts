// The engine with nothing of render, the worker or the stage: a GPU, a scene and a view go in, lists and palettes come out.
import { describe, expect, test } from 'vitest';
import { FrameData } from '../../../src/engine/frame-data.ts';
import { packDetail } from '../../../src/engine/pack/pack-detail.ts';
import { packModel } from '../../../src/engine/pack/pack-model.ts';
import { Scene } from '../../../src/engine/scene/scene.ts';
import { WebGl2Engine } from '../../../src/engine/webgl2/webgl2-engine.ts';
import { readBuffer } from '../../../src/engine/webgpu/resources.ts';
import { WebGpuEngine } from '../../../src/engine/webgpu/webgpu-engine.ts';
import { samplePose, worldMatrices } from '../../../src/rig/sample/sample-pose.ts';
import { DEFAULT_CAMERA } from '../../../src/view/camera.ts';
import { expectNear } from '../near.ts';
import { expectRefused } from '../refusal.ts';
import { aboutZ, chain, clip, figure, track } from '../rigs.ts';
import { addCrowd, limitColorBits, ownContext, ownDevice, watchObjects } from './gpus.ts';

const swing = clip(4, [
  track('rotation', [0, 4], [aboutZ(0), aboutZ(160)]),
  track('translation', [0, 4], [0, 0.2, 0, 0.1, 0.4, 0], { joint: 1 }),
]);
const arm = figure({ joints: chain(2), clips: [swing] });
const rig = { ...arm, parts: [0, 1].map((joint) => ({ ...arm.parts[0], joint })) };

/** Four triangles, and one of them for a member that takes at most a pixel for one unit. */
function modelWithTwoLevels() {
  const model = packModel(rig);
  const { vertices, indices } = model.detail;
  model.detail = packDetail(vertices, model.batches, [
    { largestScale: Infinity, smallScale: 0, indices: [indices] },
    { largestScale: 1, smallScale: 0, indices: [indices.slice(0, 3)] },
  ]);
  return model;
}

const EYE = [0, 0, 5];
/** A right angle across 100 pixels: a unit takes 50 / depth of them, and x and y are in view up to the depth. */
function viewTowards(z) {
  const view = new FrameData();
  view.setView({ ...DEFAULT_CAMERA, eye: EYE, target: [0, 0, z], fov: 90, far: 200 }, 1, [100, 100]);
  return view;
}

const MEMBERS = {
  farthest: [0, 7, -150],
  behind: [1, 0, 20],
  near: [2, 1, -20],
  aside: [40, 0, -10],
  far: [-30, 0, -70],
  nearest: [-1, 0, -5],
  beyond: [0, 0, -300],
};
const NAMES = Object.keys(MEMBERS);
const offsetOf = (name) => NAMES.indexOf(name) / 4;

/** The top three rows of each joint's matrix, from the eye, by the CPU's sampler. */
function expectedPalette(name, time) {
  const pose = samplePose(rig, [{ clip: swing, weight: 1, time: time + offsetOf(name) }]);
  return worldMatrices(rig, pose).flatMap((matrix) =>
    [0, 1, 2].flatMap((row) => [
      ...[0, 4, 8].map((column) => matrix[column + row]),
      matrix[12 + row] + MEMBERS[name][row] - EYE[row],
    ]),
  );
}

/** Each gives an engine, and `list`, which culls and poses a view. That gives the palette, and the draws that have members. */
async function onWebGpu() {
  const device = await ownDevice();
  const countObjects = watchObjects(device);
  const engine = await WebGpuEngine.create(device);
  const list = async (view) => {
    const encoder = device.createCommandEncoder();
    const { rounds, buffer } = engine.cull(encoder, view);
    engine.pose(encoder, rounds[0]);
    device.queue.submit([encoder.finish()]);
    const words = new Uint32Array(await readBuffer(device, buffer));
    const draws = rounds[0].opaque[0].draws.map(({ paletteOffset }) => {
      // The five arguments of the draw come just before.
      const [indexCount, count, , , , firstEntry] = words.subarray(paletteOffset / 4 - 5);
      return { indexCount, count, firstEntry };
    });
    const palette = new Float32Array(await readBuffer(device, engine.bindings.palette));
    return { draws: draws.filter(({ count }) => count > 0), palette };
  };
  return { engine, list, countObjects };
}

async function onWebGl2(prepare) {
  const gl = ownContext();
  const countObjects = watchObjects(gl);
  prepare?.(gl);
  const engine = new WebGl2Engine(gl);
  const list = async (view) => {
    const [round] = engine.cull(view).rounds;
    meddle(gl);
    const draws = round.opaque.map(({ level, count, firstEntry }) => ({
      indexCount: level.ranges[0][1],
      count,
      firstEntry,
    }));
    return { draws, palette: engine.pose(round).read(64) };
  };
  return { engine, list, countObjects };
}

/** Leaves the context as another renderer might. */
function meddle(gl) {
  const sampler = gl.createSampler();
  for (let unit = 0; unit < 16; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    for (const target of [gl.TEXTURE_2D, gl.TEXTURE_2D_ARRAY]) gl.bindTexture(target, null);
    gl.bindSampler(unit, sampler);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, unit, null);
  }
  for (const state of [gl.BLEND, gl.CULL_FACE, gl.SCISSOR_TEST, gl.DEPTH_TEST]) gl.enable(state);
  gl.cullFace(gl.FRONT_AND_BACK);
  gl.scissor(0, 0, 1, 1);
  gl.colorMask(true, false, true, false);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
}

describe.each([
  ['WebGPU', onWebGpu],
  ['WebGL2', () => onWebGl2()],
  ['WebGL2 with 256 bits of colour targets', () => onWebGl2(limitColorBits)],
])('on %s', (_, start) => {
  test('the engine lists the members in view by level, nearest first, with their palettes', async () => {
    const { engine, list, countObjects } = await start();
    const model = modelWithTwoLevels();
    const { stride, firstBindEntry } = model.motion;
    const scene = new Scene();
    scene.clock.pause();
    await engine.reserve([{ model, count: NAMES.length }]);
    const setup = { positions: Object.values(MEMBERS).flat(), timeOffsets: NAMES.map(offsetOf) };
    const crowd = addCrowd(scene, model, NAMES.length, setup);

    /** `levels` has the number of indices of each level that is seen, and its members. */
    const expectSeen = async (view, time, levels) => {
      scene.clock.seek(time);
      engine.update(scene);
      const { draws, palette } = await list(view);
      expect(draws.map(({ indexCount, count }) => [indexCount, count])).toEqual(
        levels.map(([indexCount, names]) => [indexCount, names.length]),
      );
      levels.forEach(([, names], level) => {
        names.forEach((name, place) => {
          const first = draws[level].firstEntry + place * stride + firstBindEntry;
          expectNear(palette.subarray(12 * first), expectedPalette(name, time), 1e-3, name);
        });
      });
    };
    const ahead = viewTowards(0);
    const seenAhead = [
      [12, ['nearest', 'near']],
      [3, ['far', 'farthest']],
    ];
    await expectSeen(ahead, 0.5, seenAhead);
    expect(await engine.readDrawn()).toMatchObject({ visible: 4, triangles: 2 * 4 + 2 * 1 });
    await expectSeen(viewTowards(10), 0.5, [[12, ['behind']]]);

    // Too many for any array: all is as it was.
    await expectRefused(() => engine.reserve([{ model, count: 2 ** 30 }]), 'too-large', /no room/);
    crowd.set(
      'visible',
      { first: NAMES.indexOf('near'), count: 1, values: Float32Array.of(0), stride: 1 },
      0.5,
    );
    await expectSeen(ahead, 1.75, seenAhead.with(0, [12, ['nearest']]));

    engine.destroy();
    expect(countObjects().made).toBeGreaterThan(5);
    expect(countObjects().alive).toBe(0);
  });
});
