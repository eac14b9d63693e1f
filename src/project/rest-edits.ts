import { mat4n as mat4, quatn as quat, vec3n as vec3 } from 'wgpu-matrix';
import { RigstageError } from '../rig/error.ts';
import { memoize } from '../rig/memoize.ts';
import type { Skin, Vec3 } from '../rig/rig.ts';
import { changeCurves } from './channels.ts';
import type { Curve } from './curve.ts';
import { mapCurve } from './map-curve.ts';
import type { Project } from './project.ts';
import { rebind } from './rebind.ts';
import { MIRROR, reflectJoint } from './reflect.ts';
import { matrixOf, type Placement, placementOf, restWorlds, toVec3, withDescendants } from './rest-pose.ts';

/**
 * Changes how a joint rests in its parent's space. Its keys keep their distance from the rest pose.
 * `space` carries directions from the parent's space as it was to the one that it is now.
 */
export function setRest(
  project: Project,
  joint: number,
  changes: Partial<Placement>,
  space: number[] = mat4.identity(),
): Project {
  const old = project.joints[joint];
  const rest = { ...old, ...changes };
  const carry = (offset: number[]): number[] => vec3.transformMat4Upper3x3(offset, space);
  const turn = quat.multiply([...rest.rotation], quat.inverse([...old.rotation]));
  const growth = rest.scale.map((scale, axis) => (old.scale[axis] === 0 ? 1 : scale / old.scale[axis]));
  const follow = {
    translation: (curve: Curve) =>
      mapCurve(curve, carry, vec3.subtract([...rest.translation], carry([...old.translation]))),
    rotation: (curve: Curve) => mapCurve(curve, (value) => quat.multiply(turn, value)),
    scale: (curve: Curve) => mapCurve(curve, (value) => vec3.multiply(value, growth)),
  };
  const clips = project.clips.map((clip) =>
    changeCurves(clip, ({ joint: driven, property, curve }) =>
      driven === joint && property !== 'angle' && property !== 'weights' && changes[property]
        ? follow[property](curve)
        : curve,
    ),
  );
  return { ...project, joints: project.joints.with(joint, rest), clips };
}

/** From the model's space to the joint's, at rest. */
export function inverseWorld({ joints }: Project, joint: number): number[] {
  const inverse = mat4.inverse(restWorlds(joints)[joint] ?? mat4.identity());
  if (inverse.every(Number.isFinite)) return inverse;
  const message = `"${joints[joint].name}" is scaled to nothing. Give it and its parents a scale other than 0.`;
  throw new RigstageError('invalid-argument', message);
}

/** Moves a joint's pivot to a point in the model's space. At rest, nothing that shows moves. */
export function setPivot(project: Project, joint: number, point: Vec3): Project {
  const local = vec3.transformMat4([...point], inverseWorld(project, joint));
  const back = (place: Vec3): Vec3 => toVec3(vec3.subtract([...place], local));
  const translation = toVec3(vec3.transformMat4(local, matrixOf(project.joints[joint])));
  let moved = setRest(project, joint, { translation });
  for (const [child, rest] of project.joints.entries()) {
    if (rest.parent === joint) moved = setRest(moved, child, { translation: back(rest.translation) });
  }
  const shift = mat4.translation(vec3.negate(local));
  const follow = memoize((skin: Skin) =>
    rebind(skin, (bound) => [bound, bound === joint ? shift : undefined]),
  );
  const parts = project.parts.map((part) => {
    if (part.skin) return part.skin.joints.includes(joint) ? { ...part, skin: follow(part.skin) } : part;
    return part.joint === joint ? { ...part, offset: back(part.offset) } : part;
  });
  return { ...moved, parts };
}

/** Hangs a joint from `parent` so that it rests as it would under a parent whose matrix is `from`. */
export function rehang(project: Project, joint: number, parent: number, from: number[]): Project {
  const old = project.joints[joint];
  const space = mat4.multiply(inverseWorld(project, parent), from);
  // No rotation can take up a reflection, so the joint's scale does.
  if (mat4.determinant(space) < 0)
    return rehang(reflectJoint(project, joint), joint, parent, mat4.multiply(from, MIRROR));
  // The joint's own signs stay on their axes, as its keys need; and a scale of 0 could not be split out again.
  const own = old.scale.map((scale) => (scale === 0 ? 1 : Math.abs(scale)));
  const matrix = mat4.multiply(space, matrixOf({ ...old, scale: toVec3(own) }));
  const placement = placementOf(matrix);
  const slack = 1e-3 * vec3.length([...placement.scale]);
  if (!matrixOf(placement).every((value, i) => Math.abs(value - matrix[i]) <= slack)) {
    const message = `"${old.name}" would be skewed, because a parent is scaled unevenly or to nothing. Give the parent one scale on all axes, and change its part's size instead.`;
    throw new RigstageError('invalid-argument', message);
  }
  const scale = toVec3(vec3.multiply([...placement.scale], old.scale.map(Math.sign)));
  const placed = setRest(project, joint, { ...placement, scale }, space);
  return { ...placed, joints: placed.joints.with(joint, { ...placed.joints[joint], parent }) };
}

/** Hangs a joint from another, or from none with -1, unless that would make a cycle. At rest, nothing moves. */
export function setParent(project: Project, joint: number, parent: number): Project {
  const before = project.joints[joint].parent;
  if (before === parent || withDescendants(project.joints, [joint]).includes(parent)) return project;
  return rehang(project, joint, parent, restWorlds(project.joints)[before] ?? mat4.identity());
}

export function renameJoint(project: Project, joint: number, name: string): Project {
  const old = project.joints[joint];
  return name === old.name ? project : { ...project, joints: project.joints.with(joint, { ...old, name }) };
}
