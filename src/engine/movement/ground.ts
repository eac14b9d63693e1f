// The CPU twin of shaders/engine/movement/ground.wgsl.
import structs from '../../../shaders/engine/movement/ground.wgsl?layout';
import { checkFields, checkNumbers, checkWhole, refuse } from '../../rig/check/check-value.ts';
import type { HeightField } from '../../rig/threads/movement-options.ts';
import { Records } from '../members/records.ts';
import { toFloats } from './check-lists.ts';

const { words: HEADER_WORDS, offsets: Header } = structs.Ground;
const MOST_HEIGHTS = 4097 ** 2;

/** A height field, as words for the GPU. */
export class Ground extends Records {
  readonly lowest: number = Infinity;
  readonly highest: number = -Infinity;
  /** No slope is steeper. */
  readonly slope: number = 0;

  /** Refuses a field that is wrong. */
  constructor(field: HeightField) {
    super({ words: 1, offsets: {} });
    checkFields(field, 'the field', ['heights', 'columns', 'min', 'max']);
    const heights = toFloats(field.heights, 'heights');
    const { columns = Math.sqrt(heights.length), min, max } = field;
    checkWhole(heights.length, 'heights.length', 4, MOST_HEIGHTS);
    checkWhole(
      columns,
      field.columns === undefined ? 'columns, by default the root of heights.length,' : 'columns',
      2,
      Math.floor(heights.length / 2),
    );
    if (heights.length % columns)
      refuse('heights.length', `a multiple of ${columns}, the columns`, heights.length);
    checkNumbers(min, 'min', 2);
    checkNumbers(max, 'max', 2);
    const size = [columns, heights.length / columns];
    const cellsAUnit = size.map((points, axis) => Math.fround((points - 1) / (max[axis] - min[axis])));
    if (!cellsAUnit.every((cells) => cells > 0 && cells < Infinity))
      refuse('max', 'above min in x and in z', max);

    this.resize(HEADER_WORDS + heights.length);
    this.floats.set(min, Header.origin);
    this.floats.set(cellsAUnit, Header.cellsAUnit);
    this.words.set(size, Header.size);
    this.floats.set(heights, HEADER_WORDS);
    let [stepX, stepZ] = [0, 0];
    for (let i = 0; i < heights.length; i++) {
      this.lowest = Math.min(this.lowest, heights[i]);
      this.highest = Math.max(this.highest, heights[i]);
      if (i % columns > 0) stepX = Math.max(stepX, Math.abs(heights[i] - heights[i - 1]));
      if (i >= columns) stepZ = Math.max(stepZ, Math.abs(heights[i] - heights[i - columns]));
    }
    this.slope = Math.hypot(stepX * cellsAUnit[0], stepZ * cellsAUnit[1]);
  }

  /** In cells, along x or z. */
  #inGrid(value: number, axis: 0 | 1): number {
    const cells = (value - this.floats[Header.origin + axis]) * this.floats[Header.cellsAUnit + axis];
    return Math.min(Math.max(cells, 0), this.words[Header.size + axis] - 1);
  }

  heightAt(x: number, z: number): number {
    const { floats, words } = this;
    const columns = words[Header.size];
    const across = this.#inGrid(x, 0);
    const down = this.#inGrid(z, 1);
    const column = Math.min(Math.floor(across), columns - 2);
    const row = Math.min(Math.floor(down), words[Header.size + 1] - 2);
    const at = HEADER_WORDS + row * columns + column;
    const near = floats[at] + (across - column) * (floats[at + 1] - floats[at]);
    const far = floats[at + columns] + (across - column) * (floats[at + columns + 1] - floats[at + columns]);
    return near + (down - row) * (far - near);
  }
}
