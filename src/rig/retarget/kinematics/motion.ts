import type { Joint } from '../../rig.ts';
import {
  invert,
  multiply,
  NO_TURN,
  ORIGIN,
  rotate,
  type Series,
  scaled,
  storeUnit,
  subtract,
} from './series.ts';

/** A place that a joint carries. `offset` is in the model's units, along the joint's turned axes. */
export interface Point {
  readonly joint: number;
  readonly offset?: Series;
}

/** What moves a skeleton. A joint for which these give nothing stays as it is at rest, in its parent's space. */
export interface Drivers {
  /** Turns the whole, about the origin. */
  readonly frame?: Series;
  readonly localRotation?: (joint: number) => Series | undefined;
  readonly localTranslation?: (joint: number) => Series | undefined;
  /** These take precedence over the local ones. */
  readonly worldRotations?: ReadonlyMap<number, Series>;
  readonly worldPositions?: ReadonlyMap<number, Series>;
}

/** By joint, what has been worked out. */
type Known = (Series | undefined)[];

const UNSCALED = /* @__PURE__ */ Float32Array.of(1, 1, 1);

/** A rotation as it acts beneath a scale that mirrors. Doing this twice gives the rotation back. */
function beneathMirror(rotations: Series, scale: Series): Series {
  const x = scale[0];
  const y = scale[1];
  const z = scale[2];
  if (x * y >= 0 && y * z >= 0 && x * z >= 0) return rotations;
  return scaled(rotations, [Math.sign(y * z) || 1, Math.sign(x * z) || 1, Math.sign(x * y) || 1, 1]);
}

/**
 * A skeleton's joints in the model's space, over any number of frames, each worked out when first asked for. With
 * no drivers it is the rest pose. Scales do not shear here, so they are exact when uniform or mirroring.
 */
export class Motion {
  readonly joints: readonly Joint[];
  readonly #drivers: Drivers;
  readonly #scales: Known;
  readonly #rotations: Known;
  readonly #positions: Known;

  constructor(joints: readonly Joint[], drivers: Drivers = {}) {
    this.joints = joints;
    this.#drivers = drivers;
    this.#scales = new Array(joints.length);
    this.#rotations = new Array(joints.length);
    this.#positions = new Array(joints.length);
    for (const [joint, rotations] of drivers.worldRotations ?? []) this.#rotations[joint] = rotations;
    for (const [joint, positions] of drivers.worldPositions ?? []) this.#positions[joint] = positions;
  }

  /** In each of these, joint -1 is the model's own space. */
  scale(joint: number): Series {
    if (joint < 0) return UNSCALED;
    return this.#scales[joint] ?? this.#resolve(this.#scales, joint, this.#scaleOf);
  }

  rotation(joint: number): Series {
    if (joint < 0) return this.#drivers.frame ?? NO_TURN;
    return this.#rotations[joint] ?? this.#resolve(this.#rotations, joint, this.#rotationOf);
  }

  position(joint: number): Series {
    if (joint < 0) return ORIGIN;
    return this.#positions[joint] ?? this.#resolve(this.#positions, joint, this.#positionOf);
  }

  point({ joint, offset }: Point): Series {
    return offset ? rotate(this.rotation(joint), offset, this.position(joint)) : this.position(joint);
  }

  /** The point of `joint` that lies at `place`. */
  pointAt(joint: number, place: Series): Required<Point> {
    return { joint, offset: rotate(invert(this.rotation(joint)), subtract(place, this.position(joint))) };
  }

  /** The local rotation that would give the joint its motion, if it hung from `parent`. */
  rotationUnder(parent: number, joint: number): Series {
    return this.toLocal(parent, this.rotation(joint));
  }

  /** Rotations in the model's space, as those of a child of `parent`. */
  toLocal(parent: number, rotations: Series): Series {
    return beneathMirror(multiply(this.rotation(parent), rotations, -1), this.scale(parent));
  }

  translationUnder(parent: number, joint: number): Series {
    const unscale = this.scale(parent).map((factor) => (factor === 0 ? 0 : 1 / factor));
    return scaled(this.pointAt(parent, this.position(joint)).offset, unscale);
  }

  /** Call when a joint's rotation in `joints` has changed, and for each joint below it. Gives whether anything was known. */
  forget(joint: number): boolean {
    const wasKnown = Boolean(this.#rotations[joint] ?? this.#positions[joint]);
    this.#rotations[joint] = this.#positions[joint] = undefined;
    return wasKnown;
  }

  #scaleOf(joint: number): Series {
    const { parent, scale } = this.joints[joint];
    const isUnscaled = scale[0] === 1 && scale[1] === 1 && scale[2] === 1;
    return isUnscaled ? this.scale(parent) : scaled(this.scale(parent), scale);
  }

  #rotationOf(joint: number): Series {
    const { parent, rotation } = this.joints[joint];
    let local = this.#drivers.localRotation?.(joint);
    if (!local) {
      local = new Float32Array(4);
      storeUnit(local, 0, rotation[0], rotation[1], rotation[2], rotation[3]);
    }
    return multiply(this.rotation(parent), beneathMirror(local, this.scale(parent)));
  }

  #positionOf(joint: number): Series {
    const { parent, translation } = this.joints[joint];
    const scale = this.scale(parent);
    const moved = this.#drivers.localTranslation?.(joint);
    const local = moved ? scaled(moved, scale) : scaled(scale, translation);
    return rotate(this.rotation(parent), local, this.position(parent));
  }

  /** Works down from the nearest known ancestor, since a chain may be longer than the call stack is deep. */
  #resolve(known: Known, joint: number, compute: (this: Motion, joint: number) => Series): Series {
    const pending: number[] = [];
    for (let above = joint; above >= 0 && !known[above]; above = this.joints[above].parent)
      pending.push(above);
    for (let i = pending.length - 1; i >= 0; i--) known[pending[i]] = compute.call(this, pending[i]);
    return known[joint] as Series;
  }
}
