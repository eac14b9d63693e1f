import {
  type AnimationClip,
  Euler,
  InterpolateDiscrete,
  InterpolateLinear,
  type KeyframeTrack,
  type Mesh,
  type Object3D,
  PropertyBinding,
  Quaternion,
  WrapAroundEnding,
} from 'three';
import type { Clip, Interpolation, PropertyTrack } from '../../rig/clip.ts';

const PROPERTIES: Readonly<Record<string, PropertyTrack['property']>> = {
  position: 'translation',
  quaternion: 'rotation',
  rotation: 'rotation',
  scale: 'scale',
  morphTargetInfluences: 'weights',
};
/** Samples a second, for a curve that a rig cannot hold as it is. */
const RATE = 60;
/** How a mixer ends a smooth curve in a clip that repeats. */
const LOOPING = { endingStart: WrapAroundEnding, endingEnd: WrapAroundEnding };

interface Binding {
  readonly track: KeyframeTrack;
  readonly name: string;
  /** For a track of one number of the property: a letter, a morph target's name or an index. */
  readonly element: string | undefined;
}

interface WithInterpolant {
  createInterpolant: (() => { evaluate(time: number): ArrayLike<number> }) & {
    readonly isInterpolantFactoryMethodGLTFCubicSpline?: boolean;
  };
}

const withInterpolant = (track: KeyframeTrack): WithInterpolant => track as unknown as WithInterpolant;

function interpolationOf(track: KeyframeTrack): Interpolation | undefined {
  if (withInterpolant(track).createInterpolant.isInterpolantFactoryMethodGLTFCubicSpline) return 'cubic';
  if (track.getInterpolation() === InterpolateDiscrete) return 'step';
  return track.getInterpolation() === InterpolateLinear ? 'linear' : undefined;
}

/** Samples tracks that set a property between them, or by angles, or along curves of three.js's own. */
function sampleBindings(
  object: Object3D,
  bindings: readonly Binding[],
): Pick<PropertyTrack, 'times' | 'values'> {
  const { name } = bindings[0];
  const keys = new Set(bindings.flatMap(({ track }) => [...track.times]));
  const end = bindings.reduce((last, { track }) => Math.max(last, track.times[track.times.length - 1]), 0);
  if (name === 'rotation' || bindings.some(({ track }) => interpolationOf(track) !== 'linear'))
    for (let step = 0; step < end * RATE; step++) keys.add(Math.fround(step / RATE));
  const times = Float32Array.from(keys).sort();
  const own = Reflect.get(object, name);
  const value: number[] = Array.isArray(own) ? [...own] : own.toArray();
  const curves = bindings.map(({ track, element = '' }) => ({
    interpolant: Object.assign(withInterpolant(track).createInterpolant(), { settings: LOOPING }),
    first:
      (object as Mesh).morphTargetDictionary?.[element] ??
      (Number(element) || Math.max('xyzw'.indexOf(element), 0)),
  }));
  const values = [...times].flatMap((time) => {
    for (const { interpolant, first } of curves) {
      const sampled = Array.from(interpolant.evaluate(time));
      value.splice(first, sampled.length, ...sampled);
    }
    if (name !== 'rotation') return [...value];
    return new Quaternion()
      .setFromEuler(new Euler(value[0], value[1], value[2], object.rotation.order))
      .toArray();
  });
  return { times, values: Float32Array.from(values) };
}

/** `objects` are those of the joints. Tracks that a rig cannot have are named in `warnings`. */
export function readClip(clip: AnimationClip, objects: readonly Object3D[], warnings: Set<string>): Clip {
  const [root] = objects;
  const groups = new Map<string, [joint: number, Binding[]]>();
  for (const track of clip.tracks.filter(({ times }) => times.length > 0)) {
    const { nodeName, objectName, objectIndex, propertyName, propertyIndex } = PropertyBinding.parseTrackName(
      track.name,
    );
    const isBone = objectName === 'bones';
    const joint = objects.indexOf(
      PropertyBinding.findNode(root, isBone ? objectIndex : nodeName) as Object3D,
    );
    if (
      joint < 0 ||
      (objectName && !isBone) ||
      !PROPERTIES[propertyName] ||
      !Reflect.get(objects[joint], propertyName)
    ) {
      warnings.add(`The track ${track.name} is left out: it sets no joint's place or morph weights.`);
      continue;
    }
    const key = `${joint} ${PROPERTIES[propertyName]}`;
    const binding = { track, name: propertyName, element: propertyIndex };
    groups.set(key, [joint, [...(groups.get(key)?.[1] ?? []), binding]]);
  }
  const tracks = [...groups.values()].map(([joint, bindings]): PropertyTrack => {
    const [{ track, name, element }] = bindings;
    const property = PROPERTIES[name];
    const interpolation = interpolationOf(track);
    if (bindings.length > 1 || element !== undefined || name === 'rotation' || !interpolation)
      return { joint, property, interpolation: 'linear', ...sampleBindings(objects[joint], bindings) };
    return {
      joint,
      property,
      interpolation,
      times: Float32Array.from(track.times),
      values: Float32Array.from(track.values),
    };
  });
  return { name: clip.name, duration: clip.duration, tracks };
}
