import { type Curve, EASES, type Ease, SAME_TIME, sameNumbers, sizeOfKey } from '../curves/curve.ts';
import type { ProjectClip } from '../project.ts';
import { setLength } from './clip-edits.ts';
import { setEases } from './key-edits.ts';
import { planMove, type Reordering, removeKeys, reorderKeys } from './key-runs.ts';
import { type KeySelection, NO_KEYS } from './key-selection.ts';
import { changeLanes, curveOf, shapeOf } from './lanes.ts';

/** A version of a clip, and the keys that are selected in it. */
export interface Keyed {
  readonly clip: ProjectClip;
  readonly keys: KeySelection;
}

/** Keeps the shape of these keys' spans when their times are scaled. */
function scaleSlopes(curve: Curve, keys: Uint32Array, scale: number): Curve {
  if (!curve.slopes || scale === 1) return curve;
  const slopes = curve.slopes.slice();
  const stride = 2 * sizeOfKey(curve);
  for (const key of keys) for (let i = 0; i < stride; i++) slopes[key * stride + i] /= scale;
  return { ...curve, slopes };
}

/**
 * Puts each selected key at `scale · time + shift`, in place of any key that stood there.
 * `scale` is above 0, and the first selected key must not come before 0.
 * A clip that ends on its last key still does so when keys are scaled down.
 */
export function retimeKeys({ clip, keys }: Keyed, scale: number, shift: number): Keyed {
  if (scale === 1 && shift === 0) return { clip, keys };
  const moved = new Map(keys);
  let last: { times: Float32Array; own: Uint32Array; plan: Reordering } | undefined;
  const changed = changeLanes(clip, (curve, lane) => {
    const own = keys.get(lane);
    if (!own) return curve;
    const { times } = curve;
    // Channels that were keyed together move alike, and then share their times.
    if (!last || !sameNumbers(last.own, own) || !sameNumbers(last.times, times))
      last = { times, own, plan: planMove(times, own, scale, shift) };
    moved.set(lane, last.plan.moved);
    return reorderKeys(scaleSlopes(curve, own, scale), last.plan);
  });
  const endedOnKey = scale < 1 && clip.duration - setLength(clip, 0).duration < SAME_TIME;
  return { clip: endedOnKey ? setLength(changed, 0) : changed, keys: moved };
}

export function deleteKeys({ clip, keys }: Keyed): Keyed {
  const changed = changeLanes(clip, (curve, lane) => {
    const own = keys.get(lane);
    return own ? removeKeys(curve, own) : curve;
  });
  return { clip: changed, keys: NO_KEYS };
}

/** Gives the ease to the spans that the selected keys begin. */
export function easeKeys({ clip, keys }: Keyed, ease: Ease): Keyed {
  const changed = changeLanes(clip, (curve, lane) => {
    const own = keys.get(lane);
    return own ? setEases(ease === 'handles' ? shapeOf(clip, lane) : curve, own, ease) : curve;
  });
  return { clip: changed, keys };
}

/** The one ease of all the selected keys. Undefined when they differ, or there are none. */
export function sharedEase({ clip, keys }: Keyed): Ease | undefined {
  let shared = -1;
  for (const [lane, own] of keys) {
    const { eases } = curveOf(clip, lane);
    if (shared < 0) shared = eases[own[0]];
    for (let i = 0; i < own.length; i++) if (eases[own[i]] !== shared) return undefined;
  }
  return EASES[shared];
}
