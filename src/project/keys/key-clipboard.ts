import type { Joint } from '../../rig/rig.ts';
import { type Curve, endOf, sizeOfKey } from '../curves/curve.ts';
import { type CurveChange, putCurves } from '../curves/put-curves.ts';
import type { ProjectClip } from '../project.ts';
import { type Address, restValue } from './channels.ts';
import { setKey } from './key-edits.ts';
import { mergeKeys, pickKeys, retimeCurve } from './key-runs.ts';
import { keysAt, spanOf } from './key-selection.ts';
import { addressOf, CAMERA, curveOf, type Lane } from './lanes.ts';
import { createPosePreserver } from './preserve-poses.ts';
import type { Keyed } from './selection-edits.ts';

/** Keys that can go to another time, clip or project. */
export interface CopiedKeys {
  /** The time of the first. */
  readonly start: number;
  /** With the name of each joint, by which it is found again. */
  readonly channels: readonly { readonly name: string; readonly address: Address; readonly curve: Curve }[];
  readonly camera?: Curve;
}

export function copyKeys(joints: readonly Joint[], { clip, keys }: Keyed): CopiedKeys {
  const pick = (lane: Lane): Curve | undefined => pickKeys(curveOf(clip, lane), keys.get(lane) ?? []);
  const channels = clip.channels.flatMap(({ joint }, lane) => {
    const curve = pick(lane);
    return curve ? { name: joints[joint].name, address: addressOf(clip, lane), curve } : [];
  });
  return { start: spanOf(clip, keys)?.[0] ?? 0, channels, camera: pick(CAMERA) };
}

/**
 * Pastes the first key at `time`, and selects what was pasted. Keys go to the joints of the same names, or all
 * to the joint `onto`. Those that have no joint here, or do not fit it, are left out. Poses before and after the
 * pasted keys stay as they are.
 */
export function pasteKeys(
  joints: readonly Joint[],
  clip: ProjectClip,
  copied: CopiedKeys,
  time: number,
  onto?: number,
): Keyed {
  const pasted = new Map<Curve, Float32Array>();
  let duration = clip.duration;
  const keepPoses = createPosePreserver(clip.channels);
  const lay = (under: Curve | undefined, curve: Curve, address?: Address): Curve => {
    const over = retimeCurve(curve, 1, time - copied.start);
    let merged = mergeKeys(under, over);
    if (address) {
      const before = under ?? setKey(undefined, 0, restValue(joints, address), clip.ease);
      merged = keepPoses(before, merged, [over.times[0], endOf(over)], address.property === 'rotation');
    }
    pasted.set(merged, over.times);
    duration = Math.max(duration, endOf(over));
    return merged;
  };
  const named = new Map(joints.map(({ name }, joint) => [name, joint] as const).reverse());
  const changes = copied.channels.flatMap(({ name, address: source, curve }): CurveChange[] => {
    const joint = onto ?? (joints[source.joint]?.name === name ? source.joint : named.get(name));
    if (joint === undefined) return [];
    const address = { ...source, joint };
    return restValue(joints, address).length === sizeOfKey(curve)
      ? [[address, (under) => lay(under, curve, address)]]
      : [];
  });
  const channels = putCurves(clip.channels, changes);
  const camera = copied.camera ? lay(clip.camera, copied.camera) : clip.camera;
  const keys = new Map<Lane, Uint32Array>();
  for (const [lane, curve] of [
    [CAMERA, camera] as const,
    ...channels.map(({ curve }, n) => [n, curve] as const),
  ]) {
    const times = curve && pasted.get(curve);
    if (curve && times) keys.set(lane, keysAt(curve, times));
  }
  return { clip: keys.size > 0 ? { ...clip, channels, duration, ...(camera && { camera }) } : clip, keys };
}
