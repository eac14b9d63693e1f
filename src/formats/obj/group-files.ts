// Tells which OBJ files make a figure together, by their folders and by where their vertices lie.
import { Box, longestSide, overhang, sizeOf } from '../../rig/bounds/box.ts';
import { memoize } from '../../rig/memoize.ts';
import { depthOf, type FoundFigure } from '../files/figures.ts';
import { baseName, splitPath } from '../files/paths.ts';
import type { SurveyedFile } from '../files/survey-files.ts';
import type { Progress } from '../progress.ts';
import { parseObj } from './parse-obj.ts';

/** Bytes. A larger file is not parsed a second time for this, and counts as a part. */
const LARGEST = 2 ** 26;
/** How many copies of the whole are looked for in a folder. */
const MOST_WHOLES = 3;
/** The least share of its parts' bytes that a whole has. It may lack their normals, or the caps on their cuts. */
const WHOLE_BYTES = 0.4;
/** Vertices are compared on a grid of this many cells along the figure, as exporters round them differently. */
const CELLS = 500;
/** How many vertices of each part are looked for in a whole. */
const SAMPLES = 50;
/** A file with fewer vertices is a plain shape, and not a figure. */
const FEWEST_VERTICES = 64;

interface Shape {
  readonly positions: Float32Array;
  readonly box: Box;
}

type ShapeReader = (file: SurveyedFile) => Promise<Shape>;

async function readShape(file: SurveyedFile, progress: Progress): Promise<Shape> {
  let positions: Float32Array = new Float32Array(0);
  try {
    if (file.size <= LARGEST) {
      const data = await parseObj(await file.read(), () => {}, progress, 0);
      positions = data.positions.values.slice(0, data.positions.length);
    }
  } catch {
    // Reading it in full, if it is chosen, tells what is wrong.
  }
  const box = new Box();
  for (let at = 0; at < positions.length; at += 3)
    box.add(positions[at], positions[at + 1], positions[at + 2]);
  return { positions, box };
}

const boxOf = (shapes: readonly Shape[]): Box => shapes.reduce((all, { box }) => all.addBox(box), new Box());

/** Whether it is larger than any of the parts, and has most of their vertices. */
function isWhole({ positions, box }: Shape, parts: readonly Shape[]): boolean {
  const cell = longestSide(box) / CELLS;
  if (box.isEmpty || parts.some((part) => overhang(box, part.box) < 10 * cell)) return false;
  const cellAt = (xyz: Float32Array, at: number): number =>
    [0, 1, 2].reduce((key, axis) => key * 2 * CELLS + Math.round((xyz[at + axis] - box.min[axis]) / cell), 0);
  const cells = new Set<number>();
  for (let at = 0; at < positions.length; at += 3) cells.add(cellAt(positions, at));
  const contained = parts.filter(({ positions: own }) => {
    const step = 3 * Math.ceil(own.length / 3 / SAMPLES);
    let balance = 0;
    for (let at = 0; at < own.length; at += step) balance += cells.has(cellAt(own, at)) ? 1 : -1;
    return balance > 0;
  });
  // A body shares the vertices at its cuts with its limbs, but does not reach as far as they do.
  return 2 * contained.length > parts.length && overhang(box, boxOf(contained)) < longestSide(box) / 4;
}

/** The files that a folder's others were cut from. Their sizes rule most folders out before anything is parsed. */
async function findWholes(files: readonly SurveyedFile[], shapeOf: ShapeReader): Promise<SurveyedFile[]> {
  const bySize = files.toSorted((a, b) => b.size - a.size);
  for (let count = Math.min(MOST_WHOLES, files.length - 2); count > 0; count--) {
    const [wholes, parts] = [bySize.slice(0, count), bySize.slice(count)];
    if (wholes[count - 1].size < WHOLE_BYTES * parts.reduce((sum, { size }) => sum + size, 0)) continue;
    const [large, small] = await Promise.all([wholes, parts].map((some) => Promise.all(some.map(shapeOf))));
    if (large.every((shape) => isWhole(shape, small))) return wholes;
  }
  return [];
}

/** Of a figure's parts, few touch the floor, and those lie beside the origin. Whole figures each stand on it. */
async function standAlone(files: readonly SurveyedFile[], shapeOf: ShapeReader): Promise<boolean> {
  for (const file of files.toSorted((a, b) => a.size - b.size)) {
    const { positions, box } = await shapeOf(file);
    const [min, max, size] = [box.min, box.max, sizeOf(box)];
    const isCentred = [0, 2].every((axis) => Math.abs(min[axis] + max[axis]) < size[axis] / 2);
    if (positions.length < 3 * FEWEST_VERTICES || !isCentred || Math.abs(min[1]) >= size[1] / 50)
      return false;
  }
  return true;
}

async function figuresIn(files: readonly SurveyedFile[], shapeOf: ShapeReader): Promise<FoundFigure[]> {
  if (files.length === 1 || (await standAlone(files, shapeOf)))
    return files.map((file) => ({ kind: 'model', files: [file] }));
  const wholes = await findWholes(files, shapeOf);
  const parts = files.filter((file) => !wholes.includes(file));
  return [
    { kind: 'parts', files: parts },
    ...wholes.map((file): FoundFigure => ({ kind: 'whole', files: [file], parts })),
  ];
}

/** Whether folders side by side, such as `arms` and `legs`, share a space. Two figures would stand in one place. */
async function fitTogether(figures: readonly FoundFigure[], shapeOf: ShapeReader): Promise<boolean> {
  const boxes: Box[] = [];
  for (const { files } of figures) {
    const own = boxOf(await Promise.all(files.map(shapeOf)));
    const standsThere = ({ min, max }: Box): boolean =>
      Math.abs(min[1] - own.min[1]) < sizeOf(own)[1] / 20 &&
      [0, 2].every((axis) => min[axis] < own.max[axis] && own.min[axis] < max[axis]);
    if (boxes.some(standsThere)) return false;
    boxes.push(own);
  }
  return true;
}

/** The figures that OBJ files make, the likeliest first: the parts in the top folder, without the whole beside them. */
export async function groupFiles(files: readonly SurveyedFile[], progress: Progress): Promise<FoundFigure[]> {
  const shapeOf = memoize((file: SurveyedFile) => readShape(file, progress));
  const folders = new Map<string, SurveyedFile[]>();
  for (const file of files.toSorted((a, b) => depthOf(a) - depthOf(b))) {
    const folder = splitPath(file.path).slice(0, -1).join('/');
    if (!folders.get(folder)?.push(file)) folders.set(folder, [file]);
  }
  const figures: FoundFigure[] = [];
  for (const folder of folders.values()) figures.push(...(await figuresIn(folder, shapeOf)));

  const distinct = figures.filter(({ kind }) => kind !== 'whole');
  if (distinct.length === 1) return figures;
  const all = withoutCopies(distinct.flatMap((figure) => figure.files));
  if (all.length === distinct[0].files.length) return figures;
  const together: FoundFigure = { kind: 'together', files: all };
  const isOneLevel = distinct.every((figure) => depthOf(figure.files[0]) === depthOf(all[0]));
  return isOneLevel && (await fitTogether(distinct, shapeOf))
    ? [together, ...figures]
    : [...figures, together];
}

/** Leaves out a file whose name also occurs higher up, and those in deeper zips. The topmost files come first. */
function withoutCopies(files: readonly SurveyedFile[]): SurveyedFile[] {
  const topmost = new Map(files.toReversed().map((file) => [baseName(file.path), depthOf(file)]));
  return files.filter(
    (file) => file.zipDepth === files[0].zipDepth && depthOf(file) === topmost.get(baseName(file.path)),
  );
}
