import { type Curve, EASES, type Ease, SAME_TIME, sizeOfKey } from './curve.ts';
import { mergeKeys, pickKeys, removeKeys, retimeCurve, setEases } from './key-edits.ts';
import { type KeySelection, keysAt, NO_KEYS } from './key-selection.ts';
import { changeLanes, curveOf, shapeOf } from './lanes.ts';
import type { ProjectClip } from './project.ts';

/** A version of a clip, and the keys that are selected in it. */
export interface Keyed {
  readonly clip: ProjectClip;
  readonly keys: KeySelection;
}

/** Undefined if a moved key would meet or pass one that stays. Otherwise values and eases need no copy. */
function slideKeys(curve: Curve, keys: Uint32Array, scale: number, shift: number): Curve | undefined {
  const times = curve.times.slice();
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    times[key] = scale * times[key] + shift;
    const opens = key > 0 && (i === 0 || keys[i - 1] !== key - 1);
    const closes = key < times.length - 1 && (i === keys.length - 1 || keys[i + 1] !== key + 1);
    if (opens && times[key] - times[key - 1] <= SAME_TIME) return undefined;
    if (closes && times[key + 1] - times[key] <= SAME_TIME) return undefined;
  }
  if (!curve.slopes || scale === 1) return { ...curve, times };
  const slopes = curve.slopes.slice();
  const stride = 2 * sizeOfKey(curve);
  for (const key of keys) for (let i = 0; i < stride; i++) slopes[key * stride + i] /= scale;
  return { ...curve, times, slopes };
}

/**
 * Puts each selected key at `scale · time + shift`, in place of any key that stood there.
 * `scale` is above 0, and the first selected key must not come before 0.
 */
export function retimeKeys({ clip, keys }: Keyed, scale: number, shift: number): Keyed {
  if (scale === 1 && shift === 0) return { clip, keys };
  const moved = new Map(keys);
  const changed = changeLanes(clip, (curve, lane) => {
    const own = keys.get(lane);
    if (!own) return curve;
    const slid = slideKeys(curve, own, scale, shift);
    if (slid) return slid;
    const lifted = retimeCurve(pickKeys(curve, own) as Curve, scale, shift);
    const merged = mergeKeys(removeKeys(curve, own), lifted);
    moved.set(lane, keysAt(merged, lifted.times));
    return merged;
  });
  return { clip: changed, keys: moved };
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
