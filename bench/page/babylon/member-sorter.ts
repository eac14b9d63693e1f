import type { Vec3 } from '../../../src/rig/rig.ts';
import { type Camera, cameraAxes, spread } from '../../../src/view/camera.ts';
import type { CrowdData } from '../figure/crowds.ts';
import { clipSphere } from '../figure/pose-figure.ts';

/** A sort key is a distance in 64ths of a unit, times this, plus a member's index. */
const KEY_STEP = 2 ** 24;

/** Babylon and Babylon Lite draw thin instances in the order given, so this culls, sorts and picks levels for them. */
export class MemberSorter {
  readonly #positions: Float32Array;
  readonly #centre: Vec3;
  readonly #radius: number;
  readonly #keys: Float64Array;

  constructor({ figure, clip, scale, positions }: CrowdData) {
    const { centre, radius } = clipSphere(figure, clip);
    this.#positions = positions;
    this.#centre = [scale * centre[0], scale * centre[1], scale * centre[2]];
    this.#radius = scale * radius;
    this.#keys = new Float64Array(positions.length / 3);
  }

  #inView(camera: Camera, aspect: number): Float64Array {
    const { right, up, forward } = cameraAxes(camera);
    const [slopeX, slopeY] = [(aspect * spread(camera)) / 2, spread(camera) / 2];
    const [marginX, marginY] = [slopeX, slopeY].map((slope) => this.#radius * Math.hypot(1, slope));
    const [fromX, fromY, fromZ] = this.#centre.map((value, axis) => value - camera.eye[axis]);
    let count = 0;
    for (let member = 0; member < this.#keys.length; member++) {
      const x = this.#positions[3 * member] + fromX;
      const y = this.#positions[3 * member + 1] + fromY;
      const z = this.#positions[3 * member + 2] + fromZ;
      const depth = x * forward[0] + y * forward[1] + z * forward[2];
      if (depth + this.#radius < camera.near) continue;
      if (Math.abs(x * right[0] + y * right[1] + z * right[2]) > depth * slopeX + marginX) continue;
      if (Math.abs(x * up[0] + y * up[1] + z * up[2]) > depth * slopeY + marginY) continue;
      this.#keys[count++] = Math.floor(64 * Math.sqrt(x * x + y * y + z * z)) * KEY_STEP + member;
    }
    return this.#keys.subarray(0, count).sort();
  }

  /**
   * Visits the members in view, nearest first, so that the depth test rejects what they hide, and gives their number.
   * `distances` are those at which the levels begin.
   */
  visit(
    camera: Camera,
    aspect: number,
    distances: readonly number[],
    add: (member: number, level: number) => void,
  ): number {
    const keys = this.#inView(camera, aspect);
    let level = 0;
    for (const key of keys) {
      const steps = Math.floor(key / KEY_STEP);
      while (level + 1 < distances.length && steps / 64 >= distances[level + 1]) level++;
      add(key - steps * KEY_STEP, level);
    }
    return keys.length;
  }
}
