import { type Chunk, planRounds } from '../../engine/chunks.ts';
import { bindsItsModel, clusterKind, isClustered } from '../../engine/pack/cluster-kinds.ts';
import { rasterFeatures } from '../../engine/pack/features.ts';
import { type PackedModel, shownLevels } from '../../engine/pack/packed-model.ts';
import type { CrowdEntry } from '../../engine/scene/crowd-table.ts';
import type { GpuRoster } from '../../engine/webgpu/gpu-roster.ts';
import { IndirectDraws } from '../../engine/webgpu/indirect-draws.ts';
import { type Dispatch, encodeDispatches, type Kernels, sizedByGpu } from '../../engine/webgpu/kernels.ts';
import type { PassTimer } from '../../engine/webgpu/pass-timer.ts';
import { ENTRY_BYTES, poseChunks, smallListBytes } from '../../engine/webgpu/pose-chunks.ts';
import { type Bindings, Resources } from '../../engine/webgpu/resources.ts';
import type { Frame } from '../backend.ts';
import type { ComputeRaster, Sheet } from './compute-raster.ts';
import type { DrawPipelines } from './draw-pipelines.ts';
import type { GpuModel } from './gpu-model.ts';
import type { Target } from './target.ts';

/** Half of what a shader may see of one buffer by default. */
const PALETTE = { capacity: Math.floor(2 ** 26 / ENTRY_BYTES), alignment: 1 };
/** Three counts of workgroups. */
const SIZE_BYTES = 12;

export interface PlanTools {
  readonly device: GPUDevice;
  readonly kernels: Kernels;
  readonly pipelines: Pick<DrawPipelines, 'use'>;
  readonly target: Pick<Target, 'layout' | 'beginPass' | 'drawFloor'>;
  readonly models: ReadonlyMap<PackedModel, GpuModel>;
  /** Whether the target is the shadow map. */
  readonly casts?: boolean;
}

/** The compute rasteriser, with buffers of the frame's size. */
export interface SmallRoute {
  readonly raster: ComputeRaster;
  readonly sheet: Sheet;
}

/** A compute pass, then a render pass. */
interface Step {
  readonly dispatches: readonly Dispatch[];
  readonly opaque: readonly GPURenderBundle[];
  readonly blended: readonly GPURenderBundle[];
}

const memberCount = (chunks: readonly Chunk[]): number => chunks.reduce((sum, { count }) => sum + count, 0);

/** A frame with no members. */
export function encodeEmpty(
  target: PlanTools['target'],
  encoder: GPUCommandEncoder,
  frame: Frame,
  shown: boolean,
  timer?: PassTimer,
): void {
  const pass = target.beginPass(encoder, frame, true, shown, timer);
  target.drawFloor?.(pass, frame, true);
  pass.end();
}

/** All the commands of a frame, prepared once for a roster. Only the GPU knows how many members each draw has. */
export class FramePlan {
  readonly blended: readonly CrowdEntry[];
  readonly small: SmallRoute | undefined;
  readonly draws: IndirectDraws;
  readonly #tools: PlanTools;
  readonly #roster: GpuRoster;
  readonly #resources: Resources;
  readonly #smallList: GPUBuffer;
  readonly #poseSizes: GPUBuffer;
  readonly #bindings: Bindings;
  readonly #steps: readonly Step[];

  constructor(tools: PlanTools, roster: GpuRoster, blended: readonly CrowdEntry[], small?: SmallRoute) {
    const { device, kernels } = tools;
    const resources = new Resources(device, 'frame');
    const rounds = planRounds(roster.roster.entries, blended, (troupe) => troupe.count, PALETTE);
    const chunks = rounds.flatMap((round) => round.chunks);
    const entries = Math.max(0, ...rounds.map((round) => round.entries));
    const viewer = tools.casts ? 'light' : 'camera';
    this.blended = blended;
    this.small = small;
    // With the compute rasteriser, a level has two groups: small members and others.
    this.draws = new IndirectDraws(resources, roster, rounds, ({ levels }) =>
      tools.casts ? levels.length : shownLevels(levels) * (small ? 2 : 1),
    );
    this.#tools = tools;
    this.#roster = roster;
    this.#resources = resources;
    this.#smallList = roster.claim(
      `${viewer} small members`,
      smallListBytes(small ? Math.max(0, ...rounds.map((round) => memberCount(round.chunks))) : 0),
    );
    this.#poseSizes = resources.buffer(
      'pose sizes',
      GPUBufferUsage.STORAGE | GPUBufferUsage.INDIRECT,
      SIZE_BYTES * rounds.length,
    );
    this.#bindings = {
      poseSizes: this.#poseSizes,
      ...roster.bindings,
      ...small?.sheet,
      palette: roster.claim(`${viewer} palette`, entries * ENTRY_BYTES),
      draws: this.draws.buffer,
      smallList: this.#smallList,
    };
    const lastOpaque = chunks.findLast((chunk) => !chunk.blended);
    this.#steps = rounds.map((round, index) => ({
      dispatches: [
        ...(index === 0 ? [...roster.dispatches, kernels.countDraws(this.draws.count, this.#bindings)] : []),
        sizedByGpu(
          poseChunks(resources, kernels, roster, this.#bindings, round.chunks, 'meshBinds'),
          this.#poseSizes,
          SIZE_BYTES * index,
        ),
        ...this.#rasterise(round.chunks),
      ],
      opaque: this.#record(
        round.chunks.filter((chunk) => !chunk.blended),
        lastOpaque,
      ),
      blended: this.#record(round.chunks.filter((chunk) => chunk.blended)),
    }));
  }

  #modelOf({ troupe }: Chunk): GpuModel {
    return this.#tools.models.get(troupe.crowd.model) as GpuModel;
  }

  /** A dispatch for each set of features, whichever models have it, and for each batch that binds its model. */
  #rasterise(chunks: readonly Chunk[]): Dispatch[] {
    const dispatches = new Map<string, Dispatch>();
    for (const chunk of chunks) {
      const { crowd, detail } = chunk.troupe;
      if (!this.small || detail.levels.every((level) => level.smallScale === 0)) continue;
      for (const batch of crowd.model.batches.filter(isClustered)) {
        // `Selection` in shaders/render/webgpu/raster.wgsl.
        const words = [clusterKind(batch), bindsItsModel(batch) ? this.#roster.detailStart(chunk.troupe) : 0];
        if (dispatches.has(words.join())) continue;
        const selection = this.#resources.buffer('selection', GPUBufferUsage.UNIFORM, new Uint32Array(words));
        const bindings = { ...this.#bindings, ...this.#modelOf(chunk).batches[batch.index], selection };
        const features = rasterFeatures(batch.features, this.#roster.roster.lights);
        dispatches.set(words.join(), this.small.raster.dispatch(features, memberCount(chunks), bindings));
      }
    }
    return [...dispatches.values()];
  }

  /** What the compute rasteriser drew joins the frame after the last opaque chunk, before anything is blended. */
  #record(chunks: readonly Chunk[], lastOpaque?: Chunk): GPURenderBundle[] {
    if (chunks.length === 0) return [];
    const { device, pipelines, target } = this.#tools;
    const encoder = device.createRenderBundleEncoder(target.layout);
    for (const chunk of chunks) {
      const model = this.#modelOf(chunk);
      model.bind(encoder, chunk.troupe.detail);
      for (const batch of chunk.batches) {
        pipelines.use(encoder, batch.features, { ...this.#bindings, ...model.batches[batch.index] });
        this.draws.encode(encoder, chunk, batch);
      }
      if (chunk === lastOpaque)
        this.small?.raster.composite(encoder, this.#roster.roster.lights, this.#bindings);
    }
    return [encoder.finish({ label: 'round' })];
  }

  /** A frame that is not `shown` is drawn but never resolved. */
  encode(encoder: GPUCommandEncoder, frame: Frame, shown: boolean, timer?: PassTimer): void {
    const { target } = this.#tools;
    const steps = this.#steps;
    encoder.clearBuffer(this.#roster.tally);
    encoder.clearBuffer(this.#poseSizes);
    if (this.small) encoder.clearBuffer(this.small.sheet.tiles);
    if (steps.length === 0) encodeEmpty(target, encoder, frame, shown, timer);
    const lastOpaque = Math.max(
      steps.findLastIndex(({ opaque }) => opaque.length > 0),
      0,
    );
    steps.forEach(({ dispatches, opaque, blended }, step) => {
      if (this.small) encoder.clearBuffer(this.#smallList, 0, 4);
      encodeDispatches(encoder, dispatches, timer);
      const pass = target.beginPass(encoder, frame, step === 0, shown && step === steps.length - 1, timer);
      pass.executeBundles(opaque);
      if (step === lastOpaque) target.drawFloor?.(pass, frame, true);
      pass.executeBundles(blended);
      pass.end();
    });
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
