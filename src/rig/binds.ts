import { mat4 } from 'wgpu-matrix';
import type { Part } from './rig.ts';

/** Ties vertices to a joint. A rigid part is a skin with one bind, and one influence a vertex. */
export interface Bind {
  readonly joint: number;
  /** Column-major, from the mesh's space to the joint's. */
  readonly inverse: Float32Array;
}

const IDENTITY = mat4.identity();

/** Binds a joint's own space to it. */
export function rigidBind(joint: number): Bind {
  return { joint, inverse: IDENTITY };
}

/** What the part's influences index. */
export function bindsOf({ joint, skin }: Part): Bind[] {
  if (!skin) return [rigidBind(joint)];
  return skin.joints.map((joint, i) => ({ joint, inverse: skin.inverseBinds.subarray(16 * i, 16 * i + 16) }));
}
