import type { PropertyTrack } from '../../rig/clip.ts';
import type { BvhJoint, Channel } from './hierarchy.ts';

const HALF_RADIANS = Math.PI / 360;
const NO_KEYS = new Float32Array();

/** Turns the numbers that each frame has for one property of one joint into that track's keys. */
export class KeyWriter {
  readonly #joint: number;
  readonly property: Channel['property'];
  /** The value along an axis that has no channel. */
  readonly #rest: readonly number[];
  /** For each channel, its axis and its place in a frame. */
  readonly #axes: number[] = [];
  readonly #columns: number[] = [];
  #values = NO_KEYS;

  constructor(joint: number, property: Channel['property'], { offset }: BvhJoint) {
    this.#joint = joint;
    this.property = property;
    this.#rest = property === 'scale' ? [1, 1, 1] : offset;
  }

  addChannel(axis: number, column: number): void {
    this.#axes.push(axis);
    this.#columns.push(column);
  }

  /** Makes room for exactly this many keys. */
  resize(keys: number): void {
    const length = keys * (this.property === 'rotation' ? 4 : 3);
    if (length === this.#values.length) return;
    const resized = new Float32Array(length);
    if (this.#values.length > 0) resized.set(this.#values.subarray(0, length));
    this.#values = resized;
  }

  write(key: number, frame: Float64Array): void {
    if (this.property === 'rotation') {
      this.#writeRotation(4 * key, frame);
      return;
    }
    for (let axis = 0; axis < 3; axis++) this.#values[3 * key + axis] = this.#rest[axis];
    for (let i = 0; i < this.#axes.length; i++)
      this.#values[3 * key + this.#axes[i]] = frame[this.#columns[i]];
  }

  toTrack(times: Float32Array): PropertyTrack {
    this.resize(times.length);
    return {
      joint: this.#joint,
      property: this.property,
      interpolation: 'linear',
      times,
      values: this.#values,
    };
  }

  /** The product of the channels' turns, in their order. Written out, since it is most of the time of a read. */
  #writeRotation(at: number, frame: Float64Array): void {
    let x = 0;
    let y = 0;
    let z = 0;
    let w = 1;
    for (let i = 0; i < this.#axes.length; i++) {
      const half = frame[this.#columns[i]] * HALF_RADIANS;
      if (half === 0) continue;
      const axis = this.#axes[i];
      const sin = Math.sin(half);
      const cos = Math.cos(half);
      const nextX = x * cos + sin * (axis === 0 ? w : axis === 1 ? -z : y);
      const nextY = y * cos + sin * (axis === 0 ? z : axis === 1 ? w : -x);
      const nextZ = z * cos + sin * (axis === 0 ? -y : axis === 1 ? x : w);
      w = w * cos - sin * (axis === 0 ? x : axis === 1 ? y : z);
      x = nextX;
      y = nextY;
      z = nextZ;
    }
    const values = this.#values;
    // Where an angle wraps at ±180 the quaternion changes sign, and a curve editor would show a jump.
    const agreement =
      at === 0 ? w : x * values[at - 4] + y * values[at - 3] + z * values[at - 2] + w * values[at - 1];
    const sign = agreement < 0 ? -1 : 1;
    values[at] = sign * x;
    values[at + 1] = sign * y;
    values[at + 2] = sign * z;
    values[at + 3] = sign * w;
  }
}

/** A writer for each property of each joint that has channels for it. */
export function createWriters(joints: readonly BvhJoint[]): KeyWriter[] {
  const writers: KeyWriter[] = [];
  let column = 0;
  joints.forEach((joint, index) => {
    const first = writers.length;
    for (const { property, axis } of joint.channels) {
      let at = first;
      while (at < writers.length && writers[at].property !== property) at++;
      writers[at] ??= new KeyWriter(index, property, joint);
      writers[at].addChannel(axis, column++);
    }
  });
  return writers;
}
