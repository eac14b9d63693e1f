import { halfwayClip } from '../../impostors/halfway-clips.ts';
import type { Records } from '../../members/records.ts';

/** What tells one blend from another. */
export interface BlendClips {
  /** -1 for one that an update has removed. */
  readonly clips: readonly number[];
  /** The value at which each shows alone, in rising order. */
  readonly thresholds: readonly number[];
  /** Whether those are the clips' speeds. */
  readonly isSpeed: boolean;
}

/** The clips of a blend along its one number, for a model's clips as they are. */
export class BlendSpace implements BlendClips {
  readonly clips: readonly number[];
  readonly thresholds: readonly number[];
  readonly isSpeed: boolean;
  /** Among its crowd's `blendClips`. */
  readonly row: number;
  /** Of its own clips. */
  readonly durations: readonly number[];
  /** The impostors' clip that is halfway from each to the next, or -1. */
  readonly #halfways: readonly number[];

  constructor({ clips, thresholds, isSpeed }: BlendClips, row: number, durations: readonly number[]) {
    [this.clips, this.thresholds, this.isSpeed, this.row] = [clips, thresholds, isSpeed, row];
    this.durations = clips.map((clip) => durations[clip] ?? 0);
    this.#halfways = clips.map((clip, index) =>
      index + 1 < clips.length ? halfwayClip(durations, clip, clips[index + 1]) : -1,
    );
  }

  /** As shaders/engine/movement/blend.wgsl reads it. */
  write({ words, floats }: Records): void {
    words[4 * this.row] = this.clips.length;
    for (const [index, clip] of this.clips.entries()) {
      const at = 4 * (this.row + 1 + index);
      words.set([clip + 1, this.#halfways[index] + 1], at);
      floats.set([this.thresholds[index], this.durations[index]], at + 2);
    }
  }

  /** Where a value lies among the clips: an index, and the share of the way to the next. */
  placeOf(value: number): number {
    const { thresholds } = this;
    let index = 0;
    while (index + 1 < thresholds.length && value >= thresholds[index + 1]) index++;
    if (index + 1 === thresholds.length) return index;
    return index + Math.max((value - thresholds[index]) / (thresholds[index + 1] - thresholds[index]), 0);
  }

  /** Laps a second. At a speed, that is how often the blended stride must be taken for the feet to stay planted. */
  rateAt(value: number): number {
    const { thresholds, durations } = this;
    const place = this.placeOf(value);
    const [low, high] = [Math.floor(place), Math.ceil(place)];
    const share = place - low;
    const stride =
      (1 - share) * thresholds[low] * durations[low] + share * thresholds[high] * durations[high];
    if (this.isSpeed && stride > 0) return value / stride;
    const duration = (1 - share) * durations[low] + share * durations[high];
    return duration > 1e-6 ? 1 / duration : 0;
  }

  /** What an impostor shows at a place. */
  impostorClipAt(place: number): number {
    const halfway = this.#halfways[Math.floor(place)];
    return halfway >= 0 && Math.abs((place % 1) - 0.5) < 0.25 ? halfway : this.clips[Math.ceil(place - 0.5)];
  }
}
