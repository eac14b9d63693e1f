// The FULL edition of the shaders on WebGL2, and the shadow map that it binds.
import draw from '../../../../shaders/render/draw.wgsl?full&webgl2';
import floor from '../../../../shaders/render/floor.wgsl?full&webgl2';
import bake from '../../../../shaders/render/impostors/bake.wgsl?full&webgl2';
import impostors from '../../../../shaders/render/impostors/draw.wgsl?full&webgl2';
import {
  type Destroyable,
  type Dimensions,
  EXACT,
  Resizable,
  type Shortfall,
} from '../../../engine/resizable.ts';
import { bindTexture } from '../../../engine/webgl2/data-texture.ts';
import type { WebGl2Engine } from '../../../engine/webgl2/webgl2-engine.ts';
import type { Frame } from '../../frame.ts';
import { MOST_CASCADES, shadowMapSize } from '../../scenery/shadow-map.ts';

interface ShadowMap extends Destroyable {
  readonly texture: WebGLTexture;
  readonly cascades: readonly WebGLFramebuffer[];
}

function createShadowMap(gl: WebGL2RenderingContext, size: Dimensions): ShadowMap {
  const texture = gl.createTexture();
  bindTexture(gl, draw.bindings.shadowMap, gl.TEXTURE_2D_ARRAY, texture);
  gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.DEPTH_COMPONENT24, ...size, MOST_CASCADES);
  gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  const cascades = Array.from({ length: MOST_CASCADES }, (_, layer) => {
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, texture, 0, layer);
    gl.drawBuffers([gl.NONE]);
    return framebuffer;
  });
  const destroy = (): void => {
    for (const framebuffer of cascades) gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  };
  return { texture, cascades, destroy };
}

export class FullEdition {
  readonly shaders = [draw, floor, bake, impostors];
  readonly #gl: WebGL2RenderingContext;
  readonly #shadowMap: Resizable<Dimensions, ShadowMap>;

  constructor({ gl }: WebGl2Engine) {
    this.#gl = gl;
    this.#shadowMap = new Resizable(EXACT, (size) => createShadowMap(gl, size));
    // Frames may come before anything has been reserved.
    this.#shadowMap.take(shadowMapSize(false));
  }

  shortfall(hasShadows: boolean): Shortfall | undefined {
    return this.#shadowMap.shortfall(shadowMapSize(hasShadows));
  }

  /** For reading. */
  bindShadowMap({ hasShadows }: Frame): void {
    const { texture } = this.#shadowMap.take(shadowMapSize(hasShadows));
    bindTexture(this.#gl, draw.bindings.shadowMap, this.#gl.TEXTURE_2D_ARRAY, texture);
  }

  /** Makes a cascade the target of drawing. */
  bindCascade(cascade: number): void {
    const size = shadowMapSize(true);
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, this.#shadowMap.take(size).cascades[cascade]);
    this.#gl.viewport(0, 0, ...size);
  }
}
