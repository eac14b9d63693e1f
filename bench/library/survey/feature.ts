import type { BackendName, Crowd, CrowdOptions, Model, Rig, Stage } from 'rigstage';

/** A paused stage. What is added through here is taken off again after each trial. */
export interface Bench {
  readonly stage: Stage;
  readonly backend: BackendName;
  keep(model: Model): Model;
  add(rig: Rig, options?: CrowdOptions): Promise<Crowd>;
}

export interface Feature {
  readonly title: string;
  /** The smaller input, and what it counts. */
  readonly size: number;
  readonly unit: string;
  /** Whether the camera shows the members. Otherwise it looks away, so that drawing does not hide the work. */
  readonly isSeen?: boolean;
  /** Sets the scene up, and gives the work to time. */
  prepare(bench: Bench, size: number): Promise<() => unknown>;
}
