import { mat4n as mat4, quatn as quat, vec3n as vec3 } from 'wgpu-matrix';
import { parentsFirst } from '../../rig/hierarchy.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Joint, Quaternion, Vec3 } from '../../rig/rig.ts';

export type Placement = Pick<Joint, 'translation' | 'rotation' | 'scale'>;

export const toVec3 = (v: ArrayLike<number>): Vec3 => [v[0] + 0, v[1] + 0, v[2] + 0];
export const toQuaternion = (q: ArrayLike<number>): Quaternion => [...toVec3(q), q[3] + 0];

export function matrixOf({ translation, rotation, scale }: Placement): number[] {
  const turned = mat4.fromQuat(quat.normalize([...rotation]));
  return mat4.setTranslation(mat4.scale(turned, [...scale]), [...translation]);
}

/** Splits a matrix that flattens nothing, and drops its shear. */
export function placementOf(matrix: number[]): Placement {
  const scale = vec3.multiply(mat4.getScaling(matrix), [Math.sign(mat4.determinant(matrix)), 1, 1]);
  const rotation = quat.normalize(quat.fromMat(mat4.scale(matrix, vec3.inverse(scale))));
  return { translation: toVec3(matrix.slice(12)), rotation: toQuaternion(rotation), scale: toVec3(scale) };
}

/** A column-major matrix for each joint at rest, from its space to the model's, in double precision. */
export const restWorlds = memoize((joints: readonly Joint[]): readonly number[][] => {
  const worlds = new Array<number[]>(joints.length);
  for (const joint of parentsFirst(joints)) {
    const local = matrixOf(joints[joint]);
    const { parent } = joints[joint];
    worlds[joint] = parent < 0 ? local : mat4.multiply(worlds[parent], local);
  }
  return worlds;
});

/** Where a joint turns at rest, in the model's space. */
export function pivotOf(joints: readonly Joint[], joint: number): Vec3 {
  return toVec3(restWorlds(joints)[joint].slice(12));
}

/** The joints given and all their descendants, parents first. */
export function withDescendants(joints: readonly Joint[], roots: readonly number[]): number[] {
  const within = new Set(roots);
  return parentsFirst(joints).filter((joint) => {
    if (within.has(joints[joint].parent)) within.add(joint);
    return within.has(joint);
  });
}

/** Whether each of the joints `before` keeps its number and its rest, as it does when one is renamed or added. */
export function restsAlike(before: readonly Joint[], after: readonly Joint[]): boolean {
  const fields = ['parent', 'translation', 'rotation', 'scale'] as const;
  return (
    before === after ||
    before.every((joint, n) => fields.every((field) => joint[field] === after[n]?.[field]))
  );
}
