import { mat4n as mat4 } from 'wgpu-matrix';
import { Box, centreOf, sizeOf } from '../../rig/bounds/box.ts';
import { checkLimit } from '../../rig/check/check-rig.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Joint, Skin } from '../../rig/rig.ts';
import { freshName, otherSide } from '../names.ts';
import type { Project, ProjectPart } from '../project.ts';
import { meshBounds, partMatrix, volumeOf } from './part-bounds.ts';
import { type Rebinding, rebind } from './rebind.ts';
import { MIRROR, mirrorChannel, mirrorJoint, mirrorPoint } from './reflect.ts';
import { type Reparenting, reparent } from './reparent.ts';
import { inverseWorld } from './rest-edits.ts';
import { pivotOf, restWorlds, withDescendants } from './rest-pose.ts';

/** A body's middle that is within this share of its width from x = 0, or from its pivot, is taken to be there. */
const LOPSIDED = 0.1;

/** The x of the middle of the body that `limb` belongs to: the largest part above it or, for a root, of all. */
function middleOfBody(project: Project, limb: number): number {
  const { joints, parts } = project;
  const above = new Set<number>();
  for (let joint = joints[limb].parent; joint >= 0; joint = joints[joint].parent) above.add(joint);
  const boxes = new Map<number, Box>();
  for (const part of parts) {
    const isCarrier = (part.skin?.joints ?? [part.joint]).some((joint) => above.has(joint));
    if (above.size > 0 && !isCarrier) continue;
    const box = boxes.get(part.joint) ?? new Box();
    boxes.set(part.joint, box.addTransformed(meshBounds(part.mesh), partMatrix(project, part)));
  }
  const [body] = [...boxes].sort(([, a], [, b]) => volumeOf(b) - volumeOf(a));
  if (!body) return above.size > 0 ? pivotOf(joints, [...above][above.size - 1])[0] : 0;
  const [joint, box] = body;
  // A body that was mirrored about itself would hide its copy.
  if (joint === limb) return 0;
  const [middle] = centreOf(box);
  return (
    [0, pivotOf(joints, joint)[0]].find((x) => Math.abs(x - middle) <= LOPSIDED * sizeOf(box)[0]) ?? middle
  );
}

/**
 * Appends a copy of the joints, with their descendants and their keys. A mirrored copy lies across the middle of the
 * body, along x, under the same parent, and has left and right swapped in its names.
 */
export function copyJoints(project: Project, roots: readonly number[], isMirrored = false): Project {
  const originals = withDescendants(project.joints, roots);
  if (originals.length === 0) return project;
  checkLimit('joints', project.joints.length + originals.length);
  const copies = new Map(originals.map((joint, n) => [joint, project.joints.length + n]));
  const worlds = restWorlds(project.joints);
  const reflection = mat4.setTranslation(MIRROR, [
    isMirrored ? 2 * middleOfBody(project, originals[0]) : 0,
    0,
    0,
  ]);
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
    return [joint, mat4.multiply(mat4.multiply(inverseWorld(project, joint), reflection), worlds[joint])];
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
    if (copies.has(parent)) return [];
    return [
      [copy, parent, mat4.multiply(mat4.multiply(reflection, worlds[parent] ?? mat4.identity()), MIRROR)],
    ];
  });
  return reparent(copied, reparentings);
}
