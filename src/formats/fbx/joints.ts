import { createJoint, type Joint } from '../../rig/rig.ts';
import { signalsOf } from './animation/signals.ts';
import { atRest } from './animation/takes.ts';
import type { Reading } from './reading.ts';

/** The joints in the file's default pose. */
export function readJoints({ scene, nodes, space, blendsOf }: Reading): Joint[] {
  const joints: Joint[] = [];
  for (const node of nodes.values()) {
    const { object, parent, joint, scaledJoint, avoidsScale } = node;
    joints.push(createJoint(object.name, (avoidsScale ? parent?.joint : parent?.scaledJoint) ?? -1));
    // Its name holds nothing of the node's, so that no search for a bone finds it.
    if (scaledJoint !== joint) joints.push(createJoint(`(scale ${joint})`, joint));
    for (const signal of signalsOf(node, blendsOf(node), atRest, space)) {
      scene.budget.spend(8 * signal.size, 'A node');
      const value = new Float64Array(signal.size);
      signal.at(0, value);
      // Adding 0 turns -0 into 0.
      Object.assign(joints[signal.joint], { [signal.property]: Array.from(value, (number) => number + 0) });
    }
  }
  return joints;
}
