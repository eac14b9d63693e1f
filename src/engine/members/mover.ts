// What the rest of the engine asks of a crowd that moves in ways that its plain records cannot state. The code that
// answers is in src/engine/movement, and is fetched when a crowd first needs it.
import type { Box } from '../../rig/bounds/box.ts';
import type { Rig } from '../../rig/rig.ts';
import type { JointPose } from '../../rig/sample/sample-pose.ts';
import type { Extremes } from './placement/extremes.ts';

/** The CPU's twin of the pass that resolves a crowd's records. */
export interface Mover {
  /** As `PlacementRecords.locate`. */
  locate(member: number, time: number, out: Float64Array, isDrawn: boolean): Float64Array;
  /** Adds where a member is at `time`, and where it is going. Tells whether that leaves out where it has been. */
  addPlaces(places: Extremes, member: number, time: number): boolean;
  /**
   * Grows `box` to hold every position of a member from one time until another, and `margin` around that. In `clips`, it
   * replaces the member's blend with what impostors show for it. Gives the time from which the member changes no more.
   */
  sweep(box: Box, clips: number[], member: number, from: number, until: number, margin: number): number;
  /** The clip that an impostor shows for a member whose main layer has `clip`, if any will do. */
  impostorClip(member: number, clip: number, time: number, isSpeck: boolean): number | undefined;
  /** Nothing if the member's plain record tells it. */
  pose(rig: Rig, member: number, time: number): JointPose[] | undefined;
}

/** What a crowd's movement takes on the GPU. */
export interface MovementSize {
  /** Of 16 bytes, for so many members. */
  rowsFor(count: number): number;
  readonly hasLayers: boolean;
}

/** The name of an event, or the number of a marker. */
export type EventName = 'arrive' | 'end' | number;

/** What a crowd's movement has to hear of, besides edits. */
export interface MovementEvents {
  /** When it next has something to tell or to do. */
  readonly nextDue: number;
  /** Tells whether it has changed any member. */
  catchUp(time: number, tell: (name: EventName, members: Uint32Array) => void): boolean;
  /** As `CrowdClips.renumber`. */
  renumber(places: readonly number[], now: number): void;
}
