import { FRAME_BYTES, type FrameData, SCENERY_BYTES } from '../../engine/frame-data.ts';
import { MEMBER_BYTES, MEMBER_WORDS } from '../../engine/members/member-records.ts';
import { Feature } from '../../engine/pack/features.ts';
import type { PackedModel } from '../../engine/pack/packed-model.ts';
import type { CrowdEntry, CrowdTable } from '../../engine/scene/crowd-table.ts';
import { GpuRoster } from '../../engine/webgpu/gpu-roster.ts';
import { KeptBuffers } from '../../engine/webgpu/kept-buffers.ts';
import { createKernels, type Kernels } from '../../engine/webgpu/kernels.ts';
import type { PassTimer } from '../../engine/webgpu/pass-timer.ts';
import { polled } from '../../engine/webgpu/poll-device.ts';
import { readPose } from '../../engine/webgpu/pose-chunks.ts';
import { type Bindings, Resources } from '../../engine/webgpu/resources.ts';
import { messageOf, RigstageError } from '../../rig/error.ts';
import {
  type Backend,
  type BackendOptions,
  type Canvas,
  type Drawn,
  type Frame,
  NO_MEMORY,
  noRoomFor,
  type ReadPose,
  type SceneryFrame,
  type TimedDraw,
  type Traffic,
  type TrialResult,
} from '../backend.ts';
import { canvasSurface } from './canvas-surface.ts';
import type { ComputeRaster } from './compute-raster.ts';
import { DrawPipelines } from './draw-pipelines.ts';
import { encodeEmpty, FramePlan, type PlanTools } from './frame-plan.ts';
import { GpuModel } from './gpu-model.ts';
import type { GpuScenery } from './gpu-scenery.ts';
import { Pictures } from './pictures.ts';
import { loadRaster, RasterChoice } from './raster-choice.ts';
import { DEPTH_FORMAT, type Surface, Target } from './target.ts';

const NOTHING_DRAWN: Drawn = { visible: 0, triangles: 0 };

/** Culls, sorts and poses in compute passes, then draws indirectly. It needs a device and a surface, not a browser. */
export class WebGpuBackend implements Backend, PlanTools {
  readonly adapter: string;
  readonly maxSize: number;
  readonly traffic: Traffic = { drawCalls: 0, uploadedBytes: 0 };
  readonly device: GPUDevice;
  readonly kernels: Kernels;
  readonly pipelines: DrawPipelines;
  readonly target: Target;
  readonly models = new Map<PackedModel, GpuModel>();
  readonly tuning: RasterChoice | undefined;
  readonly #pictures: Pictures;
  readonly #frame: GPUBuffer;
  readonly #kept: KeptBuffers;
  #roster: GpuRoster | undefined;
  #plan: FramePlan | undefined;
  readonly #forcedRaster: ComputeRaster | undefined;
  /** The words of `Culling` in shaders/engine/webgpu/cull.wgsl, as last written. */
  #cullingWords = [0, 0];
  readonly #culling: GPUBuffer;
  readonly #sceneryUniforms: GPUBuffer;
  /** With a stand-in for the shadow map, which a shader binds even if its features never read it. */
  readonly #unshadowed: Bindings;
  #bindings: Bindings;
  #scenery: GpuScenery | undefined;
  #writtenScenery: SceneryFrame | undefined;
  #shadowPlan: FramePlan | undefined;

  /** Takes the device over: `dispose` destroys it. */
  static async create(device: GPUDevice, surface: Surface, options: BackendOptions): Promise<WebGpuBackend> {
    device.onuncapturederror = ({ error }) =>
      error instanceof GPUOutOfMemoryError ? options.onLost(NO_MEMORY) : options.onError(error.message);
    void device.lost.then(({ message }) => options.onLost(message || 'the device was lost'));
    const { antialias, rasterizer } = options;
    const target = new Target(device, surface, antialias);
    // The compute rasteriser draws four samples a pixel.
    const forced = antialias && rasterizer === 'compute' ? loadRaster(device, target) : undefined;
    const [kernels, raster] = await Promise.all([createKernels(device), forced]);
    return new WebGpuBackend(device, kernels, target, antialias && rasterizer === 'auto' ? 'auto' : raster);
  }

  static onCanvas(device: GPUDevice, canvas: Canvas, options: BackendOptions): Promise<WebGpuBackend> {
    return WebGpuBackend.create(device, canvasSurface(device, canvas), options);
  }

  private constructor(
    device: GPUDevice,
    kernels: Kernels,
    target: Target,
    raster: ComputeRaster | 'auto' | undefined,
  ) {
    const { vendor, architecture, description, isFallbackAdapter } = device.adapterInfo;
    const resources = new Resources(device, 'stage');
    // Firefox names no adapter.
    const unnamed = isFallbackAdapter ? 'unnamed software adapter' : 'unnamed adapter';
    this.adapter = description || `${vendor} ${architecture}`.trim() || unnamed;
    this.maxSize = device.limits.maxTextureDimension2D;
    this.device = device;
    this.kernels = kernels;
    this.target = target;
    this.pipelines = new DrawPipelines(device, target);
    if (raster === 'auto')
      this.tuning = new RasterChoice(device, target, (...trial) => this.#drawUnseen(...trial));
    else this.#forcedRaster = raster;
    this.#kept = new KeptBuffers(device);
    this.#pictures = new Pictures(resources);
    this.#culling = resources.buffer('culling', GPUBufferUsage.UNIFORM, 8);
    this.#frame = resources.buffer('frame', GPUBufferUsage.UNIFORM, FRAME_BYTES);
    this.#sceneryUniforms = resources.buffer('scenery', GPUBufferUsage.UNIFORM, SCENERY_BYTES);
    const usage = GPUTextureUsage.TEXTURE_BINDING;
    this.#unshadowed = {
      frame: this.#frame,
      culling: this.#culling,
      scenery: this.#sceneryUniforms,
      shadowMap: resources.texture('no shadows', { size: [1, 1], format: DEPTH_FORMAT, usage }).createView(),
      shadowSampler: device.createSampler({
        label: 'shadows',
        compare: 'less-equal',
        minFilter: 'linear',
        magFilter: 'linear',
      }),
    };
    this.#bindings = this.#unshadowed;
  }

  async loadScenery(): Promise<void> {
    const { GpuScenery } = await import('./gpu-scenery.ts');
    this.#scenery ??= new GpuScenery(this, this.target);
    this.target.drawFloor = (...floor) => this.#scenery?.drawFloor(...floor, this.#bindings);
  }

  async addModel(model: PackedModel, variants: readonly number[]): Promise<void> {
    // Using a buffer that found no memory is a validation error too, so both kinds are caught.
    this.device.pushErrorScope('validation');
    this.device.pushErrorScope('out-of-memory');
    this.models.set(model, new GpuModel(this.device, model, this.#pictures));
    const scopes = Promise.all([this.device.popErrorScope(), this.device.popErrorScope()]);
    const [[memory, refusal]] = await Promise.all([
      scopes,
      ...variants.map((features) => this.pipelines.variants.prepare(features)),
    ]);
    if (memory) throw noRoomFor(model);
    if (refusal) throw new RigstageError('gpu', `WebGPU refused ${model.name}: ${refusal.message}`);
  }

  removeModel(model: PackedModel): void {
    this.models.get(model)?.destroy();
    this.models.delete(model);
  }

  setRoster(roster: CrowdTable): void {
    this.#plan?.destroy();
    this.#shadowPlan?.destroy();
    this.#plan = this.#shadowPlan = undefined;
    const shadowMap = roster.lights & Feature.SHADOWED ? this.#scenery?.shadowMap : undefined;
    this.#bindings = { ...this.#unshadowed, ...(shadowMap && { shadowMap }) };
    this.#roster?.destroy();
    this.#kept.release();
    this.#roster =
      roster.memberCount > 0
        ? new GpuRoster(this.device, this.kernels, this.#bindings, roster, this.#kept.claim)
        : undefined;
    this.traffic.uploadedBytes += roster.motionRows * 16;
    this.tuning?.setRoster(roster);
  }

  writeMotion(row: number, words: Uint32Array<ArrayBuffer>): void {
    if (this.#roster) this.#write(this.#roster.models, 16 * row, words);
  }

  writeMembers({ crowd, firstMember }: CrowdEntry, first: number, end: number): void {
    const words = crowd.records.words.subarray(first * MEMBER_WORDS, end * MEMBER_WORDS);
    if (this.#roster) this.#write(this.#roster.members, (firstMember + first) * MEMBER_BYTES, words);
  }

  #write(buffer: GPUBuffer, offset: number, data: ArrayBufferView<ArrayBuffer>): void {
    this.device.queue.writeBuffer(buffer, offset, data);
    this.traffic.uploadedBytes += data.byteLength;
  }

  #planFor(frame: Frame, raster: ComputeRaster | undefined): FramePlan | undefined {
    const sheet = raster?.sheetFor(frame);
    if (this.#roster && (this.#plan?.blended !== frame.blended || this.#plan.small?.sheet !== sheet)) {
      this.#plan?.destroy();
      this.#plan = new FramePlan(this, this.#roster, frame.blended, raster && sheet && { raster, sheet });
    }
    return this.#plan;
  }

  /** `thinning` is 0, except in a trial. */
  #submit(frame: Frame, plan: FramePlan | undefined, thinning: number, timer?: PassTimer): void {
    const rasterise = plan?.small ? 1 : 0;
    if (this.#cullingWords[0] !== rasterise || this.#cullingWords[1] !== thinning) {
      this.#cullingWords = [rasterise, thinning];
      this.#write(this.#culling, 0, new Uint32Array(this.#cullingWords));
    }
    this.#write(this.#frame, 0, frame.data.floats);
    const encoder = this.device.createCommandEncoder();
    if (plan) plan.encode(encoder, frame, thinning === 0, timer);
    else encodeEmpty(this.target, encoder, frame, true, timer);
    this.device.queue.submit([encoder.finish()]);
  }

  /** The light's view is a frame of its own, submitted first, so both share the buffers for culling. */
  #prepareScenery(frame: Frame, scenery: SceneryFrame, timer?: PassTimer): void {
    if (scenery !== this.#writtenScenery) this.#write(this.#sceneryUniforms, 0, scenery.floats);
    this.#writtenScenery = scenery;
    if (scenery.floor !== undefined) this.traffic.drawCalls++;
    if (!scenery.shadow || !this.#roster || !this.#scenery) return;
    this.#shadowPlan ??= this.#scenery.planShadows(this.#roster);
    this.#submit({ ...frame, ...scenery.shadow }, this.#shadowPlan, 0, timer);
    this.traffic.drawCalls += this.#shadowPlan.draws.count;
  }

  draw(frame: Frame, timer?: PassTimer): void {
    if (frame.scenery) this.#prepareScenery(frame, frame.scenery, timer);
    const plan = this.#planFor(frame, this.#forcedRaster ?? this.tuning?.chosen);
    this.#kept.sweep();
    this.#submit(frame, plan, 0, timer);
    this.traffic.drawCalls += plan?.draws.count ?? 0;
  }

  divert(canvas: Canvas): () => void {
    const { surface } = this.target;
    this.target.surface = canvasSurface(this.device, canvas);
    return () => {
      this.target.surface = surface;
      canvas.getContext('webgpu')?.unconfigure();
    };
  }

  async #drawUnseen(frame: Frame, raster: ComputeRaster | undefined, thinning: number): Promise<TrialResult> {
    const plan = this.#planFor(frame, raster);
    await this.finished();
    const started = performance.now();
    // The floor would cost both rasterisers the same, and hide their difference.
    this.#submit({ ...frame, scenery: undefined }, plan, thinning);
    await this.finished();
    return { time: performance.now() - started, triangles: (await this.readDrawn()).triangles };
  }

  async loadTimer(): Promise<TimedDraw> {
    const { PassTimer } = await import('../../engine/webgpu/pass-timer.ts');
    return async (frame) => {
      const timer = this.device.features.has('timestamp-query') ? new PassTimer(this.device) : undefined;
      this.draw(frame, timer);
      return timer?.read().catch(() => undefined);
    };
  }

  finished(): Promise<void> {
    // It rejects only when the device is lost, which is reported by itself.
    return polled(this.device, this.device.queue.onSubmittedWorkDone()).catch(() => {});
  }

  async loadPoseReader(): Promise<ReadPose> {
    return (...wanted) => this.#readPose(...wanted);
  }

  #readPose(data: FrameData, troupe: CrowdEntry, member: number): Promise<Float32Array> {
    this.#write(this.#frame, 0, data.floats);
    return readPose(this.device, this.kernels, this.#roster as GpuRoster, troupe, member).catch(
      (error: unknown) => {
        throw new RigstageError(
          'gpu',
          `The GPU was lost while a pose was being read (${messageOf(error)}). Try again.`,
        );
      },
    );
  }

  readDrawn(): Promise<Drawn> {
    if (!this.#roster || !this.#plan) return Promise.resolve(NOTHING_DRAWN);
    return Promise.all([this.#roster.readVisible(), this.#plan.draws.readTriangles()]).then(
      ([visible, triangles]) => ({ visible, triangles }),
      () => NOTHING_DRAWN,
    );
  }

  /** WebGPU reports them unasked. */
  reportErrors(): void {}

  dispose(): void {
    // Reads that are under way finish first.
    void this.finished().then(() => this.device.destroy());
  }
}
