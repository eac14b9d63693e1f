import { type Bind, bindsOf } from '../binds.ts';
import type { Mesh, Rig } from '../rig.ts';
import { Box } from './box.ts';
import type { JointRange, Range } from './joint-ranges.ts';

/**
 * A box, in a mesh's space, around the vertices that one bind moves, however they are morphed.
 * A skinned vertex is an average of where its binds take it, so whatever holds these boxes holds the figure.
 */
export interface BoundBox extends Bind {
  readonly box: Box;
}

/** The least (or greatest) coordinates that morphing can give each vertex. */
function morphedExtreme(
  { positions, targets = [] }: Mesh,
  weights: Range,
  pick: typeof Math.min,
): Float32Array {
  const extreme = targets.length > 0 ? positions.slice() : positions;
  targets.forEach(({ positions: offsets = [] }, target) => {
    const low = weights.min[target];
    const high = weights.max[target];
    if (low === 0 && high === 0) return;
    for (let i = 0; i < offsets.length; i++) extreme[i] += pick(low * offsets[i], high * offsets[i]);
  });
  return extreme;
}

export function boundBoxes(rig: Rig, ranges: readonly JointRange[]): BoundBox[] {
  return rig.parts.flatMap((part) => {
    const boxes = bindsOf(part).map(({ joint, inverse }) => ({ joint, inverse, box: new Box() }));
    const low = morphedExtreme(part.mesh, ranges[part.joint].weights, Math.min);
    const high = morphedExtreme(part.mesh, ranges[part.joint].weights, Math.max);
    const add = (bind: number, at: number): void => {
      const { box } = boxes[bind];
      box.add(low[at], low[at + 1], low[at + 2]);
      if (high !== low) box.add(high[at], high[at + 1], high[at + 2]);
    };
    const influences = part.skin && part.mesh.influences;
    if (influences) {
      for (let i = 0; i < influences.weights.length; i++) {
        if (influences.weights[i] > 0) add(influences.joints[i], 3 * (i >> 2));
      }
    } else {
      for (let at = 0; at < low.length; at += 3) add(0, at);
    }
    return boxes.filter(({ box }) => !box.isEmpty);
  });
}
