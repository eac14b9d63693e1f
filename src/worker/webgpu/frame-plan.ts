import { type Chunk, planRounds } from '../chunks.ts';
import type { Batch, PackedModel } from '../pack/packed-model.ts';
import type { Troupe } from '../scene/roster.ts';
import type { DrawPipelines } from './draw-pipelines.ts';
import type { GpuModel } from './gpu-model.ts';
import type { GpuRoster } from './gpu-roster.ts';
import type { Dispatch, Kernels } from './kernels.ts';
import { ENTRY_BYTES, poseChunks } from './pose-chunks.ts';
import { Resources, readBuffer } from './resources.ts';
import { DEPTH_FORMAT, type Target } from './target.ts';

/** Half of what a shader may see of one buffer by default. */
const PALETTE = { capacity: Math.floor(2 ** 26 / ENTRY_BYTES), alignment: 1 };

/** `Draw` in shaders/webgpu/count_draws.wgsl. */
const DRAW_WORDS = 10;
const RUN_OFFSET = 20;
function drawRecord({ troupe, firstEntry, skip, count }: Chunk, batch: Batch): number[] {
  const { stride } = troupe.crowd.model.motion;
  return [batch.indexCount, 0, batch.firstIndex, 0, 0, firstEntry, stride, troupe.index, skip, count];
}

export interface PlanTools {
  readonly device: GPUDevice;
  readonly kernels: Kernels;
  readonly pipelines: DrawPipelines;
  readonly target: Target;
  readonly models: ReadonlyMap<PackedModel, GpuModel>;
}

/** A compute pass, then a render pass. */
export interface Step {
  readonly dispatches: readonly Dispatch[];
  readonly bundles: readonly GPURenderBundle[];
}

/** All the commands of a frame, prepared once for a roster. Only the GPU knows how many members each draw has. */
export class FramePlan {
  readonly blended: readonly Troupe[];
  readonly steps: readonly Step[];
  readonly drawCalls: number;
  readonly #resources: Resources;
  readonly #draws: GPUBuffer;

  constructor(
    { device, kernels, pipelines, target, models }: PlanTools,
    roster: GpuRoster,
    blended: readonly Troupe[],
  ) {
    const { STORAGE, INDIRECT, VERTEX, COPY_SRC } = GPUBufferUsage;
    const resources = new Resources(device, 'frame');
    const rounds = planRounds(roster.roster.troupes, blended, (troupe) => troupe.count, PALETTE);
    const records = rounds.flatMap(({ chunks }) =>
      chunks.flatMap((chunk) => chunk.batches.flatMap((batch) => drawRecord(chunk, batch))),
    );
    const draws = resources.buffer('draws', STORAGE | INDIRECT | VERTEX | COPY_SRC, new Uint32Array(records));
    const palette = resources.buffer(
      'palette',
      STORAGE,
      Math.max(0, ...rounds.map((round) => round.entries)) * ENTRY_BYTES,
    );
    const bindings = { ...roster.bindings, palette, draws };
    this.blended = blended;
    this.drawCalls = records.length / DRAW_WORDS;
    this.#resources = resources;
    this.#draws = draws;

    let offset = 0;
    this.steps = rounds.map(({ chunks }, round) => {
      const { format, sampleCount } = target;
      const encoder = device.createRenderBundleEncoder({
        colorFormats: [format],
        depthStencilFormat: DEPTH_FORMAT,
        sampleCount,
      });
      for (const { troupe, batches } of chunks) {
        const model = models.get(troupe.crowd.model) as GpuModel;
        encoder.setVertexBuffer(0, model.vertices);
        encoder.setIndexBuffer(model.indices, 'uint32');
        for (const batch of batches) {
          pipelines.use(encoder, batch.features, { ...bindings, ...model.bindingsOf(batch) });
          encoder.setVertexBuffer(1, draws, offset + RUN_OFFSET);
          encoder.drawIndexedIndirect(draws, offset);
          offset += 4 * DRAW_WORDS;
        }
      }
      const first = round === 0 ? [...roster.dispatches, kernels.countDraws(this.drawCalls, bindings)] : [];
      return {
        dispatches: [...first, poseChunks(resources, kernels, bindings, chunks)],
        bundles: [encoder.finish({ label: `round ${round}` })],
      };
    });
  }

  /** Of the last frame. */
  async readTriangles(): Promise<number> {
    const draws = new Uint32Array(await readBuffer(this.#resources.device, this.#draws));
    let triangles = 0;
    for (let at = 0; at < draws.length; at += DRAW_WORDS) triangles += (draws[at] / 3) * draws[at + 1];
    return triangles;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
