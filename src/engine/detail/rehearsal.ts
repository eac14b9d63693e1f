import { Box, centreOf } from '../../rig/bounds/box.ts';
import type { Rig, Vec3 } from '../../rig/rig.ts';
import { isBlended } from '../pack/features.ts';
import { comparePictures, type Likeness, type Pixels } from './picture-test.ts';
import { type Figure, project, type Shot, scatter, shotsOf } from './project.ts';
import type { Piece } from './simplify.ts';
import { POINT, type Projection, Sketch } from './sketch.ts';

const SHOTS = 8;
const BACKGROUND = 52;
/** A rehearsed crowd has enough members to make it about so many pixels wide, and at least one of each shot. */
const CROWD_WIDTH = 96;
/** In the model's sizes. Rows overlap, as they do when seen from a little above. */
const [COLUMN, ROW] = [1.2, 0.6];

function middleOf(projections: readonly Projection[]): Vec3 {
  const box = new Box();
  for (const { points } of projections)
    for (let at = 0; at < points.length; at += POINT.size)
      box.add(points[at], points[at + 1], points[at + 2]);
  return centreOf(box);
}

/** Draws small crowds of a model on the CPU, to find out how a simpler mesh would fare in the picture test. */
export class Rehearsal {
  readonly #figure: Figure;
  readonly #mipmaps: readonly Float32Array[][];
  readonly #shots: readonly Shot[];
  readonly #original: readonly Piece[];
  readonly #middles: readonly Vec3[];
  readonly #projections = new Map<readonly Piece[], Projection[][]>();
  readonly #references = new Map<number, Pixels>();

  constructor(
    rig: Rig,
    figure: Figure,
    size: number,
    mipmaps: readonly Float32Array[][],
    original: readonly Piece[],
  ) {
    // A sketch would draw blended parts as opaque, and hide what shows through them.
    this.#figure = {
      ...figure,
      batches: figure.batches.filter(({ features }) => !isBlended(features)),
    };
    this.#mipmaps = mipmaps;
    this.#shots = shotsOf(rig, size, SHOTS);
    this.#original = original;
    this.#middles = this.#project(original).map(middleOf);
  }

  /** For each shot, for each batch. */
  #project(pieces: readonly Piece[]): Projection[][] {
    const figure = this.#figure;
    const projections =
      this.#projections.get(pieces) ??
      this.#shots.map((shot) =>
        figure.batches.map((batch) =>
          project(
            pieces[batch.index],
            batch,
            figure,
            shot,
            batch.color && this.#mipmaps[batch.color.picture].slice(batch.color.mipmaps === 'none' ? -1 : 0),
          ),
        ),
      );
    this.#projections.set(pieces, projections);
    return projections;
  }

  #draw(pieces: readonly Piece[], pixels: number): Pixels {
    const columns = Math.max(Math.round(CROWD_WIDTH / (COLUMN * pixels)), SHOTS / 2);
    const rows = Math.max(Math.round(CROWD_WIDTH / (2 * ROW * pixels)), 2);
    const [width, height] = [COLUMN * columns, ROW * (rows + 1)].map((side) => Math.ceil(side * pixels));
    const sketch = new Sketch(width, height, BACKGROUND);
    const projections = this.#project(pieces);
    // The front row first, so that what it hides is never shaded.
    for (let member = columns * rows - 1; member >= 0; member--) {
      const [x, y, z] = this.#middles[member % SHOTS];
      const row = Math.floor(member / columns);
      const left = COLUMN * ((member % columns) + 0.25 + scatter(member, 3) / 2) - x;
      const top = ROW * (row + 0.9 + scatter(member, 4) / 5) + y;
      for (const projection of projections[member % SHOTS])
        sketch.draw(projection, pixels, left * pixels, top * pixels, row - z);
    }
    return sketch.resolve();
  }

  /** How like the original `pieces` look, where the model's size is `pixels`. */
  compare(pieces: readonly Piece[], pixels: number): Likeness {
    const reference = this.#references.get(pixels) ?? this.#draw(this.#original, pixels);
    this.#references.set(pixels, reference);
    return comparePictures(this.#draw(pieces, pixels), reference, [BACKGROUND, BACKGROUND, BACKGROUND]);
  }
}
