import { mat4n as mat4, vec3n as vec3 } from 'wgpu-matrix';
import { RigstageError } from '../../rig/error.ts';
import type { Joint } from '../../rig/rig.ts';
import type { Project } from '../project.ts';
import { MIRROR, reflectJoint } from './reflect.ts';
import { inverseWorld, type RestChange, setRests } from './rest-edits.ts';
import { matrixOf, type Placement, placementOf, restWorlds, toVec3 } from './rest-pose.ts';

/** A joint, its new parent, and the matrix of a parent under which it should seem to rest. */
export type Reparenting = readonly [joint: number, parent: number, from: number[]];

/** The joint's rest, carried into another space by a matrix that does not reflect. */
function carried(old: Joint, space: number[]): Placement {
  // The joint's own signs stay on their axes, as its keys need; and a scale of 0 could not be split out again.
  const own = old.scale.map((scale) => (scale === 0 ? 1 : Math.abs(scale)));
  const matrix = mat4.multiply(space, matrixOf({ ...old, scale: toVec3(own) }));
  const placement = placementOf(matrix);
  const slack = 1e-3 * vec3.length([...placement.scale]);
  if (!matrixOf(placement).every((value, i) => Math.abs(value - matrix[i]) <= slack)) {
    const message = `"${old.name}" would be skewed, because a parent is scaled unevenly or to nothing. Give the parent one scale on all axes, and change its part's size instead.`;
    throw new RigstageError('invalid-argument', message);
  }
  return { ...placement, scale: toVec3(vec3.multiply([...placement.scale], old.scale.map(Math.sign))) };
}

/** Gives joints new parents, none of which may be a descendant of those joints. */
export function reparent(project: Project, reparentings: readonly Reparenting[]): Project {
  const changes = new Map<number, RestChange>();
  let reflected = project;
  for (const [joint, parent, from] of reparentings) {
    let space = mat4.multiply(inverseWorld(project, parent), from);
    // No rotation can take up a reflection, so the joint's scale does.
    if (mat4.determinant(space) < 0)
      [reflected, space] = [reflectJoint(reflected, joint), mat4.multiply(space, MIRROR)];
    changes.set(joint, { ...carried(reflected.joints[joint], space), parent, space });
  }
  return setRests(reflected, changes);
}

/**
 * Parents joints to another, or makes them roots with -1, except where that would make a cycle. At rest, nothing moves.
 */
export function setParent(project: Project, chosen: readonly number[], parent: number): Project {
  const { joints } = project;
  const above = new Set<number>();
  for (let joint = parent; joint >= 0; joint = joints[joint].parent) above.add(joint);
  const moved = chosen.filter((joint) => !above.has(joint) && joints[joint].parent !== parent);
  return reparent(
    project,
    moved.map((joint) => [joint, parent, restWorlds(joints)[joints[joint].parent] ?? mat4.identity()]),
  );
}
