/** As in shaders/engine/webgl2/texels.wgsl. */
export const TEXELS_ACROSS = 2048;

/** An array that shaders read from a texture, as WebGL2 has no storage buffers. */
export class DataTexture {
  readonly texture: WebGLTexture;
  readonly #gl: WebGL2RenderingContext;
  readonly #binding: number;
  readonly #words: number;

  /** A texel is one word or four. The texture is left bound to the unit `binding`. */
  constructor(gl: WebGL2RenderingContext, binding: number, texels: number, words: 1 | 4 = 4) {
    const rows = Math.max(1, Math.ceil(texels / TEXELS_ACROSS));
    this.#gl = gl;
    this.texture = gl.createTexture();
    this.#binding = binding;
    this.#words = words;
    this.bind();
    gl.texStorage2D(gl.TEXTURE_2D, 1, words === 4 ? gl.RGBA32UI : gl.R32UI, TEXELS_ACROSS, rows);
    sampleExactly(gl, gl.TEXTURE_2D);
  }

  bind(): void {
    bindTexture(this.#gl, this.#binding, this.#gl.TEXTURE_2D, this.texture);
  }

  /** Writes the end of a row, then whole rows, then the start of a row, as needed. */
  write(firstTexel: number, data: Uint32Array): void {
    const gl = this.#gl;
    const format = this.#words === 4 ? gl.RGBA_INTEGER : gl.RED_INTEGER;
    const total = data.length / this.#words;
    this.bind();
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    for (let done = 0; done < total; ) {
      const x = (firstTexel + done) % TEXELS_ACROSS;
      const y = Math.floor((firstTexel + done) / TEXELS_ACROSS);
      const width = Math.min(total - done, TEXELS_ACROSS - x);
      const height = width === TEXELS_ACROSS ? Math.floor((total - done) / width) : 1;
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        x,
        y,
        width,
        height,
        format,
        gl.UNSIGNED_INT,
        data,
        done * this.#words,
      );
      done += width * height;
    }
  }

  destroy(): void {
    this.#gl.deleteTexture(this.texture);
  }
}

/** Binds a texture to a unit, to be read by its own filters. */
export function bindTexture(
  gl: WebGL2RenderingContext,
  unit: number,
  target: number,
  texture: WebGLTexture,
): void {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(target, texture);
  gl.bindSampler(unit, null);
}

/** A texture of integers reads as zeros unless its filters are these. */
export function sampleExactly(gl: WebGL2RenderingContext, target: number): void {
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
}
