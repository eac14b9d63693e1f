import type { Chunk } from '../chunks.ts';
import { MEMBER_BYTES } from '../members/member-records.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import type { CrowdEntry, CrowdTable } from '../scene/crowd-table.ts';
import type { Claim } from './kept-buffers.ts';
import { type Dispatch, type Kernels, sizedByGpu } from './kernels.ts';
import { type Bindings, Resources, readBuffer } from './resources.ts';

/** `Seen` and GROUPS_A_LIST in shaders/engine/webgpu/seen.wgsl. */
const SEEN_BYTES = 12;
export const GROUPS_A_LIST = 32;
/** `Tally` in shaders/engine/webgpu/cull.wgsl. */
const SPAN = { offset: 256, size: 8 };
const SORT_SIZE_OFFSET = 4;
export const BLENDED_TOTAL_WORD = 4;

/** The list in shaders/engine/webgpu/seen.wgsl from which a chunk takes its members. */
export function listOf({ troupe, blended }: Pick<Chunk, 'troupe' | 'blended'>): number {
  return 2 * troupe.index + Number(blended);
}

/** The stage's members and models on the GPU, with the passes that list the members in view, in order. */
export class GpuRoster {
  readonly roster: CrowdTable;
  readonly claim: Claim;
  readonly members: GPUBuffer;
  readonly models: GPUBuffer;
  /** To be cleared before `dispatches` run. */
  readonly tally: GPUBuffer;
  readonly dispatches: Dispatch[];
  /** With `seen` as `dispatches` leave it. */
  readonly bindings: Bindings;
  readonly #resources: Resources;
  readonly #detailStarts = new Map<PackedModel, number>();

  /** `stage` has the uniforms `frame`, `culling` and `scenery`, and the shadow map. */
  constructor(device: GPUDevice, kernels: Kernels, stage: Bindings, roster: CrowdTable, claim: Claim) {
    const { STORAGE, UNIFORM, INDIRECT, COPY_SRC } = GPUBufferUsage;
    const { memberCount, listed, entries } = roster;
    const resources = new Resources(device, 'roster');
    this.roster = roster;
    this.#resources = resources;
    this.claim = claim;
    this.members = claim('members', roster.allocation.capacity * MEMBER_BYTES);
    this.tally = resources.buffer('tally', STORAGE | INDIRECT | COPY_SRC, 2 * SPAN.offset);
    this.models = this.#uploadModels();
    const shared = {
      ...stage,
      models: this.models,
      members: this.members,
      seenCount: { buffer: this.tally, size: 4 },
      span: { buffer: this.tally, ...SPAN },
    };
    let threads = 0;
    // `Crowd` in shaders/engine/webgpu/cull.wgsl.
    const table = entries.flatMap((troupe) => {
      const shift = troupe.firstMember - threads;
      threads += troupe.count;
      return [threads, shift, troupe.modelStart, this.detailStart(troupe), Number(troupe.blended.length > 0)];
    });
    const crowds = resources.buffer('crowds', STORAGE, new Uint32Array(table));

    let seen = claim('seen', listed * SEEN_BYTES);
    let merged = claim('merged', listed * SEEN_BYTES);
    this.dispatches = [kernels.cull(memberCount, { ...shared, crowds, found: seen, tally: this.tally })];
    for (let sorted = 1; sorted < listed; sorted *= 2) {
      const width = resources.buffer('sorted width', UNIFORM, Uint32Array.of(sorted));
      this.dispatches.push(
        sizedByGpu(kernels.sort(listed, { ...shared, width, seen, merged }), this.tally, SORT_SIZE_OFFSET),
      );
      [seen, merged] = [merged, seen];
    }
    this.bindings = { ...shared, seen };
  }

  /** All the models' motion, then all their detail. */
  #uploadModels(): GPUBuffer {
    const { modelStarts, motionRows } = this.roster;
    let rows = motionRows;
    for (const model of modelStarts.keys()) {
      this.#detailStarts.set(model, rows);
      rows += model.detail.rows.length / 4;
    }
    const buffer = this.#resources.buffer('models', GPUBufferUsage.STORAGE, 16 * rows);
    const { queue } = this.#resources.device;
    for (const [model, start] of modelStarts) queue.writeBuffer(buffer, 16 * start, model.motion.rows);
    for (const [model, start] of this.#detailStarts) queue.writeBuffer(buffer, 16 * start, model.detail.rows);
    return buffer;
  }

  /** How many members the last frame had in view. */
  async readVisible(): Promise<number> {
    const words = new Uint32Array(await readBuffer(this.#resources.device, this.tally));
    return words[0] - words[BLENDED_TOTAL_WORD];
  }

  detailStart({ crowd }: CrowdEntry): number {
    return this.#detailStarts.get(crowd.model) ?? 0;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
