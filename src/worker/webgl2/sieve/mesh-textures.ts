import shader from '../../../../shaders/sieve/draw_marked.wgsl?webgl2';
import type { Detail } from '../../../engine/pack/packed-model.ts';
import { DataTexture, TEXELS_ACROSS } from '../data-texture.ts';

/** A copy of a model's vertices and triangles that shaders can read at any place. */
export class MeshTextures {
  readonly #textures: readonly DataTexture[];

  /** Whether a detail fits the textures that every device allows. */
  static holds({ vertices, indices }: Detail): boolean {
    return Math.max(vertices.length / 4, indices.length / 3) <= TEXELS_ACROSS ** 2;
  }

  constructor(gl: WebGL2RenderingContext, { vertices, indices }: Detail) {
    const triangles = new Uint32Array((indices.length / 3) * 4);
    for (let corner = 0; corner < indices.length; corner++)
      triangles[corner + Math.floor(corner / 3)] = indices[corner];
    const upload = (binding: number, words: Uint32Array): DataTexture => {
      const texture = new DataTexture(gl, binding, words.length / 4);
      texture.write(0, words);
      return texture;
    };
    this.#textures = [
      upload(shader.bindings.meshVertices, vertices),
      upload(shader.bindings.meshTriangles, triangles),
    ];
  }

  bind(): void {
    for (const texture of this.#textures) texture.bind();
  }

  destroy(): void {
    for (const texture of this.#textures) texture.destroy();
  }
}
