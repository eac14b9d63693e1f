import type { Clip, Track } from '../clip.ts';
import { valueSize } from '../clip.ts';
import type { Joint, Rig, Vec3 } from '../rig.ts';
import { type Curve, rotationCurve, trackCurve, turnsByJoint } from '../sample/curves.ts';
import { type Drivers, Motion } from './motion.ts';
import { isSteady, type Series, storeUnit } from './series.ts';

const PREVIEWED_CLIPS = 9;
const PREVIEWED_FRAMES = 120;

export function areSame(a: Float32Array, b: Float32Array): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Whether a track holds one value throughout. Exporters key every joint, moving or not. */
export function isStill(track: Track): boolean {
  const size = valueSize(track) * (track.interpolation === 'cubic' ? 3 : 1);
  const magnitude = Math.max(...track.values.subarray(0, Math.min(size, 12)).map(Math.abs));
  const hasSlopes = track.interpolation === 'cubic' && track.values.subarray(0, size / 3).some(Boolean);
  return !hasSlopes && isSteady(track.values, size, 1e-5 * magnitude + 1e-7);
}

function sampleCurve({ tracks, size, at }: Curve, times: Float32Array): Series {
  const [first] = tracks;
  const frames = tracks.every(isStill) ? 1 : times.length;
  const isKeyed = tracks.length === 1 && first.property !== 'angle' && first.interpolation !== 'cubic';
  const out = new Float32Array(size * frames);
  if (frames > 1 && isKeyed && areSame(first.times, times)) {
    const { values } = first;
    if (size !== 4) return values;
    for (let i = 0; i < out.length; i += 4)
      storeUnit(out, i, values[i], values[i + 1], values[i + 2], values[i + 3]);
    return out;
  }
  const value = new Float64Array(size);
  for (let frame = 0; frame < frames; frame++) {
    at(times[frame], value);
    for (let i = 0; i < size; i++) out[size * frame + i] = value[i];
  }
  return out;
}

/** The local rotations and translations that a clip gives the joints at these times. */
export function clipDrivers(joints: readonly Joint[], { tracks }: Clip, times: Float32Array): Drivers {
  const turns = turnsByJoint(tracks);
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

/** A few clips, spread over the rig's, each sampled at `count` even times. It takes no longer for long clips. */
export function previewClips({ joints, clips }: Rig, frame?: Series): { motion: Motion; count: number }[] {
  const moving = clips.filter(({ tracks }) => tracks.length > 0);
  const every = Math.ceil(moving.length / PREVIEWED_CLIPS);
  const chosen = moving.filter((_, i) => i % every === 0);
  const count = Math.ceil(PREVIEWED_FRAMES / chosen.length);
  return chosen.map((clip) => ({ motion: sampleClip(joints, clip, evenTimes(clip, count), frame), count }));
}
