import type { Traffic } from '../engine/gpu-engine.ts';

export interface FrameTimes extends Traffic {
  /** Frames drawn since the stage was made. */
  readonly frames: number;
  /** Frames finished a second, lately. 0 when nothing is being drawn. */
  readonly fps: number;
  /** Mean milliseconds of recent frames, from when the GPU could start on each until it had finished. */
  readonly frameTime: number;
  /** Mean milliseconds of the host's script in recent frames. */
  readonly scriptTime: number;
  /** Milliseconds of the host's script in all frames. */
  readonly totalScriptTime: number;
}

interface Sample {
  readonly begun: number;
  readonly ended: number;
  readonly script: number;
}

/** Milliseconds that count as recent. */
const WINDOW = 1000;

/** Times frames. All arguments are milliseconds of `performance.now()`. */
export class FrameMeter {
  #frames = 0;
  #totalScriptTime = 0;
  #traffic: Traffic = { drawCalls: 0, uploadedBytes: 0 };
  readonly #recent: Sample[] = [];

  /** How long the last finished frame took. */
  get lastFrameTime(): number {
    const last = this.#recent.at(-1);
    return last ? last.ended - last.begun : 0;
  }

  submitted(script: number, traffic: Traffic): void {
    this.#frames++;
    this.#totalScriptTime += script;
    this.#traffic = traffic;
  }

  finished(started: number, script: number, ended: number): void {
    const recent = this.#recent;
    const begun = Math.max(started, recent.at(-1)?.ended ?? 0);
    recent.push({ begun, ended, script });
    while (recent[0].ended < ended - WINDOW) recent.shift();
  }

  read(drawing: boolean): FrameTimes {
    const recent = this.#recent;
    const mean = (of: (sample: Sample) => number): number =>
      recent.reduce((sum, sample) => sum + of(sample), 0) / (recent.length || 1);
    const frameTime = mean(({ begun, ended }) => ended - begun);
    const interval =
      recent.length > 1
        ? (recent[recent.length - 1].ended - recent[0].ended) / (recent.length - 1)
        : frameTime;
    return {
      ...this.#traffic,
      frames: this.#frames,
      fps: drawing && interval > 0 ? 1000 / Math.max(interval, frameTime) : 0,
      frameTime,
      scriptTime: mean(({ script }) => script),
      totalScriptTime: this.#totalScriptTime,
    };
  }
}
