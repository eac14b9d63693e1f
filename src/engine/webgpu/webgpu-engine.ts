import { messageOf, RigstageError } from '../../rig/error.ts';
import type { Chunk, PaletteShape } from '../chunks.ts';
import { FRAME_BYTES, type FrameData } from '../frame-data.ts';
import {
  type Demand,
  type Drawn,
  GpuEngine,
  type MovementPass,
  outOfMemory,
  type Stills,
} from '../gpu-engine.ts';
import { MOST_STILLS, TABLE_ROWS } from '../impostors/table-rows.ts';
import { memberCapacity, memberRows } from '../members/member-array.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import { byCapacity, type Destroyable, Resizable } from '../resizable.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import type { CrowdTotals } from '../scene/crowd-totals.ts';
import {
  ARGUMENT_BYTES,
  DISPATCH_BYTES,
  DrawList,
  drawListBytes,
  type ListContext,
  PALETTE,
  type Round,
} from './draw-list.ts';
import { createKernels, type Dispatch, encodeDispatches, type Kernels, sizedByGpu } from './kernels.ts';
import type { PassTimer } from './pass-timer.ts';
import { type Bindings, Resources, readBuffer } from './resources.ts';
import {
  CHUNK_BYTES,
  COUNTERS,
  COUNTERS_WORDS,
  CROWD_BYTES,
  chunkWords,
  crowdWords,
  type DetailStarts,
  GROUPS_A_LIST,
  IMPOSTOR_DRAW,
  IMPOSTOR_DRAW_WORDS,
  listOf,
  marksBytes,
  PALETTE_ENTRY_BYTES,
  SEEN_BYTES,
  smallListBytes,
} from './tables.ts';

export interface CullOptions {
  /** Whether to set small members aside for the compute rasteriser, in `bindings.smallList`. */
  readonly splitsSmall?: boolean;
  /** For autotuning: only one in so many of the small members is listed, and no other. */
  readonly thinning?: number;
  readonly timer?: PassTimer;
}

/** Bytes of the buffers that grow with the crowds, other than the members'. */
const bufferSizes = (totals: CrowdTotals) => ({
  models: 16 * (totals.motionRows + totals.detailRows),
  crowds: CROWD_BYTES * totals.crowds,
  seen: SEEN_BYTES * totals.listed,
  merged: SEEN_BYTES * totals.listed,
  impostors: 8 * totals.members,
  palette: PALETTE_ENTRY_BYTES * totals.paletteEntries,
  smallList: smallListBytes(totals.posedMembers),
  poseSizes: DISPATCH_BYTES * totals.rounds,
  cameraDraws: drawListBytes(totals),
  shadowDraws: drawListBytes(totals),
});
type BufferName = keyof ReturnType<typeof bufferSizes>;

/**
 * Safari 26 checks all the indirect draws from one buffer through one scratch slot, which can hang the GPU (WebKit bug
 * 321876), so no test is safe. A buffer for each draw avoids that, but costs Chromium a pass for each. Chromium's
 * user agent names WebKit too, always as version 537.36.
 */
const mustSplitArguments = (): boolean =>
  /AppleWebKit\/(?!537\.36)/.test(globalThis.navigator?.userAgent ?? '');

/** It is a function of its own so that a device, which may outlive the engine, does not keep the engine alive. */
function watchForLoss(device: GPUDevice): { isLost: boolean } {
  const loss = { isLost: false };
  void device.lost.then(() => Object.assign(loss, { isLost: true }));
  return loss;
}

/** `marks` has a word for each place in `members`. */
type MemberBuffers = Destroyable & Record<'members' | 'marks', GPUBuffer>;

/** Culls, sorts and poses in compute passes, for indirect draws. */
export class WebGpuEngine extends GpuEngine {
  readonly device: GPUDevice;
  readonly paletteShape: PaletteShape;
  protected readonly memberArray: Resizable<number, MemberBuffers>;
  readonly #kernels: Kernels;
  readonly #resources: Resources;
  readonly #arrays = new Map<BufferName, Resizable<number, GPUBuffer>>();
  readonly #argumentBuffers: Resizable<number, Destroyable & { buffers: GPUBuffer[] }> | undefined;
  readonly #fixed: Record<'frame' | 'culling' | 'counters' | 'sheets' | 'impostorDraw', GPUBuffer>;
  /** What `poseStills` binds in place of the crowds'. */
  readonly #stills: Record<'members' | 'chunks' | 'seen' | 'seenCount', GPUBuffer>;
  /** The `width` of each pass of the sort. */
  readonly #sortWidths: GPUBuffer[];
  #buffers!: Record<BufferName | 'members' | 'marks', GPUBuffer>;
  #context!: ListContext;
  #cullAndSort: Dispatch[] = [];
  #sortImpostors: Dispatch[] = [];
  #lists: Partial<Record<'cameraDraws' | 'shadowDraws', DrawList>> = {};
  /** The words of `Culling` in shaders/engine/webgpu/cull.wgsl, as last written. */
  #culling = [0, 0];
  readonly #loss: { isLost: boolean };

  /** A caller that cannot draw in rounds asks for a larger palette. */
  static async create(device: GPUDevice, paletteShape = PALETTE): Promise<WebGpuEngine> {
    return new WebGpuEngine(device, await createKernels(device), paletteShape);
  }

  private constructor(device: GPUDevice, kernels: Kernels, paletteShape: PaletteShape) {
    super();
    const { STORAGE, UNIFORM, INDIRECT, VERTEX, COPY_SRC } = GPUBufferUsage;
    const resources = new Resources(device, 'engine');
    this.device = device;
    this.paletteShape = paletteShape;
    this.#kernels = kernels;
    this.#resources = resources;
    this.#fixed = {
      frame: resources.buffer('frame', UNIFORM, FRAME_BYTES),
      culling: resources.buffer('culling', UNIFORM, 8),
      counters: resources.buffer('counters', STORAGE | INDIRECT | COPY_SRC, 4 * COUNTERS_WORDS),
      sheets: resources.buffer('sheets', STORAGE, 16 * TABLE_ROWS),
      impostorDraw: resources.buffer(
        'impostor draw',
        STORAGE | INDIRECT | VERTEX | COPY_SRC,
        4 * IMPOSTOR_DRAW_WORDS,
      ),
    };
    this.#sortWidths = Array.from(
      { length: Math.ceil(Math.log2(this.#bytesLimit / SEEN_BYTES)) },
      (_, pass) => resources.buffer('sort width', UNIFORM, Uint32Array.of(2 ** pass)),
    );
    this.memberArray = new Resizable(byCapacity(256, memberCapacity(this.#bytesLimit / 16)), (places) => {
      const owner = new Resources(device, 'engine');
      return {
        members: owner.buffer('members', STORAGE, 16 * memberRows(places)),
        marks: owner.buffer('marks', STORAGE, marksBytes(places)),
        destroy: () => owner.destroy(),
      };
    });
    this.#stills = {
      members: resources.buffer('stills', STORAGE, 16 * memberRows(MOST_STILLS)),
      chunks: resources.buffer("stills' chunk", STORAGE, CHUNK_BYTES),
      seen: resources.buffer("stills' list", STORAGE, SEEN_BYTES * MOST_STILLS),
      seenCount: resources.buffer("stills' count", STORAGE, 4),
    };
    if (mustSplitArguments()) {
      this.#argumentBuffers = new Resizable(byCapacity(16, Infinity), (length) => {
        const owner = new Resources(device, 'engine');
        const buffers = Array.from({ length }, () => owner.buffer('arguments', INDIRECT, ARGUMENT_BYTES));
        return { buffers, destroy: () => owner.destroy() };
      });
    }
    this.#loss = watchForLoss(device);
  }

  get #bytesLimit(): number {
    return Math.min(this.device.limits.maxStorageBufferBindingSize, this.device.limits.maxBufferSize);
  }

  /** Its capacity is in words. */
  #createArray(name: string): Resizable<number, GPUBuffer> {
    const { STORAGE, INDIRECT, VERTEX, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const usage = STORAGE | INDIRECT | VERTEX | COPY_SRC | COPY_DST;
    return new Resizable(byCapacity(256, Math.floor(this.#bytesLimit / 4)), (words) =>
      this.device.createBuffer({ label: `engine ${name}`, size: 4 * words, usage }),
    );
  }

  #bufferDemands(totals: CrowdTotals): [BufferName, Resizable<number, GPUBuffer>, number][] {
    return (Object.entries(bufferSizes(totals)) as [BufferName, number][]).map(([name, bytes]) => {
      const array = this.#arrays.get(name) ?? this.#createArray(name);
      this.#arrays.set(name, array);
      return [name, array, bytes / 4];
    });
  }

  protected demands(totals: CrowdTotals): Demand[] {
    const demands = this.#bufferDemands(totals).map(([, array, words]): Demand => [array, words]);
    return this.#argumentBuffers ? [...demands, [this.#argumentBuffers, totals.draws]] : demands;
  }

  protected async loadMovement(): Promise<MovementPass> {
    return new (await import('../movement/webgpu-pass.ts')).WebGpuResolvePass(this, this.#bytesLimit);
  }

  protected async checked(create: () => void): Promise<void> {
    const { device } = this;
    // Using an object that found no memory is a validation error too, so both kinds are caught.
    device.pushErrorScope('validation');
    device.pushErrorScope('out-of-memory');
    let scopes: Promise<(GPUError | null)[]>;
    try {
      create();
    } finally {
      scopes = Promise.all([device.popErrorScope(), device.popErrorScope()]);
    }
    const [memory, refusal] = await scopes;
    if (this.#loss.isLost) throw new RigstageError('gpu', 'The GPU was lost. Try again.');
    if (memory) throw outOfMemory();
    if (refusal) throw new RigstageError('gpu', `WebGPU refused an upload: ${refusal.message}`);
  }

  /** By their names in the shaders: `frame` and `palette` for any draw, and more for the compute rasteriser. */
  get bindings(): Bindings {
    return this.#context.bindings;
  }

  get detailStarts(): DetailStarts {
    return this.#context.detailStarts;
  }

  protected setTable(totals: CrowdTotals): void {
    const { device, table } = this;
    const kernels = this.#kernels;
    const taken = this.#bufferDemands(totals).map(([name, array, words]) => [name, array.take(words)]);
    const { members, marks } = this.memberArray.take(totals.places);
    this.#buffers = { ...Object.fromEntries(taken), members, marks };

    const detailStarts = new Map<PackedModel, number>();
    let row = totals.motionRows;
    for (const model of table.modelStarts.keys()) {
      detailStarts.set(model, row);
      device.queue.writeBuffer(this.#buffers.models, 16 * row, model.detail.rows);
      row += model.detail.rows.length / 4;
    }
    device.queue.writeBuffer(
      this.#buffers.crowds,
      0,
      new Uint32Array(crowdWords(table.entries, detailStarts)),
    );

    const { counters } = this.#fixed;
    const shared = {
      ...this.#fixed,
      ...this.#buffers,
      crowds: { buffer: this.#buffers.crowds, size: CROWD_BYTES * Math.max(totals.crowds, 1) },
      seenCount: { buffer: counters, offset: 4 * COUNTERS.seenTotal, size: 4 },
      span: { buffer: counters, offset: 4 * COUNTERS.span, size: 8 },
    };
    let { seen, merged } = this.#buffers;
    this.#cullAndSort = [kernels.cull(totals.members, { ...shared, found: seen })];
    for (const width of this.#sortWidths.filter((_, pass) => 2 ** pass < totals.listed)) {
      const sort = kernels.sort(totals.listed, { ...shared, width, seen, merged });
      this.#cullAndSort.push(sizedByGpu(sort, counters, 4 * COUNTERS.sortSize));
      [seen, merged] = [merged, seen];
    }
    const lastPlace = table.entries.reduce(
      (most, entry) => Math.max(most, entry.firstMember + entry.count),
      0,
    );
    this.#sortImpostors = [kernels.countImpostors(1, shared), kernels.listImpostors(lastPlace, shared)];
    const argumentBuffers = this.#argumentBuffers?.take(totals.draws).buffers;
    const { paletteShape } = this;
    this.#context = {
      device,
      kernels,
      paletteShape,
      table,
      detailStarts,
      bindings: { ...shared, seen },
      argumentBuffers,
    };
    this.#lists = {};
  }

  /** Poses with another kernel from now on, as it must while some crowd has layers. Gives the one that it had. */
  swapPoseKernel(kernel: Kernels['pose']): Kernels['pose'] {
    const old = this.#kernels.pose;
    this.#kernels.pose = kernel;
    this.#lists = {};
    return old;
  }

  /** Uploads, and counts it in `traffic`. */
  write(buffer: GPUBuffer, offset: number, data: ArrayBufferView<ArrayBuffer>): void {
    this.device.queue.writeBuffer(buffer, offset, data);
    this.traffic.uploadedBytes += data.byteLength;
  }

  protected writeMotion(row: number, words: Uint32Array<ArrayBuffer>): void {
    this.write(this.#buffers.models, 16 * row, words);
  }

  protected writeMembers(row: number, words: Uint32Array<ArrayBuffer>): void {
    this.write(this.#buffers.members, 16 * row, words);
  }

  writeSheets(row: number, words: Uint32Array<ArrayBuffer>): void {
    this.write(this.#fixed.sheets, 16 * row, words);
  }

  /** The arguments that draw the last view's impostors, and where the vertex shader's `run` is. Nothing if it has none. */
  get impostorDraw(): { buffer: GPUBuffer; runOffset: number } | undefined {
    return this.impostors?.hasSheets
      ? { buffer: this.#fixed.impostorDraw, runOffset: 4 * IMPOSTOR_DRAW.first }
      : undefined;
  }

  #writeView(view: FrameData): void {
    view.setTime(this.time);
    this.write(this.#fixed.frame, 0, view.floats);
  }

  /** The draws that `cull` fills in for a view. They last until the table or the order of blending changes. */
  listFor(view: FrameData, splitsSmall = false): DrawList {
    const name = view.isCasting ? 'shadowDraws' : 'cameraDraws';
    const kind = view.isCasting ? 'shadow' : splitsSmall ? 'split' : 'camera';
    const blended = this.blendOrder(view);
    let list = this.#lists[name];
    if (list?.kind !== kind || list.blended !== blended) {
      list = new DrawList(this.#context, this.#buffers[name], kind, blended);
      this.#lists[name] = list;
    }
    return list;
  }

  /** Lists the members in a view. All views share their buffers, so submit `encoder` before the next call. */
  cull(encoder: GPUCommandEncoder, view: FrameData, options: CullOptions = {}): DrawList {
    const { splitsSmall, thinning = 0, timer } = options;
    const list = this.listFor(view, splitsSmall);
    const culling = [Number(list.kind === 'split'), thinning];
    if (culling.some((word, i) => word !== this.#culling[i]))
      this.write(this.#fixed.culling, 0, new Uint32Array(culling));
    this.#culling = culling;
    this.#writeView(view);
    encoder.clearBuffer(this.#fixed.counters);
    encoder.clearBuffer(this.#buffers.poseSizes);
    const sortImpostors = this.impostors?.hasSheets ? this.#sortImpostors : [];
    // Without sheets the table's limits must say so, whatever a cache has left there.
    if (sortImpostors.length > 0) encoder.clearBuffer(this.#buffers.marks);
    else encoder.clearBuffer(this.#fixed.sheets, 0, 16);
    encoder.clearBuffer(this.#fixed.impostorDraw);
    if (list.countDraws)
      encodeDispatches(
        encoder,
        [...this.#cullAndSort, ...sortImpostors, list.countDraws],
        timer?.writes('cull'),
      );
    list.copyArguments(encoder);
    return list;
  }

  /** Fills `bindings.palette` for the draws of one round of the last list. */
  pose(encoder: GPUCommandEncoder, round: Round, timer?: PassTimer): void {
    if (this.#culling[0]) encoder.clearBuffer(this.#buffers.smallList, 0, 4);
    encodeDispatches(encoder, [round.pose], timer?.writes('pose'));
  }

  /** Fills `bindings.palette` from its start, and leaves their view as `bindings.frame`. Submit `encoder` before the next call. */
  poseStills(encoder: GPUCommandEncoder, { entry, view, count, members }: Stills, timer?: PassTimer): void {
    this.write(this.#stills.members, 0, members);
    this.#poseApart(encoder, view, entry, 'meshBinds', 0, count, this.#stills.members, timer);
  }

  /** Poses a run of the members in `members`, whether they are in view or not. */
  #poseApart(
    encoder: GPUCommandEncoder,
    view: FrameData,
    entry: CrowdEntry,
    binds: 'meshBinds' | 'jointBinds',
    first: number,
    count: number,
    members: GPUBuffer,
    timer?: PassTimer,
  ): void {
    const stills = this.#stills;
    const chunk: Chunk = { entry, phase: 'opaque', skip: 0, count, firstEntry: 0 };
    const seen = Array.from({ length: count }, (_, index) => [
      listOf(chunk) * GROUPS_A_LIST,
      0,
      first + index,
    ]);
    this.write(stills.chunks, 0, new Uint32Array(chunkWords([chunk], this.detailStarts, binds)));
    this.write(stills.seen, 0, new Uint32Array(seen.flat()));
    this.write(stills.seenCount, 0, Uint32Array.of(count));
    this.#writeView(view);
    const pose = this.#kernels.pose(count, { ...this.bindings, ...stills, members });
    encodeDispatches(encoder, [pose], timer?.writes('bake'));
  }

  protected async readPalette(view: FrameData, entry: CrowdEntry, member: number): Promise<Float32Array> {
    const { device } = this;
    const { members, palette } = this.#buffers;
    const encoder = device.createCommandEncoder({ label: 'read a pose' });
    this.#poseApart(encoder, view, entry, 'jointBinds', entry.firstMember + member, 1, members);
    device.queue.submit([encoder.finish()]);
    const read = readBuffer(device, palette, entry.crowd.model.motion.jointStride * PALETTE_ENTRY_BYTES);
    try {
      return new Float32Array(await read);
    } catch (error) {
      const message = `The GPU was lost while a pose was being read (${messageOf(error)}). Try again.`;
      throw new RigstageError('gpu', message);
    }
  }

  /** A lost device has drawn nothing. */
  async readDrawn(): Promise<Drawn> {
    const list = this.#lists.cameraDraws;
    const nothing = { visible: 0, impostors: 0, computeRasterized: 0, triangles: 0 };
    if (!list) return nothing;
    const words = async (buffer: GPUBuffer): Promise<Uint32Array> =>
      new Uint32Array(await readBuffer(this.device, buffer));
    return Promise.all([
      words(this.#fixed.counters),
      words(this.#fixed.impostorDraw),
      list.readTriangles(),
    ]).then(
      ([counters, { [IMPOSTOR_DRAW.count]: impostors }, triangles]) => ({
        visible: counters[COUNTERS.seenTotal] - counters[COUNTERS.blendedTotal] + impostors,
        impostors,
        computeRasterized: counters[COUNTERS.smallTotal],
        triangles: triangles + 2 * impostors,
      }),
      () => nothing,
    );
  }

  override destroy(): void {
    super.destroy();
    this.#resources.destroy();
  }
}
