import { expect, test } from 'vitest';
import { AtlasSpace, COLUMN_WIDTH } from '../../../src/engine/impostors/atlas-space.ts';

const SHAPE = { columns: 2, height: 240, isVaried: false };

function fill(space, width, height) {
  const places = [];
  for (let place = space.allocate(width, height); place; place = space.allocate(width, height))
    places.push(place);
  return places;
}

test('small sheets fill the atlas, and leave it whole when they go', () => {
  const space = new AtlasSpace(SHAPE);
  const places = fill(space, 64, 8);
  expect(places.length).toBe((2 * COLUMN_WIDTH * 240) / (64 * 8));
  for (const place of places) space.free(place);
  expect(fill(space, COLUMN_WIDTH, 240).length).toBe(2);
});

test('a low sheet takes a high shelf only when there is no other room', () => {
  const space = new AtlasSpace({ ...SHAPE, columns: 1 });
  space.allocate(100, 200);
  expect(space.allocate(400, 40)).toEqual({ x: 0, y: 200 });
  expect(space.allocate(400, 40)).toEqual({ x: 100, y: 0 });
  expect(space.allocate(400, 40)).toBeUndefined();
});

test('sheets of any sizes, coming and going, stay inside the atlas and apart', () => {
  const space = new AtlasSpace(SHAPE);
  const held = [];
  const overlap = (a, b) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  for (let turn = 1; turn <= 2000; turn++) {
    const [width, height] = [1 + ((turn * 197) % COLUMN_WIDTH), 1 + ((turn * turn) % 41)];
    let place = space.allocate(width, height);
    for (; !place; place = space.allocate(width, height)) space.free(held.splice(turn % held.length, 1)[0]);
    const sheet = { ...place, width, height };
    expect(sheet.x + width).toBeLessThanOrEqual(2 * COLUMN_WIDTH);
    expect(sheet.y + height).toBeLessThanOrEqual(240);
    expect(held.filter((other) => overlap(sheet, other))).toEqual([]);
    held.push(sheet);
  }
});
