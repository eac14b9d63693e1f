import { VERTEX, VERTEX_BYTES } from '../../engine/pack/mesh/vertex-layout.ts';
import type { Detail } from '../../engine/pack/packed-model.ts';

/** The vertices and indices of all a model's levels. */
export class Mesh {
  readonly #gl: WebGL2RenderingContext;
  readonly #attributes: WebGLVertexArrayObject;
  readonly #buffers: WebGLBuffer[];

  constructor(gl: WebGL2RenderingContext, { vertices, indices }: Detail) {
    const upload = (target: number, data: Uint32Array): WebGLBuffer => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, data, gl.STATIC_DRAW);
      return buffer;
    };
    this.#gl = gl;
    this.#attributes = gl.createVertexArray();
    this.bind();
    this.#buffers = [upload(gl.ELEMENT_ARRAY_BUFFER, indices), upload(gl.ARRAY_BUFFER, vertices)];
    Object.values(VERTEX).forEach(({ offset, format }, location) => {
      const [kind, size = 1] = format.split('x');
      const type =
        { float32: gl.FLOAT, snorm16: gl.SHORT, uint32: gl.UNSIGNED_INT }[kind] ?? gl.UNSIGNED_SHORT;
      gl.enableVertexAttribArray(location);
      if (kind.startsWith('uint'))
        gl.vertexAttribIPointer(location, Number(size), type, VERTEX_BYTES, offset);
      else gl.vertexAttribPointer(location, Number(size), type, kind !== 'float32', VERTEX_BYTES, offset);
    });
  }

  bind(): void {
    this.#gl.bindVertexArray(this.#attributes);
  }

  destroy(): void {
    this.#gl.deleteVertexArray(this.#attributes);
    for (const buffer of this.#buffers) this.#gl.deleteBuffer(buffer);
  }
}
