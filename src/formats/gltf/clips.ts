import { findEmptyRotation } from '../../rig/check/check-clip.ts';
import { describeValue } from '../../rig/check/check-value.ts';
import type { Clip, Interpolation, Keys, PropertyTrack } from '../../rig/clip.ts';
import type { Joint } from '../../rig/rig.ts';
import { damaged } from '../damage.ts';
import { entryName } from './file/json.ts';
import type { GltfAnimation } from './file/schema.ts';
import { OUTPUT_TYPES } from './output-types.ts';
import type { Reading } from './reading.ts';

type Property = PropertyTrack['property'];
type Sampler = GltfAnimation['samplers'][number];

const PROPERTIES = Object.keys(OUTPUT_TYPES);

const NAMED = new Map<unknown, Interpolation>([
  ['LINEAR', 'linear'],
  ['STEP', 'step'],
  ['CUBICSPLINE', 'cubic'],
]);
/** Babylon's exporters for 3ds Max and Maya once wrote the number of their enum in place of its name. */
const NUMBERED_STEP = 1;

function isProperty(path: string): path is Property {
  return PROPERTIES.includes(path);
}

function chooseInterpolation(stated: unknown, valuesPerKey: number, { warnings }: Reading): Interpolation {
  const named = NAMED.get(stated ?? 'LINEAR');
  if (named) return named;
  const isStep = stated === NUMBERED_STEP || /^step$/i.test(typeof stated === 'string' ? stated : '');
  const guess = valuesPerKey === 3 ? 'cubic' : isStep ? 'step' : 'linear';
  warnings.add(
    `An animation's interpolation is ${describeValue(stated)}, which glTF lacks. It is read as ${guess}.`,
  );
  return guess;
}

function repairRotations(keys: Keys, place: string, { budget, warnings }: Reading): Keys {
  // Many channels may share one long accessor, and each is searched.
  budget.spend(keys.times.length, place);
  let at = findEmptyRotation(keys);
  if (at < 0) return keys;
  budget.spend(keys.values.byteLength, place);
  warnings.add(`${place} has rotation keys that are no quaternions. They are left unturned.`);
  const repaired = { ...keys, values: keys.values.slice() };
  for (; at >= 0; at = findEmptyRotation(repaired, at)) repaired.values[at + 3] = 1;
  return repaired;
}

function readKeys(sampler: Sampler, place: string, property: Property, joint: Joint, reading: Reading): Keys {
  const { gltf, accessors } = reading;
  const times = accessors.floats(sampler.input, { place: `${place}.input`, types: ['SCALAR'] });
  const values = accessors.floats(sampler.output, {
    place: `${place}.output`,
    types: [OUTPUT_TYPES[property]],
    fractions: property === 'rotation',
  });
  const { count } = gltf.accessors[sampler.output];
  const simpleCount = times.length * (property === 'weights' ? (joint.weights?.length ?? 0) : 1);
  const interpolation = chooseInterpolation(sampler.interpolation, count / simpleCount, reading);
  const needed = simpleCount * (interpolation === 'cubic' ? 3 : 1);
  if (count !== needed)
    throw damaged(`${place} has ${count} outputs, but its ${times.length} keys need ${needed}`);
  const keys = { interpolation, times, values };
  return property === 'rotation' ? repairRotations(keys, place, reading) : keys;
}

function readClip(animation: GltfAnimation, place: string, joints: readonly Joint[], reading: Reading): Clip {
  const leaveOut = (what: string): void => {
    reading.warnings.add(`${place}: a channel is left out, because ${what}.`);
    reading.passthrough.leaveOut('animation channels that do not move or morph a node');
  };
  const tracks = new Map<number, PropertyTrack>();
  for (const [i, channel] of animation.channels.entries()) {
    const { node: joint, path: property } = channel.target;
    const sampler = animation.samplers.at(channel.sampler);
    if (joint === undefined) leaveOut('it names no node');
    else if (!isProperty(property)) leaveOut(`its path, ${describeValue(property)}, is unknown`);
    else if (!sampler)
      throw damaged(`${place}.channels[${i}] uses sampler ${channel.sampler}, which is missing`);
    else if (property === 'weights' && !joints[joint].weights) leaveOut('its node has no morph targets');
    else if (reading.gltf.accessors[sampler.input].count === 0) leaveOut('it has no keys');
    else {
      const target = PROPERTIES.length * joint + PROPERTIES.indexOf(property);
      if (tracks.has(target)) leaveOut('a later one animates the same thing');
      const { interpolation, times, values } = readKeys(
        sampler,
        `${place}.samplers[${channel.sampler}]`,
        property,
        joints[joint],
        reading,
      );
      tracks.set(target, { joint, property, interpolation, times, values });
    }
  }
  let duration = 0;
  for (const { times } of tracks.values()) duration = Math.max(duration, times[times.length - 1]);
  return { name: animation.name, duration, tracks: [...tracks.values()] };
}

export async function readClips(joints: readonly Joint[], reading: Reading): Promise<Clip[]> {
  const clips: Clip[] = [];
  for (const [i, animation] of reading.gltf.animations.entries()) {
    await reading.progress.pause(0);
    const clip = readClip(animation, entryName('animations', i, animation.name), joints, reading);
    const gltf = reading.passthrough.other('animations', i);
    clips.push(gltf ? { ...clip, gltf } : clip);
  }
  return clips;
}
