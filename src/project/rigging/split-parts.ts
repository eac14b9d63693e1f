import { checkLimit } from '../../rig/check/check-rig.ts';
import { createJoint } from '../../rig/rig.ts';
import { indicesByJoint } from '../by-joint.ts';
import { freshName, jointTitle } from '../names.ts';
import type { Project } from '../project.ts';

/** The rigid parts of one joint that have one name: an OBJ group has a part for each of its materials. */
export interface PartGroup {
  readonly name: string;
  readonly parts: readonly number[];
}

/** Parts that all have one name, or none, are a group each. */
export function groupsOf({ joints, parts }: Project, joint: number): PartGroup[] {
  const own = (indicesByJoint(parts)[joint] ?? []).filter(
    (n) => !parts[n].skin && !parts[n].mesh.targets?.length,
  );
  const named = new Map<string, number[]>();
  for (const part of own) {
    const name = parts[part].mesh.name || jointTitle(joints, joint);
    if (!named.get(name)?.push(part)) named.set(name, [part]);
  }
  const groups = [...named].map(([name, some]) => ({ name, parts: some }));
  return groups.length === 1
    ? own.map((part, n) => ({ name: `${groups[0].name} ${n + 1}`, parts: [part] }))
    : groups;
}

/** Appends a joint for each group, under the one that carried it. Nothing moves. */
export function splitParts(project: Project, groups: readonly PartGroup[]): Project {
  checkLimit('joints', project.joints.length + groups.length);
  const [joints, parts] = [[...project.joints], [...project.parts]];
  const taken = new Set(joints.map(({ name }) => name));
  for (const group of groups) {
    const name = freshName(group.name, taken);
    taken.add(name);
    const joint = joints.push(createJoint(name, parts[group.parts[0]].joint)) - 1;
    for (const part of group.parts) parts[part] = { ...parts[part], joint };
  }
  return { ...project, joints, parts };
}
