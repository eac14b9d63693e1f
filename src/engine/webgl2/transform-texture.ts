import { bindTexture, sampleExactly, TEXELS_ACROSS } from './data-texture.ts';

const LAYERS = [0, 1, 2];

/** A framebuffer, and the layers that it has attached. */
interface Target {
  readonly framebuffer: WebGLFramebuffer;
  readonly layers: readonly number[];
}

/** Affine transforms that a fragment pass writes and other shaders read: a texel in each of three layers. */
export class TransformTexture {
  readonly texture: WebGLTexture;
  readonly #gl: WebGL2RenderingContext;
  readonly #targets: Target[];

  constructor(gl: WebGL2RenderingContext, unit: number, rows: number) {
    this.#gl = gl;
    this.texture = gl.createTexture();
    this.bind(unit);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA32UI, TEXELS_ACROSS, rows, LAYERS.length);
    sampleExactly(gl, gl.TEXTURE_2D_ARRAY);
    // Three layers are 384 bits a pixel. A GPU that allows 256, as Apple's A10 does, takes them in two draws.
    this.#targets = [this.#attach(LAYERS)];
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_UNSUPPORTED) {
      gl.deleteFramebuffer(this.#targets[0].framebuffer);
      this.#targets = [this.#attach([0, 1]), this.#attach([2])];
    }
  }

  #attach(layers: readonly number[]): Target {
    const gl = this.#gl;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    for (const layer of layers)
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + layer, this.texture, 0, layer);
    gl.drawBuffers(LAYERS.map((layer) => (layers.includes(layer) ? gl.COLOR_ATTACHMENT0 + layer : gl.NONE)));
    return { framebuffer, layers };
  }

  /** Binds it for shaders to read. */
  bind(unit: number): void {
    bindTexture(this.#gl, unit, this.#gl.TEXTURE_2D_ARRAY, this.texture);
  }

  /** Calls `use` with each of its framebuffers bound in turn. */
  asTarget(use: (layers: readonly number[]) => void): void {
    for (const { framebuffer, layers } of this.#targets) {
      this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, framebuffer);
      use(layers);
    }
  }

  /** The first transforms, as three rows of four each. It waits for the GPU. */
  read(count: number): Float32Array {
    const gl = this.#gl;
    const [width, height] = [Math.min(count, TEXELS_ACROSS), Math.ceil(count / TEXELS_ACROSS)];
    const texels = new Uint32Array(4 * width * height);
    const words = new Uint32Array(12 * count);
    this.asTarget((layers) => {
      for (const layer of layers) {
        gl.readBuffer(gl.COLOR_ATTACHMENT0 + layer);
        gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, texels);
        for (let index = 0; index < count; index++)
          words.set(texels.subarray(4 * index, 4 * index + 4), 12 * index + 4 * layer);
      }
    });
    return new Float32Array(words.buffer);
  }

  destroy(): void {
    for (const { framebuffer } of this.#targets) this.#gl.deleteFramebuffer(framebuffer);
    this.#gl.deleteTexture(this.texture);
  }
}
