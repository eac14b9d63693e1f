import type { Camera } from '../../src/rig/camera.ts';
import type { Entrant } from '../entrants.ts';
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
  setCamera(camera: Camera): void | Promise<void>;
  /** Resolves when the GPU has finished the frame. */
  draw(time: number): Promise<void>;
  picture(time: number): Promise<ImageData>;
  counters(): Promise<Counters>;
  /** For a peer with detail levels: the pixels of error that a level may show. 0 is full detail. */
  setTolerance?(pixels: number): void;
}

export type Enter = (troupes: readonly Troupe[], entrant: Entrant) => Promise<Contestant>;
