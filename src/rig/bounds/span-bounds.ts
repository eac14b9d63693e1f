import { mat4 } from 'wgpu-matrix';
import type { Track } from '../clip.ts';
import { parentsFirst } from '../hierarchy.ts';
import type { Rig } from '../rig.ts';
import { isRotationTrack } from '../sample/curves.ts';
import { applyClip, composeWorld, type JointPose, samplePose } from '../sample/sample-pose.ts';
import type { BoundBox } from './bound-boxes.ts';
import { Box, overhang } from './box.ts';
import { constant, product, trackVariation, type Variation } from './chord-error.ts';

/** Some of a clip's tracks, and joints that they move, parents first. Any other ancestor of those is at rest. */
export interface Motion {
  readonly tracks: readonly Track[];
  readonly joints: readonly number[];
}

/** A motion between two 32-bit times, both included. */
export interface Span extends Motion {
  readonly from: number;
  readonly to: number;
}

/** A span, with a box that its joints' vertices never leave. */
export interface BoundedSpan extends Span {
  readonly box: Box;
}

/** A joint in the model's space. */
interface Placed {
  readonly world: Float32Array;
  /** Of its matrix without the translation. */
  linear: Variation;
  /** How far its origin gets from its chord. */
  error: number;
}

interface JointState {
  readonly parent: number;
  readonly carried: BoundBox[];
  /** Around all that it carries, in its own space. */
  readonly hull: Box;
  /** From the joint to the farthest of its vertices, in its own space. */
  radius: number;
  readonly restLocal: Readonly<Record<'translation' | 'rotation' | 'scale', Variation>>;
  local: JointState['restLocal'];
  readonly rest: Placed;
  readonly posed: Placed;
  /** The last motion that posed it. */
  motion?: Motion;
  /** Around its vertices, in the poses of that motion. */
  box: Box;
}

const UNIT = constant(1);
const atOrigin = (): Placed => ({ world: mat4.identity(), linear: UNIT, error: 0 });

/** Poses a rig, and bounds where its vertices can be between two poses. */
export class SpanBounds {
  /** Around the rest pose and every pose sampled so far. */
  readonly sampled = new Box();
  readonly #joints: JointState[];
  readonly #pose: JointPose[];
  readonly #restPose: JointPose[];
  readonly #origin = atOrigin();
  readonly #matrix = mat4.create();

  constructor(rig: Rig, boxes: readonly BoundBox[]) {
    this.#pose = samplePose(rig);
    this.#restPose = samplePose(rig);
    this.#joints = rig.joints.map(({ parent, translation, scale }) => {
      const local = {
        translation: constant(Math.hypot(...translation)),
        rotation: UNIT,
        scale: constant(Math.max(...scale.map(Math.abs))),
      };
      return {
        parent,
        carried: [],
        hull: new Box(),
        radius: 0,
        restLocal: local,
        local,
        rest: atOrigin(),
        posed: atOrigin(),
        box: new Box(),
      };
    });
    for (const carried of boxes) {
      const state = this.#joints[carried.joint];
      const { min, max } = state.hull.addTransformed(carried.box, carried.inverse);
      state.carried.push(carried);
      state.radius = Math.hypot(...max.map((high, axis) => Math.max(high, -min[axis])));
    }
    for (const joint of parentsFirst(rig.joints)) {
      const { parent, local, rest } = this.#joints[joint];
      const above = this.#joints[parent]?.rest ?? this.#origin;
      rest.linear = product(above.linear, local.scale);
      this.#place(joint, above, rest);
    }
  }

  #place(joint: number, above: Placed, { world }: Placed): void {
    const state = this.#joints[joint];
    composeWorld(this.#pose[joint], above.world, world);
    if (state.carried.length > 1) {
      // One test spares a box for each part, wherever the joint is not at the figure's edge.
      const hull = new Box().addTransformed(state.hull, world);
      if (overhang(hull, this.sampled) <= 0) {
        state.box.addBox(hull);
        return;
      }
    }
    for (const { inverse, box } of state.carried)
      state.box.addTransformed(box, mat4.multiply(world, inverse, this.#matrix));
    this.sampled.addBox(state.box);
  }

  #above({ parent }: JointState, motion: Motion): Placed {
    if (parent < 0) return this.#origin;
    const state = this.#joints[parent];
    return state.motion === motion ? state.posed : state.rest;
  }

  /** Adds one pose to `sampled`. */
  sample(motion: Motion, time: number): void {
    applyClip(this.#pose, motion, time);
    for (const joint of motion.joints) {
      const state = this.#joints[joint];
      if (state.motion !== motion) state.box = new Box();
      state.motion = motion;
      this.#place(joint, this.#above(state, motion), state.posed);
    }
    for (const { joint, property } of motion.tracks) {
      const changed = property === 'angle' ? 'rotation' : property;
      const posed = this.#pose[joint][changed];
      const rest = this.#restPose[joint][changed];
      for (let i = 0; i < rest.length; i++) posed[i] = rest[i];
    }
  }

  /**
   * Samples both ends of a span. Returns the part of it whose vertices may get further than `tolerance` from `sampled`.
   */
  bound(span: Span, tolerance: number): BoundedSpan {
    const { from, to, tracks, joints } = span;
    const states = this.#joints;
    this.sample(span, from);
    this.sample(span, to);
    for (const track of tracks) {
      const state = states[track.joint];
      const variation = trackVariation(track, from, to);
      const { translation, rotation, scale } = state.local;
      state.local = {
        translation: track.property === 'translation' ? variation : translation,
        rotation: isRotationTrack(track) ? product(rotation, variation) : rotation,
        scale: track.property === 'scale' ? variation : scale,
      };
    }
    const box = new Box();
    const open = new Set<number>();
    for (const joint of joints) {
      const state = states[joint];
      const { local, posed } = state;
      const above = this.#above(state, span);
      posed.linear = product(above.linear, product(local.rotation, local.scale));
      posed.error = above.error + product(above.linear, local.translation).error;
      state.local = state.restLocal;
      // Each vertex's chord lies in the box around both ends.
      const margin = posed.error + posed.linear.error * state.radius;
      if (overhang(state.box, this.sampled) + margin <= tolerance) continue;
      box.addBox(state.box, margin);
      for (let at = joint; states[at]?.motion === span && !open.has(at); at = states[at].parent) open.add(at);
    }
    return {
      from,
      to,
      box,
      joints: joints.filter((joint) => open.has(joint)),
      tracks: tracks.filter(({ joint }) => open.has(joint)),
    };
  }
}
