import shader from '../../../shaders/draw.wgsl?webgl2';
import { cullsBackFaces, Feature } from '../pack/features.ts';
import { Programs } from './programs.ts';

export const DRAW_BINDINGS = shader.bindings;

/** The program and fixed state for each set of features. */
export class DrawPrograms extends Programs {
  readonly #gl: WebGL2RenderingContext;

  constructor(gl: WebGL2RenderingContext, stages: Pick<GlslShader, 'stages'> = shader) {
    super(gl, stages);
    this.#gl = gl;
    // The shaders flip Y, which reverses the winding.
    gl.frontFace(gl.CW);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  use(features: number): void {
    const gl = this.#gl;
    const blended = (features & Feature.BLENDED) !== 0;
    gl.useProgram(this.get(features));
    gl[cullsBackFaces(features) ? 'enable' : 'disable'](gl.CULL_FACE);
    gl[blended ? 'enable' : 'disable'](gl.BLEND);
    gl.depthMask(!blended);
  }
}
