// The FULL edition of the shaders on WebGPU, and the shadow map that it binds.
import draw from '../../../../shaders/render/draw.wgsl?full&webgpu';
import floor from '../../../../shaders/render/floor.wgsl?full&webgpu';
import bake from '../../../../shaders/render/impostors/bake.wgsl?full&webgpu';
import impostors from '../../../../shaders/render/impostors/draw.wgsl?full&webgpu';
import raster from '../../../../shaders/render/webgpu/raster.wgsl?full&webgpu';
import {
  type Destroyable,
  type Dimensions,
  EXACT,
  Resizable,
  type Shortfall,
} from '../../../engine/resizable.ts';
import { type Bindings, Resources } from '../../../engine/webgpu/resources.ts';
import type { WebGpuEngine } from '../../../engine/webgpu/webgpu-engine.ts';
import type { Frame } from '../../frame.ts';
import { MOST_CASCADES, shadowMapSize } from '../../scenery/shadow-map.ts';
import { DEPTH_FORMAT } from '../targets.ts';

interface ShadowMap extends Destroyable {
  readonly bindings: Bindings;
  readonly cascades: readonly GPUTextureView[];
}

function createShadowMap(device: GPUDevice, size: Dimensions): ShadowMap {
  const resources = new Resources(device, 'shadow map');
  const texture = resources.texture('depth', {
    size: [...size, MOST_CASCADES],
    format: DEPTH_FORMAT,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
  });
  const shadowSampler = device.createSampler({
    label: 'shadows',
    compare: 'less-equal',
    minFilter: 'linear',
    magFilter: 'linear',
  });
  return {
    bindings: { shadowMap: texture.createView(), shadowSampler },
    cascades: Array.from({ length: MOST_CASCADES }, (_, baseArrayLayer) =>
      texture.createView({ dimension: '2d', baseArrayLayer }),
    ),
    destroy: () => resources.destroy(),
  };
}

export class FullEdition {
  readonly shaders = [draw, floor, bake, impostors, raster];
  readonly #shadowMap: Resizable<Dimensions, ShadowMap>;

  constructor({ device }: WebGpuEngine) {
    this.#shadowMap = new Resizable(EXACT, (size) => createShadowMap(device, size));
    // Frames may come before anything has been reserved.
    this.#shadowMap.take(shadowMapSize(false));
  }

  shortfall(hasShadows: boolean): Shortfall | undefined {
    return this.#shadowMap.shortfall(shadowMapSize(hasShadows));
  }

  shadowMap({ hasShadows }: Frame): ShadowMap {
    return this.#shadowMap.take(shadowMapSize(hasShadows));
  }

  /** A cascade's first pass clears it. */
  describePass(frame: Frame, cascade: number, isFirst: boolean): GPURenderPassDescriptor {
    const view = this.shadowMap(frame).cascades[cascade];
    const depthLoadOp = isFirst ? 'clear' : 'load';
    return {
      colorAttachments: [],
      depthStencilAttachment: { view, depthLoadOp, depthClearValue: 1, depthStoreOp: 'store' },
    };
  }
}
