import shader from '../../../shaders/render/webgpu/mipmap.wgsl?webgpu';
import type { BatchTexture } from '../../engine/pack/packed-model.ts';
import { bindGroup, type Resources } from '../../engine/webgpu/resources.ts';

const ADDRESS_MODES = { repeat: 'repeat', mirror: 'mirror-repeat', clamp: 'clamp-to-edge' } as const;

/** Turns pictures into mipmapped textures. */
export class Pictures {
  readonly #device: GPUDevice;
  /** Stands in where a material has no picture. It is never sampled. */
  readonly blank: GPUTextureView;
  readonly #pipelines: Partial<Record<GPUTextureFormat, GPURenderPipeline>> = {};

  constructor(resources: Resources) {
    this.#device = resources.device;
    this.blank = resources
      .texture('blank', { size: [1, 1], format: 'rgba8unorm', usage: GPUTextureUsage.TEXTURE_BINDING })
      .createView();
  }

  sampler(
    { wrap: [u, v], magnify, minify, mipmaps }: Omit<BatchTexture, 'picture'> = {
      wrap: ['clamp', 'clamp'],
      magnify: 'linear',
      minify: 'linear',
      mipmaps: 'linear',
    },
  ): GPUSampler {
    return this.#device.createSampler({
      label: `${u} ${v} ${magnify} ${minify} ${mipmaps}`,
      addressModeU: ADDRESS_MODES[u],
      addressModeV: ADDRESS_MODES[v],
      magFilter: magnify,
      minFilter: minify,
      mipmapFilter: mipmaps === 'linear' ? 'linear' : 'nearest',
      // This rounds to the first level. At 0, the magnifying filter would serve at every distance.
      lodMaxClamp: mipmaps === 'none' ? 0.25 : undefined,
    });
  }

  upload(picture: ImageBitmap, isColor: boolean, owner: Resources): GPUTextureView {
    const size = [picture.width, picture.height];
    const texture = owner.texture('picture', {
      size,
      format: isColor ? 'rgba8unorm-srgb' : 'rgba8unorm',
      mipLevelCount: 1 + Math.floor(Math.log2(Math.max(...size))),
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT,
    });
    this.#device.queue.copyExternalImageToTexture({ source: picture }, { texture }, size);
    this.#fillMipmaps(texture);
    return texture.createView();
  }

  #createPipeline(format: GPUTextureFormat): GPURenderPipeline {
    const module = this.#device.createShaderModule(shader);
    const fragment = { module, targets: [{ format }] };
    return this.#device.createRenderPipeline({
      label: shader.label,
      layout: 'auto',
      vertex: { module },
      fragment,
    });
  }

  #fillMipmaps(texture: GPUTexture): void {
    const device = this.#device;
    const pipeline = this.#pipelines[texture.format] ?? this.#createPipeline(texture.format);
    this.#pipelines[texture.format] = pipeline;
    const bilinear = this.sampler();
    const encoder = device.createCommandEncoder({ label: shader.label });
    const view = (baseMipLevel: number): GPUTextureView =>
      texture.createView({ baseMipLevel, mipLevelCount: 1 });
    for (let level = 1; level < texture.mipLevelCount; level++) {
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: view(level), loadOp: 'clear', storeOp: 'store' }],
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindGroup(device, pipeline, shader, { larger: view(level - 1), bilinear }));
      pass.draw(3);
      pass.end();
    }
    device.queue.submit([encoder.finish()]);
  }
}
