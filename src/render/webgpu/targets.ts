import {
  type Destroyable,
  type Dimensions,
  EXACT,
  Resizable,
  type Shortfall,
} from '../../engine/resizable.ts';
import { Resources } from '../../engine/webgpu/resources.ts';
import type { Frame, TargetSizes } from '../frame.ts';
import type { Target } from '../passes/pass.ts';

export const DEPTH_FORMAT = 'depth24plus';

/** Where frames go: a canvas, or any other source of textures. */
export interface Surface {
  readonly format: GPUTextureFormat;
  nextTexture(width: number, height: number): GPUTexture;
}

interface Attachments extends Destroyable {
  readonly depth: GPUTextureView;
  /** Only for a picture with MSAA. */
  readonly samples: GPUTextureView | undefined;
}

/** The surface with depth and MSAA textures of its size, and the shadow map. */
export class Targets {
  readonly format: GPUTextureFormat;
  readonly sampleCount: number;
  /** Another of the same format may take its place. */
  surface: Surface;
  readonly #picture: Resizable<Dimensions, Attachments>;
  readonly #shadowMap: Resizable<Dimensions, Attachments>;

  constructor(device: GPUDevice, surface: Surface, antialias: boolean) {
    const { RENDER_ATTACHMENT, TEXTURE_BINDING } = GPUTextureUsage;
    this.format = surface.format;
    this.sampleCount = antialias ? 4 : 1;
    this.surface = surface;
    const attachments = (
      name: Target,
      sampleCount: number,
      usage: number,
    ): Resizable<Dimensions, Attachments> =>
      new Resizable(EXACT, (size) => {
        const resources = new Resources(device, name);
        const create = (name: string, format: GPUTextureFormat): GPUTextureView =>
          resources.texture(name, { size: [...size], format, sampleCount, usage }).createView();
        return {
          depth: create('depth', DEPTH_FORMAT),
          samples: sampleCount > 1 ? create('samples', this.format) : undefined,
          destroy: () => resources.destroy(),
        };
      });
    this.#picture = attachments('picture', this.sampleCount, RENDER_ATTACHMENT);
    this.#shadowMap = attachments('shadow map', 1, RENDER_ATTACHMENT | TEXTURE_BINDING);
  }

  shortfalls({ size, shadowMapSize }: TargetSizes): (Shortfall | undefined)[] {
    return [this.#picture.shortfall(size), this.#shadowMap.shortfall(shadowMapSize)];
  }

  shadowMap({ shadowMapSize }: Frame): GPUTextureView {
    return this.#shadowMap.take(shadowMapSize).depth;
  }

  /** A target's first pass clears it. A pass that `shows` the picture resolves it, and keeps neither depth nor samples. */
  describePass(target: Target, frame: Frame, isFirst: boolean, shows: boolean): GPURenderPassDescriptor {
    const loadOp = isFirst ? 'clear' : 'load';
    const depth = { depthLoadOp: loadOp, depthClearValue: 1 } as const;
    if (target === 'shadow map') {
      const view = this.shadowMap(frame);
      return { colorAttachments: [], depthStencilAttachment: { ...depth, view, depthStoreOp: 'store' } };
    }
    const { depth: view, samples } = this.#picture.take(frame.size);
    // Asking a canvas for its texture replaces the picture that it shows.
    const shown = (): GPUTextureView => this.surface.nextTexture(...frame.size).createView();
    const clearValue = [...frame.background];
    const storeOp = shows ? 'discard' : 'store';
    const color: GPURenderPassColorAttachment = samples
      ? { view: samples, resolveTarget: shows ? shown() : undefined, loadOp, storeOp, clearValue }
      : { view: shown(), loadOp, storeOp: 'store', clearValue };
    return { colorAttachments: [color], depthStencilAttachment: { ...depth, view, depthStoreOp: storeOp } };
  }
}
