// The words of the tables that the shaders in shaders/engine/webgpu read, and the sizes of what they write.
import countDraws from '../../../shaders/engine/webgpu/count_draws.wgsl?layout';
import countImpostors from '../../../shaders/engine/webgpu/count_impostors.wgsl?layout';
import cull from '../../../shaders/engine/webgpu/cull.wgsl?layout';
import pose from '../../../shaders/engine/webgpu/pose.wgsl?layout';
import seen from '../../../shaders/engine/webgpu/seen.wgsl?layout';
import small from '../../../shaders/engine/webgpu/small_member.wgsl?layout';
import type { Chunk } from '../chunks.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import { structWords } from '../struct-words.ts';

/** The row at which each model's levels and clusters start, after all the models' motion. */
export type DetailStarts = ReadonlyMap<PackedModel, number>;

export const PALETTE_ENTRY_BYTES = 48;
/** As in seen.wgsl. */
export const GROUPS_A_LIST = 32;
export const SEEN_BYTES = 4 * seen.Seen.words;
export const CROWD_BYTES = 4 * cull.Crowd.words;
export const CHUNK_BYTES = 4 * pose.Chunk.words;
export const { words: COUNTERS_WORDS, offsets: COUNTERS } = cull.Counters;
export const { words: DRAW_WORDS, offsets: DRAW } = countDraws.Draw;

export const { words: IMPOSTOR_DRAW_WORDS, offsets: IMPOSTOR_DRAW } = countImpostors.ImpostorDraw;

/** The size of `Marks` in impostor_marks.wgsl, for a members' array with so many places. */
export const marksBytes = (places: number): number => 4 * (8192 + places);

/** The size of a `SmallList` of pose.wgsl with room for so many members. Its count takes less than one does. */
export const smallListBytes = (members: number): number =>
  4 * small.SmallMember.words * (1 + Math.max(members, 1));

/** The list in seen.wgsl from which a chunk takes its members. */
export const listOf = ({ entry, phase }: Chunk): number => 2 * entry.index + Number(phase === 'blended');

const detailStartOf = ({ crowd }: CrowdEntry, starts: DetailStarts): number => starts.get(crowd.model) ?? 0;

/** A `Crowd` of cull.wgsl for each entry. */
export function crowdWords(entries: readonly CrowdEntry[], starts: DetailStarts): number[] {
  let threads = 0;
  return entries.flatMap((entry) => {
    const shift = entry.firstMember - threads;
    threads += entry.count;
    return structWords(cull.Crowd, {
      end: threads,
      shift,
      model: entry.modelStart,
      detail: detailStartOf(entry, starts),
      blended: Number(entry.hasBlendedParts),
    });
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
    const firstThread = threads;
    threads += count;
    return structWords(pose.Chunk, {
      firstThread,
      list: listOf(chunk),
      skip,
      count,
      model: entry.modelStart,
      detail: detailStartOf(entry, starts),
      binds: motion[binds],
      firstEntry,
      stride: motion.stride,
    });
  });
}

/** A `Draw` of count_draws.wgsl for each chunk, batch and group, nested in that order. */
export function drawWords(
  rounds: readonly (readonly Chunk[])[],
  starts: DetailStarts,
  groupsOf: (chunk: Chunk) => number,
): number[] {
  const words: number[] = [];
  rounds.forEach((chunks, round) => {
    let threads = 0;
    for (const chunk of chunks) {
      const { entry, phase, skip, count, firstEntry } = chunk;
      const draw = structWords(countDraws.Draw, {
        stride: entry.crowd.model.motion.stride,
        list: listOf(chunk),
        skip,
        count,
        chunkEntry: firstEntry,
        round,
        firstThread: threads,
        detail: detailStartOf(entry, starts),
      });
      threads += count;
      for (const batch of entry[phase]) {
        draw[DRAW.batch] = batch.index;
        for (let group = 0; group < groupsOf(chunk); group++) {
          draw[DRAW.groupsBefore] = group;
          words.push(...draw);
        }
      }
    }
  });
  return words;
}
