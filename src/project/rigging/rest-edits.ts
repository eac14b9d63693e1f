import { mat4n as mat4, quatn as quat, vec3n as vec3 } from 'wgpu-matrix';
import { RigstageError } from '../../rig/error.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Joint, Skin, Vec3 } from '../../rig/rig.ts';
import type { Curve } from '../curves/curve.ts';
import { mapCurve } from '../curves/map-curve.ts';
import { changeCurves } from '../keys/channels.ts';
import type { Channel, Project } from '../project.ts';
import { rebind } from './rebind.ts';
import { matrixOf, type Placement, restWorlds, toVec3 } from './rest-pose.ts';

export interface RestChange extends Partial<Placement> {
  readonly parent?: number;
  /** Carries directions from the parent's space as it was to the one that it is now. */
  readonly space?: number[];
}

/** A channel's keys, as far from its joint's new rest as they were from the old. */
function follow(
  { property, curve }: Channel,
  old: Joint,
  { translation, rotation, scale, space = mat4.identity() }: RestChange,
): Curve {
  if (property === 'translation' && translation) {
    const carry = (offset: number[]): number[] => vec3.transformMat4Upper3x3(offset, space);
    return mapCurve(curve, carry, vec3.subtract([...translation], carry([...old.translation])));
  }
  if (property === 'rotation' && rotation) {
    const turn = quat.multiply([...rotation], quat.inverse([...old.rotation]));
    return mapCurve(curve, (value) => quat.multiply(turn, value));
  }
  if (property !== 'scale' || !scale) return curve;
  const growth = scale.map((factor, axis) => (old.scale[axis] === 0 ? 1 : factor / old.scale[axis]));
  return mapCurve(curve, (value) => vec3.multiply(value, growth));
}

/** Changes how joints rest in their parents' spaces. Their keys keep their distance from the rest pose. */
export function setRests(project: Project, changes: ReadonlyMap<number, RestChange>): Project {
  if (changes.size === 0) return project;
  const joints = [...project.joints];
  for (const [joint, { space, ...change }] of changes) joints[joint] = { ...joints[joint], ...change };
  const clips = project.clips.map((clip) =>
    changeCurves(clip, (channel) => {
      const change = changes.get(channel.joint);
      return change ? follow(channel, project.joints[channel.joint], change) : channel.curve;
    }),
  );
  return { ...project, joints, clips };
}

export const setRest = (project: Project, joint: number, change: RestChange): Project =>
  setRests(project, new Map([[joint, change]]));

/** From the model's space to the joint's, at rest. */
export function inverseWorld({ joints }: Project, joint: number): number[] {
  const inverse = mat4.inverse(restWorlds(joints)[joint] ?? mat4.identity());
  if (inverse.every(Number.isFinite)) return inverse;
  const message = `"${joints[joint].name}" is scaled to nothing. Give it and its parents a scale other than 0.`;
  throw new RigstageError('invalid-argument', message);
}

/** Moves joints' pivots to points in the model's space. At rest, nothing that shows moves. */
export function setPivots(project: Project, points: ReadonlyMap<number, Vec3>): Project {
  if (points.size === 0) return project;
  const locals = new Map(
    [...points].map(([joint, point]) => [
      joint,
      vec3.transformMat4([...point], inverseWorld(project, joint)),
    ]),
  );
  const back = (place: readonly number[], joint: number): Vec3 =>
    toVec3(vec3.subtract([...place], locals.get(joint) ?? [0, 0, 0]));
  const changes = new Map<number, RestChange>();
  for (const [joint, rest] of project.joints.entries()) {
    const local = locals.get(joint);
    if (!local && !locals.has(rest.parent)) continue;
    const place = local ? vec3.transformMat4(local, matrixOf(rest)) : rest.translation;
    changes.set(joint, { translation: back(place, rest.parent) });
  }

  const follow = memoize((skin: Skin) =>
    rebind(skin, (bound) => {
      const local = locals.get(bound);
      return [bound, local && mat4.translation(vec3.negate(local))];
    }),
  );
  const parts = project.parts.map((part) => {
    if (part.skin)
      return part.skin.joints.some((joint) => locals.has(joint))
        ? { ...part, skin: follow(part.skin) }
        : part;
    return locals.has(part.joint) ? { ...part, offset: back(part.offset, part.joint) } : part;
  });
  return { ...setRests(project, changes), parts };
}

export const setPivot = (project: Project, joint: number, point: Vec3): Project =>
  setPivots(project, new Map([[joint, point]]));

export function renameJoint(project: Project, joint: number, name: string): Project {
  const old = project.joints[joint];
  if (name === old.name) return project;
  const jointMaps = project.jointMaps.map((map) => ({
    ...map,
    joints: map.joints.map(([source, target]) => [source, target === old.name ? name : target] as const),
  }));
  return { ...project, joints: project.joints.with(joint, { ...old, name }), jointMaps };
}
