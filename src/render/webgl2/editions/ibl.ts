// The IBL edition of the shaders on WebGL2, and the environment that it binds.

import filter from '../../../../shaders/engine/impostors/filter.wgsl?ibl&webgl2';
import draw from '../../../../shaders/render/draw.wgsl?ibl&webgl2';
import floor from '../../../../shaders/render/floor.wgsl?ibl&webgl2';
import bake from '../../../../shaders/render/impostors/bake.wgsl?ibl&webgl2';
import impostors from '../../../../shaders/render/impostors/draw.wgsl?ibl&webgl2';
import panoramaBindings from '../../../../shaders/render/panorama.wgsl?ibl&bindings';
import type { Destroyable } from '../../../engine/resizable.ts';
import { bindTexture } from '../../../engine/webgl2/data-texture.ts';
import type { WebGl2Engine } from '../../../engine/webgl2/webgl2-engine.ts';
import type { HdrTexture } from '../../../view/environment/environment.ts';
import { EnvironmentTextures } from '../../environment-textures.ts';

const UNITS = { ...draw.bindings, ...panoramaBindings };

type Uploaded = Destroyable & { bind(): void };

export class IblEdition extends EnvironmentTextures<Uploaded> {
  readonly shaders = [draw, floor, bake, filter, impostors];
  readonly #gl: WebGL2RenderingContext;

  constructor(engine: WebGl2Engine) {
    super(engine);
    this.#gl = engine.gl;
  }

  protected upload(textures: readonly (readonly [string, HdrTexture])[]): Uploaded {
    const gl = this.#gl;
    const bound = textures.map(([name, { width, height, faces, levels }]) => {
      const target = faces > 1 ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D;
      const firstFace = faces > 1 ? gl.TEXTURE_CUBE_MAP_POSITIVE_X : target;
      const texture = gl.createTexture();
      bindTexture(gl, UNITS[name], target, texture);
      gl.texStorage2D(target, levels.length, gl.RGB9_E5, width, height);
      levels.forEach((words, level) => {
        const [across, down] = [width >> level, height >> level];
        for (let face = 0; face < faces; face++) {
          const source = [gl.RGB, gl.UNSIGNED_INT_5_9_9_9_REV, words, face * across * down] as const;
          gl.texSubImage2D(firstFace + face, level, 0, 0, across, down, ...source);
        }
      });
      gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      gl.texParameteri(target, gl.TEXTURE_WRAP_S, name in panoramaBindings ? gl.REPEAT : gl.CLAMP_TO_EDGE);
      gl.texParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      return [UNITS[name], target, texture] as const;
    });
    return {
      bind() {
        for (const binding of bound) bindTexture(gl, ...binding);
      },
      destroy() {
        for (const [, , texture] of bound) gl.deleteTexture(texture);
      },
    };
  }
}
