// The CPU twin of shaders/engine/sample_track.wgsl. tests/engine holds the two to the same numbers.

import { quat } from 'wgpu-matrix';
import { type Track, valueSize } from '../clip.ts';
import { hermite } from './hermite.ts';

/** The last key at or before `time`, or the first key when there is none. */
export function keyBefore(times: Float32Array, time: number): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

const nextRotation = quat.create();

/** Writes the track's value at `time` seconds into `out`, which has room for one value. */
export function sampleTrack(track: Track, time: number, out: Float32Array): Float32Array {
  const { interpolation, times, values } = track;
  const size = valueSize(track);
  const isRotation = track.property === 'rotation';
  const key = keyBefore(times, Math.fround(time));
  const stride = interpolation === 'cubic' ? 3 * size : size;
  const from = key * stride + (interpolation === 'cubic' ? size : 0);
  const to = from + stride;
  for (let i = 0; i < size; i++) out[i] = values[from + i];

  if (interpolation !== 'step' && key < times.length - 1 && time > times[key]) {
    const span = times[key + 1] - times[key];
    const t = (time - times[key]) / span;
    if (interpolation === 'cubic') {
      for (let i = 0; i < size; i++)
        out[i] += hermite(t, span, values[to + i] - out[i], values[from + size + i], values[to - size + i]);
      // Keys q and -q pass through zero halfway.
      if (isRotation && quat.lengthSq(out) <= 1e-10) out.set(values.subarray(from, from + size));
    } else if (isRotation) {
      for (let i = 0; i < size; i++) nextRotation[i] = values[to + i];
      quat.slerp(quat.normalize(out, out), quat.normalize(nextRotation, nextRotation), t, out);
    } else {
      for (let i = 0; i < size; i++) out[i] += t * (values[to + i] - out[i]);
    }
  }
  return isRotation ? quat.normalize(out, out) : out;
}
