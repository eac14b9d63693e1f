// The cubic between two keys. `t` runs from 0 to 1 over `span` seconds, the value changes by `rise`, and the slopes
// at the two ends are per second.

/** How far the value has risen at `t`. */
export function hermite(t: number, span: number, rise: number, outSlope: number, inSlope: number): number {
  return t * t * (3 - 2 * t) * rise + span * t * (1 - t) * ((1 - t) * outSlope - t * inSlope);
}

/** The slope at `t`. */
export function hermiteSlope(
  t: number,
  span: number,
  rise: number,
  outSlope: number,
  inSlope: number,
): number {
  return (6 * t * (1 - t) * rise) / span + (1 - t) * (1 - 3 * t) * outSlope + t * (3 * t - 2) * inSlope;
}

/** 0 up to `from`, 1 from `to` on, and between them the cubic that is flat at both ends. */
export function smoothstep(from: number, to: number, value: number): number {
  return hermite(Math.min(Math.max((value - from) / (to - from), 0), 1), 1, 1, 0, 0);
}
