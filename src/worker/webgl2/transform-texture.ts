import { sampleExactly, TEXELS_ACROSS } from './data-texture.ts';

const LAYERS = [0, 1, 2];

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

  /** The first `entries` transforms, as three rows of four each. It waits for the GPU. */
  read(entries: number): Float32Array {
    const gl = this.#gl;
    const [width, height] = [Math.min(entries, TEXELS_ACROSS), Math.ceil(entries / TEXELS_ACROSS)];
    const texels = new Uint32Array(4 * width * height);
    const words = new Uint32Array(12 * entries);
    this.target(entries);
    for (const layer of LAYERS) {
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + layer);
      gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, texels);
      for (let entry = 0; entry < entries; entry++)
        words.set(texels.subarray(4 * entry, 4 * entry + 4), 12 * entry + 4 * layer);
    }
    return new Float32Array(words.buffer);
  }
}
