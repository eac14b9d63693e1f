import { mat4d, vec3 } from 'wgpu-matrix';
import type { Influences, Rig } from '../../rig/rig.ts';
import { samplePose, worldMatrices } from '../../rig/sample/sample-pose.ts';
import { type BindTransforms, skinVector } from '../../rig/sample/skin.ts';
import type { LodSource } from '../models/lod-jobs.ts';
import { partOf } from '../pack/mesh/pack-vertices.ts';
import { VERTEX, VERTEX_BYTES, VERTEX_WORDS } from '../pack/mesh/vertex-layout.ts';
import { bindTransforms, unpackInfluences } from './packed-skin.ts';

/** Where each kind of attribute starts among a vertex's, and how many there are. */
export const ATTRIBUTE = { normal: 0, color: 3, uv: 6, pivot: 8, count: 11 } as const;

/** A different point near the origin for each bind, within a cube of side 1. */
function signature(bind: number, axis: number): number {
  return (((bind + 1) * [0.8191725, 0.6710436, 0.5497005][axis]) % 1) - 0.5;
}

/** The same, but with the first at the origin. */
const apart = (index: number, axis: number): number => signature(index, axis) - signature(0, axis);

/** For each name, the place at which it first comes. */
function firstPlaces(names: readonly string[]): number[] {
  const places = new Map(names.map((name, place) => [name, place] as const).reverse());
  return names.map((name) => places.get(name) as number);
}

/** Packed vertices as they stand in the rest pose, in the model's units whatever space each part has. */
export class RestMesh {
  readonly positions: Float32Array;
  /** `pivot` is the weighted mean of the places of a vertex's joints: vertices that agree in it bend together. */
  readonly attributes: Float32Array;
  readonly #vertices: Uint32Array;
  readonly #influences: Influences;
  readonly #transforms: BindTransforms;

  /** `size` is about the model's. */
  constructor(rig: Rig, { binds, parts, motion, detail: { vertices } }: LodSource, size: number) {
    const [objects, materials] = (['name', 'material'] as const).map((field) =>
      firstPlaces(parts.map((part) => part[field])),
    );
    const worlds = worldMatrices(rig, samplePose(rig));
    const count = vertices.length / VERTEX_WORDS;
    const floats = new Float32Array(vertices.buffer);
    const halves = new Uint16Array(vertices.buffer);
    const signed = new Int16Array(vertices.buffer);
    const positions = new Float32Array(3 * count);
    const attributes = new Float32Array(ATTRIBUTE.count * count);
    this.#vertices = vertices;
    this.#influences = unpackInfluences(vertices, motion.firstBindEntry);
    this.#transforms = bindTransforms(binds, worlds);
    const { joints, weights } = this.#influences;
    this.positions = positions;
    this.attributes = attributes;
    const position = new Float64Array(4);
    for (let vertex = 0; vertex < count; vertex++) {
      const byte = vertex * VERTEX_BYTES;
      const out = vertex * ATTRIBUTE.count;
      for (let axis = 0; axis < 3; axis++) {
        position[axis] = floats[byte / 4 + axis];
        attributes[out + ATTRIBUTE.normal + axis] = signed[(byte + VERTEX.normal.offset) / 2 + axis] / 32767;
        // The square root is near enough to sRGB, in which differences look even.
        attributes[out + ATTRIBUTE.color + axis] = Math.sqrt(
          halves[(byte + VERTEX.color.offset) / 2 + axis] / 65535,
        );
        if (axis < 2) attributes[out + ATTRIBUTE.uv + axis] = floats[(byte + VERTEX.uvs.offset) / 4 + axis];
      }
      position[3] = 1;
      skinVector(position, this.#influences, vertex, this.#transforms);
      // A member may hide a part or recolour a material. So no triangle may join two names, and materials keep their edges.
      const part = partOf(vertices, vertex);
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * vertex + axis] = position[axis] + size * 6e-5 * apart(objects[part], axis);
        attributes[out + ATTRIBUTE.pivot + axis] = (size * apart(materials[part], axis)) / 4;
      }
      const isRigid = halves[(byte + VERTEX.weights.offset) / 2] === 0;
      for (let at = 4 * vertex; at < 4 * vertex + 4 && weights[at] > 0; at++) {
        const bind = joints[at];
        for (let axis = 0; axis < 3; axis++) {
          // Joints may rest in one place and still move apart. The simplifier joins vertices that coincide,
          // so rigid parts are nudged off each other, and every bind's pivot is made its own.
          const offset = size * signature(bind, axis);
          if (isRigid) positions[3 * vertex + axis] += offset * 1e-4;
          attributes[out + ATTRIBUTE.pivot + axis] +=
            weights[at] * (worlds[binds[bind].joint][12 + axis] + offset / 4);
        }
      }
    }
  }

  /** The packed form of some vertices, after a simplifier has changed copies of the two arrays. */
  repack(chosen: Uint32Array, positions: Float32Array, attributes: Float32Array): Uint32Array<ArrayBuffer> {
    const words = new Uint32Array(chosen.length * VERTEX_WORDS);
    const floats = new Float32Array(words.buffer);
    const halves = new Uint16Array(words.buffer);
    const [move, normal, matrix] = [vec3.create(), vec3.create(), mat4d.create()];
    const columns = [0, 4, 8].map((first) => matrix.subarray(first, first + 4));
    chosen.forEach((vertex, place) => {
      const byte = place * VERTEX_BYTES;
      const from = vertex * ATTRIBUTE.count;
      words.set(this.#vertices.subarray(vertex * VERTEX_WORDS, (vertex + 1) * VERTEX_WORDS), byte / 4);
      for (let axis = 0; axis < 3; axis++) {
        move[axis] = positions[3 * vertex + axis] - this.positions[3 * vertex + axis];
        normal[axis] = attributes[from + ATTRIBUTE.normal + axis];
      }
      mat4d.identity(matrix);
      for (const column of columns) skinVector(column, this.#influences, vertex, this.#transforms);
      vec3.transformMat4Upper3x3(move, mat4d.inverse(matrix, matrix), move);
      vec3.normalize(normal, normal);
      for (let axis = 0; axis < 3; axis++) {
        // A joint that rests at scale 0 has no inverse.
        if (Number.isFinite(move[axis])) floats[byte / 4 + axis] += move[axis];
        halves[(byte + VERTEX.normal.offset) / 2 + axis] = Math.round(normal[axis] * 32767);
        const shade = Math.min(Math.max(attributes[from + ATTRIBUTE.color + axis], 0), 1);
        halves[(byte + VERTEX.color.offset) / 2 + axis] = Math.round(shade * shade * 65535);
        if (axis < 2) floats[(byte + VERTEX.uvs.offset) / 4 + axis] = attributes[from + ATTRIBUTE.uv + axis];
      }
    });
    return words;
  }
}
