import type { Keys } from '../rig/clip.ts';
import { sampleTrack } from '../rig/sample-track.ts';
import { type Curve, HANDLES, LINEAR, STEP, sizeOfKey } from './curve.ts';
import { slopesOf } from './curve-slopes.ts';
import { remember } from './remember.ts';

/** Turns each quaternion to the side of the one before, so that a cubic takes the short way as slerp does. */
export function alignRotations(curve: Curve): Curve {
  const values = curve.values.slice();
  const slopes = curve.slopes?.slice();
  let flipped = false;
  for (let key = 1, at = 4; at < values.length; key++, at += 4) {
    let dot = 0;
    for (let i = at; i < at + 4; i++) dot += values[i] * values[i - 4];
    // Handles say which way to go, so their two keys stay on the same footing.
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
  let isUniform = eases[0] === STEP || eases[0] === LINEAR;
  for (let key = 1; isUniform && key < eases.length - 1; key++) isUniform = eases[key] === eases[0];
  if (!isUniform) return toCubic(prepare(curve));
  return { interpolation: eases[0] === STEP ? 'step' : 'linear', times, values };
}

const plainKeys = new WeakMap<Curve, Keys>();
const rotationKeys = remember((curve: Curve) => toKeys(curve, alignRotations));

/** The step, linear or cubic keys that the engine plays. The same curve gives the same object. */
export function compileCurve(curve: Curve, isRotation = false): Keys {
  if (isRotation) return rotationKeys(curve);
  if (!plainKeys.has(curve))
    plainKeys.set(
      curve,
      toKeys(curve, (same) => same),
    );
  return plainKeys.get(curve) as Keys;
}

/**
 * Gives `after`, which differs from `before` by one key, set or added. If `before` was compiled to a cubic,
 * `after` is compiled by mending that around the key: a pose keyed in a long dance would otherwise redo all of it.
 */
export function mendCompiled(before: Curve, after: Curve, key: number): Curve {
  const old = plainKeys.get(before);
  if (old?.interpolation !== 'cubic' || old.times !== before.times) return after;
  const size = sizeOfKey(after);
  const around = (reach: number) => [Math.max(key - reach, 0), Math.min(key + reach + 1, after.times.length)];
  // A key changes the slopes of its neighbours, which depend on theirs.
  const [[from, to], [first, end]] = [around(2), around(1)];
  const near = toCubic({
    times: after.times.subarray(from, to),
    values: after.values.subarray(from * size, to * size),
    eases: after.eases.subarray(from, to),
    slopes: after.slopes?.subarray(2 * from * size, 2 * to * size),
  });
  if (near.times.length > to - from) return after;
  const row = 3 * size;
  const values = new Float32Array(3 * after.values.length);
  values.set(old.values.subarray(0, first * row));
  values.set(near.values.subarray((first - from) * row, (end - from) * row), first * row);
  values.set(old.values.subarray(old.values.length - (values.length - end * row)), end * row);
  plainKeys.set(after, { interpolation: 'cubic', times: after.times, values });
  return after;
}

export function sampleCurve(curve: Curve, time: number, isRotation = false): Float32Array {
  const property = isRotation ? 'rotation' : 'weights';
  const track = { ...compileCurve(curve, isRotation), joint: 0, property } as const;
  return sampleTrack(track, time, new Float32Array(sizeOfKey(curve)));
}
