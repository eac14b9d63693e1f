// The WebGPU engine lays out its tables, and the shaders' structs read them back.
import { expect, test } from 'vitest';
import {
  chunkWords,
  crowdWords,
  drawWords,
  GROUPS_A_LIST,
  PALETTE_ENTRY_BYTES,
  smallListBytes,
} from '../../src/engine/webgpu/tables.ts';
import { byName, constantsOf, fieldsOf, reflect } from './wgsl.ts';

const [countDraws, cull, pose, raster] = await Promise.all(
  ['engine/webgpu/count_draws', 'engine/webgpu/cull', 'engine/webgpu/pose', 'render/webgpu/raster'].map(
    reflect,
  ),
);

const model = { motion: { stride: 11, meshBinds: 12 } };
const batches = [{ index: 19 }];
const entry = {
  index: 13,
  modelStart: 14,
  firstMember: 3,
  count: 2,
  crowd: { model },
  opaque: batches,
  blended: batches,
  hasBlendedParts: true,
};
const chunk = { entry, skip: 16, count: 17, firstEntry: 18, phase: 'opaque' };
const detailStarts = new Map([[model, 20]]);

/** The last element of an array of structs whose fields are a word each. */
function lastOf(shader, name, values) {
  const words = new Uint32Array(values);
  const struct = shader.getStructInfo(name);
  expect(words.byteLength % struct.size).toBe(0);
  const fields = fieldsOf(struct, words.subarray(-struct.size / 4));
  return byName(struct, (member) => fields[member.name][0]);
}

test('Draw', () => {
  const rounds = [[chunk], [{ ...chunk, count: 7 }, chunk]];
  expect(
    lastOf(
      countDraws,
      'Draw',
      drawWords(rounds, detailStarts, () => 4),
    ),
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
    { ...chunk, phase: 'blended' },
  ];
  expect(lastOf(pose, 'Chunk', chunkWords(chunks, detailStarts, 'meshBinds'))).toEqual({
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
  expect(lastOf(cull, 'Crowd', crowdWords([entry], detailStarts))).toEqual({
    end: 2,
    shift: 3,
    model: 14,
    detail: 20,
    blended: 1,
  }));

test('Counters holds the span', () => {
  const counters = cull.getStructInfo('Counters');
  const span = raster.storage.find(({ name }) => name === 'span');
  expect(byName(counters, ({ size }) => size).span).toBe(span.size);
});

test('SmallList and SmallMember', () => {
  for (const shader of [pose, raster]) {
    const { entries } = byName(shader.getStructInfo('SmallList'), ({ offset }) => offset);
    const { size } = shader.getStructInfo('SmallMember');
    expect(Math.floor((smallListBytes(7) - entries) / size)).toBe(7);
  }
});

test('a palette entry', () =>
  expect(pose.storage.find(({ name }) => name === 'palette').stride).toBe(PALETTE_ENTRY_BYTES));

test("a list's groups", () => {
  expect(constantsOf('engine/webgpu/seen')).toMatchObject({ GROUPS_A_LIST, SMALL: GROUPS_A_LIST / 2 });
});
