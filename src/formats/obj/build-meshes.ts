import type { Mesh } from '../../rig/rig.ts';
import { toLinear } from '../../view/color.ts';
import { enforceLimit } from '../limits.ts';
import { Polygon, type TriangulationCost } from '../polygon.ts';
import type { Progress } from '../progress.ts';
import { GrowingArray } from './growing-array.ts';
import { ABSENT, type ObjData, type Surface } from './obj-data.ts';

/** The tip of a cone has a vertex for each face. Searching them all for a twin would take quadratic time. */
const LONGEST_SEARCH = 12;
/** Faces between reports of progress. */
const SLICE = 2 ** 16;
/** A vertex is the indices of a position, a uv and a normal, then the previous vertex at that position. */
const STRIDE = 4;

/** Turns the surfaces of one file into indexed triangles, with a vertex for each distinct corner. */
export class MeshBuilder {
  readonly #data: ObjData;
  readonly #polygon: Polygon;
  /** Of all surfaces so far. */
  readonly #vertices: GrowingArray<Int32Array>;
  /** For each position, where its latest vertex starts. One from before `#start` is another surface's. */
  readonly #latest: Int32Array;
  #start = 0;
  #facesDone = 0;
  /** The value of a full colour channel: scanners write 1 or 255. */
  readonly #fullColor: number;

  constructor(data: ObjData, cost: TriangulationCost) {
    this.#data = data;
    this.#polygon = new Polygon(data.positions.values, data.corners.values, 3, cost);
    const positions = data.positions.length / 3;
    const room = new Int32Array(positions + Math.ceil(1.5 * positions) * STRIDE);
    this.#latest = room.subarray(0, positions).fill(ABSENT);
    this.#vertices = new GrowingArray(room.subarray(positions));
    this.#fullColor = data.colors.values.some((channel) => channel >= 2) ? 255 : 1;
  }

  /** `needsUvs` gives the mesh uvs of 0 if it has none. */
  async build({ runs }: Surface, needsUvs: boolean, progress: Progress): Promise<Mesh> {
    const faces = this.#data.faces.values;
    const most = runs.reduce((sum, { first, end }) => sum + faces[end] - faces[first] - 6 * (end - first), 0);
    const indices = new Uint32Array(most);
    let count = 0;
    this.#start = this.#vertices.length;
    for (const { first, end } of runs) {
      for (let face = first; face < end; face += SLICE) {
        const last = Math.min(face + SLICE, end);
        count = this.#addFaces(face, last, indices, count);
        enforceLimit('vertices', this.#vertices.length / STRIDE);
        this.#facesDone += last - face;
        if (last - face === SLICE) await progress.pause(this.#facesDone / this.#data.faceCount);
      }
    }

    const { positions, uvs, normals, colors } = this.#data;
    const hasUvs = needsUvs || this.#some(1, uvs.length / 2);
    return {
      positions: this.#gather(0, positions.values, 3),
      indices: count < most ? indices.slice(0, count) : indices,
      ...(this.#some(2, normals.length / 3) && { normals: this.#gather(2, normals.values, 3) }),
      ...(hasUvs && { uvs: [this.#gather(1, uvs.values, 2)] }),
      ...(this.#some(0, colors.length / 3) && { colors: this.#gatherColors() }),
    };
  }

  /** Writes triangles into `indices` from `count` on, and returns the new count. */
  #addFaces(first: number, last: number, indices: Uint32Array, count: number): number {
    const faces = this.#data.faces.values;
    const polygon = this.#polygon;
    let at = count;
    for (let face = first; face < last; face++) {
      const start = faces[face];
      const end = faces[face + 1];
      const triangles = polygon.triangulate(start, end);
      if (triangles) {
        for (const corner of triangles) indices[at++] = this.#vertexOf(start + 3 * corner);
        continue;
      }
      const hub = this.#vertexOf(start);
      let previous = this.#vertexOf(start + 3);
      for (let corner = start + 6; corner < end; corner += 3) {
        indices[at++] = hub;
        indices[at++] = previous;
        previous = this.#vertexOf(corner);
        indices[at++] = previous;
      }
    }
    return at;
  }

  #vertexOf(corner: number): number {
    const corners = this.#data.corners.values;
    const position = corners[corner];
    const uv = corners[corner + 1];
    const normal = corners[corner + 2];
    const start = this.#start;
    const latest = this.#latest[position];
    let { values } = this.#vertices;
    for (let at = latest, tries = 0; at >= start && tries < LONGEST_SEARCH; at = values[at + 3], tries++) {
      if (values[at + 1] === uv && values[at + 2] === normal) return (at - start) / STRIDE;
    }
    const at = this.#vertices.extend(STRIDE);
    values = this.#vertices.values;
    values[at] = position;
    values[at + 1] = uv;
    values[at + 2] = normal;
    values[at + 3] = latest;
    this.#latest[position] = at;
    return (at - start) / STRIDE;
  }

  /** Whether any vertex of this surface has, in a slot, one of the first `count` indices. */
  #some(slot: number, count: number): boolean {
    const { values, length } = this.#vertices;
    for (let at = this.#start + slot; count > 0 && at < length; at += STRIDE) {
      if (values[at] !== ABSENT && values[at] < count) return true;
    }
    return false;
  }

  #gather(slot: number, source: Float32Array, size: number): Float32Array {
    const { values, length } = this.#vertices;
    const gathered = new Float32Array((size * (length - this.#start)) / STRIDE);
    for (let at = this.#start + slot, to = 0; at < length; at += STRIDE, to += size) {
      const from = size * values[at];
      if (from < 0) continue;
      gathered[to] = source[from];
      gathered[to + 1] = source[from + 1];
      if (size === 3) gathered[to + 2] = source[from + 2];
    }
    return gathered;
  }

  /** A position with no colour is white. */
  #gatherColors(): Float32Array {
    const { values, length } = this.#vertices;
    const { colors } = this.#data;
    const channel = (at: number): number => Math.min(Math.max(colors.values[at] / this.#fullColor, 0), 1);
    const gathered = new Float32Array((4 * (length - this.#start)) / STRIDE).fill(1);
    for (let at = this.#start, to = 0; at < length; at += STRIDE, to += 4) {
      const from = 3 * values[at];
      if (from >= colors.length || Number.isNaN(colors.values[from])) continue;
      const linear = toLinear([channel(from), channel(from + 1), channel(from + 2)]);
      for (let i = 0; i < 3; i++) gathered[to + i] = linear[i];
    }
    return gathered;
  }
}
