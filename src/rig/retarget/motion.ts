import type { Joint } from '../rig.ts';
import {
  add,
  invert,
  multiply,
  NO_TURN,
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

const ORIGIN = /* @__PURE__ */ new Float32Array(3);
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
  readonly #scales: Series[] = [];
  readonly #rotations: Series[] = [];
  readonly #positions: Series[] = [];

  constructor(joints: readonly Joint[], drivers: Drivers = {}) {
    this.joints = joints;
    this.#drivers = drivers;
    for (const [joint, rotations] of drivers.worldRotations ?? []) this.#rotations[joint] = rotations;
    for (const [joint, positions] of drivers.worldPositions ?? []) this.#positions[joint] = positions;
  }

  /** In each of these, joint -1 is the model's own space. */
  scale(joint: number): Series {
    if (joint < 0) return UNSCALED;
    return (
      this.#scales[joint] ??
      this.#resolve(this.#scales, joint, ({ parent, scale }) =>
        scale[0] === 1 && scale[1] === 1 && scale[2] === 1
          ? this.scale(parent)
          : scaled(this.scale(parent), scale),
      )
    );
  }

  rotation(joint: number): Series {
    if (joint < 0) return this.#drivers.frame ?? NO_TURN;
    return (
      this.#rotations[joint] ??
      this.#resolve(this.#rotations, joint, ({ parent, rotation }, index) => {
        let local = this.#drivers.localRotation?.(index);
        if (!local) {
          local = new Float32Array(4);
          storeUnit(local, 0, ...rotation);
        }
        return multiply(this.rotation(parent), beneathMirror(local, this.scale(parent)));
      })
    );
  }

  position(joint: number): Series {
    if (joint < 0) return ORIGIN;
    return (
      this.#positions[joint] ??
      this.#resolve(this.#positions, joint, ({ parent, translation }, index) => {
        const local = this.#drivers.localTranslation?.(index) ?? new Float32Array(translation);
        return add(this.position(parent), rotate(this.rotation(parent), scaled(local, this.scale(parent))));
      })
    );
  }

  point({ joint, offset }: Point): Series {
    return offset ? add(this.position(joint), rotate(this.rotation(joint), offset)) : this.position(joint);
  }

  /** The point of `joint` that lies at `place`. */
  pointAt(joint: number, place: Series): Required<Point> {
    return { joint, offset: rotate(invert(this.rotation(joint)), subtract(place, this.position(joint))) };
  }

  /** The local rotation that would give the joint its motion, if it hung from `parent`. */
  rotationUnder(parent: number, joint: number): Series {
    return beneathMirror(multiply(this.rotation(parent), this.rotation(joint), -1), this.scale(parent));
  }

  translationUnder(parent: number, joint: number): Series {
    const unscale = this.scale(parent).map((factor) => (factor === 0 ? 0 : 1 / factor));
    return scaled(this.pointAt(parent, this.position(joint)).offset, unscale);
  }

  /** Works down from the nearest known ancestor, since a chain may be longer than the call stack is deep. */
  #resolve(known: Series[], joint: number, compute: (joint: Joint, index: number) => Series): Series {
    const pending: number[] = [];
    for (let above = joint; above >= 0 && !known[above]; above = this.joints[above].parent)
      pending.push(above);
    for (const index of pending.reverse()) known[index] = compute(this.joints[index], index);
    return known[joint];
  }
}
