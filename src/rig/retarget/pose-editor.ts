import type { Joint } from '../rig.ts';
import { Motion } from './motion.ts';
import { multiply, type Series, toQuaternion } from './series.ts';

/** A pose that is changed one joint at a time. A joint takes those below it along. */
export class PoseEditor {
  readonly #joints: Joint[];
  readonly #frame: Series | undefined;
  pose: Motion;

  constructor(joints: readonly Joint[], frame?: Series) {
    this.#joints = [...joints];
    this.#frame = frame;
    this.pose = new Motion(this.#joints, { frame });
  }

  /** Gives the joint this rotation in the model's space. */
  set(joint: number, rotation: Series): void {
    const { parent } = this.#joints[joint];
    const worldRotations = new Map([
      [parent, this.pose.rotation(parent)],
      [joint, rotation],
    ]);
    const local = new Motion(this.#joints, { frame: this.#frame, worldRotations }).rotationUnder(
      parent,
      joint,
    );
    this.#joints[joint] = { ...this.#joints[joint], rotation: toQuaternion(local) };
    this.pose = new Motion(this.#joints, { frame: this.#frame });
  }

  turn(joint: number, by: Series): void {
    this.set(joint, multiply(by, this.pose.rotation(joint)));
  }
}
