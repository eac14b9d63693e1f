import type { MemberInView } from '../../members/member-in-view.ts';
import { LARGEST_SPECK, sizeClassOf } from '../size-classes.ts';
import type { ModelSheets, VariantSheets } from './sheet.ts';
import { ringAt, ringKey, sheetKeyOf } from './sheet-key.ts';

/** Radians. The GPU finds a speck's ring again, and may round the other way. */
const PITCH_MARGIN = 1e-3;

/** Looks up one model's sheets, for culling on the CPU. */
export class SheetFinder {
  readonly #owners: VariantSheets;
  readonly #size: number;
  /** How far the middle of the figure is from the centre of its sphere. */
  readonly offCentre: number;

  /** `any` is one of `owners`. */
  constructor(owners: VariantSheets, any: ModelSheets) {
    const { centre } = any.model.boundingSphere;
    this.#owners = owners;
    this.#size = any.size;
    this.offCentre = Math.hypot(...any.middle.map((value, axis) => value - centre[axis]));
  }

  /** The row of the selected member's sheet, or 0. */
  rowFor(seen: MemberInView): number {
    const owner = this.#owners.get(seen.variant);
    return owner?.sheets.get(sheetKeyOf(seen, owner))?.row ?? 0;
  }

  /** The size class of a figure at so many pixels for one unit, if it is a speck. Otherwise -1. */
  speckClass(magnification: number): number {
    const sizeClass = sizeClassOf(this.#size * magnification);
    return sizeClass <= LARGEST_SPECK ? sizeClass : -1;
  }

  /** Whether there is a sheet for any speck of these variants that plays one of these clips, and is seen from between two pitches. */
  hasRings(
    variants: readonly number[],
    clips: readonly number[],
    sizeClass: number,
    lowest: number,
    highest: number,
  ): boolean {
    const last = ringAt(sizeClass, highest + PITCH_MARGIN, 1);
    const first = ringAt(sizeClass, lowest - PITCH_MARGIN, 0);
    for (const variant of variants) {
      const rings = this.#owners.get(variant)?.rings;
      for (let ring = first; ring <= last; ring++)
        for (const clip of clips) if (!rings?.has(ringKey(clip, sizeClass, ring))) return false;
    }
    return true;
  }
}
