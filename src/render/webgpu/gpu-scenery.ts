import cast from '../../../shaders/render/cast.wgsl?webgpu';
import floor from '../../../shaders/render/floor.wgsl?webgpu';
import { isBlended } from '../../engine/pack/features.ts';
import type { GpuRoster } from '../../engine/webgpu/gpu-roster.ts';
import { type Bindings, Resources, usePipeline } from '../../engine/webgpu/resources.ts';
import { type RenderVariants, renderVariants } from '../../engine/webgpu/variants.ts';
import type { Frame } from '../backend.ts';
import { casterFeatures, SLOPE_BIAS } from '../scenery/casters.ts';
import { SHADOW_MAP_SIZE } from '../scenery/shadow-camera.ts';
import { blendState, VERTEX_BUFFERS } from './draw-pipelines.ts';
import { FramePlan, type PlanTools } from './frame-plan.ts';
import { DEPTH_FORMAT, type Target } from './target.ts';

/** The shadow map with the passes that fill it, and the floor. */
export class GpuScenery {
  readonly #device: GPUDevice;
  readonly #casters: RenderVariants;
  readonly #floors: RenderVariants;
  readonly #tools: PlanTools;
  #map: GPUTextureView | undefined;

  constructor({ device, kernels, models }: PlanTools, target: Target) {
    const [castModule, floorModule] = [cast, floor].map((shader) => device.createShaderModule(shader));
    const depth = { format: DEPTH_FORMAT, depthWriteEnabled: true } as const;
    this.#device = device;
    // Both sides of a triangle cast, so its winding does not matter.
    this.#casters = renderVariants(device, (features) => ({
      label: `cast with features ${features}`,
      layout: 'auto',
      vertex: { module: castModule, constants: { features }, buffers: VERTEX_BUFFERS },
      fragment: { module: castModule, constants: { features }, targets: [] },
      depthStencil: { ...depth, depthCompare: 'less-equal', depthBiasSlopeScale: SLOPE_BIAS },
    }));
    this.#floors = renderVariants(device, (features) => ({
      label: `floor with features ${features}`,
      layout: 'auto',
      vertex: { module: floorModule },
      fragment: {
        module: floorModule,
        constants: { features },
        targets: [{ format: target.format, blend: blendState(features) }],
      },
      depthStencil: { ...depth, depthCompare: 'less-equal', depthWriteEnabled: !isBlended(features) },
      multisample: { count: target.sampleCount },
    }));
    this.#tools = {
      device,
      kernels,
      models,
      casts: true,
      pipelines: {
        use: (encoder, features, bindings) =>
          usePipeline(device, encoder, this.#casters.get(casterFeatures(features)), cast, bindings),
      },
      target: {
        layout: { colorFormats: [], depthStencilFormat: DEPTH_FORMAT },
        beginPass: (encoder, _frame, first, _last, timer) =>
          encoder.beginRenderPass({
            timestampWrites: timer?.writes('shadow'),
            colorAttachments: [],
            depthStencilAttachment: {
              view: this.shadowMap,
              depthLoadOp: first ? 'clear' : 'load',
              depthStoreOp: 'store',
              depthClearValue: 1,
            },
          }),
      },
    };
  }

  /** It is made when first asked for, and lasts as long as the device. */
  get shadowMap(): GPUTextureView {
    this.#map ??= new Resources(this.#device, 'scenery')
      .texture('shadow map', {
        size: [SHADOW_MAP_SIZE, SHADOW_MAP_SIZE],
        format: DEPTH_FORMAT,
        usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
      })
      .createView();
    return this.#map;
  }

  /** The commands that draw a roster into the shadow map. They cull and pose for whichever view `frame` holds. */
  planShadows(roster: GpuRoster): FramePlan {
    const blended = roster.roster.entries.filter((troupe) => troupe.blended.length > 0);
    return new FramePlan(this.#tools, roster, blended);
  }

  /** Draws the frame's floor, if whether it is blended is as `blended` says. */
  drawFloor(pass: GPURenderPassEncoder, { scenery }: Frame, blended: boolean, bindings: Bindings): void {
    if (scenery?.floor === undefined || isBlended(scenery.floor) !== blended) return;
    usePipeline(this.#device, pass, this.#floors.get(scenery.floor), floor, bindings);
    pass.draw(3);
  }
}
