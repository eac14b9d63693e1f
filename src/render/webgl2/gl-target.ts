import type { Frame } from '../backend.ts';

/**
 * Frames are drawn top row first, as in WebGPU, so that both back ends sample a pixel in the same places.
 * A copy turns them over for the canvas; a multisampled picture must be resolved before that.
 */
export class GlTarget {
  readonly #gl: WebGL2RenderingContext;
  readonly #samples: number;
  readonly #drawn: WebGLFramebuffer;
  readonly #resolved: WebGLFramebuffer;
  #buffers: WebGLRenderbuffer[] = [];
  #size = [0, 0];

  constructor(gl: WebGL2RenderingContext, antialias: boolean) {
    this.#gl = gl;
    this.#samples = antialias ? 4 : 0;
    this.#drawn = gl.createFramebuffer();
    this.#resolved = antialias ? gl.createFramebuffer() : this.#drawn;
    gl.enable(gl.DEPTH_TEST);
  }

  #resize(width: number, height: number): void {
    const gl = this.#gl;
    const attach = (
      framebuffer: WebGLFramebuffer,
      attachment: number,
      format: number,
      samples: number,
    ): void => {
      const buffer = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
      this.#buffers.push(buffer);
    };
    for (const buffer of this.#buffers.splice(0)) gl.deleteRenderbuffer(buffer);
    this.#size = [width, height];
    attach(this.#drawn, gl.COLOR_ATTACHMENT0, gl.RGBA8, this.#samples);
    attach(this.#drawn, gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, this.#samples);
    if (this.#samples > 0) attach(this.#resolved, gl.COLOR_ATTACHMENT0, gl.RGBA8, 0);
  }

  /** Makes it the target of drawing. A frame's first call clears it. */
  bind({ width, height, background }: Frame, first: boolean): void {
    const gl = this.#gl;
    if (this.#size[0] !== width || this.#size[1] !== height) this.#resize(width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#drawn);
    gl.viewport(0, 0, width, height);
    if (!first) return;
    gl.depthMask(true);
    gl.clearColor(...background);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  present({ width, height }: Frame): void {
    const gl = this.#gl;
    // A new size empties the canvas, so it waits for the picture.
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    if (this.#samples > 0) {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#resolved);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#resolved);
    }
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    // Chromium clears the canvas on the first draw of a task. If there has been none, it would do so after the copy.
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.blitFramebuffer(
      0,
      0,
      width,
      height,
      0,
      gl.drawingBufferHeight,
      gl.drawingBufferWidth,
      0,
      gl.COLOR_BUFFER_BIT,
      gl.NEAREST,
    );
  }
}
