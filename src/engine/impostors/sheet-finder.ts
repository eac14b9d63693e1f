import type { MemberInView } from '../members/member-in-view.ts';
import type { ModelSheets } from './sheet.ts';
import { ringAt, ringKey, sheetKeyOf } from './sheet-key.ts';
import { LARGEST_SPECK, sizeClassOf } from './size-classes.ts';

/** Radians. The GPU finds a speck's ring again, and may round the other way. */
const PITCH_MARGIN = 1e-3;

/** Looks up one model's sheets, for culling on the CPU. */
export class SheetFinder {
  readonly #owner: ModelSheets;
  /** How far the middle of the figure is from the centre of its sphere. */
  readonly offCentre: number;

  constructor(owner: ModelSheets) {
    const { centre } = owner.model.boundingSphere;
    this.#owner = owner;
    this.offCentre = Math.hypot(...owner.middle.map((value, axis) => value - centre[axis]));
  }

  /** The row of the selected member's sheet, or 0. */
  rowFor(seen: MemberInView): number {
    return this.#owner.sheets.get(sheetKeyOf(seen, this.#owner))?.row ?? 0;
  }

  /** The size class of a figure at so many pixels for one unit, if it is a speck. Otherwise -1. */
  speckClass(magnification: number): number {
    const sizeClass = sizeClassOf(this.#owner.size * magnification);
    return sizeClass <= LARGEST_SPECK ? sizeClass : -1;
  }

  /** Whether there is a sheet for any speck that plays one of these clips, and is seen from between two pitches. */
  hasRings(clips: readonly number[], sizeClass: number, lowest: number, highest: number): boolean {
    const last = ringAt(sizeClass, highest + PITCH_MARGIN, 1);
    for (let ring = ringAt(sizeClass, lowest - PITCH_MARGIN, 0); ring <= last; ring++)
      for (const clip of clips) if (!this.#owner.rings.has(ringKey(clip, sizeClass, ring))) return false;
    return true;
  }
}
