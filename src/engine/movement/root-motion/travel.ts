// The CPU twin of the first half of shaders/engine/movement/root_motion.wgsl.
import type { Travel } from '../../../rig/travel/root-travel.ts';

export const NO_TRAVEL: Travel = [0, 0, 0];
const RADIANS = Math.PI / 180;

/** Goes on by `second` from where `first` ends, and the way that it faces. */
export function travelOn(first: Travel, second: Travel): Travel {
  if (first[2] === 0) return [first[0] + second[0], first[1] + second[1], second[2]];
  const sine = Math.sin(first[2] * RADIANS);
  const cosine = Math.cos(first[2] * RADIANS);
  return [
    first[0] + cosine * second[0] + sine * second[1],
    first[1] + cosine * second[1] - sine * second[0],
    first[2] + second[2],
  ];
}

/** What takes one from `start` on to `end`. */
export function travelBetween(start: Travel, end: Travel): Travel {
  return travelOn([0, 0, -start[2]], [end[0] - start[0], end[1] - start[1], end[2]]);
}

/** `sum`, and a `share` of `travel`. */
export function addTravel(sum: Travel, travel: Travel, share: number): Travel {
  return [sum[0] + share * travel[0], sum[1] + share * travel[1], sum[2] + share * travel[2]];
}

/** One `lap` after another, as the chord of an arc of equal steps. */
export function repeatTravel(lap: Travel, laps: number): Travel {
  const sine = Math.sin((lap[2] * RADIANS) / 2);
  if (Math.abs(sine) <= 1e-3) return addTravel(NO_TRAVEL, lap, laps);
  const length = Math.sin((laps * lap[2] * RADIANS) / 2) / sine;
  const [x, z] = travelOn([0, 0, ((laps - 1) * lap[2]) / 2], [length * lap[0], length * lap[1], 0]);
  return [x, z, laps * lap[2]];
}
