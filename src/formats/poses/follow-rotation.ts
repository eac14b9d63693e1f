import { mat3d, quatd, vec3d } from 'wgpu-matrix';
import type { Vec3 } from '../../rig/rig.ts';
import { degreesBetween } from '../../rig/sample/curves.ts';

/** Degrees. Over so short a way the nearest angles are those that go on from the present ones. */
export const STRIDE = 10;
const MAX_ITERATIONS = 40;
/** Keeps a step finite where axes line up, and where there are fewer than three. */
const DAMPING = 1e-6;
/** Radians. */
const [MAX_STEP, SETTLED] = [0.5, 1e-5];

/**
 * Angles about a stack of axes that follow a rotation as it changes, as nearly as those axes can. They are carried
 * along and never wrapped, so a spin adds up. It takes any number of axes, in any directions (damped least squares).
 */
export class RotationFollower {
  readonly #rest: Float64Array;
  readonly #axes: Float64Array[];
  readonly #radians: number[];
  /** Each axis in the parent's space, as the turns before it leave it. */
  readonly #carried: Float64Array[];
  readonly #goal: Float64Array;
  readonly #rotation = quatd.create();
  readonly #scratch = quatd.create();
  readonly #miss = vec3d.create();
  readonly #gram = mat3d.create();

  /** Starts at `degrees`, an angle for each axis. */
  constructor(rest: readonly number[], axes: readonly Vec3[], degrees: readonly number[]) {
    this.#rest = quatd.normalize([...rest]);
    this.#axes = axes.map((axis) => vec3d.normalize([...axis]));
    this.#carried = axes.map(() => vec3d.create());
    this.#radians = degrees.map((angle) => (angle * Math.PI) / 180);
    this.#goal = quatd.copy(this.#compose());
  }

  /** Rounded to a thousandth, so that what should be 0 or a tie prints as one. */
  get degrees(): number[] {
    return this.#radians.map((angle) => Math.round((angle * 180_000) / Math.PI) / 1000 + 0);
  }

  /** Goes the short way from the last goal to this one. */
  moveTo(goal: Float64Array): void {
    const strides = Math.ceil(degreesBetween(this.#goal, goal) / STRIDE);
    for (let left = strides; left > 0; left--) {
      quatd.normalize(quatd.slerp(this.#goal, goal, 1 / left, this.#goal), this.#goal);
      for (let i = 0; i < MAX_ITERATIONS; i++) if (this.#step() < SETTLED) break;
    }
  }

  #compose(): Float64Array {
    const rotation = quatd.copy(this.#rest, this.#rotation);
    this.#axes.forEach((axis, i) => {
      vec3d.transformQuat(axis, rotation, this.#carried[i]);
      quatd.multiply(rotation, quatd.fromAxisAngle(axis, this.#radians[i], this.#scratch), rotation);
    });
    return rotation;
  }

  /** Moves the angles towards the goal, and returns the most radians by which one moved. */
  #step(): number {
    const error = quatd.multiply(this.#goal, quatd.conjugate(this.#compose(), this.#scratch), this.#scratch);
    const miss = vec3d.scale(error, error[3] < 0 ? -2 : 2, this.#miss);
    const gram = this.#gram;
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 3; column++) {
        let sum = row === column ? DAMPING : 0;
        for (const axis of this.#carried) sum += axis[row] * axis[column];
        gram[4 * column + row] = sum;
      }
    }
    vec3d.transformMat3(miss, mat3d.inverse(gram, gram), miss);
    const steps = this.#carried.map((axis) => vec3d.dot(axis, miss));
    const largest = Math.max(...steps.map(Math.abs));
    for (const [i, step] of steps.entries()) this.#radians[i] += step * Math.min(MAX_STEP / largest, 1);
    return largest;
  }
}
