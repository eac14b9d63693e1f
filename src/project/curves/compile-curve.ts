import type { Keys } from '../../rig/clip.ts';
import { memoize } from '../../rig/memoize.ts';
import { hermite } from '../../rig/sample/hermite.ts';
import { keyBefore, sampleTrack } from '../../rig/sample/sample-track.ts';
import { type Curve, HANDLES, hasOneEase, LINEAR, STEP, sizeOfKey } from './curve.ts';
import { slopesOf, slopesOfSpan } from './curve-slopes.ts';

/** Flips each quaternion into the hemisphere of the one before, so that a cubic takes the short way as slerp does. */
export function alignRotations(curve: Curve): Curve {
  const values = curve.values.slice();
  const slopes = curve.slopes?.slice();
  let flipped = false;
  for (let key = 1, at = 4; at < values.length; key++, at += 4) {
    let dot = 0;
    for (let i = at; i < at + 4; i++) dot += values[i] * values[i - 4];
    // Handles determine the path, so the two keys of such a span are flipped together or not at all.
    if (curve.eases[key - 1] !== HANDLES) flipped = dot < 0;
    if (!flipped) continue;
    for (let i = at; i < at + 4; i++) values[i] *= -1;
    for (let i = 2 * at; slopes && i < 2 * at + 8; i++) slopes[i] *= -1;
  }
  return { ...curve, values, slopes };
}

/** A step among other eases is a flat span to a copy of its key, which stands just before the next. */
function toCubic(curve: Curve): Keys {
  const size = sizeOfKey(curve);
  const slopes = slopesOf(curve);
  const count = curve.times.length;
  let steps = 0;
  for (let key = 0; key < count - 1; key++) if (curve.eases[key] === STEP) steps++;
  const times = steps > 0 ? new Float32Array(count + steps) : curve.times;
  const values = new Float32Array(3 * size * times.length);
  for (let key = 0, row = 0; key < count; key++, row++) {
    if (steps > 0) times[row] = curve.times[key];
    for (let i = 0; i < size; i++) {
      values[3 * row * size + i] = slopes[2 * key * size + i];
      values[(3 * row + 1) * size + i] = curve.values[key * size + i];
      values[(3 * row + 2) * size + i] = slopes[(2 * key + 1) * size + i];
    }
    if (key === count - 1 || curve.eases[key] !== STEP) continue;
    times[++row] = Math.max(curve.times[key + 1] * (1 - 2 ** -22), curve.times[key]);
    values.set(curve.values.subarray(key * size, (key + 1) * size), (3 * row + 1) * size);
  }
  return { interpolation: 'cubic', times, values };
}

function toKeys(curve: Curve, prepare: (curve: Curve) => Curve): Keys {
  const { times, values, eases } = curve;
  const isUniform = (eases[0] === STEP || eases[0] === LINEAR) && hasOneEase(eases);
  if (!isUniform) return toCubic(prepare(curve));
  return { interpolation: eases[0] === STEP ? 'step' : 'linear', times, values };
}

const plainKeys = memoize((curve: Curve) => toKeys(curve, (same) => same));
const rotationKeys = memoize((curve: Curve) => toKeys(curve, alignRotations));

/** The step, linear or cubic keys that the engine plays. The same curve gives the same object. */
export function compileCurve(curve: Curve, isRotation = false): Keys {
  return isRotation ? rotationKeys(curve) : plainKeys(curve);
}

/** Reads only the span that `time` is in, so the cost does not grow with the curve. A rotation needs all of it. */
export function sampleCurve(curve: Curve, time: number, isRotation = false): number[] {
  const { times, values, eases } = curve;
  const size = sizeOfKey(curve);
  if (isRotation)
    return [
      ...sampleTrack(
        { ...rotationKeys(curve), joint: 0, property: 'rotation' },
        time,
        new Float32Array(size),
      ),
    ];
  const key = keyBefore(times, Math.fround(time));
  const isHeld = eases[key] === STEP || key === times.length - 1 || time <= times[key];
  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  const value: number[] = [];
  for (let i = 0; i < size; i++) {
    const from = values[key * size + i];
    const rise = values[(key + 1) * size + i] - from;
    value.push(isHeld ? from : Math.fround(from + hermite(t, span, rise, ...slopesOfSpan(curve, key, i))));
  }
  return value;
}
