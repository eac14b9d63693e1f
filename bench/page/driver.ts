import type { Configuration } from '../configurations.ts';
import type { Variant, View } from '../layout.ts';
import type { Size } from '../picture/picture.ts';
import type { CrowdData } from './figure/crowds.ts';

/** What the last frame drew. */
export interface Work {
  readonly triangles: number;
  readonly drawCalls: number;
  readonly visible?: number;
  /** Members drawn as impostors. */
  readonly impostors?: number;
  readonly uploadedBytes?: number;
}

export interface Counters extends Work {
  /** Since the start. */
  readonly frames: number;
  /** Milliseconds since the start. */
  readonly totalScriptTime: number;
}

/** How the benchmark makes a library draw. */
export interface Driver {
  /** Milliseconds from adding the members to the end of their first frame, if that was asked for. */
  readonly firstFrame?: number;
  /** Resolves when the GPU has finished the frame. */
  draw(view: View): Promise<void>;
  /** Draws one frame, and reads it. */
  picture(view: View, size: Size): Promise<ImageData>;
  /** For a library that prepares things in the background: waits until it has, for this view. */
  settle?(view: View): Promise<void>;
  /** For a peer with levels: the pixels of error that a level may show. 0 is full detail. */
  setTolerance?(pixels: number): void;
  counters(): Promise<Counters>;
}

export interface Setup extends Configuration {
  readonly variant: Variant;
  /** The view in which to time the crowd's first frame. */
  readonly firstView?: View;
}

export type Start = (crowds: readonly CrowdData[], setup: Setup) => Promise<Driver>;
