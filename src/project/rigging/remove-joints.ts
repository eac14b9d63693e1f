import { mat4n as mat4 } from 'wgpu-matrix';
import type { Project } from '../project.ts';
import { type Rebinding, rebind } from './rebind.ts';
import { inverseWorld } from './rest-edits.ts';
import { restWorlds, withDescendants } from './rest-pose.ts';

/** Removes joints with their descendants. Skin that stays goes with the nearest joint above instead. */
export function removeJoints(project: Project, roots: readonly number[]): Project {
  const gone = new Set(withDescendants(project.joints, roots));
  if (gone.size === 0) return project;
  let count = 0;
  const indices = project.joints.map((_, joint) => (gone.has(joint) ? -1 : count++));
  const keep = <Item extends { readonly joint: number }>(items: readonly Item[]): Item[] =>
    items
      .filter(({ joint }) => !gone.has(joint))
      .map((item) => (indices[item.joint] === item.joint ? item : { ...item, joint: indices[item.joint] }));

  const heirOf = (joint: number, carrier: number): Rebinding => {
    if (!gone.has(joint)) return [indices[joint]];
    let heir = joint;
    while (gone.has(heir)) heir = project.joints[heir].parent;
    if (heir < 0) heir = carrier;
    return [indices[heir], mat4.multiply(inverseWorld(project, heir), restWorlds(project.joints)[joint])];
  };
  const parts = project.parts.map((part) => {
    if (!part.skin || gone.has(part.joint)) return part;
    return { ...part, skin: rebind(part.skin, (joint) => heirOf(joint, part.joint)) };
  });

  return {
    ...project,
    joints: project.joints
      .filter((_, joint) => !gone.has(joint))
      .map((joint) => ({ ...joint, parent: indices[joint.parent] ?? -1 })),
    parts: keep(parts),
    clips: project.clips.map((clip) => ({ ...clip, channels: keep(clip.channels) })),
    columnMaps: project.columnMaps.map((map) => ({ ...map, columns: map.columns.map(keep) })),
  };
}
