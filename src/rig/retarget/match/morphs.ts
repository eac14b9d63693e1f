import { type PropertyTrack, type Track, valueSize } from '../../clip.ts';
import type { Rig } from '../../rig.ts';
import { trackCurve } from '../../sample/curves.ts';

/** Maya and FBX put the deformer's name before a target's. */
const essenceOf = (name: string): string =>
  name
    .replace(/^.*[:|]|^[^.]*(shape|blend|morph)[^.]*\./i, '')
    .toLowerCase()
    .replace(/[\s._-]/g, '');

/** For each joint that has weights, the names of its targets. Those that are only numbered have none. */
function targetNames({ parts }: Rig): Map<number, string[]> {
  const names = new Map<number, string[]>();
  for (const { joint, mesh } of parts) {
    const own = mesh.targets?.map(({ name = '' }) => (/^\d*$/.test(name) ? '' : essenceOf(name)));
    if (own?.some(Boolean)) names.set(joint, own);
  }
  return names;
}

/** A target of the source: its joint, and its place among that joint's weights. */
type Origin = readonly [joint: number, index: number];

/** For each joint of the target, where each of its weights comes from. */
export type MorphMap = ReadonlyMap<number, readonly (Origin | undefined)[]>;

/** Pairs morph targets by name, on the matching joint first. Those with no names go by their order. */
export function matchMorphs(source: Rig, target: Rig, matches: ReadonlyMap<number, number>): MorphMap {
  const keyed = new Set(
    source.clips.flatMap(({ tracks }) =>
      tracks.flatMap(({ joint, property }) => (property === 'weights' ? joint : [])),
    ),
  );
  if (keyed.size === 0) return new Map();
  const [from, to] = [targetNames(source), targetNames(target)];
  const originsOf = (joint: number): [string, Origin][] =>
    (from.get(joint) ?? []).flatMap((name, index) => (name ? [[name, [joint, index]]] : []));
  const anywhere = new Map([...keyed].flatMap(originsOf).reverse());
  const twins = new Map([...matches].map(([joint, match]) => [match, joint]));
  const map = new Map<number, (Origin | undefined)[]>();
  for (const [joint, { weights = [] }] of target.joints.entries()) {
    const twin = twins.get(joint) ?? -1;
    const names = to.get(joint);
    const isInOrder = !names || !from.has(twin) || `${names}` === `${from.get(twin)}`;
    const own = new Map(keyed.has(twin) ? originsOf(twin) : []);
    const origins =
      keyed.has(twin) && isInOrder && source.joints[twin].weights?.length === weights.length
        ? weights.map((_, index): Origin => [twin, index])
        : names?.map((name) => own.get(name) ?? anywhere.get(name));
    if (origins?.some(Boolean)) map.set(joint, origins);
  }
  return map;
}

/** The target's weight tracks for a clip. Targets that it does not key stay as they are at rest. */
export function transferMorphs(tracks: readonly Track[], target: Rig, map: MorphMap): PropertyTrack[] {
  const keyed = new Map(
    tracks.flatMap((track) => (track.property === 'weights' ? [[track.joint, track]] : [])),
  );
  return [...map].flatMap(([joint, origins]): PropertyTrack | [] => {
    const used = [...new Set(origins.flatMap((origin) => (origin && keyed.get(origin[0])) || []))];
    if (used.length === 0) return [];
    const { interpolation, times } =
      used.length === 1 ? used[0] : { interpolation: 'linear' as const, times: allTimes(used) };
    const sources = new Map(
      used.map((track) => [track.joint, used.length === 1 ? track.values : resample(track, times)]),
    );
    const rows = times.length * (interpolation === 'cubic' ? 3 : 1);
    const values = new Float32Array(rows * origins.length);
    for (const [column, origin] of origins.entries()) {
      const from = origin && sources.get(origin[0]);
      const atRest = target.joints[joint].weights?.[column] ?? 0;
      for (let row = 0; row < rows; row++) {
        const isSlope = interpolation === 'cubic' && row % 3 !== 1;
        values[row * origins.length + column] = from
          ? from[(row * from.length) / rows + origin[1]]
          : isSlope
            ? 0
            : atRest;
      }
    }
    return { joint, property: 'weights', interpolation, times, values };
  });
}

function allTimes(tracks: readonly Track[]): Float32Array {
  return Float32Array.from(new Set(tracks.flatMap(({ times }) => [...times]))).sort();
}

function resample(track: Track, times: Float32Array): Float32Array {
  const { at } = trackCurve(track);
  const value = new Float64Array(valueSize(track));
  const values = new Float32Array(times.length * value.length);
  for (const [key, time] of times.entries()) values.set(at(time, value), key * value.length);
  return values;
}
