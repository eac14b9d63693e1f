import { arrayOf, fieldsOf } from '../file/record.ts';
import type { FbxObject } from '../scene/scene.ts';

/** One morph target. */
export interface Shape {
  readonly name: string;
  readonly object: FbxObject;
  /** The channel's value, in per cent, at which the mesh has just this shape. */
  readonly percent: number;
  /** In per cent, for each vertex that the shape moves: Blender's vertex group for it. */
  readonly mask?: Float64Array;
}

/** A slider that takes a mesh through its in-between shapes to the full one. */
export interface BlendChannel {
  readonly object: FbxObject;
  readonly shapes: readonly Shape[];
  /** The shapes' percentages and 0, rising, each with the index of its shape, or -1 for the mesh itself. */
  readonly stops: readonly (readonly [percent: number, shape: number])[];
}

/** Maya puts the deformer's name before a channel's. Blender's `Cube.001` is a name in itself. */
function nameOf(channel: FbxObject, deformer: FbxObject): string {
  const own = channel.name.slice(deformer.name.length + 1);
  return channel.name.startsWith(`${deformer.name}.`) && /\D/.test(own) ? own : channel.name;
}

function readChannel(object: FbxObject, deformer: FbxObject): BlendChannel {
  const targets = object.parts('Geometry', 'Shape');
  const stated = arrayOf(fieldsOf(object.record).get('FullWeights'), Float64Array);
  const isListed =
    stated.length === targets.length &&
    stated.every((percent) => Math.abs(percent) > 1e-6) &&
    new Set(stated).size === stated.length;
  const mask = targets.length === 1 && stated.length > 1 ? stated : undefined;
  const name = nameOf(object, deformer);
  const shapes = targets.map((target, i): Shape => {
    const percent = isListed ? stated[i] : (100 * (i + 1)) / targets.length;
    const isFull = i === targets.length - 1;
    return { name: isFull ? name : `${name} ${Number(percent.toFixed(1))}%`, object: target, percent, mask };
  });
  const stops = shapes.map(({ percent }, i) => [percent, i] as const);
  return { object, shapes, stops: [[0, -1] as const, ...stops].sort(([a], [b]) => a - b) };
}

export function readBlendChannels(geometry: FbxObject): BlendChannel[] {
  return geometry
    .parts('Deformer', 'BlendShape')
    .flatMap((deformer) =>
      deformer.parts('Deformer', 'BlendShapeChannel').map((channel) => readChannel(channel, deformer)),
    )
    .filter(({ shapes }) => shapes.length > 0);
}

/** Writes each shape's weight from `at` on. Beyond the outermost shapes, the mesh goes on as it went between them. */
export function weighShapes(
  { shapes, stops }: BlendChannel,
  percent: number,
  out: Float64Array,
  at: number,
): void {
  out.fill(0, at, at + shapes.length);
  let upper = 1;
  while (upper < stops.length - 1 && stops[upper][0] < percent) upper++;
  const [[from, below], [to, above]] = [stops[upper - 1], stops[upper]];
  const share = (percent - from) / (to - from);
  if (below >= 0) out[at + below] = 1 - share;
  if (above >= 0) out[at + above] = share;
}
