import type { BackendName, Crowd, CrowdOptions, Model, Rig, Stage } from 'rigstage';

/** What a stage and a three.js scene both offer. What is added through here is taken off again after each trial. */
export interface CrowdBench {
  add(rig: Rig, options?: CrowdOptions): Promise<Omit<Crowd, 'remove' | 'attach'>>;
  /** Resolves when the GPU has finished a frame at that time. */
  seek(seconds: number): Promise<void>;
}

/** A paused stage. */
export interface Bench extends CrowdBench {
  readonly stage: Stage;
  readonly backend: BackendName;
  keep(model: Model): Model;
  add(rig: Rig, options?: CrowdOptions): Promise<Crowd>;
}

export interface Feature<On = Bench> {
  readonly title: string;
  /** The smaller input, and what it counts. */
  readonly size: number;
  readonly unit: string;
  /** Whether the camera shows the members. Otherwise it looks away, so that drawing does not hide the work. */
  readonly isSeen?: boolean;
  /** Sets the scene up, and gives the work to time. */
  readonly prepare: (bench: On, size: number) => Promise<() => unknown>;
}

/** What a page lets the benchmark call. */
export interface Survey {
  list(): Pick<Feature, 'title' | 'size' | 'unit'>[];
  prepare(index: number, size: number): Promise<void>;
  /** Milliseconds until the work is done, and the GPU has finished a frame that shows it. */
  run(): Promise<number>;
}

export function exposeSurvey<On extends CrowdBench>(
  features: readonly Feature<On>[],
  bench: On,
  clear: (isSeen: boolean) => void,
): void {
  let timed: () => unknown;
  const work: Survey = {
    list: () => features.map(({ title, size, unit }) => ({ title, size, unit })),
    async prepare(index, size) {
      clear(features[index].isSeen ?? false);
      await bench.seek(0);
      timed = await features[index].prepare(bench, size);
      await bench.seek(0);
    },
    async run() {
      const started = performance.now();
      await timed();
      await bench.seek(9);
      return performance.now() - started;
    },
  };
  Object.assign(window, { work });
}
