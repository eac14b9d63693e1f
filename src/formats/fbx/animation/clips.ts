import type { Clip, PropertyTrack } from '../../../rig/clip.ts';
import { freeName } from '../../../rig/names.ts';
import type { Joint } from '../../../rig/rig.ts';
import type { Progress } from '../../progress.ts';
import type { Reading } from '../reading.ts';
import { Resampler } from './resample.ts';
import { signalsOf } from './signals.ts';
import { isMixamo, type Take } from './takes.ts';

/** Keys are 32-bit floats, and the default pose is not. */
const ROUNDING = 1e-5;

function staysAtRest({ joint, property, values }: PropertyTrack, joints: readonly Joint[]): boolean {
  const rest = joints[joint][property] ?? [];
  return values.every((value, i) => {
    const atRest = rest[i % rest.length];
    return (
      Math.abs(value - atRest) <= ROUNDING * Math.max(Math.abs(atRest), property === 'translation' ? 0.01 : 1)
    );
  });
}

async function readTracks(
  take: Take,
  joints: readonly Joint[],
  resampler: Resampler,
  reading: Reading,
  progress: Progress,
): Promise<PropertyTrack[]> {
  const { scene, nodes, space, blendsOf } = reading;
  const tracks: PropertyTrack[] = [];
  scene.budget.spend(64 * nodes.size, 'The motion');
  for (const [i, node] of [...nodes.values()].entries()) {
    await progress.pause(i / nodes.size);
    for (const signal of signalsOf(node, blendsOf(node), take.channels, space)) {
      if (!signal.isInTake) continue;
      const { joint, property, curves } = signal;
      const { interpolation, times, values } = resampler.resample(signal, take);
      const track = { joint, property, interpolation, times, values };
      // A keyed pose counts even where it is this file's default: the figure that gets the clip may rest otherwise.
      if ((curves.length > 0 && property !== 'scale') || !staysAtRest(track, joints)) tracks.push(track);
    }
  }
  return tracks;
}

/** A clip for each take. `stem` is the file's name without its extension. */
export async function readClips(
  takes: readonly Take[],
  joints: readonly Joint[],
  stem: string,
  reading: Reading,
  progress: Progress,
): Promise<Clip[]> {
  const resampler = new Resampler(reading.scene);
  const hasMesh = reading.scene.objects('Geometry').length > 0;
  const clips: Clip[] = [];
  const [taken, lastNumbers] = [new Set<string>(), new Map<string, number>()];
  for (const [i, take] of takes.entries()) {
    const share = progress.between(i / takes.length, (i + 1) / takes.length);
    const tracks = await readTracks(take, joints, resampler, reading, share);
    // A character that Mixamo gives with no motion has its default pose as a take.
    if (hasMesh && isMixamo(take.name) && tracks.every((track) => staysAtRest(track, joints))) continue;
    const wanted = isMixamo(take.name) || take.name === '' ? stem : take.name;
    const name = freeName(wanted, taken, wanted, lastNumbers);
    taken.add(name);
    clips.push({ name, duration: take.end - take.start, tracks });
  }
  return clips;
}
