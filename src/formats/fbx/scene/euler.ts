import { quatd } from 'wgpu-matrix';

/** FBX names an order by the turn that is applied first, and wgpu-matrix by the one that is applied last. */
const ORDERS = ['zyx', 'yzx', 'xzy', 'zxy', 'yxz', 'xyz'] as const;
const RADIANS = Math.PI / 180;

/** `order` is a node's `RotationOrder`: 0 is XYZ. */
export function fromEuler(
  degrees: ArrayLike<number>,
  order = 0,
  out: Float64Array = quatd.create(),
): Float64Array {
  return quatd.fromEuler(
    degrees[0] * RADIANS,
    degrees[1] * RADIANS,
    degrees[2] * RADIANS,
    ORDERS[order] ?? ORDERS[0],
    out,
  );
}
