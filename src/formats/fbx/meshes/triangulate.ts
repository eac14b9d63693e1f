import { Polygon, type TriangulationCost } from '../../polygon.ts';
import type { Geometry, Layer } from './geometry.ts';

/** The tip of a cone has a vertex for each face. Searching them all for a twin would take quadratic time. */
const LONGEST_SEARCH = 12;

/** The polygons of one material slot. Its indices count from `first`. */
export interface Surface {
  readonly slot: number;
  /** Its range of the geometry's vertices. */
  readonly first: number;
  readonly end: number;
  readonly indices: Uint32Array;
}

function isSame({ size, values, starts }: Layer, a: number, b: number): boolean {
  const from = starts[a];
  const to = starts[b];
  if (from === to) return true;
  if (from < 0 || to < 0) return false;
  for (let i = 0; i < size; i++) if (values[from + i] !== values[to + i]) return false;
  return true;
}

/** Cuts polygons into triangles, with a vertex for each distinct corner of each material slot. */
export class Triangulation {
  readonly surfaces: Surface[] = [];
  /** A corner that each vertex stands for. */
  readonly cornerOf: Int32Array;
  /** For each control point its last vertex, and for each vertex the one before it at that point. -1 ends the list. */
  readonly lastAt: Int32Array;
  readonly previous: Int32Array;
  readonly #geometry: Geometry;
  readonly #layers: Layer[];
  readonly #polygon: Polygon;
  #count = 0;
  #first = 0;

  /** Polygons of a slot from `slotCount` on get the first. `isMirrored` turns every triangle over. */
  constructor(geometry: Geometry, slotCount: number, isMirrored: boolean, cost: TriangulationCost) {
    const { points, corners, faces, slots, normals, uvs, colors } = geometry;
    this.#geometry = geometry;
    this.#polygon = new Polygon(points, corners, 1, cost);
    this.#layers = [normals, ...uvs, colors].filter((layer) => layer !== undefined);
    this.cornerOf = new Int32Array(corners.length);
    this.previous = new Int32Array(corners.length);
    this.lastAt = new Int32Array(Math.floor(points.length / 3)).fill(-1);

    const bySlot: number[][] = [];
    for (let face = 0; face + 1 < faces.length; face++) {
      if (faces[face + 1] - faces[face] < 3) continue;
      const stated = slots.length === 0 ? 0 : slots[face < slots.length ? face : 0];
      const slot = stated > 0 && stated < slotCount ? stated : 0;
      bySlot[slot] ??= [];
      bySlot[slot].push(face);
    }
    bySlot.forEach((chosen, slot) => {
      this.#first = this.#count;
      const indices = this.#addFaces(chosen);
      for (let at = 0; isMirrored && at < indices.length; at += 3) {
        [indices[at + 1], indices[at + 2]] = [indices[at + 2], indices[at + 1]];
      }
      this.surfaces.push({ slot, first: this.#first, end: this.#count, indices });
    });
  }

  #addFaces(chosen: readonly number[]): Uint32Array {
    const { faces } = this.#geometry;
    const indices = new Uint32Array(
      chosen.reduce((sum, face) => sum + 3 * (faces[face + 1] - faces[face] - 2), 0),
    );
    let at = 0;
    for (const face of chosen) {
      const start = faces[face];
      const end = faces[face + 1];
      const triangles = this.#polygon.triangulate(start, end);
      if (triangles) {
        for (const corner of triangles) indices[at++] = this.#vertexOf(start + corner);
        continue;
      }
      const hub = this.#vertexOf(start);
      let last = this.#vertexOf(start + 1);
      for (let corner = start + 2; corner < end; corner++) {
        indices[at++] = hub;
        indices[at++] = last;
        last = this.#vertexOf(corner);
        indices[at++] = last;
      }
    }
    return at < indices.length ? indices.slice(0, at) : indices;
  }

  #vertexOf(corner: number): number {
    const { cornerOf, lastAt, previous } = this;
    const layers = this.#layers;
    const first = this.#first;
    const point = this.#geometry.corners[corner];
    for (
      let vertex = lastAt[point], tries = 0;
      vertex >= first && tries < LONGEST_SEARCH;
      vertex = previous[vertex], tries++
    ) {
      let layer = 0;
      while (layer < layers.length && isSame(layers[layer], corner, cornerOf[vertex])) layer++;
      if (layer === layers.length) return vertex - first;
    }
    const vertex = this.#count++;
    cornerOf[vertex] = corner;
    previous[vertex] = lastAt[point];
    lastAt[point] = vertex;
    return vertex - first;
  }
}
