import type { Clip, Track } from '../../clip.ts';
import { valueSize } from '../../clip.ts';
import { memoize } from '../../memoize.ts';
import type { Joint, Rig, Vec3 } from '../../rig.ts';
import { type Curve, rotationCurve, rotationTracksByJoint, trackCurve } from '../../sample/curves.ts';
import { keyBefore } from '../../sample/sample-track.ts';
import { type Drivers, Motion } from './motion.ts';
import { isSteady, type Series, storeUnit } from './series.ts';
import { best } from './statistics.ts';

const PREVIEWED_CLIPS = 9;
const FEW_KEYS = 12;

/** Whether a track holds one value throughout. Exporters key every joint, moving or not. */
export const isStill = /* @__PURE__ */ memoize((track: Track): boolean => {
  const { values, interpolation } = track;
  const size = valueSize(track) * (interpolation === 'cubic' ? 3 : 1);
  let magnitude = 0;
  for (let i = 0; i < size; i++) magnitude = Math.max(magnitude, Math.abs(values[i]));
  const hasSlopes = interpolation === 'cubic' && values.subarray(0, size / 3).some(Boolean);
  return !hasSlopes && isSteady(values, size, 1e-5 * magnitude + 1e-7);
});

function sampleCurve({ tracks, size, at }: Curve, times: Float32Array): Series {
  const [{ property, interpolation, times: keys, values }] = tracks;
  const frames = tracks.every(isStill) ? 1 : times.length;
  const holdsValues = tracks.length === 1 && property !== 'angle' && interpolation !== 'cubic';
  const out = new Float32Array(size * frames);
  const value = new Float64Array(size);
  for (let frame = 0, key = 0; frame < frames; frame++) {
    const time = times[frame];
    // Most frames fall on a key, and most on the next one.
    key = keys[key + 1] === time && keys[key + 2] !== time ? key + 1 : keyBefore(keys, time);
    const from = size * key;
    if (!holdsValues || keys[key] !== time) out.set(at(time, value), size * frame);
    else if (size === 4)
      storeUnit(out, 4 * frame, values[from], values[from + 1], values[from + 2], values[from + 3]);
    else for (let i = 0; i < size; i++) out[size * frame + i] = values[from + i];
  }
  return out;
}

/** The local rotations and translations that a clip gives the joints at these times. */
export function clipDrivers(joints: readonly Joint[], { tracks }: Clip, times: Float32Array): Drivers {
  const turns = rotationTracksByJoint(tracks);
  const moves = new Map(
    tracks.flatMap((track) => (track.property === 'translation' ? [[track.joint, track]] : [])),
  );
  return {
    localRotation(joint) {
      const own = turns.get(joint);
      return own && sampleCurve(rotationCurve(joints[joint], own), times);
    },
    localTranslation(joint) {
      const own = moves.get(joint);
      return own && sampleCurve(trackCurve(own), times);
    },
  };
}

/** The skeleton as a clip moves it, turned by `frame`. A scale counts only if the clip holds it still. */
export function sampleClip(
  joints: readonly Joint[],
  clip: Clip,
  times: Float32Array,
  frame?: Series,
): Motion {
  const resized = [...joints];
  for (const track of clip.tracks) {
    if (track.property !== 'scale' || !isStill(track)) continue;
    const [x, y, z] = trackCurve(track).at(0, new Float64Array(3));
    resized[track.joint] = { ...joints[track.joint], scale: [x, y, z] satisfies Vec3 };
  }
  return new Motion(resized, { ...clipDrivers(joints, clip, times), frame });
}

/** `count` times from the clip's start to its end, both included. */
export function evenTimes({ duration }: Clip, count: number): Float32Array {
  return Float32Array.from({ length: count }, (_, i) => (count > 1 ? (duration * i) / (count - 1) : 0));
}

/** At most `most` times through a clip: some of its keys if it has many, since those need no interpolating. */
export function previewTimes(clip: Clip, most: number): Float32Array {
  const keys = best(clip.tracks, ({ times }) => times.length)?.times ?? [];
  if (keys.length < FEW_KEYS) return evenTimes(clip, Math.min(most, 2 * FEW_KEYS));
  const count = Math.min(most, keys.length);
  return new Float32Array(count).map(
    (_, i) => keys[Math.round((i * (keys.length - 1)) / Math.max(count - 1, 1))],
  );
}

/** A few clips, spread over the rig's, in about `frames` frames in all. It takes no longer for long clips. */
export function previewClips(
  { joints, clips }: Rig,
  frames: number,
  frame?: Series,
): { motion: Motion; count: number }[] {
  const moving = clips.filter(({ tracks }) => tracks.length > 0);
  const every = Math.ceil(moving.length / PREVIEWED_CLIPS);
  const chosen = moving.filter((_, i) => i % every === 0);
  return chosen.map((clip) => {
    const times = previewTimes(clip, Math.max(Math.ceil(frames / chosen.length), 3));
    return { motion: sampleClip(joints, clip, times, frame), count: times.length };
  });
}
