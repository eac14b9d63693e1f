import type { Clip, Track } from '../../clip.ts';
import { curveTimes } from '../../sample/curve-times.ts';
import { evenTimes, isStill } from '../kinematics/sample-clip.ts';

/** Frames a second. Between sparser keys a planted foot would drift, and denser ones show nothing more. */
const [LEAST_RATE, MOST_RATE] = [24, 240];
/** A clip of hours, with few keys, gets no more frames than this. */
const MOST_ADDED = 20_000;
/** Degrees that an angle track may turn in a frame. */
const MOST_TURN = 20;

function areSame(a: Float32Array, b: Float32Array): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** The times at which to key a clip anew: its own keys, and more where those are sparse. */
export function frameTimes(
  clip: Clip,
  leastRate = LEAST_RATE,
): { times: Float32Array; interpolation: 'step' | 'linear' } {
  const moving = clip.tracks.filter((track) => track.property !== 'weights' && !isStill(track));
  const tracks: Track[] = [];
  for (const track of moving) {
    const isLike = (other: Track): boolean =>
      other.interpolation === track.interpolation && areSame(other.times, track.times);
    if (track.property === 'angle' || !tracks.slice(-8).some(isLike)) tracks.push(track);
  }
  if (tracks.length === 0) return { times: new Float32Array(1), interpolation: 'linear' };
  const [{ property, times: own }] = tracks;
  const isOneGrid =
    tracks.length === 1 &&
    property !== 'angle' &&
    own[0] === 0 &&
    own.at(-1) === Math.fround(clip.duration) &&
    own.every((time, key) => time !== own[key - 1]);
  const keyed = isOneGrid ? own : curveTimes({ tracks }, clip.duration, MOST_TURN);
  if (tracks.every(({ interpolation }) => interpolation === 'step'))
    return { times: new Float32Array(keyed), interpolation: 'step' };
  const mostKeys = Math.max(...tracks.map(({ times }) => times.length));
  if (keyed.length > Math.max(MOST_RATE * clip.duration, 2 * mostKeys))
    return {
      times: evenTimes(clip, Math.max(Math.ceil((MOST_RATE / 2) * clip.duration) + 1, mostKeys)),
      interpolation: 'linear',
    };

  const longest = Math.max(1.01 / leastRate, clip.duration / MOST_ADDED);
  const times = [0];
  for (let key = 1; key < keyed.length; key++) {
    const span = keyed[key] - keyed[key - 1];
    const pieces = Math.ceil(span / longest);
    for (let piece = 1; piece < pieces; piece++) times.push(keyed[key - 1] + (span * piece) / pieces);
    times.push(keyed[key]);
  }
  return { times: new Float32Array(times), interpolation: 'linear' };
}
