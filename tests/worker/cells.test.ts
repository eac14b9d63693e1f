import { expect, test } from 'vitest';
import { FrameData } from '../../src/engine/frame-data.ts';
import { CrowdState } from '../../src/engine/members/crowd-state.ts';
import { packModel } from '../../src/engine/pack/pack-model.ts';
import { CrowdTable } from '../../src/engine/scene/crowd-table.ts';
import { Cell, Cells } from '../../src/engine/webgl2/cells.ts';
import { CellCuller } from '../../src/engine/webgl2/cull-cells.ts';
import { SeenList } from '../../src/engine/webgl2/seen-list.ts';
import { DEFAULT_CAMERA } from '../../src/view/camera.ts';
import { figure, square } from '../engine/rigs.ts';

const SIDE = 150;
const COUNT = SIDE * SIDE;
const model = packModel(figure({ mesh: square(0.1) }));
const placeOf = (index) => [(index % SIDE) - 74.5, Math.floor(index / SIDE) - 74.5, 0];
const everyone = (place) =>
  Float32Array.from(Array.from({ length: COUNT }, (_, member) => place(member)).flat());
const shuffled = (member) => placeOf((member * 7919) % COUNT);
/** It shows x and y from -10 to 10. */
const data = new FrameData();
const camera = { ...DEFAULT_CAMERA, projection: 'orthographic', eye: [0, 0, 9], height: 20 };
data.setView(camera, 1, [64, 64]);

function createCells() {
  const crowd = new CrowdState(
    model,
    { count: COUNT, clip: -1, loop: true, positions: everyone(placeOf) },
    0,
  );
  const cells = new Cells(new CrowdTable([crowd]).entries[0]);
  cells.update(0);
  return { crowd, cells };
}

function cull(cells, view) {
  const members = [];
  const culler = new CellCuller(view, 0, new SeenList((_, some) => members.push(...some)));
  const { counts } = culler.addCrowd(cells, undefined);
  culler.finish();
  return { members, counts };
}

/** Every member that `place` puts in view is listed, and not many more. */
function expectCulled(cells, place) {
  const listed = new Set(cull(cells, data).members);
  const inView = [...Array(COUNT).keys()].filter((member) => place(member)?.every((at) => Math.abs(at) < 10));
  expect(inView.filter((member) => !listed.has(member))).toEqual([]);
  expect(listed.size).toBeLessThan(4 * inView.length);
  return listed;
}

test("a light's view takes the levels of smaller figures", () => {
  const { cells } = createCells();
  // The view has 3.2 pixels for a unit.
  cells.entry = {
    ...cells.entry,
    detail: { levels: [Infinity, 4, 1].map((largestScale) => ({ largestScale })) },
  };
  const light = new FrameData(1 / 4);
  light.setView(camera, 1, [64, 64]);
  const levelFor = (view) => cull(cells, view).counts.findIndex((count) => count > 0);
  expect([data, light].map(levelFor)).toEqual([1, 2]);
});

test('moving or hiding one member changes only its cell', () => {
  const { crowd, cells } = createCells();
  const hidden = 75 * SIDE + 75;
  const before = cells.fields.slice();
  crowd.set('positions', { first: 7, count: 1, values: Float32Array.of(1, 1, 0), stride: 3 }, 0);
  cells.edited(7, 8);
  crowd.set('visible', { first: hidden, count: 1, values: Float32Array.of(0), stride: 1 }, 0);
  cells.edited(hidden, hidden + 1);
  expect([cells.update(0), cells.update(5)]).toEqual([true, false]);
  const changed = [...before.keys()].filter((at) => before[at] !== cells.fields[at]);
  expect(new Set(changed.map((at) => Math.floor(at / Cell.size))).size).toBe(2);
  const place = (member) => (member === 7 ? [1, 1, 0] : member === hidden ? undefined : placeOf(member));
  expect(expectCulled(cells, place).has(hidden)).toBe(false);
});

test('a crowd that moves as one keeps its order, and one that mingles is sorted again', () => {
  const { crowd, cells } = createCells();
  const { members } = cells;
  const shifted = (member) => placeOf(member).map((at, axis) => (axis === 0 ? at + 30 : at));
  for (const place of [shifted, shuffled]) {
    crowd.set('positions', { first: 0, count: COUNT, values: everyone(place), stride: 3 }, 0);
    cells.edited(0, COUNT);
    cells.update(0);
    expectCulled(cells, place);
    expect(cells.members === members).toBe(place === shifted);
  }
});

test('gliding members are culled where they are, whichever way time runs, and cost nothing once they arrive', () => {
  const { crowd, cells } = createCells();
  crowd.glide(everyone(shuffled), { first: 0, seconds: 100, speed: Infinity, face: false }, 0);
  cells.edited(0, COUNT);
  for (const time of [0, 0.4, 30, 30.3, 200, 60, 101]) {
    const share = Math.min(time / 100, 1);
    cells.update(time);
    expectCulled(cells, (member) =>
      placeOf(member).map((at, axis) => at + share * (shuffled(member)[axis] - at)),
    );
  }
  expect(cells.update(102)).toBe(false);
});

test('a frame refits only a few of the cells that glide', () => {
  const { crowd, cells } = createCells();
  const shifted = (member) => placeOf(member).map((at) => at + 50);
  crowd.glide(everyone(shifted), { first: 0, seconds: 100, speed: Infinity, face: false }, 0);
  cells.edited(0, COUNT);
  cells.update(0);
  const refitted = Array.from({ length: 180 }, (_, frame) => {
    const before = cells.fields.slice();
    cells.update(frame / 60);
    return before.filter((value, at) => at % Cell.size === Cell.centre && value !== cells.fields[at]).length;
  });
  expect(Math.max(...refitted)).toBeLessThan(cells.count / 10);
  expect(refitted.reduce((sum, count) => sum + count)).toBeGreaterThan(2 * cells.count);
});

test('a crowd that grows a member at a time keeps its cells and, mostly, its arrays', () => {
  const { crowd, cells } = createCells();
  const buffers = new Set();
  for (let member = COUNT; member < COUNT + 40; member++) {
    crowd.setCount(member + 1, true);
    const values = Float32Array.of(member % 2 ? 1 : 500, 1, 0);
    crowd.set('positions', { first: member, count: 1, values, stride: 3 }, 0);
    expect(cells.follow(new CrowdTable([crowd]).entries[0])).toBe(cells);
    cells.update(0);
    buffers.add(crowd.placement.words.buffer);
  }
  expect(buffers.size).toBe(1);
  const listed = expectCulled(cells, placeOf);
  for (let member = COUNT + 1; member < COUNT + 40; member += 2) expect(listed).toContain(member);
  expect(crowd.extent.around({ min: [0, 0, 0], max: [0, 0, 0] }).max[0]).toBe(500);
  crowd.setCount(2 * COUNT, false);
  expect(cells.follow(new CrowdTable([crowd]).entries[0])).toBeUndefined();
});
