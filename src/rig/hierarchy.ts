import type { Joint } from './rig.ts';

/**
 * Joint indices, depth first: each joint comes after its parent, and a first child straight after it.
 * Joints in a cycle are reached from no root, and so are left out.
 */
export function parentsFirst(joints: readonly Pick<Joint, 'parent'>[]): number[] {
  const children: number[][] = joints.map(() => []);
  const pending: number[] = [];
  for (let joint = joints.length - 1; joint >= 0; joint--) {
    const { parent } = joints[joint];
    (parent < 0 ? pending : children[parent]).push(joint);
  }
  const order: number[] = [];
  for (let joint = pending.pop(); joint !== undefined; joint = pending.pop()) {
    order.push(joint);
    for (const child of children[joint]) pending.push(child);
  }
  return order;
}
