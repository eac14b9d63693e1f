// Converts rotations and translations in the model's space to a joint's local values.
import { mat4n as mat4, quatn as quat, vec3n as vec3 } from 'wgpu-matrix';
import type { Joint, Quaternion, Vec3 } from '../../rig/rig.ts';
import { type Placement, toQuaternion, toVec3 } from '../rigging/rest-pose.ts';

/** A figure in one pose. */
export interface Posed {
  readonly joints: readonly Joint[];
  /** In each parent's space. */
  readonly pose: readonly Record<keyof Placement, ArrayLike<number>>[];
  /** Column-major, from each joint's space to the model's. */
  readonly worlds: readonly ArrayLike<number>[];
}

/** New places for some joints, in their parents' spaces. */
export type Placements = Map<number, Partial<Placement>>;

export const originOf = (world: ArrayLike<number>): Vec3 => [world[12], world[13], world[14]];

export function parentWorld({ joints, worlds }: Pick<Posed, 'joints' | 'worlds'>, joint: number): number[] {
  return Array.from(worlds[joints[joint].parent] ?? mat4.identity());
}

/** The same rotation, expressed in the space that `matrix` leads to. A mirror reverses it. */
export function transformRotation([x, y, z, w]: readonly number[], matrix: number[]): number[] {
  const axis = vec3.transformMat4Upper3x3([x, y, z], matrix);
  const factor = (Math.hypot(x, y, z) * Math.sign(mat4.determinant(matrix))) / vec3.length(axis);
  return Number.isFinite(factor) ? [...vec3.scale(axis, factor), w] : quat.identity();
}

/** A joint's local rotation after it is rotated about its pivot in the model's space. */
export function turnedRotation(posed: Posed, joint: number, turn: readonly number[]): Quaternion {
  const local = transformRotation(turn, mat4.inverse(parentWorld(posed, joint)));
  return toQuaternion(quat.normalize(quat.multiply(local, Array.from(posed.pose[joint].rotation))));
}

/** A joint's translation after a shift. Under a parent that is scaled to nothing, it stays. */
export function shiftedTranslation(posed: Posed, joint: number, shift: Vec3): Vec3 {
  const local = vec3.transformMat4Upper3x3([...shift], mat4.inverse(parentWorld(posed, joint)));
  const before = Array.from(posed.pose[joint].translation);
  return toVec3(local.every(Number.isFinite) ? vec3.add(before, local) : before);
}

/** Those of the chosen joints that are not descendants of another. */
export function topmost(joints: readonly Joint[], chosen: readonly number[]): number[] {
  const set = new Set(chosen);
  return chosen.filter((joint) => {
    let above = joints[joint].parent;
    while (above >= 0 && !set.has(above)) above = joints[above].parent;
    return above < 0;
  });
}
