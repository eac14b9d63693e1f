import type { Joint } from '../../rig.ts';
import { Motion } from './motion.ts';
import { multiply, type Series, toQuaternion } from './series.ts';

/** A pose that is changed one joint at a time. A joint takes those below it along. */
export class PoseEditor {
  readonly pose: Motion;
  readonly #joints: Joint[];
  readonly #children: number[][];

  constructor(joints: readonly Joint[], frame?: Series) {
    this.#joints = [...joints];
    this.#children = joints.map(() => []);
    for (const [joint, { parent }] of joints.entries()) this.#children[parent]?.push(joint);
    this.pose = new Motion(this.#joints, { frame });
  }

  /** Gives the joint this rotation in the model's space. */
  set(joint: number, rotation: Series): void {
    const local = this.pose.toLocal(this.#joints[joint].parent, rotation);
    this.#joints[joint] = { ...this.#joints[joint], rotation: toQuaternion(local) };
    // Nothing is known below a joint of which nothing is.
    const stale = [joint];
    for (const one of stale)
      if (this.pose.forget(one)) for (const child of this.#children[one]) stale.push(child);
  }

  turn(joint: number, by: Series): void {
    this.set(joint, multiply(by, this.pose.rotation(joint)));
  }
}
