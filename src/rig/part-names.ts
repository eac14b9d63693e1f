// The names by which a member's parts, materials and morph targets are addressed.
import type { Part, Rig } from './rig.ts';

/**
 * A part goes by the name of its joint, as an object does in a modelling program, whose materials each make a part. Where
 * a joint carries meshes of different names, they keep those.
 */
export function partNames({ joints, parts }: Pick<Rig, 'joints' | 'parts'>): string[] {
  const meshNames = joints.map(() => new Set<string | undefined>());
  for (const { joint, mesh } of parts) meshNames[joint].add(mesh.name);
  return parts.map(
    ({ joint, mesh: { name = '' } }) => (meshNames[joint].size > 1 && name) || joints[joint].name || name,
  );
}

export const materialName = ({ material }: Part): string => material.name ?? '';

/** A target without a name goes by its number. */
export const targetNames = ({ mesh }: Part): string[] =>
  (mesh.targets ?? []).map(({ name }, index) => name || String(index));
