// What makes a material of WebGPURenderer draw members, on either of its back ends.
import { type Camera, type Material, type Mesh, Vector2, Vector3 } from 'three';
import {
  attribute,
  code,
  Fn,
  instanceIndex,
  materialColor,
  materialReference,
  normalGeometry,
  normalLocal,
  positionGeometry,
  positionLocal,
  uniform,
  varyingProperty,
  vec3,
  vec4,
} from 'three/tsl';
import { Node, type NodeBuilder, type NodeMaterial, type WebGPURenderer } from 'three/webgpu';
import { Feature } from '../../engine/pack/features.ts';
import type { BatchDraw } from '../draw/bridge.ts';
import { MaterialCopy } from '../draw/material-copy.ts';
import type { View, Views } from '../draw/views.ts';

// biome-ignore lint/suspicious/noExplicitAny: the types of TSL's nodes change from release to release.
export type AnyNode = any;

/** A call of shaders/three/pose_vertex.wgsl, whose text it adds to the shader with three.js's names for what that reads. */
class PoseCall extends Node {
  readonly functions: string;
  readonly names: readonly string[];
  readonly resources: readonly AnyNode[];
  readonly inputs: readonly AnyNode[];

  constructor(functions: string, resources: Record<string, AnyNode>, inputs: readonly AnyNode[]) {
    super('mat4');
    this.functions = functions;
    this.names = Object.keys(resources);
    this.resources = Object.values(resources);
    this.inputs = inputs;
  }

  override generate(builder: NodeBuilder): string {
    const names = new Map(
      this.names.map((name, index) => [name, this.resources[index].build(builder, 'property')]),
    );
    const text = this.functions.replaceAll(/\brigstage_\w+/g, (name) => names.get(name) ?? name);
    code(text).build(builder);
    return `rigstage_poseVertex(${this.inputs.map((input) => input.build(builder)).join(', ')})`;
  }
}

export interface Posing {
  /** shaders/three/embedded.wgsl, in the back end's language. */
  readonly functions: string;
  /** The nodes of what it reads, by its names for them. */
  readonly resources: Record<string, AnyNode>;
  /** Gives the first palette entry of a draw's first member, from the number that `prepare` gave for it. */
  readonly firstEntry: (number: AnyNode) => AnyNode;
  readonly stride: number;
  /** Called just before a mesh is drawn, when any shadow maps have been. */
  readonly prepare: (mesh: Mesh, view: View, camera: Camera) => number;
}

const size = new Vector2();

function colorOf(source: Material): AnyNode {
  const { colorNode, map } = source as NodeMaterial & { map?: unknown };
  return {
    whole: vec4((colorNode ?? materialColor) as AnyNode),
    map: map ? materialReference('map', 'texture') : vec4(1),
  };
}

export function createPosedMaterial(
  renderer: WebGPURenderer,
  views: Views,
  { batch, listed, isTinted }: BatchDraw,
  { functions, resources, firstEntry, stride, prepare }: Posing,
): MaterialCopy {
  const source = listed.material as NodeMaterial;
  const viewOf = ({ camera, object, material }: AnyNode): View => {
    const height = renderer.getRenderTarget()?.height ?? renderer.getDrawingBufferSize(size).y;
    return views.of(camera, object.matrixWorld, height, material.isShadowPassMaterial === true);
  };
  const eye = uniform(new Vector3()).onObjectUpdate((frame) => viewOf(frame).eye);
  const number = uniform(0, 'uint').onObjectUpdate((frame: AnyNode) =>
    prepare(frame.object, viewOf(frame), frame.camera),
  );
  const [factor, own]: AnyNode[] = [
    varyingProperty('vec4', 'rigstageFactor'),
    varyingProperty('vec4', 'rigstageColor'),
  ];
  const positionNode = Fn(() => {
    const call: AnyNode = new PoseCall(
      functions.replace('RIGSTAGE_FEATURES', `${batch.features}u`),
      resources,
      [
        firstEntry(number).add(instanceIndex.mul(stride)).toUint(),
        positionGeometry,
        listed.hasNormals ? normalGeometry : vec3(0, 1, 0),
        attribute('rigstageEntries', 'vec4'),
        attribute('rigstageWeights', 'vec4'),
        attribute('rigstageTags', 'vec2'),
      ],
    );
    const posed = call.toVar();
    positionLocal.assign(posed.element(0).xyz.add(eye));
    if (listed.hasNormals) normalLocal.assign(posed.element(1).xyz);
    if (isTinted) {
      factor.assign(posed.element(2));
      own.assign(posed.element(3));
    }
    return source.positionNode ?? positionLocal;
  })();
  const { whole, map } = colorOf(source);
  const tinted = whole.mul(factor);
  const colorNode = batch.features & Feature.VARIED ? tinted.add(own.mul(map)) : tinted;
  return new MaterialCopy(source, { positionNode, ...(isTinted && { colorNode }) }, batch.features, listed);
}
