import type { Vec3 } from '../../rig/rig.ts';
import { FRAME } from '../frame-data.ts';
import type { CrowdState } from './crowd-state.ts';
import { PLACEMENT_WORDS, Placement } from './placement/placement-records.ts';

/**
 * Where one member is in a view, as shaders/engine/webgpu/cull.wgsl works it out. One object serves any number of
 * members in turn, so that none costs an allocation.
 */
export class MemberInView {
  /** `Frame` in shaders/engine/frame.wgsl. */
  readonly view: Float32Array;
  readonly time: number;
  crowd!: CrowdState;
  member = 0;
  /** The most that it stretches its model. */
  stretch = 0;
  /** Of the centre of its bounding sphere. */
  depth = 0;
  /** The result of `place` or `toModel`. */
  readonly point = new Float64Array(3);
  /** From the eye, and then its turn. */
  readonly #position = new Float64Array(4);
  readonly #rotation = new Float64Array(4);
  #isTurned = false;

  constructor(view: Float32Array, time: number) {
    this.view = view;
    this.time = time;
  }

  /** Takes another member, and tells whether it may show. */
  select(crowd: CrowdState, member: number): boolean {
    const { view, time, point } = this;
    const { placement: records, model } = crowd;
    const at = member * PLACEMENT_WORDS;
    if (!records.isVisible(at)) return false;
    this.crowd = crowd;
    this.member = member;
    this.stretch = records.stretch(at);
    const position = records.locate(member, time, this.#position, true);
    for (let axis = 0; axis < 3; axis++) position[axis] -= view[FRAME.eye + axis];
    this.#isTurned = records.isTurned(at);
    if (this.#isTurned) this.#readRotation(at);
    this.depth = this.place(model.boundingSphere.centre);
    const radius = this.stretch * model.boundingSphere.radius;
    for (let plane = FRAME.planes, end = plane + 24; plane < end; plane += 4) {
      const along = view[plane] * point[0] + view[plane + 1] * point[1] + view[plane + 2] * point[2];
      if (along + view[plane + 3] < -radius) return false;
    }
    return true;
  }

  /** Pixels for one unit of its model, at the nearest point of its sphere. */
  get magnification(): number {
    return this.pixelsAt(this.depth - this.stretch * this.crowd.model.boundingSphere.radius);
  }

  get variant(): number {
    return this.crowd.appearance?.variantOf(this.member) ?? 0;
  }

  pixelsAt(depth: number): number {
    const { view } = this;
    return (this.stretch * view[FRAME.focalLength]) / (view[FRAME.perspective] ? Math.max(depth, 0) : 1);
  }

  /** Sets `point` to a point of the model, relative to the eye, and gives its depth. */
  place(inModel: Vec3): number {
    const { point, view } = this;
    const { floats } = this.crowd.placement;
    const scale = this.member * PLACEMENT_WORDS + Placement.scale;
    for (let axis = 0; axis < 3; axis++) point[axis] = inModel[axis] * floats[scale + axis];
    if (this.#isTurned) this.#rotate(1);
    let depth = 0;
    for (let axis = 0; axis < 3; axis++) {
      point[axis] += this.#position[axis];
      depth += point[axis] * view[FRAME.forward + axis];
    }
    return depth;
  }

  /** Takes `point`, as a direction, into the model's space. */
  toModel(): void {
    const { floats } = this.crowd.placement;
    const scale = this.member * PLACEMENT_WORDS + Placement.scale;
    if (this.#isTurned) this.#rotate(-1);
    for (let axis = 0; axis < 3; axis++) this.point[axis] /= floats[scale + axis];
  }

  #readRotation(at: number): void {
    const { placement: records } = this.crowd;
    const q = records.readRotation(at, this.#rotation);
    const turn = this.#position[3];
    if (turn === 0) return;
    const half = (turn * Math.PI) / 360;
    const [sine, cosine, x, y] = [Math.sin(half), Math.cos(half), q[0], q[1]];
    q[0] = cosine * x + sine * q[2];
    q[1] = cosine * y + sine * q[3];
    q[2] = cosine * q[2] - sine * x;
    q[3] = cosine * q[3] - sine * y;
  }

  /** Turns `point` by the member's rotation or, with -1, back. */
  #rotate(direction: 1 | -1): void {
    const p = this.point;
    const q = this.#rotation;
    const w = direction * q[3];
    const x = 2 * (q[1] * p[2] - q[2] * p[1]);
    const y = 2 * (q[2] * p[0] - q[0] * p[2]);
    const z = 2 * (q[0] * p[1] - q[1] * p[0]);
    p[0] += w * x + q[1] * z - q[2] * y;
    p[1] += w * y + q[2] * x - q[0] * z;
    p[2] += w * z + q[0] * y - q[1] * x;
  }
}
