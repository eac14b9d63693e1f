// The IBL edition of the shaders on WebGPU, and the environment that it binds.

import filter from '../../../../shaders/engine/impostors/filter.wgsl?ibl&webgpu';
import draw from '../../../../shaders/render/draw.wgsl?ibl&webgpu';
import floor from '../../../../shaders/render/floor.wgsl?ibl&webgpu';
import bake from '../../../../shaders/render/impostors/bake.wgsl?ibl&webgpu';
import impostors from '../../../../shaders/render/impostors/draw.wgsl?ibl&webgpu';
import raster from '../../../../shaders/render/webgpu/raster.wgsl?ibl&webgpu';
import type { Destroyable } from '../../../engine/resizable.ts';
import { type Bindings, Resources } from '../../../engine/webgpu/resources.ts';
import type { WebGpuEngine } from '../../../engine/webgpu/webgpu-engine.ts';
import type { HdrTexture } from '../../../view/environment/environment.ts';
import { EnvironmentTextures } from '../../environment-textures.ts';

type Uploaded = Destroyable & { readonly bindings: Bindings };

export class IblEdition extends EnvironmentTextures<Uploaded> {
  readonly shaders = [draw, floor, bake, filter, impostors, raster];
  readonly #device: GPUDevice;

  constructor(engine: WebGpuEngine) {
    super(engine);
    this.#device = engine.device;
  }

  protected upload(textures: readonly (readonly [string, HdrTexture])[]): Uploaded {
    const device = this.#device;
    const resources = new Resources(device, 'environment');
    const smooth = {
      label: 'environment',
      minFilter: 'linear',
      magFilter: 'linear',
      mipmapFilter: 'linear',
    } as const;
    const views = textures.map(([name, { width, height, faces, levels }]) => {
      const texture = resources.texture(name, {
        size: [width, height, faces],
        format: 'rgb9e5ufloat',
        mipLevelCount: levels.length,
        usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
      });
      levels.forEach((words, mipLevel) => {
        const size = [width >> mipLevel, height >> mipLevel, faces];
        const layout = { bytesPerRow: 4 * size[0], rowsPerImage: size[1] };
        device.queue.writeTexture({ texture, mipLevel }, words, layout, size);
      });
      return [name, texture.createView({ dimension: faces > 1 ? 'cube' : '2d' })];
    });
    const bindings = {
      ...Object.fromEntries(views),
      environmentSampler: device.createSampler(smooth),
      panoramaSampler: device.createSampler({ ...smooth, addressModeU: 'repeat' }),
    };
    return { bindings, destroy: () => resources.destroy() };
  }
}
