import { sampleExactly, TEXELS_ACROSS } from './data-texture.ts';

export const LAYERS = [0, 1, 2];

/** Affine transforms that a fragment pass writes and other shaders read: a texel in each of three layers. */
export class TransformTexture {
  readonly #gl: WebGL2RenderingContext;
  readonly #binding: number;
  readonly #framebuffer: WebGLFramebuffer;
  #texture: WebGLTexture | null = null;
  #rows = 0;

  constructor(gl: WebGL2RenderingContext, binding: number) {
    this.#gl = gl;
    this.#binding = binding;
    this.#framebuffer = gl.createFramebuffer();
  }

  /** Makes it the target of drawing, with room for `entries`. It stays bound to its unit for reading. */
  target(entries: number): void {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    if (entries <= this.#rows * TEXELS_ACROSS) return;
    this.#rows = 2 ** Math.ceil(Math.log2(Math.ceil(entries / TEXELS_ACROSS)));
    gl.deleteTexture(this.#texture);
    this.#texture = gl.createTexture();
    gl.activeTexture(gl.TEXTURE0 + this.#binding);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, this.#texture);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA32UI, TEXELS_ACROSS, this.#rows, LAYERS.length);
    sampleExactly(gl, gl.TEXTURE_2D_ARRAY);
    for (const layer of LAYERS)
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + layer, this.#texture, 0, layer);
    gl.drawBuffers(LAYERS.map((layer) => gl.COLOR_ATTACHMENT0 + layer));
  }
}
