import {
  type Destroyable,
  type Dimensions,
  EXACT,
  Resizable,
  type Shortfall,
} from '../../engine/resizable.ts';
import type { Frame } from '../frame.ts';

interface Attachments extends Destroyable {
  readonly drawn: WebGLFramebuffer;
  /** It is `drawn` if there are no multisamples. */
  readonly resolved: WebGLFramebuffer;
}

function createPicture(gl: WebGL2RenderingContext, size: Dimensions, samples: number): Attachments {
  const attach = (
    framebuffer: WebGLFramebuffer,
    point: number,
    format: number,
    samples: number,
  ): WebGLRenderbuffer => {
    const buffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, ...size);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, buffer);
    return buffer;
  };
  const drawn = gl.createFramebuffer();
  const resolved = samples > 0 ? gl.createFramebuffer() : drawn;
  const buffers = [
    attach(drawn, gl.COLOR_ATTACHMENT0, gl.RGBA8, samples),
    attach(drawn, gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, samples),
  ];
  if (samples > 0) buffers.push(attach(resolved, gl.COLOR_ATTACHMENT0, gl.RGBA8, 0));
  const destroy = (): void => {
    for (const framebuffer of [drawn, resolved]) gl.deleteFramebuffer(framebuffer);
    for (const buffer of buffers) gl.deleteRenderbuffer(buffer);
  };
  return { drawn, resolved, destroy };
}

/**
 * The picture. Frames are drawn top row first, as in WebGPU, so that both back ends sample a pixel
 * in the same places. A copy turns them over for the canvas; a multisampled picture must be resolved before that.
 */
export class Targets {
  readonly #gl: WebGL2RenderingContext;
  readonly #picture: Resizable<Dimensions, Attachments>;

  constructor(gl: WebGL2RenderingContext, antialias: boolean) {
    this.#gl = gl;
    this.#picture = new Resizable(EXACT, (size) => createPicture(gl, size, antialias ? 4 : 0));
  }

  shortfall(size: Dimensions): Shortfall | undefined {
    return this.#picture.shortfall(size);
  }

  /** Makes the picture the target of drawing. */
  bind({ size }: Frame): void {
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, this.#picture.take(size).drawn);
    this.#gl.viewport(0, 0, ...size);
  }

  /** Copies the picture, which is bound, to the canvas. A tiled GPU would write depth and samples to memory unless told not to. */
  present({ size }: Frame): void {
    const gl = this.#gl;
    const [width, height] = size;
    const { drawn, resolved } = this.#picture.take(size);
    const copy = (top: number, right: number, bottom: number): void =>
      gl.blitFramebuffer(0, 0, width, height, 0, top, right, bottom, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.invalidateFramebuffer(gl.FRAMEBUFFER, [gl.DEPTH_ATTACHMENT]);
    if (resolved !== drawn) {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
      copy(0, width, height);
      gl.invalidateFramebuffer(gl.READ_FRAMEBUFFER, [gl.COLOR_ATTACHMENT0]);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, resolved);
    }
    // A new size empties the canvas, so it waits for the picture.
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    // Chromium clears the canvas on the first draw of a task. If there has been none, it would do so after the copy.
    gl.clear(gl.COLOR_BUFFER_BIT);
    copy(gl.drawingBufferHeight, gl.drawingBufferWidth, 0);
  }
}
