import {
  type Destroyable,
  type Dimensions,
  EXACT,
  Resizable,
  type Shortfall,
} from '../../engine/resizable.ts';
import { Resources } from '../../engine/webgpu/resources.ts';
import type { Frame } from '../frame.ts';

export const DEPTH_FORMAT = 'depth24plus';

/** Where frames go: a canvas, or any other source of textures. */
export interface Surface {
  readonly format: GPUTextureFormat;
  nextTexture(width: number, height: number): GPUTexture;
}

interface Attachments extends Destroyable {
  readonly depth: GPUTextureView;
  /** Only with MSAA. */
  readonly samples: GPUTextureView | undefined;
}

/** The surface with depth and MSAA textures of its size. */
export class Targets {
  readonly format: GPUTextureFormat;
  readonly sampleCount: number;
  /** Another of the same format may take its place. */
  surface: Surface;
  readonly #picture: Resizable<Dimensions, Attachments>;

  constructor(device: GPUDevice, surface: Surface, antialias: boolean) {
    const sampleCount = antialias ? 4 : 1;
    this.format = surface.format;
    this.sampleCount = sampleCount;
    this.surface = surface;
    this.#picture = new Resizable(EXACT, (size) => {
      const resources = new Resources(device, 'picture');
      const usage = GPUTextureUsage.RENDER_ATTACHMENT;
      const create = (name: string, format: GPUTextureFormat): GPUTextureView =>
        resources.texture(name, { size: [...size], format, sampleCount, usage }).createView();
      return {
        depth: create('depth', DEPTH_FORMAT),
        samples: antialias ? create('samples', this.format) : undefined,
        destroy: () => resources.destroy(),
      };
    });
  }

  shortfall(size: Dimensions): Shortfall | undefined {
    return this.#picture.shortfall(size);
  }

  /** The first pass clears the picture. A pass that `shows` it resolves it, and keeps neither depth nor samples. */
  describePass(frame: Frame, isFirst: boolean, shows: boolean): GPURenderPassDescriptor {
    const loadOp = isFirst ? 'clear' : 'load';
    const depth = { depthLoadOp: loadOp, depthClearValue: 1 } as const;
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
