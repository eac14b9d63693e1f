// The words of the tables that the shaders in shaders/engine/webgpu read, and the sizes of what they write.
import type { Chunk } from '../chunks.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';

/** The row at which each model's levels and clusters start, after all the models' motion. */
export type DetailStarts = ReadonlyMap<PackedModel, number>;

export const PALETTE_ENTRY_BYTES = 48;
/** `Seen` and GROUPS_A_LIST in seen.wgsl. */
export const SEEN_BYTES = 12;
export const GROUPS_A_LIST = 32;
/** Where each field of `Counters` in cull.wgsl starts, and its size, in bytes. */
export const COUNTERS = { seenTotal: 0, sortSize: 4, blendedTotal: 16, span: 256, size: 512 } as const;
/** Where some fields of `Draw` in count_draws.wgsl start, and its size, in words. */
export const DRAW = { indexCount: 0, firstEntry: 5, stride: 6, memberCount: 7, size: 17 } as const;
export const CROWD_BYTES = 20;
export const CHUNK_BYTES = 36;

/** The size of a `SmallList` of pose.wgsl with room for so many members. */
export const smallListBytes = (members: number): number => 16 + 48 * Math.max(members, 1);

/** The list in seen.wgsl from which a chunk takes its members. */
export const listOf = ({ entry, phase }: Chunk): number => 2 * entry.index + Number(phase === 'blended');

const detailStartOf = ({ crowd }: CrowdEntry, starts: DetailStarts): number => starts.get(crowd.model) ?? 0;

/** A `Crowd` of cull.wgsl for each entry. */
export function crowdWords(entries: readonly CrowdEntry[], starts: DetailStarts): number[] {
  let threads = 0;
  return entries.flatMap((entry) => {
    const shift = entry.firstMember - threads;
    threads += entry.count;
    return [threads, shift, entry.modelStart, detailStartOf(entry, starts), Number(entry.blended.length > 0)];
  });
}

/** A `Chunk` of pose.wgsl for each of a round's chunks. `binds` chooses between drawing and reading back. */
export function chunkWords(
  chunks: readonly Chunk[],
  starts: DetailStarts,
  binds: 'meshBinds' | 'jointBinds',
): number[] {
  let threads = 0;
  return chunks.flatMap((chunk) => {
    const { entry, skip, count, firstEntry } = chunk;
    const { motion } = entry.crowd.model;
    const members = [threads, listOf(chunk), skip, count];
    threads += count;
    return [
      ...members,
      entry.modelStart,
      detailStartOf(entry, starts),
      motion[binds],
      firstEntry,
      motion.stride,
    ];
  });
}

/** A `Draw` of count_draws.wgsl for each chunk, batch and group, nested in that order. */
export function drawWords(
  rounds: readonly (readonly Chunk[])[],
  starts: DetailStarts,
  groupsOf: (chunk: Chunk) => number,
): number[] {
  const filledByGpu = new Array<number>(DRAW.stride).fill(0);
  const words: number[] = [];
  rounds.forEach((chunks, round) => {
    let threads = 0;
    for (const chunk of chunks) {
      const { entry, phase, skip, count, firstEntry } = chunk;
      const { stride } = entry.crowd.model.motion;
      const ofChunk = [listOf(chunk), skip, count, firstEntry, round, threads, detailStartOf(entry, starts)];
      threads += count;
      for (const batch of entry[phase])
        for (let group = 0; group < groupsOf(chunk); group++)
          words.push(...filledByGpu, stride, 0, ...ofChunk, batch.index, group);
    }
  });
  return words;
}
