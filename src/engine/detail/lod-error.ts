import { Box, centreOf } from '../../rig/bounds/box.ts';
import type { Rig, Vec3 } from '../../rig/rig.ts';
import { isBlended } from '../pack/features.ts';
import { comparePictures, type Pixels, type Similarity } from './picture-test.ts';
import { type Figure, lowDiscrepancy, project, type TestView, testViewsOf } from './project.ts';
import { POINT, type Projection, ReferenceRaster } from './reference-raster.ts';
import type { Submesh } from './simplify.ts';

const TEST_VIEWS = 8;
const BACKGROUND = 52;
/** A test crowd has enough members to make it about so many pixels wide, and at least one of each view. */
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

/** Measures a simpler mesh's error: draws small crowds of it on the CPU, and puts them to the picture test. */
export class LodErrorMeter {
  readonly #figure: Figure;
  readonly #mipmaps: readonly Float32Array[][];
  readonly #testViews: readonly TestView[];
  readonly #original: readonly Submesh[];
  readonly #middles: readonly Vec3[];
  readonly #projections = new Map<readonly Submesh[], Projection[][]>();
  readonly #references = new Map<number, Pixels>();

  constructor(
    rig: Rig,
    figure: Figure,
    size: number,
    mipmaps: readonly Float32Array[][],
    original: readonly Submesh[],
  ) {
    // The reference raster would draw blended parts as opaque, and hide what shows through them.
    this.#figure = {
      ...figure,
      batches: figure.batches.filter(({ features }) => !isBlended(features)),
    };
    this.#mipmaps = mipmaps;
    this.#testViews = testViewsOf(rig, size, TEST_VIEWS);
    this.#original = original;
    this.#middles = this.#project(original).map(middleOf);
  }

  /** For each view, for each batch. */
  #project(submeshes: readonly Submesh[]): Projection[][] {
    const figure = this.#figure;
    const projections =
      this.#projections.get(submeshes) ??
      this.#testViews.map((testView) =>
        figure.batches.map((batch) => {
          const { texture } = batch.textures;
          const mipmaps =
            texture && this.#mipmaps[texture.picture].slice(texture.mipmaps === 'none' ? -1 : 0);
          return project(submeshes[batch.index], batch, figure, testView, mipmaps);
        }),
      );
    this.#projections.set(submeshes, projections);
    return projections;
  }

  #draw(submeshes: readonly Submesh[], pixels: number): Pixels {
    const columns = Math.max(Math.round(CROWD_WIDTH / (COLUMN * pixels)), TEST_VIEWS / 2);
    const rows = Math.max(Math.round(CROWD_WIDTH / (2 * ROW * pixels)), 2);
    const [width, height] = [COLUMN * columns, ROW * (rows + 1)].map((side) => Math.ceil(side * pixels));
    const raster = new ReferenceRaster(width, height, BACKGROUND);
    const projections = this.#project(submeshes);
    // The front row first, so that what it hides is never shaded.
    for (let member = columns * rows - 1; member >= 0; member--) {
      const [x, y, z] = this.#middles[member % TEST_VIEWS];
      const row = Math.floor(member / columns);
      const left = COLUMN * ((member % columns) + 0.25 + lowDiscrepancy(member, 3) / 2) - x;
      const top = ROW * (row + 0.9 + lowDiscrepancy(member, 4) / 5) + y;
      for (const projection of projections[member % TEST_VIEWS])
        raster.draw(projection, pixels, left * pixels, top * pixels, row - z);
    }
    return raster.resolve();
  }

  /** How like the original `submeshes` look, where the model's size is `pixels`. */
  compare(submeshes: readonly Submesh[], pixels: number): Similarity {
    const reference = this.#references.get(pixels) ?? this.#draw(this.#original, pixels);
    this.#references.set(pixels, reference);
    return comparePictures(this.#draw(submeshes, pixels), reference, [BACKGROUND, BACKGROUND, BACKGROUND]);
  }
}
