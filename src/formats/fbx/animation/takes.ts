import { memoize } from '../../../rig/memoize.ts';
import { enforceLimit } from '../../limits.ts';
import { fieldsOf, textOf } from '../file/record.ts';
import type { FbxObject, Scene } from '../scene/scene.ts';
import { type Blending, Channel, type LayerInput } from './channel.ts';
import { Curve } from './curve.ts';

export const TRANSLATION = 'Lcl Translation';
export const ROTATION = 'Lcl Rotation';
export const SCALING = 'Lcl Scaling';
export const SHAPE_WEIGHT = 'DeformPercent';
const LAYER_WEIGHT = 'Weight';

/** The names that a curve node has for the components of each property that is played. */
const XYZ = ['d|X', 'd|Y', 'd|Z'];
const COMPONENTS = new Map([
  [TRANSLATION, XYZ],
  [ROTATION, XYZ],
  [SCALING, XYZ],
  [SHAPE_WEIGHT, [`d|${SHAPE_WEIGHT}`]],
  [LAYER_WEIGHT, [`d|${LAYER_WEIGHT}`]],
]);

const TICKS_PER_SECOND = 46_186_158_000;
/** Since FBX 2020 a file may choose this instead, by a `TCDefinition` of 0. */
const NEW_TICKS_PER_SECOND = 141_120_000;

/** A layer's `BlendMode`. The third, 2, overrides in proportion to the layer's weight. */
const [ADDITIVE, OVERRIDE] = [0, 1];
const REPLACING: Blending = { isAdditive: false, composesRotation: false, multipliesScale: false };

/** Where the properties of objects get their values: a take, or the default pose. */
export type Channels = (object: FbxObject, property: string) => Channel;

export interface Take {
  readonly name: string;
  /** Seconds on the file's timeline. */
  readonly start: number;
  readonly end: number;
  readonly channels: Channels;
}

/** Mixamo gives every take one name, to which Blender adds others on the way through. */
export const isMixamo = (takeName: string): boolean => takeName.includes('mixamo.com');

function restOf(object: FbxObject, property: string): readonly number[] {
  const { properties, record } = object;
  if (property === LAYER_WEIGHT) return [properties.number(property, 100)];
  if (property !== SHAPE_WEIGHT) return properties.vector(property, property === SCALING ? 1 : 0);
  // Blender writes this as a field, not as a property.
  const field = Number(fieldsOf(record).get(property)?.values()[0]);
  return [properties.number(property, Number.isFinite(field) ? field : 0)];
}

export const atRest: Channels = (object, property) => new Channel(restOf(object, property));

export class TakeReader {
  /** The properties that a take changes, but that are not played. */
  readonly unplayed = new Set<string>();
  readonly #scene: Scene;
  readonly #ticksPerSecond: number;
  readonly #curves = new Map<FbxObject, Curve>();
  readonly #restOf = memoize((object: FbxObject) => memoize((property: string) => restOf(object, property)));

  constructor(scene: Scene) {
    this.#scene = scene;
    const flags = fieldsOf(fieldsOf(scene.sections.get('FBXHeaderExtension')).get('OtherFlags'));
    this.#ticksPerSecond =
      flags.get('TCDefinition')?.values()[0] === 0 ? NEW_TICKS_PER_SECOND : TICKS_PER_SECOND;
  }

  /** The takes that have a key for something that is played. */
  readAll(): Take[] {
    const stacks = this.#scene.objects('AnimationStack');
    enforceLimit('clips', stacks.length);
    return stacks.flatMap((stack) => this.#readTake(stack) ?? []);
  }

  #readTake(stack: FbxObject): Take | undefined {
    const inputs = new Map<FbxObject, Map<string, LayerInput[]>>();
    const all = stack.parts('AnimationLayer');
    const solo = all.filter(({ properties }) => properties.number('Solo', 0));
    const layers = all.filter(
      (layer) => solo.length === 0 || layer === all[0] || layer.properties.number('Solo', 0),
    );
    let [first, last] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];

    for (const layer of layers.filter(({ properties }) => !properties.number('Mute', 0))) {
      const blending = layer === all[0] ? REPLACING : this.#readBlending(layer);
      for (const curveNode of layer.parts('AnimationCurveNode')) {
        for (const { target, property } of curveNode.outputs) {
          if (property === '' || target.kind === 'AnimationLayer') continue;
          if (!COMPONENTS.has(property)) {
            this.#noteUnplayed(curveNode, target, property);
            continue;
          }
          this.#scene.budget.spend(256, 'An animation layer');
          const components = this.#readComponents(curveNode, target, property, blending);
          for (const curve of components) {
            if (typeof curve === 'number') continue;
            first = Math.min(first, curve.times[0]);
            last = Math.max(last, curve.times[curve.times.length - 1]);
          }
          const ofTarget = inputs.get(target) ?? new Map<string, LayerInput[]>();
          inputs.set(target, ofTarget);
          if (!ofTarget.get(property)?.push({ blending, components }))
            ofTarget.set(property, [{ blending, components }]);
        }
      }
    }
    if (first > last) return undefined;
    const channels: Channels = (object, property) =>
      new Channel(this.#restOf(object)(property), inputs.get(object)?.get(property), property === SCALING);
    const [start, end] = this.#statedRange(stack) ?? [first, last];
    return { name: stack.name, start, end, channels };
  }

  #readBlending(layer: FbxObject): Blending {
    const { properties } = layer;
    const mode = properties.number('BlendMode', ADDITIVE);
    if (mode === OVERRIDE) return REPLACING;
    const driver = layer.inputs.find(({ property }) => property === LAYER_WEIGHT)?.source;
    const components = driver && this.#readComponents(driver, layer, LAYER_WEIGHT, REPLACING);
    return {
      isAdditive: mode === ADDITIVE,
      weight: new Channel(restOf(layer, LAYER_WEIGHT), components && [{ blending: REPLACING, components }]),
      composesRotation: properties.number('RotationAccumulationMode', 0) === 0,
      multipliesScale: properties.number('ScaleAccumulationMode', 0) === 0,
    };
  }

  #readComponents(
    curveNode: FbxObject,
    target: FbxObject,
    property: string,
    blending: Blending,
  ): (Curve | number)[] {
    return (COMPONENTS.get(property) as string[]).map((name, i) => {
      const source = curveNode.inputs.find((input) => input.property === name)?.source;
      const curve = source && this.#curveOf(source, target);
      if (curve?.times.length) return curve;
      const neutral = property === SCALING && blending.multipliesScale ? 1 : 0;
      return curveNode.properties.number(
        name,
        blending.isAdditive ? neutral : this.#restOf(target)(property)[i],
      );
    });
  }

  #curveOf(object: FbxObject, target: FbxObject): Curve {
    const curve =
      this.#curves.get(object) ?? new Curve(object.record, this.#ticksPerSecond, () => `"${target.name}"`);
    this.#curves.set(object, curve);
    return curve;
  }

  /** A rig's own controls and a program's bookkeeping are keyed too, and nobody misses those. */
  #noteUnplayed(curveNode: FbxObject, target: FbxObject, property: string): void {
    const isSeen =
      target.kind === 'Model'
        ? /^(Visibility|(Rotation|Scaling)(Pivot|Offset)|(Pre|Post)Rotation|Geometric\w+)$/.test(property)
        : target.kind === 'Material' || target.kind === 'Texture';
    if (!isSeen || this.unplayed.has(property)) return;
    if (curveNode.inputs.some(({ source }) => !this.#curveOf(source, target).isConstant))
      this.unplayed.add(property);
  }

  #statedRange(stack: FbxObject): number[] | undefined {
    const { properties } = stack;
    const listed = (): number[] => {
      const takes = this.#scene.sections.get('Takes')?.children() ?? [];
      const take = takes.find((record) => record.name === 'Take' && textOf(record) === stack.name);
      return fieldsOf(take).get('LocalTime')?.values().map(Number) ?? [];
    };
    const local = [properties.number('LocalStart', 0), properties.number('LocalStop', 0)];
    const [start, end] = local[1] > local[0] ? local : listed();
    return Number.isFinite(end - start) && end > start
      ? [start / this.#ticksPerSecond, end / this.#ticksPerSecond]
      : undefined;
  }
}
