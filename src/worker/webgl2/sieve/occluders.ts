import shader from '../../../../shaders/sieve/sift.wgsl?webgl2';
import type { Frame } from '../../backend.ts';
import type { GlTarget } from '../gl-target.ts';
import { PassTarget } from './pass-target.ts';

/** A copy of the depths drawn so far, one for each pixel: shaders cannot read a multisampled picture. */
export class Occluders {
  readonly #gl: WebGL2RenderingContext;
  #copy: (Pick<Frame, 'width' | 'height'> & { texture: PassTarget }) | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Call for every frame: only the first of a new size is checked for a lack of memory. */
  fit({ width, height }: Frame): void {
    if (this.#copy?.width === width && this.#copy.height === height) return;
    this.release();
    const texture = new PassTarget(
      this.#gl,
      shader.bindings.occluders,
      this.#gl.DEPTH_COMPONENT24,
      width,
      height,
    );
    this.#copy = { width, height, texture };
  }

  copy(target: GlTarget, frame: Frame): void {
    const gl = this.#gl;
    const { width, height } = frame;
    target.bind(frame, false);
    this.#copy?.texture.bind(gl.DRAW_FRAMEBUFFER);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
  }

  release(): void {
    this.#copy?.texture.destroy();
    this.#copy = undefined;
  }
}
