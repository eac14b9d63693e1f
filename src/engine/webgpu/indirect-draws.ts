import type { Chunk, Round } from '../chunks.ts';
import type { Batch, Detail } from '../pack/packed-model.ts';
import { type GpuRoster, listOf } from './gpu-roster.ts';
import { type Resources, readBuffer } from './resources.ts';

/** Where some fields of `Draw` in shaders/engine/webgpu/count_draws.wgsl start, and its size, in words. */
export const DRAW = { indexCount: 0, firstEntry: 5, stride: 6, memberCount: 7, size: 17 } as const;

/** A draw for each group that a chunk's members can fall into. The GPU fills them in on every frame. */
export class IndirectDraws {
  readonly buffer: GPUBuffer;
  readonly count: number;
  readonly #device: GPUDevice;
  /** In bytes: where each chunk's draws start, and how many it has for each batch. */
  readonly #places = new Map<Chunk, readonly [offset: number, groups: number]>();

  /** `groupsOf` tells how many groups the members of a model can fall into. */
  constructor(
    resources: Resources,
    roster: GpuRoster,
    rounds: readonly Round[],
    groupsOf: (detail: Detail) => number,
  ) {
    const { STORAGE, INDIRECT, VERTEX, COPY_SRC } = GPUBufferUsage;
    const words: number[] = [];
    let firstThread = 0;
    for (const [chunk, round] of rounds.flatMap(({ chunks }, round) =>
      chunks.map((chunk) => [chunk, round] as const),
    )) {
      if (chunk === rounds[round].chunks[0]) firstThread = 0;
      const { troupe, skip, count, firstEntry } = chunk;
      const groups = chunk.blended ? 1 : Math.min(count, groupsOf(troupe.detail));
      const fixed = [
        troupe.crowd.model.motion.stride,
        0,
        listOf(chunk),
        skip,
        count,
        firstEntry,
        round,
        firstThread,
        roster.detailStart(troupe),
      ];
      firstThread += count;
      this.#places.set(chunk, [4 * words.length, groups]);
      for (const batch of chunk.batches) {
        for (let group = 0; group < groups; group++)
          words.push(...new Array(DRAW.stride).fill(0), ...fixed, batch.index, group);
      }
    }
    this.#device = resources.device;
    this.count = words.length / DRAW.size;
    this.buffer = resources.buffer('draws', STORAGE | INDIRECT | VERTEX | COPY_SRC, new Uint32Array(words));
  }

  encode(encoder: GPURenderBundleEncoder, chunk: Chunk, batch: Batch): void {
    const [start, groups] = this.#places.get(chunk) ?? [0, 0];
    for (let group = 0; group < groups; group++) {
      const offset = start + 4 * DRAW.size * (chunk.batches.indexOf(batch) * groups + group);
      encoder.setVertexBuffer(1, this.buffer, offset + 4 * DRAW.firstEntry);
      encoder.drawIndexedIndirect(this.buffer, offset);
    }
  }

  /** Of the last frame, whichever rasteriser drew them. */
  async readTriangles(): Promise<number> {
    const words = new Uint32Array(await readBuffer(this.#device, this.buffer));
    let triangles = 0;
    for (let at = 0; at < words.length; at += DRAW.size)
      triangles += (words[at + DRAW.indexCount] / 3) * words[at + DRAW.memberCount];
    return triangles;
  }
}
