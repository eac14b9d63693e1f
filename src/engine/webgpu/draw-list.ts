import { type Chunk, type PaletteShape, type Phase, planRounds } from '../chunks.ts';
import type { Batch } from '../pack/packed-model.ts';
import type { CrowdEntry, CrowdTable } from '../scene/crowd-table.ts';
import type { CrowdTotals } from '../scene/crowd-totals.ts';
import { type Dispatch, type Kernels, sizedByGpu } from './kernels.ts';
import { type Bindings, readBuffer } from './resources.ts';
import {
  CHUNK_BYTES,
  chunkWords,
  type DetailStarts,
  DRAW,
  DRAW_WORDS,
  drawWords,
  PALETTE_ENTRY_BYTES,
} from './tables.ts';

/** Half of what a shader may see of one buffer by default. */
export const PALETTE: PaletteShape = { capacity: Math.floor(2 ** 26 / PALETTE_ENTRY_BYTES), alignment: 1 };
/** Bytes: three counts of workgroups, and the arguments of `drawIndexedIndirect`. */
export const DISPATCH_BYTES = 12;
export const ARGUMENT_BYTES = 20;
const DRAW_BYTES = 4 * DRAW_WORDS;
/** A binding starts at a multiple of this. */
const BINDING_ALIGNMENT = 256;

/** Its buffer holds the draws, and then each round's table of chunks. */
export const drawListBytes = ({ draws, chunks, rounds }: CrowdTotals): number =>
  draws * DRAW_BYTES + chunks * CHUNK_BYTES + rounds * BINDING_ALIGNMENT;

/** The members of one chunk at one level. Only the GPU knows which level, and how many they are. */
export interface IndirectDraw {
  /** The arguments of `drawIndexedIndirect`. */
  readonly buffer: GPUBuffer;
  readonly offset: number;
  /** Where the list's buffer has two words for the vertex shader: the first palette entry, and the entries a member. */
  readonly paletteOffset: number;
}

export interface BatchDraws {
  readonly entry: CrowdEntry;
  readonly batch: Batch;
  readonly draws: readonly IndirectDraw[];
}

/** The draws whose members are in the palette together. */
export interface Round extends Record<Phase, readonly BatchDraws[]> {
  readonly chunks: readonly Chunk[];
  readonly pose: Dispatch;
}

/** What the lists of one crowd table share. */
export interface ListContext {
  readonly device: GPUDevice;
  readonly kernels: Kernels;
  readonly paletteShape: PaletteShape;
  readonly table: CrowdTable;
  readonly detailStarts: DetailStarts;
  readonly bindings: Bindings & { readonly poseSizes: GPUBuffer };
  /** A buffer for the arguments of each draw, where draws must not share one. */
  readonly argumentBuffers: readonly GPUBuffer[] | undefined;
}

/** `'split'` is for a camera whose levels have two groups each: members for the compute rasteriser, and the others. */
export type ListKind = 'camera' | 'split' | 'shadow';

/** The draws of a view. They are made once for a crowd table, and the GPU fills them in on every frame. */
export class DrawList {
  readonly buffer: GPUBuffer;
  readonly kind: ListKind;
  readonly blended: readonly CrowdEntry[];
  readonly rounds: readonly Round[];
  /** Fills in the draws, once the members in view are sorted. Undefined if there is nothing to draw. */
  readonly countDraws: Dispatch | undefined;
  readonly #context: ListContext;
  #drawCount = 0;

  constructor(context: ListContext, buffer: GPUBuffer, kind: ListKind, blended: readonly CrowdEntry[]) {
    const { device, kernels, table, detailStarts, bindings } = context;
    this.#context = context;
    this.buffer = buffer;
    this.kind = kind;
    this.blended = blended;
    let end = 0;
    const append = (words: readonly number[]): GPUBufferBinding => {
      const offset = Math.ceil(end / BINDING_ALIGNMENT) * BINDING_ALIGNMENT;
      device.queue.writeBuffer(buffer, offset, new Uint32Array(words));
      end = offset + 4 * words.length;
      return { buffer, offset, size: 4 * words.length };
    };
    const rounds = planRounds(table.entries, blended, ({ count }) => count, context.paletteShape);
    const draws = append(drawWords(rounds, detailStarts, (chunk) => this.#groupsOf(chunk)));
    this.rounds = rounds.map((chunks, index) => {
      const members = chunks.reduce((sum, { count }) => sum + count, 0);
      const pose = kernels.pose(members, {
        ...bindings,
        chunks: append(chunkWords(chunks, detailStarts, 'meshBinds')),
      });
      return {
        chunks,
        pose: sizedByGpu(pose, bindings.poseSizes, DISPATCH_BYTES * index),
        opaque: this.#nextDraws(chunks, 'opaque'),
        blended: this.#nextDraws(chunks, 'blended'),
      };
    });
    if (rounds.length > 0) this.countDraws = kernels.countDraws(this.#drawCount, { ...bindings, draws });
  }

  /** How many groups a chunk's members can fall into. Blended parts are drawn at full detail. */
  #groupsOf({ entry, phase, count }: Chunk): number {
    const groups = (this.kind === 'split' ? 2 : 1) * entry.detail.levels.length;
    return phase === 'blended' ? 1 : Math.min(count, groups);
  }

  /** In the order of `drawWords`. */
  #nextDraws(chunks: readonly Chunk[], phase: Phase): BatchDraws[] {
    const nextDraw = (): IndirectDraw => {
      const offset = DRAW_BYTES * this.#drawCount;
      const own = this.#context.argumentBuffers?.[this.#drawCount];
      this.#drawCount++;
      return {
        buffer: own ?? this.buffer,
        offset: own ? 0 : offset,
        paletteOffset: offset + 4 * DRAW.firstEntry,
      };
    };
    return chunks
      .filter((chunk) => chunk.phase === phase)
      .flatMap((chunk) =>
        chunk.entry[phase].map((batch) => ({
          entry: chunk.entry,
          batch,
          draws: Array.from({ length: this.#groupsOf(chunk) }, nextDraw),
        })),
      );
  }

  /** Copies each draw's arguments to its own buffer, if it has one. */
  copyArguments(encoder: GPUCommandEncoder): void {
    const { argumentBuffers } = this.#context;
    for (let draw = 0; argumentBuffers && draw < this.#drawCount; draw++)
      encoder.copyBufferToBuffer(this.buffer, DRAW_BYTES * draw, argumentBuffers[draw], 0, ARGUMENT_BYTES);
  }

  /** Of the last frame, whichever rasteriser drew them. */
  async readTriangles(): Promise<number> {
    const words = new Uint32Array(await readBuffer(this.#context.device, this.buffer));
    let triangles = 0;
    for (let at = 0; at < this.#drawCount * DRAW_WORDS; at += DRAW_WORDS)
      triangles += (words[at + DRAW.indexCount] / 3) * words[at + DRAW.memberCount];
    return triangles;
  }
}
