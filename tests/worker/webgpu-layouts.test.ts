// The WebGPU back end fills buffers on a fake device, and the shaders' structs read them back.
import { expect, test, vi } from 'vitest';
import { BLENDED_TOTAL_WORD, GpuRoster, GROUPS_A_LIST } from '../../src/engine/webgpu/gpu-roster.ts';
import { DRAW, IndirectDraws } from '../../src/engine/webgpu/indirect-draws.ts';
import { ENTRY_BYTES, poseChunks, smallListBytes } from '../../src/engine/webgpu/pose-chunks.ts';
import { Resources } from '../../src/engine/webgpu/resources.ts';
import { byName, constantsOf, fieldsOf, reflect } from './wgsl.ts';

// Only a bundler can load the shaders that it imports.
vi.mock('../../src/engine/webgpu/kernels.ts', () => ({
  sizedByGpu: (_, buffer, offset) => ({ buffer, offset }),
}));
vi.stubGlobal('GPUBufferUsage', {});
const [countDraws, cull, pose, raster] = await Promise.all(
  ['engine/webgpu/count_draws', 'engine/webgpu/cull', 'engine/webgpu/pose', 'render/webgpu/raster'].map(
    reflect,
  ),
);
const device = {
  createBuffer: ({ size }) => ({ size }),
  queue: { writeBuffer: (buffer, _, words) => Object.assign(buffer, { words }) },
};
const resources = new Resources(device, 'test');
const giveBindings = (_, bindings) => bindings;
const kernels = { cull: giveBindings, sort: giveBindings, pose: giveBindings };

const detail = { levels: [{}, {}], rows: [] };
const model = { motion: { stride: 11, meshBinds: 12, rows: [] }, detail };
const troupe = {
  index: 13,
  modelStart: 14,
  firstMember: 3,
  count: 2,
  detail,
  crowd: { model },
  blended: [{}],
};
const chunk = { troupe, skip: 16, count: 17, firstEntry: 18, blended: false, batches: [{ index: 19 }] };
const modelStarts = new Map([[model, 14]]);
const roster = new GpuRoster(
  device,
  kernels,
  {},
  { memberCount: 5, listed: 7, entries: [troupe], modelStarts, motionRows: 20, allocation: {} },
  (_, size) => ({ size }),
);
const [culling] = roster.dispatches;

/** The last element of an array of structs whose fields are a word each. */
function lastOf(shader, name, { words }) {
  const struct = shader.getStructInfo(name);
  expect(words.byteLength % struct.size).toBe(0);
  const fields = fieldsOf(struct, words.subarray(-struct.size / 4));
  return byName(struct, (member) => fields[member.name][0]);
}

test('Draw', () => {
  const rounds = [{ chunks: [{ ...chunk }] }, { chunks: [{ ...chunk, count: 7 }, chunk] }];
  const struct = countDraws.getStructInfo('Draw');
  expect({ ...byName(struct, ({ offset }) => offset / 4), size: struct.size / 4 }).toMatchObject(DRAW);
  expect(
    lastOf(countDraws, 'Draw', new IndirectDraws(resources, roster, rounds, () => 4).buffer),
  ).toMatchObject({
    stride: 11,
    list: 26,
    skip: 16,
    count: 17,
    chunkEntry: 18,
    round: 1,
    firstThread: 7,
    detail: 20,
    batch: 19,
    groupsBefore: 3,
  });
});

test('Chunk', () => {
  const chunks = [
    { ...chunk, count: 7 },
    { ...chunk, blended: true },
  ];
  expect(
    lastOf(pose, 'Chunk', poseChunks(resources, kernels, roster, {}, chunks, 'meshBinds').chunks),
  ).toEqual({
    firstThread: 7,
    list: 27,
    skip: 16,
    count: 17,
    model: 14,
    detail: 20,
    binds: 12,
    firstEntry: 18,
    stride: 11,
  });
});

test('Crowd', () =>
  expect(lastOf(cull, 'Crowd', culling.crowds)).toEqual({
    end: 2,
    shift: 3,
    model: 14,
    detail: 20,
    blended: 1,
  }));

test('Seen', () => expect(culling.found.size).toBe(7 * cull.getStructInfo('Seen').size));

test('Tally holds the span', () => {
  const tally = cull.getStructInfo('Tally');
  const span = raster.storage.find(({ name }) => name === 'span');
  const { offset, size } = roster.bindings.span;
  expect(byName(tally, (member) => [member.offset, member.size])).toEqual({
    seenTotal: [0, roster.bindings.seenCount.size],
    sortSize: [roster.dispatches[1].offset, 12],
    blendedTotal: [4 * BLENDED_TOTAL_WORD, 4],
    span: [offset, span.size],
  });
  expect([roster.tally.size, size]).toEqual([tally.size, span.size]);
});

test('SmallList and SmallMember', () => {
  for (const shader of [pose, raster]) {
    const { entries } = byName(shader.getStructInfo('SmallList'), ({ offset }) => offset);
    expect(smallListBytes(7)).toBe(entries + 7 * shader.getStructInfo('SmallMember').size);
  }
});

test('a palette entry', () =>
  expect(pose.storage.find(({ name }) => name === 'palette').stride).toBe(ENTRY_BYTES));

test("a list's groups", () => {
  expect(constantsOf('engine/webgpu/seen')).toMatchObject({ GROUPS_A_LIST, SMALL: GROUPS_A_LIST / 2 });
});
