import { mat4n as mat4 } from 'wgpu-matrix';
import type { Skin } from '../../rig/rig.ts';

/** A bind's new joint, and a matrix from the old joint's space to the new one's if they differ. */
export type Rebinding = readonly [joint: number, change?: number[]];

export function rebind(skin: Skin, move: (joint: number) => Rebinding): Skin {
  const moves = skin.joints.map(move);
  const inverseBinds = moves.some(([, change]) => change) ? skin.inverseBinds.slice() : skin.inverseBinds;
  for (const [bind, [, change]] of moves.entries()) {
    if (!change) continue;
    const old = inverseBinds.subarray(16 * bind, 16 * bind + 16);
    old.set(mat4.multiply(change, [...old]));
  }
  return { ...skin, joints: moves.map(([joint]) => joint), inverseBinds };
}
