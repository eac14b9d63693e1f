import {
  comparePictures,
  coveredArea,
  type Pixels,
  type Similarity,
  worstSimilarity,
} from '../src/engine/detail/picture-test.ts';
import { ENTRANTS, type EntrantName, isPeer } from './entrants.ts';
import type { Field } from './field.ts';
import { BACKGROUND, HEIGHT, type View, WIDTH } from './layout.ts';
import { type Cell, entriesOf, type Result } from './results.ts';
import { median } from './statistics.ts';
import type { Tab } from './tab.ts';
import { tuneLevels } from './tune-levels.ts';

/** How far a contestant's covered area may be from the median of the field's. */
const AREA_AGREEMENT = 0.06;

async function takePicture(tab: Tab, view: View, tolerance: number): Promise<Pixels> {
  await tab.call('picture', view, tolerance);
  return { width: WIDTH, height: HEIGHT, data: tab.lastUpload() };
}

async function drawViews(field: Field, name: EntrantName, views: readonly View[]): Promise<Pixels[]> {
  const tab = await field.tab(name);
  const pictures: Pixels[] = [];
  // The first view comes last, because frames are timed from where the camera is left.
  for (const view of views.toReversed()) pictures.unshift(await takePicture(tab, view, 0));
  return pictures;
}

/** Takes each contestant's pictures, and leaves it warmed up in the first view, tuned if it has levels. */
export class PictureCheck {
  readonly #field: Field;
  readonly #views: readonly View[];
  readonly #drawn = new Map<EntrantName, Pixels[]>();

  constructor(field: Field, views: readonly View[]) {
    this.#field = field;
    this.#views = views;
  }

  /** Without `compared`, one that drops detail is only drawn, and does not count. */
  async check(name: EntrantName, compared: boolean): Promise<Result> {
    const { fullDetail } = ENTRANTS[name];
    const tab = await this.#field.tab(name);
    const areaOf = (picture: Pixels): number => coveredArea(picture, BACKGROUND);
    if (!fullDetail || !compared) {
      const picture = this.#drawn.get(name)?.[0] ?? (await takePicture(tab, this.#views[0], 0));
      return {
        coveredArea: areaOf(picture),
        flaw: fullDetail && 'picture not tested: full detail would take minutes',
      };
    }
    const references = this.#drawn.get(fullDetail) ?? (await drawViews(this.#field, fullDetail, this.#views));
    this.#drawn.set(fullDetail, references);
    let result: Result & { likeness: Similarity };
    if (isPeer(name)) {
      const tuned = await tuneLevels(this.#views.length, async (view, tolerance) =>
        comparePictures(await takePicture(tab, this.#views[view], tolerance), references[view], BACKGROUND),
      );
      result = { ...tuned, coveredArea: areaOf(await takePicture(tab, this.#views[0], tuned.tolerance)) };
    } else {
      const pictures = await drawViews(this.#field, name, this.#views);
      const likeness = worstSimilarity(
        pictures.map((picture, view) => comparePictures(picture, references[view], BACKGROUND)),
      );
      result = { likeness, coveredArea: areaOf(pictures[0]) };
    }
    return { ...result, flaw: result.likeness.passes ? undefined : 'fails the picture test' };
  }
}

/** Marks whoever drew nothing, or a crowd of another size than the rest did. */
export function markStrays(cell: Cell): void {
  const drawn = entriesOf(cell).filter(([, result]) => result.coveredArea !== undefined);
  const usual = median(drawn.map(([, { coveredArea = 0 }]) => coveredArea));
  for (const [, result] of drawn) {
    const share = (result.coveredArea ?? 0) / usual;
    if (!result.coveredArea) result.flaw = 'draws nothing';
    else if (Math.abs(share - 1) > AREA_AGREEMENT)
      result.flaw ??= `covers ${Math.round(100 * share)}% of the usual area`;
  }
}
