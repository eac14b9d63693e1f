import type { PassTimer } from '../../engine/webgpu/pass-timer.ts';
import { Resources } from '../../engine/webgpu/resources.ts';
import type { Frame } from '../backend.ts';

export const DEPTH_FORMAT = 'depth24plus';

/** Where frames go: a canvas, or any other source of textures. */
export interface Surface {
  readonly format: GPUTextureFormat;
  nextTexture(width: number, height: number): GPUTexture;
}

interface Attachments {
  readonly width: number;
  readonly height: number;
  readonly depth: GPUTextureView;
  /** Absent without MSAA. */
  readonly samples: GPUTextureView | undefined;
}

/** The surface, with depth and MSAA textures of its size. */
export class Target {
  readonly format: GPUTextureFormat;
  readonly sampleCount: number;
  readonly layout: GPURenderBundleEncoderDescriptor;
  /** Another of the same format may take its place. */
  surface: Surface;
  /** An opaque floor is drawn at the start of a frame's first pass, and a blended one after all that is opaque. */
  drawFloor?: (pass: GPURenderPassEncoder, frame: Frame, blended: boolean) => void;
  readonly #resources: Resources;
  #attachments: Attachments | undefined;

  constructor(device: GPUDevice, surface: Surface, antialias: boolean) {
    this.format = surface.format;
    this.sampleCount = antialias ? 4 : 1;
    this.layout = {
      colorFormats: [this.format],
      depthStencilFormat: DEPTH_FORMAT,
      sampleCount: this.sampleCount,
    };
    this.surface = surface;
    this.#resources = new Resources(device, 'target');
  }

  #sized(width: number, height: number): Attachments {
    if (this.#attachments?.width === width && this.#attachments.height === height) return this.#attachments;
    const { sampleCount } = this;
    const create = (name: string, format: GPUTextureFormat): GPUTextureView =>
      this.#resources
        .texture(name, {
          size: [width, height],
          format,
          sampleCount,
          usage: GPUTextureUsage.RENDER_ATTACHMENT,
        })
        .createView();
    this.#resources.destroy();
    const samples = sampleCount > 1 ? create('samples', this.format) : undefined;
    this.#attachments = { width, height, depth: create('depth', DEPTH_FORMAT), samples };
    return this.#attachments;
  }

  /** A frame's first pass clears, and its last resolves. */
  beginPass(
    encoder: GPUCommandEncoder,
    frame: Frame,
    first: boolean,
    last: boolean,
    timer?: PassTimer,
  ): GPURenderPassEncoder {
    const { width, height, background } = frame;
    const { depth, samples } = this.#sized(width, height);
    // Asking a canvas for its texture replaces the picture that it shows.
    const shown = (): GPUTextureView => this.surface.nextTexture(width, height).createView();
    const clearValue = [...background];
    const loadOp = first ? 'clear' : 'load';
    const storeOp = last ? 'discard' : 'store';
    const color: GPURenderPassColorAttachment = samples
      ? { view: samples, resolveTarget: last ? shown() : undefined, loadOp, storeOp, clearValue }
      : { view: shown(), loadOp, storeOp: 'store', clearValue };
    const pass = encoder.beginRenderPass({
      timestampWrites: timer?.writes('draw'),
      colorAttachments: [color],
      depthStencilAttachment: { view: depth, depthLoadOp: loadOp, depthStoreOp: storeOp, depthClearValue: 1 },
    });
    if (first) this.drawFloor?.(pass, frame, false);
    return pass;
  }
}
