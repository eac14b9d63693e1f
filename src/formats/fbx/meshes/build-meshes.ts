import { mat4d } from 'wgpu-matrix';
import type { Influences, Mesh } from '../../../rig/rig.ts';
import { toLinear } from '../../../view/color.ts';
import type { Budget } from '../../budget.ts';
import { damaged } from '../../damage.ts';
import { arrayOf, fieldsOf } from '../file/record.ts';
import type { Reading } from '../reading.ts';
import type { Shape } from './blend-shapes.ts';
import type { Geometry, Layer } from './geometry.ts';
import { Triangulation } from './triangulate.ts';

export interface MeshSource {
  readonly name: string;
  readonly geometry: Geometry;
  /** From the geometry's space to the joint's. */
  readonly matrix: Float64Array;
  readonly slotCount: number;
  /** For each control point. */
  readonly influences?: Influences;
  readonly shapes: readonly Shape[];
}

export interface SlotMesh {
  readonly slot: number;
  readonly mesh: Mesh;
}

type Target = { name: string; positions?: Float32Array; normals?: Float32Array };

/** Writes a vector of `source` through a matrix's first three columns. */
function turn(m: Float64Array, source: ArrayLike<number>, from: number, out: Float32Array, to: number): void {
  const x = source[from];
  const y = source[from + 1];
  const z = source[from + 2];
  out[to] = m[0] * x + m[4] * y + m[8] * z;
  out[to + 1] = m[1] * x + m[5] * y + m[9] * z;
  out[to + 2] = m[2] * x + m[6] * y + m[10] * z;
}

/** The matrix for normals, scaled to keep their length where the scale is even. */
function normalMatrix(matrix: Float64Array): Float64Array {
  const determinant = mat4d.determinant(matrix);
  if (determinant === 0) return mat4d.identity();
  return mat4d.transpose(mat4d.inverse(matrix)).map((value) => value * Math.cbrt(Math.abs(determinant)));
}

function gatherPositions({ name, geometry, matrix }: MeshSource, corners: Int32Array): Float32Array {
  const positions = new Float32Array(3 * corners.length);
  const { points } = geometry;
  for (let vertex = 0; vertex < corners.length; vertex++) {
    const from = 3 * geometry.corners[corners[vertex]];
    for (let i = 0; i < 3; i++) {
      const value =
        matrix[i] * points[from] +
        matrix[4 + i] * points[from + 1] +
        matrix[8 + i] * points[from + 2] +
        matrix[12 + i];
      if (!Number.isFinite(Math.fround(value)))
        throw damaged(`vertex ${from / 3} of the mesh "${name}" is not a finite number`);
      positions[3 * vertex + i] = value;
    }
  }
  return positions;
}

function gatherNormals({ values, starts }: Layer, matrix: Float64Array, corners: Int32Array): Float32Array {
  const normals = new Float32Array(3 * corners.length);
  for (let vertex = 0, at = 0; vertex < corners.length; vertex++, at += 3) {
    const from = starts[corners[vertex]];
    if (from >= 0) turn(matrix, values, from, normals, at);
    const length = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2);
    if (length > 0 && length < Number.POSITIVE_INFINITY)
      for (let i = at; i < at + 3; i++) normals[i] /= length;
    else normals.set([0, 1, 0], at);
  }
  return normals;
}

/** The file's v runs up the picture, and a rig's runs down. */
function gatherUvs({ values, starts }: Layer, corners: Int32Array): Float32Array {
  const uvs = new Float32Array(2 * corners.length);
  for (let vertex = 0; vertex < corners.length; vertex++) {
    const from = starts[corners[vertex]];
    uvs[2 * vertex] = from < 0 ? 0 : values[from];
    uvs[2 * vertex + 1] = from < 0 ? 1 : 1 - values[from + 1];
  }
  return uvs;
}

/** A corner with no colour is white. */
function gatherColors({ values, starts }: Layer, corners: Int32Array): Float32Array {
  const colors = new Float32Array(4 * corners.length).fill(1);
  const channel = (at: number): number => Math.min(Math.max(values[at], 0), 1);
  for (let vertex = 0; vertex < corners.length; vertex++) {
    const from = starts[corners[vertex]];
    if (from < 0) continue;
    const linear = toLinear([channel(from), channel(from + 1), channel(from + 2)]);
    for (let i = 0; i < 3; i++) colors[4 * vertex + i] = linear[i];
    colors[4 * vertex + 3] = channel(from + 3);
  }
  return colors;
}

function gatherInfluences(ofPoints: Influences, geometry: Geometry, corners: Int32Array): Influences {
  const joints = new Uint16Array(4 * corners.length);
  const weights = new Float32Array(4 * corners.length);
  for (let vertex = 0; vertex < corners.length; vertex++) {
    const from = 4 * geometry.corners[corners[vertex]];
    for (let i = 0; i < 4; i++) {
      joints[4 * vertex + i] = ofPoints.joints[from + i];
      weights[4 * vertex + i] = ofPoints.weights[from + i];
    }
  }
  return { joints, weights };
}

/** The morph targets of each surface. A surface that a shape does not move gets no arrays for it. */
function gatherTargets(
  source: MeshSource,
  { surfaces, lastAt, previous }: Triangulation,
  budget: Budget,
): Target[][] {
  const { shapes, matrix, geometry } = source;
  budget.spend(64 * shapes.length * surfaces.length, `The mesh "${source.name}"`);
  const targets = surfaces.map(() => shapes.map(({ name }): Target => ({ name })));
  const surfaceOf = new Int32Array(shapes.length > 0 ? previous.length : 0);
  for (const [i, { first, end }] of surfaces.entries()) surfaceOf.fill(i, first, end);

  for (const [target, { name, object, mask }] of shapes.entries()) {
    const fields = fieldsOf(object.record);
    const points = arrayOf(fields.get('Indexes'), Int32Array);
    const scatter = (kind: 'positions' | 'normals', offsets: Float64Array, through: Float64Array): void => {
      for (let i = 0; i < points.length && 3 * i + 2 < offsets.length; i++) {
        if (mask?.length === points.length)
          for (let at = 3 * i; at < 3 * i + 3; at++) offsets[at] *= mask[i] / 100;
        const size = Math.abs(offsets[3 * i]) + Math.abs(offsets[3 * i + 1]) + Math.abs(offsets[3 * i + 2]);
        if (!(size > 0)) continue;
        for (let vertex = lastAt[points[i]] ?? -1; vertex >= 0; vertex = previous[vertex]) {
          const { first, end } = surfaces[surfaceOf[vertex]];
          const own = targets[surfaceOf[vertex]][target];
          budget.spend(own[kind] ? 1 : 12 * (end - first), name);
          own[kind] ??= new Float32Array(3 * (end - first));
          turn(through, offsets, 3 * i, own[kind], 3 * (vertex - first));
        }
      }
    };
    scatter('positions', arrayOf(fields.get('Vertices'), Float64Array), matrix);
    if (geometry.normals)
      scatter('normals', arrayOf(fields.get('Normals'), Float64Array), normalMatrix(matrix));
  }
  return targets;
}

/** A mesh for each material slot that has polygons. */
export function buildMeshes(
  source: MeshSource,
  { scene: { budget }, triangulationCost }: Reading,
): SlotMesh[] {
  const { name, geometry, matrix, slotCount, influences } = source;
  const { normals, uvs, colors } = geometry;
  const triangulation = new Triangulation(
    geometry,
    slotCount,
    mat4d.determinant(matrix) < 0,
    triangulationCost,
  );
  const targets = gatherTargets(source, triangulation, budget);
  return triangulation.surfaces.map(({ slot, first, end, indices }, i) => {
    const corners = triangulation.cornerOf.subarray(first, end);
    budget.spend(indices.byteLength + (64 + 8 * uvs.length) * corners.length, `The mesh "${name}"`);
    const mesh: Mesh = {
      name,
      positions: gatherPositions(source, corners),
      indices,
      ...(normals && { normals: gatherNormals(normals, normalMatrix(matrix), corners) }),
      ...(uvs.length > 0 && { uvs: uvs.map((layer) => gatherUvs(layer, corners)) }),
      ...(colors && { colors: gatherColors(colors, corners) }),
      ...(influences && { influences: gatherInfluences(influences, geometry, corners) }),
      ...(targets[i].length > 0 && { targets: targets[i] }),
    };
    return { slot, mesh };
  });
}
