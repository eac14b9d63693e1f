// The CPU twin of the first half of shaders/engine/movement/blend.wgsl. `member` must have a record.
import structs from '../../../../shaders/engine/movement/blend.wgsl?layout';
import { progress, TimedRecords } from '../../members/records.ts';

export const { words: STATE_WORDS, offsets: State } = structs.BlendState;
/** As in the shader. */
export const EASE_SECONDS = 0.25;
/** Seconds: a stop that never comes. */
export const NEVER = 1e30;

/** The seconds that a rate has lost by following a ramp. */
function lag(seconds: number, ramp: number): number {
  const done = progress(seconds, ramp);
  return ramp * done * (1 - done / 2);
}

/** Each member's value and phase in its blend, and how they go on. */
export class BlendStates extends TimedRecords {
  constructor() {
    super(structs.BlendState);
  }

  valueAt(member: number, time: number): number {
    const { floats } = this;
    const at = member * STATE_WORDS;
    const seconds = this.elapsed(at, time);
    const first = floats[at + State.values];
    const value =
      first + (floats[at + State.values + 1] - first) * progress(seconds, floats[at + State.ramp]);
    return (
      value +
      (floats[at + State.values + 2] - value) * progress(seconds - floats[at + State.stop], EASE_SECONDS)
    );
  }

  /** In laps, and not wrapped. */
  phaseAt(member: number, time: number): number {
    const { floats } = this;
    const at = member * STATE_WORDS;
    const seconds = this.elapsed(at, time);
    const rate = floats[at + State.rates + 1];
    const stopped = Math.max(seconds - floats[at + State.stop], 0);
    const starting = (floats[at + State.rates] - rate) * lag(seconds, floats[at + State.ramp]);
    const stopping = (floats[at + State.rates + 2] - rate) * (stopped - lag(stopped, EASE_SECONDS));
    return floats[at + State.phase] + rate * seconds + starting + stopping;
  }

  /** The times at which its first ramp ends, and its second starts and ends. */
  turningPoints(member: number): [ramp: number, stop: number, stopped: number] {
    const at = member * STATE_WORDS;
    const moment = -this.elapsed(at, 0);
    const stop = this.floats[at + State.stop] < NEVER / 2 ? moment + this.floats[at + State.stop] : Infinity;
    return [moment + this.floats[at + State.ramp], stop, stop + EASE_SECONDS];
  }

  /** When the phase has gone so many laps further than at `time`, in whichever direction it runs. */
  timeAfter(member: number, time: number, laps: number): number {
    const begun = this.phaseAt(member, time);
    const goneBy = (moment: number): number => Math.abs(this.phaseAt(member, moment) - begun);
    let from = time;
    for (const [index, until] of [...this.turningPoints(member), Infinity].entries()) {
      if (until <= from) continue;
      if (until === Infinity || goneBy(until) >= laps) {
        if (index % 2 === 1)
          return (
            from +
            (laps - goneBy(from)) /
              Math.abs(this.floats[member * STATE_WORDS + State.rates + (index + 1) / 2])
          );
        let late = until;
        for (let round = 0; round < 30; round++) {
          const middle = (from + late) / 2;
          if (goneBy(middle) < laps) from = middle;
          else late = middle;
        }
        return late;
      }
      from = until;
    }
    return Infinity;
  }
}
