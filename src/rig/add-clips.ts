import { checkLimit } from './check-rig.ts';
import { type Clip, type Track, valueSize } from './clip.ts';
import { RigstageError } from './error.ts';
import { freeName } from './free-name.ts';
import { matchJoints, measureMisfit } from './match-joints.ts';
import { nameJoints } from './name-joints.ts';
import type { Rig } from './rig.ts';

/** Skeletons that differ by more than this factor are in different units. */
const OTHER_UNITS = 2;
/** Degrees. Bones that typically point this far apart were built on different axes. */
const OTHER_AXES = 30;

/** Gives each clip a name that no earlier one has, since clips are played by name. */
function nameApart(clips: readonly Clip[], rig: Rig, donor: Rig, warnings: string[]): Clip[] {
  const taken = new Set(rig.clips.map(({ name }) => name));
  const lastNumbers = new Map<string, number>();
  return clips.map((clip) => {
    const wanted = clip.name || donor.name.replace(/\.\w+$/, '');
    const name = freeName(wanted, taken, wanted, lastNumbers);
    taken.add(name);
    if (name !== wanted)
      warnings.push(`There is already a clip "${wanted}", so the new one is called "${name}".`);
    return { ...clip, name };
  });
}

/**
 * `rig` with the donor's clips appended, each track moved to the joint of the same name. Tracks replace a joint's
 * rest pose, so both must be built on the same skeleton. Throws if the clips move none of the rig's joints.
 *
 * @example
 * const { rig: dancer, warnings } = addClips(character, mocap);
 */
export function addClips(rig: Rig, donor: Rig): { rig: Rig; warnings: string[] } {
  const moved = [...new Set(donor.clips.flatMap(({ tracks }) => tracks.map(({ joint }) => joint)))];
  const matches = matchJoints(rig.joints, donor.joints);
  if (!moved.some((joint) => matches.has(joint))) {
    const cause =
      moved.length === 0
        ? 'it has no animation. Export it with its clips'
        : `it moves ${nameJoints(donor.joints, moved)}, but the model's joints are ${nameJoints(rig.joints, rig.joints.keys()) || 'none'}. Give the joints the same names in both`;
    throw new RigstageError('invalid-argument', `No clip of ${donor.name} fits ${rig.name}: ${cause}.`);
  }

  const { ratio, angle } = measureMisfit(rig.joints, donor.joints, matches);
  const rescales = Math.max(ratio, 1 / ratio) > OTHER_UNITS;
  const unfitMorphs: number[] = [];
  const move = (track: Track): Track | [] => {
    const joint = matches.get(track.joint);
    if (joint === undefined) return [];
    if (track.property === 'weights' && valueSize(track) !== rig.joints[joint].weights?.length) {
      unfitMorphs.push(track.joint);
      return [];
    }
    const isScaled = rescales && track.property === 'translation';
    return { ...track, joint, values: isScaled ? track.values.map((value) => value * ratio) : track.values };
  };
  const clips = donor.clips.map((clip) => ({ ...clip, tracks: clip.tracks.flatMap(move) }));
  checkLimit('clips', rig.clips.length + clips.length);

  const warnings: string[] = [];
  const warn = (joints: number[], words: string): void => {
    if (joints.length > 0) warnings.push(`${donor.name}: ${words}: ${nameJoints(donor.joints, joints)}.`);
  };
  const isInexact = (joint: number): boolean => {
    const match = matches.get(joint);
    return match !== undefined && rig.joints[match].name !== donor.joints[joint].name;
  };
  warn(moved.filter(isInexact), 'some joints are matched by ignoring prefixes, case and punctuation');
  warn(
    moved.filter((joint) => !matches.has(joint)),
    `motion is left out for joints that ${rig.name} lacks`,
  );
  warn(unfitMorphs, `morphs are left out where ${rig.name} has another number of targets`);
  if (rescales) {
    warnings.push(
      `${donor.name} is of another size, so its movements are scaled by ${ratio.toPrecision(3)}.`,
    );
  }
  if (angle > OTHER_AXES) {
    warnings.push(
      `${donor.name} has other joint axes than ${rig.name}, so its poses may look twisted. Retarget it to this skeleton first.`,
    );
  }
  return { rig: { ...rig, clips: [...rig.clips, ...nameApart(clips, rig, donor, warnings)] }, warnings };
}
