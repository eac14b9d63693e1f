import { quatd, vec3d } from 'wgpu-matrix';
import { parentsFirst } from '../../../rig/hierarchy.ts';
import type { Vec3 } from '../../../rig/rig.ts';
import { damaged } from '../../damage.ts';
import { enforceLimit } from '../../limits.ts';
import type { Channel } from '../animation/channel.ts';
import { atRest, SCALING, type Take } from '../animation/takes.ts';
import { fromEuler } from './euler.ts';
import type { FbxObject, Scene } from './scene.ts';

/** `InheritType`: the parent's scale acts along the child's own axes; as in any scene graph; or not at all. */
const [BY_COMPONENT, AS_USUAL, NOT_AT_ALL] = [0, 1, 2];
/** Baked curves wander this far from the scale that was meant. */
const SCALE_TOLERANCE = 1e-4;
const ORIGIN: Vec3 = [0, 0, 0];

/**
 * A node, and how it becomes joints. In its parent's space, a node is
 * translation · rotation offset · rotation pivot · pre-rotation · rotation · post-rotation⁻¹ · rotation pivot⁻¹ ·
 * scaling offset · scaling pivot · scaling · scaling pivot⁻¹.
 */
export interface Node {
  readonly object: FbxObject;
  readonly parent?: Node;
  readonly joint: number;
  /**
   * The joint that has the node's scale, and so carries its mesh and skin. It is a child of `joint` if that scale is
   * uneven and some child does not inherit it as usual, which no single joint can express.
   */
  readonly scaledJoint: number;
  /** Whether it hangs from its parent's joint that has no scale, so that only its place is scaled. */
  readonly avoidsScale: boolean;
  /** Whether it divides by its parent's even scale. */
  readonly cancelsScale: boolean;
  /** The nearest ancestor whose scale multiplies its own, component by component. That one's own follows in turn. */
  readonly scaleSource?: Node;
  /** Where the joint is in the node's space: at the rotation pivot, so that turning it does not move it. */
  readonly origin: Vec3;
  /** The part of the joint's translation that is constant. */
  readonly offset: Float64Array;
  /** The parts that the rotation turns. The second is scaled first. */
  readonly turnedOffset: Float64Array;
  readonly scaledOffset: Float64Array;
  readonly rotationOrder: number;
  readonly preRotation: Float64Array;
  readonly inversePostRotation: Float64Array;
}

const inheritanceOf = ({ properties }: FbxObject): number => properties.number('InheritType', BY_COMPONENT);

const parentOf = ({ outputs }: FbxObject): FbxObject | undefined =>
  outputs.find(({ target, property }) => target.kind === 'Model' && property === '')?.target;

/** MotionBuilder stores the cameras of its own windows as nodes. */
const isViewport = ({ type, name }: FbxObject): boolean =>
  type === 'CameraSwitcher' || (type === 'Camera' && name.startsWith('Producer '));

/** What a node's scale is at rest and at every key of every take. */
function surveyScale(
  object: FbxObject,
  takes: readonly Take[],
  scene: Scene,
): Record<'isEven' | 'isOne' | 'reachesZero', boolean> {
  const survey = { isEven: true, isOne: true, reachesZero: false };
  const look = (channel: Channel, time: number): void => {
    const [x, y, z] = [channel.at(time, 0), channel.at(time, 1), channel.at(time, 2)];
    if (Math.max(Math.abs(y - x), Math.abs(z - x)) > SCALE_TOLERANCE * Math.abs(x)) survey.isEven = false;
    if (Math.abs(x - 1) > SCALE_TOLERANCE) survey.isOne = false;
    if (x < SCALE_TOLERANCE) survey.reachesZero = true;
  };
  look(atRest(object, SCALING), 0);
  for (const { channels, start } of takes) {
    const channel = channels(object, SCALING);
    scene.budget.spend(16, 'The motion');
    look(channel, start);
    for (const { times } of channel.curves.filter(({ isConstant }) => !isConstant)) {
      scene.budget.spend(times.length * channel.curves.length, 'The motion');
      for (const time of times) look(channel, time);
    }
  }
  return survey;
}

function readPivots(
  { properties }: FbxObject,
  parent: Node | undefined,
  isPlain: boolean,
): Pick<Node, 'origin' | 'offset' | 'turnedOffset' | 'scaledOffset'> {
  const [rotationOffset, rotationPivot, scalingOffset, scalingPivot] = [
    'RotationOffset',
    'RotationPivot',
    'ScalingOffset',
    'ScalingPivot',
  ].map((name) => [...properties.vector(name)]);
  const origin = isPlain ? properties.vector('RotationPivot') : ORIGIN;
  return {
    origin,
    offset: vec3d.subtract(vec3d.add(rotationOffset, rotationPivot), [...(parent?.origin ?? ORIGIN)]),
    turnedOffset: vec3d.subtract(vec3d.add(scalingOffset, scalingPivot), rotationPivot),
    scaledOffset: vec3d.subtract([...origin], scalingPivot),
  };
}

/** The order and the two fixed rotations count only while `RotationActive` is not off. */
function readRotations({
  properties,
}: FbxObject): Pick<Node, 'rotationOrder' | 'preRotation' | 'inversePostRotation'> {
  const isActive =
    properties.number('RotationActive', 1) && !properties.number('RotationSpaceForLimitOnly', 0);
  return {
    rotationOrder: isActive ? properties.number('RotationOrder', 0) : 0,
    preRotation: fromEuler(isActive ? properties.vector('PreRotation') : ORIGIN),
    inversePostRotation: quatd.conjugate(fromEuler(isActive ? properties.vector('PostRotation') : ORIGIN)),
  };
}

/** The nodes of a scene, each after its parent, and numbered as their joints will be. */
export function readNodes(scene: Scene, takes: readonly Take[]): Map<FbxObject, Node> {
  const objects = scene.objects('Model').filter((object) => !isViewport(object));
  enforceLimit('joints', objects.length);
  const indices = new Map<FbxObject | undefined, number>(objects.map((object, i) => [object, i]));
  const parents = objects.map((object) => ({ parent: indices.get(parentOf(object)) ?? -1 }));
  const nodes = new Map<FbxObject, Node>();
  const toCancel = new Set<Node | undefined>();
  let jointCount = 0;

  for (const index of parentsFirst(parents)) {
    const object = objects[index];
    const parent = nodes.get(objects[parents[index].parent]);
    const inheritance = inheritanceOf(object);
    const avoidsScale =
      inheritance !== AS_USUAL && parent !== undefined && parent.scaledJoint !== parent.joint;
    const cancelsScale = inheritance === NOT_AT_ALL && toCancel.has(parent);
    const scaleSource = avoidsScale
      ? inheritance === BY_COMPONENT
        ? parent
        : parent.scaleSource
      : undefined;

    const ways = object
      .parts('Model')
      .map(inheritanceOf)
      .filter((way) => way !== AS_USUAL);
    const scale = ways.length > 0 ? surveyScale(object, takes, scene) : undefined;
    const isSplit = Boolean(
      scale && (scaleSource || !scale.isEven || (scale.reachesZero && ways.includes(NOT_AT_ALL))),
    );
    const node: Node = {
      object,
      parent,
      joint: jointCount,
      scaledJoint: isSplit ? jointCount + 1 : jointCount,
      avoidsScale,
      cancelsScale,
      scaleSource,
      ...readPivots(object, parent, !(isSplit || avoidsScale || cancelsScale)),
      ...readRotations(object),
    };
    jointCount = node.scaledJoint + 1;
    if (scale && !scale.isOne && !isSplit) toCancel.add(node);
    nodes.set(object, node);
  }
  enforceLimit('joints', jointCount);
  const stray = objects.find((object) => !nodes.has(object));
  if (stray) throw damaged(`the parents of the node "${stray.name}" form a circle`);
  return nodes;
}
