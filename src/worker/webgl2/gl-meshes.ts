import { Feature } from '../pack/features.ts';
import type { Batch, Detail, Level } from '../pack/packed-model.ts';
import { RUN_LOCATION, VERTEX, VERTEX_BYTES, VERTEX_WORDS } from '../pack/vertex-layout.ts';

/** An instance has a cost of its own, so small meshes are repeated until one has about so many triangles. */
const BUNCH_TRIANGLES = 4096;
const MOST_COPIES = 32;
/** Fewer members than this do not repay the memory. */
const FEWEST_MEMBERS = 32;

/** Members whose palettes lie one after another. */
export interface Members {
  readonly firstEntry: number;
  readonly stride: number;
  readonly count: number;
}

type Mesh = Pick<Detail, 'vertices' | 'indices'>;
type Range = Level['ranges'][number];

export function createBuffer(gl: WebGL2RenderingContext, target: number, data: ArrayBufferView): WebGLBuffer {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, gl.STATIC_DRAW);
  return buffer;
}

function describeVertices(gl: WebGL2RenderingContext): void {
  Object.values(VERTEX).forEach(({ offset, format }, location) => {
    const [kind, size = 1] = format.split('x');
    const type = { float32: gl.FLOAT, snorm16: gl.SHORT, uint32: gl.UNSIGNED_INT }[kind] ?? gl.UNSIGNED_SHORT;
    gl.enableVertexAttribArray(location);
    if (kind.startsWith('uint')) gl.vertexAttribIPointer(location, Number(size), type, VERTEX_BYTES, offset);
    else gl.vertexAttribPointer(location, Number(size), type, kind !== 'float32', VERTEX_BYTES, offset);
  });
}

/** A range of triangles several times over, each copy following the next member's palette. */
function repeat(mesh: Mesh, [firstIndex, indexCount]: Range, copies: number, stride: number): Mesh {
  const run = mesh.indices.subarray(firstIndex, firstIndex + indexCount);
  const places = new Map([...new Set(run)].map((vertex, place) => [vertex, place]));
  const vertices = new Uint32Array(copies * places.size * VERTEX_WORDS);
  const indices = new Uint32Array(copies * indexCount);
  for (let copy = 0; copy < copies; copy++) {
    const first = copy * places.size;
    indices.set(
      run.map((vertex) => first + (places.get(vertex) as number)),
      copy * indexCount,
    );
    for (const [vertex, place] of places) {
      const at = (first + place) * VERTEX_WORDS;
      vertices.set(mesh.vertices.subarray(vertex * VERTEX_WORDS, (vertex + 1) * VERTEX_WORDS), at);
      vertices[at + VERTEX.morphList.offset / 4] = copy * stride;
    }
  }
  return { vertices, indices };
}

/** A model's triangles in a context: all its levels, and bunches of the small ones that many members show. */
export class GlMeshes {
  readonly detail: Detail;
  readonly #gl: WebGL2RenderingContext;
  readonly #buffers: WebGLBuffer[] = [];
  readonly #plain: WebGLVertexArrayObject;
  readonly #bunches = new Map<string, WebGLVertexArrayObject>();

  constructor(gl: WebGL2RenderingContext, detail: Detail) {
    this.#gl = gl;
    this.detail = detail;
    this.#plain = this.#upload(detail);
  }

  #upload({ vertices, indices }: Mesh): WebGLVertexArrayObject {
    const gl = this.#gl;
    const attributes = gl.createVertexArray();
    gl.bindVertexArray(attributes);
    this.#buffers.push(
      createBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, indices),
      createBuffer(gl, gl.ARRAY_BUFFER, vertices),
    );
    describeVertices(gl);
    return attributes;
  }

  #drawInstances([firstIndex, indexCount]: Range, { firstEntry, stride, count }: Members): number {
    if (count === 0 || indexCount === 0) return 0;
    const gl = this.#gl;
    gl.vertexAttribI4ui(RUN_LOCATION, firstEntry, stride, 0, 0);
    gl.drawElementsInstanced(gl.TRIANGLES, indexCount, gl.UNSIGNED_INT, 4 * firstIndex, count);
    return 1;
  }

  /** Draws the members in their order, and gives the number of draw calls. */
  draw(batch: Batch, level: Level, members: Members): number {
    const { firstEntry, stride, count } = members;
    const range = level.ranges[batch.index];
    const indexCount = range[1];
    const copies = Math.min(Math.floor((3 * BUNCH_TRIANGLES) / indexCount), MOST_COPIES);
    if (copies < 2 || count < FEWEST_MEMBERS || indexCount === 0 || batch.features & Feature.MORPHED) {
      this.#gl.bindVertexArray(this.#plain);
      return this.#drawInstances(range, members);
    }
    const key = `${range[0]} ${stride}`;
    const bunch = this.#bunches.get(key) ?? this.#upload(repeat(this.detail, range, copies, stride));
    this.#bunches.set(key, bunch);
    this.#gl.bindVertexArray(bunch);
    const left = count % copies;
    const bunched = { firstEntry, stride: copies * stride, count: (count - left) / copies };
    const rest = { firstEntry: firstEntry + (count - left) * stride, stride, count: 1 };
    return (
      this.#drawInstances([0, copies * indexCount], bunched) +
      this.#drawInstances([0, left * indexCount], rest)
    );
  }

  destroy(): void {
    for (const attributes of [this.#plain, ...this.#bunches.values()]) this.#gl.deleteVertexArray(attributes);
    for (const buffer of this.#buffers) this.#gl.deleteBuffer(buffer);
  }
}
