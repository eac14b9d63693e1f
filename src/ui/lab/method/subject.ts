import type { FrameProfile } from '../../../index.ts';

/** What the lab measures: a crowd on one back end. */
export interface Subject {
  readonly count: number;
  /** Resolves when the crowd has that many members, and is ready to be timed. */
  setCount(count: number, signal: AbortSignal): Promise<void>;
  /** Draws one frame on an idle GPU: at `place` along the camera path, from 0 to 1, or else as things stand. */
  timeFrame(place?: number): Promise<FrameProfile>;
  /** Resolves when it has nothing left to draw, so that another subject can have the GPU. */
  rest(): Promise<void>;
}

/** What is under way. */
export interface Progress {
  readonly text: string;
  /** From 0 to 1, where the end is known. */
  readonly share?: number;
}

export interface Job {
  /** Once it is aborted, the job rejects before its next frame. */
  readonly signal: AbortSignal;
  readonly report: (progress: Progress) => void;
}
