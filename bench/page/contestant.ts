import type { Entrant } from '../entrants.ts';
import type { View } from '../layout.ts';
import type { Troupe } from './troupes.ts';

/** What the last frame drew. */
export interface Work {
  readonly triangles: number;
  readonly drawCalls: number;
  readonly visible?: number;
  readonly uploadedBytes?: number;
}

export interface Counters extends Work {
  /** Since the start. */
  readonly frames: number;
  /** Milliseconds since the start. */
  readonly totalScriptTime: number;
}

export interface Contestant {
  /** Resolves when the GPU has finished the frame. */
  draw(time: number): Promise<void>;
  /** Later frames keep the view's camera. For a peer with levels, `tolerance` is the pixels of error allowed. */
  picture(view: View, tolerance: number): Promise<ImageData>;
  counters(): Promise<Counters>;
}

export type Enter = (troupes: readonly Troupe[], entrant: Entrant) => Promise<Contestant>;
