import { mat4n as mat4 } from 'wgpu-matrix';
import { checkLimit } from '../../rig/check/check-rig.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Joint, Skin } from '../../rig/rig.ts';
import { freshName, otherSide } from '../names.ts';
import type { Project, ProjectPart } from '../project.ts';
import { type Rebinding, rebind } from './rebind.ts';
import { MIRROR, mirrorChannel, mirrorJoint, mirrorPoint } from './reflect.ts';
import { type Reparenting, reparent } from './reparent.ts';
import { inverseWorld } from './rest-edits.ts';
import { restWorlds, withDescendants } from './rest-pose.ts';

/**
 * Appends a copy of the joints, with their descendants and their keys. A mirrored copy lies across the model's plane x
 * = 0, under the same parent, and has left and right swapped in its names.
 */
export function copyJoints(project: Project, roots: readonly number[], isMirrored = false): Project {
  const originals = withDescendants(project.joints, roots);
  if (originals.length === 0) return project;
  checkLimit('joints', project.joints.length + originals.length);
  const copies = new Map(originals.map((joint, n) => [joint, project.joints.length + n]));
  const worlds = restWorlds(project.joints);
  const taken = new Set(project.joints.map(({ name }) => name));
  const moveOver = <Item extends { readonly joint: number }>(items: readonly Item[]): Item[] =>
    items
      .filter(({ joint }) => copies.has(joint))
      .map((item) => ({ ...item, joint: copies.get(item.joint) }));

  // The original keeps its place in the humanoid table.
  const copyJoint = ({ role: _, ...joint }: Joint): Joint => {
    const name = freshName(isMirrored ? otherSide(joint.name) : joint.name, taken);
    taken.add(name);
    const copy = { ...joint, name, parent: copies.get(joint.parent) ?? joint.parent };
    return isMirrored ? mirrorJoint(copy) : copy;
  };
  const copyBind = (joint: number): Rebinding => {
    const copy = copies.get(joint);
    if (!isMirrored) return [copy ?? joint];
    if (copy !== undefined) return [copy, MIRROR];
    return [joint, mat4.multiply(mat4.multiply(inverseWorld(project, joint), MIRROR), worlds[joint])];
  };
  const copySkin = memoize((skin: Skin) => rebind(skin, copyBind));
  const copyPart = (part: ProjectPart): ProjectPart => {
    if (part.skin) return { ...part, skin: copySkin(part.skin) };
    return isMirrored
      ? { ...part, offset: mirrorPoint(part.offset), stretch: mirrorPoint(part.stretch) }
      : part;
  };

  const copied: Project = {
    ...project,
    joints: [...project.joints, ...originals.map((joint) => copyJoint(project.joints[joint]))],
    parts: [...project.parts, ...moveOver(project.parts).map(copyPart)],
    clips: project.clips.map((clip) => {
      const added = moveOver(clip.channels).map((channel) => (isMirrored ? mirrorChannel(channel) : channel));
      return added.length > 0 ? { ...clip, channels: [...clip.channels, ...added] } : clip;
    }),
  };
  const reparentings = [...(isMirrored ? copies : [])].flatMap(([joint, copy]): Reparenting[] => {
    const { parent } = project.joints[joint];
    if (parent < 0 || copies.has(parent)) return [];
    return [[copy, parent, mat4.multiply(mat4.multiply(MIRROR, worlds[parent]), MIRROR)]];
  });
  return reparent(copied, reparentings);
}
