import { mat4, vec3 } from 'wgpu-matrix';
import type { Rig } from '../../rig/rig.ts';
import { samplePose, worldMatrices } from '../../rig/sample/sample-pose.ts';
import { skinVector } from '../../rig/sample/skin.ts';
import { Feature } from '../pack/features.ts';
import type { Batch, PackedModel } from '../pack/packed-model.ts';
import { VERTEX, VERTEX_BYTES } from '../pack/vertex-layout.ts';
import { bindTransforms, unpackInfluences } from './packed-skin.ts';
import { POINT, type Projection } from './reference-raster.ts';
import type { Submesh } from './simplify.ts';

export type Figure = Pick<PackedModel, 'batches' | 'binds' | 'motion' | 'restBounds'>;

/** Each joint's matrix into a view's space, in which the model is 1 in size. */
export type TestView = readonly Float32Array[];

/** Towards the light, in a view's space. From the side a figure stands out less, so that its errors count more. */
const LIGHT = vec3.normalize([0.8, 0.6, 0]);

/** Evenly spread from 0 to 1, and unlike the sequence of any other `dimension` up to 4. */
export function lowDiscrepancy(index: number, dimension: number): number {
  return (0.5 + index * [0.618034, 0.754878, 0.56984, 0.414214, 0.302776][dimension]) % 1;
}

/** The figure at moments of its clips, from all sides, between level and well above. */
export function testViewsOf(rig: Rig, size: number, count: number): TestView[] {
  return Array.from({ length: count }, (_, index) => {
    const clip = rig.clips[index % rig.clips.length];
    const clips = clip ? [{ clip, time: lowDiscrepancy(index, 1) * clip.duration, weight: 1 }] : [];
    const worlds = worldMatrices(rig, samplePose(rig, clips));
    const view = mat4.rotateY(
      mat4.rotationX(0.8 * lowDiscrepancy(index, 2)),
      2 * Math.PI * lowDiscrepancy(index, 0),
    );
    mat4.uniformScale(view, 1 / size, view);
    return worlds.map((world) => mat4.multiply(view, world));
  });
}

/** What a surface that faces this way gives of its colour, in about sRGB. */
function lit(x: number, y: number, z: number): number {
  const incidence = (x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2]) / (Math.sqrt(x * x + y * y + z * z) || 1);
  return Math.sqrt(0.3 + 0.8 * Math.max(incidence, 0));
}

function litFaces(points: Float32Array, indices: Uint32Array): Float32Array {
  const [first, second] = [vec3.create(), vec3.create()];
  return Float32Array.from({ length: indices.length / 3 }, (_, face) => {
    for (let axis = 0; axis < 3; axis++) {
      const origin = points[indices[3 * face] * POINT.size + axis];
      first[axis] = points[indices[3 * face + 1] * POINT.size + axis] - origin;
      second[axis] = points[indices[3 * face + 2] * POINT.size + axis] - origin;
    }
    vec3.cross(first, second, first);
    return lit(first[0], first[1], first[2]);
  });
}

export function project(
  { vertices, indices }: Submesh,
  { features }: Batch,
  { binds, motion }: Figure,
  testView: TestView,
  mipmaps?: readonly Float32Array[],
): Projection {
  const influences = unpackInfluences(vertices, motion.firstBindEntry);
  const transforms = bindTransforms(binds, testView);
  const floats = new Float32Array(vertices.buffer);
  const halves = new Uint16Array(vertices.buffer);
  const signed = new Int16Array(vertices.buffer);
  const points = new Float32Array((vertices.byteLength / VERTEX_BYTES) * POINT.size);
  const [position, normal] = [new Float64Array(4), new Float64Array(4)];
  const isSmooth = !(features & (Feature.FLAT | Feature.UNLIT));
  for (let vertex = 0, out = 0; out < points.length; vertex++, out += POINT.size) {
    const byte = vertex * VERTEX_BYTES;
    for (let axis = 0; axis < 3; axis++) {
      position[axis] = floats[byte / 4 + axis];
      normal[axis] = signed[(byte + VERTEX.normal.offset) / 2 + axis];
    }
    position[3] = 1;
    skinVector(position, influences, vertex, transforms);
    skinVector(normal, influences, vertex, transforms);
    for (let axis = 0; axis < 3; axis++) points[out + axis] = position[axis];
    const color = (byte + VERTEX.color.offset) / 2;
    const luma = Math.sqrt(
      (0.25 * halves[color] + 0.65 * halves[color + 1] + 0.1 * halves[color + 2]) / 65535,
    );
    points[out + POINT.shade] = 255 * luma * (isSmooth ? lit(normal[0], normal[1], normal[2]) : 1);
    points[out + POINT.u] = floats[(byte + VERTEX.uvs.offset) / 4];
    points[out + POINT.v] = floats[(byte + VERTEX.uvs.offset) / 4 + 1];
  }
  const isFlat = features & Feature.FLAT && !(features & Feature.UNLIT);
  return {
    points,
    indices,
    twoSided: Boolean(features & (Feature.TWO_SIDED | Feature.MIXED_WINDING)),
    faces: isFlat ? litFaces(points, indices) : undefined,
    mipmaps,
  };
}
