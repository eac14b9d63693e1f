import { quatd } from 'wgpu-matrix';
import { fromEuler } from '../scene/euler.ts';
import type { Curve } from './curve.ts';

/** How an animation layer combines with those below it. */
export interface Blending {
  readonly isAdditive: boolean;
  /** In per cent. None for a layer that replaces what is below. */
  readonly weight?: Channel;
  /** Whether rotations combine as rotations, and not angle by angle. */
  readonly composesRotation: boolean;
  readonly multipliesScale: boolean;
}

/** What one layer has for a property: a curve or a constant for each component. */
export interface LayerInput {
  readonly blending: Blending;
  readonly components: readonly (Curve | number)[];
}

const NO_TURN = quatd.identity();
const angles = new Float64Array(3);
const layerAngles = new Float64Array(3);
const layerTurn = quatd.create();

const sample = (component: Curve | number, time: number): number =>
  typeof component === 'number' ? component : component.at(time);

const power = (base: number, exponent: number): number => (base < 0 ? -1 : 1) * Math.abs(base) ** exponent;

/** One property of an object through the layers of a take. With no layers, it is the property at rest. */
export class Channel {
  readonly #rest: readonly number[];
  readonly #isScale: boolean;
  readonly #inputs: readonly LayerInput[];
  /** All that it depends on. */
  readonly curves: Curve[] = [];

  constructor(rest: readonly number[], inputs: readonly LayerInput[] = [], isScale = false) {
    this.#rest = rest;
    this.#inputs = inputs;
    this.#isScale = isScale;
    for (const { components, blending } of inputs) {
      for (const component of components) if (typeof component !== 'number') this.curves.push(component);
      if (blending.weight) this.curves.push(...blending.weight.curves);
    }
  }

  get isInTake(): boolean {
    return this.#inputs.length > 0;
  }

  /** Whether it is straight wherever its curves are. */
  get isLinear(): boolean {
    return this.#inputs.every(({ blending }) => !blending.weight);
  }

  /** One component, through the first `count` layers. */
  at(time: number, component = 0, count = this.#inputs.length): number {
    let result = this.#rest[component];
    for (let layer = 0; layer < count; layer++) {
      const { blending, components } = this.#inputs[layer];
      const value = sample(components[component], time);
      if (!blending.weight) {
        result = value;
        continue;
      }
      const weight = weightOf(blending, time);
      const kept = blending.isAdditive ? 1 : 1 - weight;
      const multiplies = this.#isScale && blending.multipliesScale;
      result = multiplies ? power(result, kept) * power(value, weight) : kept * result + weight * value;
    }
    return result;
  }

  /** The rotation of a channel of Euler angles. From the first layer that composes rotations on, all do. */
  rotationAt(time: number, order: number, out: Float64Array): Float64Array {
    const inputs = this.#inputs;
    let layer = 0;
    while (
      layer < inputs.length &&
      !(inputs[layer].blending.weight && inputs[layer].blending.composesRotation)
    )
      layer++;
    for (let i = 0; i < 3; i++) angles[i] = this.at(time, i, layer);
    fromEuler(angles, order, out);
    for (; layer < inputs.length; layer++) {
      const { blending, components } = inputs[layer];
      for (let i = 0; i < 3; i++) layerAngles[i] = sample(components[i], time);
      fromEuler(layerAngles, order, layerTurn);
      const weight = weightOf(blending, time);
      if (blending.isAdditive) quatd.multiply(out, quatd.slerp(NO_TURN, layerTurn, weight, layerTurn), out);
      else quatd.slerp(out, layerTurn, weight, out);
    }
    return out;
  }
}

function weightOf({ weight }: Blending, time: number): number {
  return weight ? Math.min(Math.max(weight.at(time) / 100, 0), 1) : 1;
}
