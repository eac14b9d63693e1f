// The properties of a node's joints, in metres with Y up, from the channels of a take or of the default pose.
import { quatd, vec3d } from 'wgpu-matrix';
import type { PropertyTrack } from '../../../rig/clip.ts';
import { type BlendChannel, weighShapes } from '../meshes/blend-shapes.ts';
import type { Node } from '../scene/nodes.ts';
import type { Space } from '../scene/space.ts';
import type { Channel } from './channel.ts';
import type { Signal } from './resample.ts';
import { type Channels, ROTATION, SCALING, SHAPE_WEIGHT, TRANSLATION } from './takes.ts';

export interface JointSignal extends Signal {
  readonly joint: number;
  readonly property: PropertyTrack['property'];
  /** Whether the take has anything for it. */
  readonly isInTake: boolean;
}

const turn = quatd.create();
const turned = vec3d.create();

const isZero = (vector: Float64Array): boolean => vector[0] === 0 && vector[1] === 0 && vector[2] === 0;

function createSignal(
  joint: number,
  property: JointSignal['property'],
  size: number,
  inputs: readonly Channel[],
  isLinear: boolean,
  at: Signal['at'],
): JointSignal {
  return {
    joint,
    property,
    size,
    isRotation: property === 'rotation',
    curves: inputs.length === 1 ? inputs[0].curves : inputs.flatMap(({ curves }) => curves),
    isLinear: isLinear && inputs.every((input) => input.isLinear),
    isInTake: inputs.some(({ isInTake }) => isInTake),
    at,
  };
}

/** The channels whose product is a node's scale. */
function scaleFactors(node: Node, channels: Channels): Channel[] {
  const factors: Channel[] = [];
  for (let source: Node | undefined = node; source; source = source.scaleSource) {
    factors.push(channels(source.object, SCALING));
  }
  return factors;
}

function product(factors: readonly Channel[], time: number, axis: number): number {
  let result = 1;
  for (const factor of factors) result *= factor.at(time, axis);
  return result;
}

/** In the file's own space. */
function turnAt(node: Node, angles: Channel, time: number, out: Float64Array): Float64Array {
  quatd.multiply(node.preRotation, angles.rotationAt(time, node.rotationOrder, out), out);
  return quatd.multiply(out, node.inversePostRotation, out);
}

function rotation(node: Node, channels: Channels, space: Space): JointSignal {
  const angles = channels(node.object, ROTATION);
  const isSlerped = node.object.properties.number('QuaternionInterpolate', 0) !== 0;
  const isMirrored = space.scale[0] < 0;
  return createSignal(node.joint, 'rotation', 4, [angles], isSlerped, (time, out) => {
    turnAt(node, angles, time, out);
    if (isMirrored) quatd.set(out[0], -out[1], -out[2], out[3], out);
    if (!node.parent) quatd.multiply(space.rotation, out, out);
  });
}

function translation(node: Node, channels: Channels, space: Space): JointSignal {
  const { object, parent, offset, turnedOffset, scaledOffset } = node;
  const own = channels(object, TRANSLATION);
  const pivoting =
    isZero(turnedOffset) && isZero(scaledOffset)
      ? []
      : [channels(object, ROTATION), channels(object, SCALING)];
  const stretch = parent && node.avoidsScale ? scaleFactors(parent, channels) : [];
  const inputs = [own, ...pivoting, ...stretch];
  return createSignal(node.joint, 'translation', 3, inputs, inputs.length === 1, (time, out) => {
    for (let i = 0; i < 3; i++) out[i] = own.at(time, i) + offset[i];
    if (pivoting.length > 0) {
      for (let i = 0; i < 3; i++) turned[i] = turnedOffset[i] + pivoting[1].at(time, i) * scaledOffset[i];
      vec3d.add(out, vec3d.transformQuat(turned, turnAt(node, pivoting[0], time, turn), turned), out);
    }
    for (let i = 0; i < 3; i++) out[i] *= space.scale[i] * product(stretch, time, i);
    if (!parent) vec3d.transformQuat(out, space.rotation, out);
  });
}

function scale(joint: number, factors: readonly Channel[], divisors: readonly Channel[]): JointSignal {
  const isLinear = factors.length === 1 && divisors.length === 0;
  return createSignal(joint, 'scale', 3, [...factors, ...divisors], isLinear, (time, out) => {
    for (let i = 0; i < 3; i++) out[i] = product(factors, time, i) / product(divisors, time, 0);
  });
}

function weights(joint: number, blends: readonly BlendChannel[], channels: Channels): JointSignal {
  const percents = blends.map(({ object }) => channels(object, SHAPE_WEIGHT));
  const size = blends.reduce((sum, { shapes }) => sum + shapes.length, 0);
  return createSignal(joint, 'weights', size, percents, size === blends.length, (time, out) => {
    for (let i = 0, at = 0; i < blends.length; at += blends[i++].shapes.length) {
      weighShapes(blends[i], percents[i].at(time), out, at);
    }
  });
}

/** `blends` are those of the node's mesh. */
export function signalsOf(
  node: Node,
  blends: readonly BlendChannel[],
  channels: Channels,
  space: Space,
): JointSignal[] {
  const { joint, scaledJoint, parent } = node;
  const factors = scaleFactors(node, channels);
  const divisors = parent && node.cancelsScale ? [channels(parent.object, SCALING)] : [];
  const signals = [translation(node, channels, space), rotation(node, channels, space)];
  if (scaledJoint === joint) signals.push(scale(joint, factors, divisors));
  else signals.push(scale(joint, [], divisors), scale(scaledJoint, factors, []));
  if (blends.length > 0) signals.push(weights(scaledJoint, blends, channels));
  return signals;
}
