import { checkLimit } from './check/check-rig.ts';
import { checkDirection, checked, checkFields, checkIndex, checkNumbers } from './check/check-value.ts';
import type { Clip } from './clip.ts';
import { createJoint, type Joint, type Part, type Rig, type Skin } from './rig.ts';
import { joinSources } from './sources.ts';

export type Placement = Partial<Pick<Joint, 'translation' | 'rotation' | 'scale'>>;

function holderOf(name: string, parent: number, placement: Placement): Joint {
  checkFields(placement, 'placement', ['translation', 'rotation', 'scale']);
  const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = placement;
  checkNumbers(translation, 'placement.translation', 3);
  checkDirection(rotation, 'placement.rotation', 4);
  checkNumbers(scale, 'placement.scale', 3);
  return createJoint(name, parent, { translation, rotation, scale });
}

function shiftParts(parts: readonly Part[], shift: number): Part[] {
  const skins = new Map<Skin, Skin>();
  return parts.map((part) => {
    const { joint, skin } = part;
    if (!skin) return { ...part, joint: joint + shift };
    if (!skins.has(skin)) skins.set(skin, { ...skin, joints: skin.joints.map((bound) => bound + shift) });
    return { ...part, joint: joint + shift, skin: skins.get(skin) };
  });
}

function joinClips(own: readonly Clip[], others: readonly Clip[], shift: number): Clip[] {
  const clips = [...own];
  const unjoined = new Map(own.map(({ name }, i): [string, number] => [name, i]).reverse());
  for (const clip of others) {
    const { name, duration } = clip;
    const tracks = clip.tracks.map((track) => ({ ...track, joint: track.joint + shift }));
    const at = unjoined.get(name);
    unjoined.delete(name);
    if (at === undefined) clips.push({ ...clip, tracks });
    else
      clips[at] = {
        ...clip,
        ...own[at],
        duration: Math.max(own[at].duration, duration),
        tracks: [...own[at].tracks, ...tracks],
      };
  }
  return clips;
}

/**
 * Attaches `other` to a joint of `rig`, or beside its roots if `joint` is -1. Joint i of `other` becomes joint
 * `rig.joints.length + i`. A `placement` is held by one more joint, the last, so that no clip overrides it. Clips of
 * the same name play as one; the rest are appended.
 *
 * @example
 * const armed = graft(knight, knight.joints.findIndex(({ name }) => name === 'RightHand'), sword);
 */
export function graft(rig: Rig, joint: number, other: Rig, placement?: Placement): Rig {
  const shift = rig.joints.length;
  const holders = checked('graft', () => {
    if (joint !== -1) checkIndex(joint, 'joint', shift, 'joints, or -1');
    return placement === undefined ? [] : [holderOf(other.name, joint, placement)];
  });
  const top = holders.length > 0 ? shift + other.joints.length : joint;
  // A figure has one humanoid table.
  const hasRoles = rig.joints.some(({ role }) => role);
  const added = other.joints.map(({ role, ...each }) => ({
    ...each,
    ...(role && !hasRoles && { role }),
    parent: each.parent < 0 ? top : each.parent + shift,
  }));
  const joints = [...rig.joints, ...added, ...holders];
  const clips = joinClips(rig.clips, other.clips, shift);
  checkLimit('joints', joints.length);
  checkLimit('clips', clips.length);
  const parts = [...rig.parts, ...shiftParts(other.parts, shift)];
  return { ...rig, joints, parts, clips, ...joinSources(rig, other) };
}
