import { sampleExactly } from '../data-texture.ts';

/** A texture that one pass writes and later shaders read. It stays bound to its unit. */
export class PassTarget {
  readonly #gl: WebGL2RenderingContext;
  readonly #texture: WebGLTexture;
  readonly #framebuffer: WebGLFramebuffer;

  constructor(gl: WebGL2RenderingContext, binding: number, format: number, width: number, height: number) {
    this.#gl = gl;
    this.#texture = gl.createTexture();
    this.#framebuffer = gl.createFramebuffer();
    gl.activeTexture(gl.TEXTURE0 + binding);
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    sampleExactly(gl, gl.TEXTURE_2D);
    this.bind();
    const attachment = format === gl.DEPTH_COMPONENT24 ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0;
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, this.#texture, 0);
  }

  bind(target: number = this.#gl.FRAMEBUFFER): void {
    this.#gl.bindFramebuffer(target, this.#framebuffer);
  }

  /** Runs a program on each texel of a rectangle at the top. */
  fill(program: WebGLProgram, left: number, width: number, height: number): void {
    const gl = this.#gl;
    this.bind();
    gl.viewport(left, 0, width, height);
    gl.useProgram(program);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  destroy(): void {
    this.#gl.deleteFramebuffer(this.#framebuffer);
    this.#gl.deleteTexture(this.#texture);
  }
}
