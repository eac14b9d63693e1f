import shader from '../../../shaders/render/draw.wgsl?webgl2';
import { cullsBackFaces, Feature, isBlended } from '../../engine/pack/features.ts';
import { Programs } from '../../engine/webgl2/programs.ts';

export const DRAW_BINDINGS = shader.bindings;

/** A draw either blends or writes depth. */
export function setBlending(gl: WebGL2RenderingContext, features: number): void {
  const blended = isBlended(features);
  gl[blended ? 'enable' : 'disable'](gl.BLEND);
  gl.depthMask(!blended);
  if (!blended) return;
  if (features & Feature.TINTING) gl.blendFuncSeparate(gl.ZERO, gl.SRC_COLOR, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  else gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}

/** The program and fixed state for each set of features. */
export class DrawPrograms extends Programs {
  readonly #gl: WebGL2RenderingContext;

  constructor(gl: WebGL2RenderingContext) {
    super(gl, shader);
    this.#gl = gl;
    // The shaders flip Y, which reverses the winding.
    gl.frontFace(gl.CW);
    gl.depthFunc(gl.LEQUAL);
  }

  use(features: number): void {
    const gl = this.#gl;
    gl.useProgram(this.get(features));
    gl[cullsBackFaces(features) ? 'enable' : 'disable'](gl.CULL_FACE);
    setBlending(gl, features);
  }
}
