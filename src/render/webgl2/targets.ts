import {
  type Destroyable,
  type Dimensions,
  EXACT,
  Resizable,
  type Shortfall,
} from '../../engine/resizable.ts';
import { bindTexture } from '../../engine/webgl2/data-texture.ts';
import type { Frame, TargetSizes } from '../frame.ts';
import type { Target } from '../passes/pass.ts';
import { DRAW_BINDINGS } from './programs.ts';

interface Attachments extends Destroyable {
  readonly drawn: WebGLFramebuffer;
}

/** `resolved` is `drawn` if there are no multisamples. */
function createPicture(
  gl: WebGL2RenderingContext,
  size: Dimensions,
  samples: number,
): Attachments & { resolved: WebGLFramebuffer } {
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

function createShadowMap(
  gl: WebGL2RenderingContext,
  size: Dimensions,
): Attachments & { texture: WebGLTexture } {
  const texture = gl.createTexture();
  bindTexture(gl, DRAW_BINDINGS.shadowMap, gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, ...size);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  const drawn = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, drawn);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  gl.drawBuffers([gl.NONE]);
  const destroy = (): void => {
    gl.deleteFramebuffer(drawn);
    gl.deleteTexture(texture);
  };
  return { drawn, texture, destroy };
}

/**
 * The picture and the shadow map. Frames are drawn top row first, as in WebGPU, so that both back ends sample a pixel
 * in the same places. A copy turns them over for the canvas; a multisampled picture must be resolved before that.
 */
export class Targets {
  readonly #gl: WebGL2RenderingContext;
  readonly #picture: Resizable<Dimensions, ReturnType<typeof createPicture>>;
  readonly #shadowMap: Resizable<Dimensions, ReturnType<typeof createShadowMap>>;

  constructor(gl: WebGL2RenderingContext, antialias: boolean) {
    this.#gl = gl;
    this.#picture = new Resizable(EXACT, (size) => createPicture(gl, size, antialias ? 4 : 0));
    this.#shadowMap = new Resizable(EXACT, (size) => createShadowMap(gl, size));
  }

  shortfalls({ size, shadowMapSize }: TargetSizes): (Shortfall | undefined)[] {
    return [this.#picture.shortfall(size), this.#shadowMap.shortfall(shadowMapSize)];
  }

  /** Makes `target` the target of drawing, and binds the shadow map for reading. */
  bind(target: Target, { size, shadowMapSize }: Frame): void {
    const gl = this.#gl;
    const shadowMap = this.#shadowMap.take(shadowMapSize);
    const isPicture = target === 'picture';
    bindTexture(gl, DRAW_BINDINGS.shadowMap, gl.TEXTURE_2D, shadowMap.texture);
    gl.bindFramebuffer(gl.FRAMEBUFFER, (isPicture ? this.#picture.take(size) : shadowMap).drawn);
    gl.viewport(0, 0, ...(isPicture ? size : shadowMapSize));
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
