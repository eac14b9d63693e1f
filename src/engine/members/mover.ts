// What the rest of the engine asks of a crowd that moves in ways that its plain records cannot state. The code that
// answers is in src/engine/movement, and is fetched when a crowd first needs it.
import type { Box } from '../../rig/bounds/box.ts';
import type { Extremes } from './extremes.ts';

export interface Mover {
  /** As `PlacementRecords.locate`. */
  locate(member: number, time: number, out: Float64Array): Float64Array;
  /** Adds where a member is at `time`, and where it is going. Tells whether that leaves out where it has been. */
  addPlaces(places: Extremes, member: number, time: number): boolean;
  /**
   * Grows `box` to hold every position of a member from one time until another, and `margin` around that. Gives the
   * time from which the member changes no more.
   */
  sweep(box: Box, member: number, from: number, until: number, margin: number): number;
}

/** What a crowd's movement takes on the GPU. */
export interface MovementSize {
  /** Of 16 bytes, for so many members. */
  rowsFor(count: number): number;
}
