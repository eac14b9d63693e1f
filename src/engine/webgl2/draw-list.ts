import { type Chunk, type Phase, planRounds } from '../chunks.ts';
import type { FrameData } from '../frame-data.ts';
import type { Drawn } from '../gpu-engine.ts';
import type { Level } from '../pack/packed-model.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import type { Cells } from './cells.ts';
import { cullCells } from './cull-cells.ts';
import { PALETTE, type PoseJob } from './pose-passes.ts';
import type { SeenList } from './seen-list.ts';

/** The members of one chunk at one level: the instances of a draw for each of the crowd's batches. */
export interface Instances {
  readonly entry: CrowdEntry;
  readonly level: Level;
  readonly count: number;
  /** Where in the palette the first one is. Each takes its model's `motion.stride` entries. */
  readonly firstEntry: number;
}

/** The draws whose members are in the palette together. */
export interface Round extends Record<Phase, readonly Instances[]> {
  /** A `PoseJob` for each chunk. */
  readonly jobs: Uint32Array;
}

/** The draws of a view. */
export interface DrawList extends Drawn {
  readonly view: FrameData;
  readonly blended: readonly CrowdEntry[];
  readonly rounds: readonly Round[];
}

/** `counts` are those of the chunk's whole crowd, at each level. */
function splitByLevel(chunk: Chunk, counts: readonly number[]): Instances[] {
  const { entry, skip } = chunk;
  let levelEnd = 0;
  return counts.flatMap((atLevel, index) => {
    const start = Math.max(levelEnd, skip);
    levelEnd += atLevel;
    const count = Math.min(levelEnd, skip + chunk.count) - start;
    const firstEntry = chunk.firstEntry + (start - skip) * entry.crowd.model.motion.stride;
    return count > 0 ? { entry, level: entry.detail.levels[index], count, firstEntry } : [];
  });
}

/** Culls each crowd's cells on the CPU, and writes the members in view to `seen`. */
export function listDraws(
  crowds: readonly Cells[],
  view: FrameData,
  blended: readonly CrowdEntry[],
  seen: SeenList,
): DrawList {
  const lists = crowds.map((cells) => {
    const first = seen.length;
    const { order, counts } = cullCells(cells, view);
    seen.addCells(cells, order);
    const count = seen.length - first;
    if (cells.entry.blended.length > 0) seen.addCells(cells, cullCells(cells, view, 1).order.reverse());
    return { first, count, counts };
  });
  seen.finish();

  let triangles = 0;
  const entries = crowds.map(({ entry }) => entry);
  const rounds = planRounds(entries, blended, ({ index }) => lists[index].count, PALETTE).map((chunks) => {
    const draws: Record<Phase, Instances[]> = { opaque: [], blended: [] };
    const jobs = chunks.flatMap((chunk): PoseJob => {
      const { entry, phase, skip, count, firstEntry } = chunk;
      const { stride, meshBinds } = entry.crowd.model.motion;
      const list = lists[entry.index];
      // Blended parts are drawn at full detail, so that depth alone orders them.
      for (const instances of splitByLevel(chunk, phase === 'blended' ? [list.count] : list.counts)) {
        draws[phase].push(instances);
        for (const { index } of entry[phase])
          triangles += (instances.count * instances.level.ranges[index][1]) / 3;
      }
      const firstSeen = list.first + (phase === 'blended' ? list.count : 0) + skip;
      return [firstEntry, stride, count, firstSeen, entry.modelStart, meshBinds];
    });
    return { ...draws, jobs: new Uint32Array(jobs) };
  });
  return { view, blended, rounds, triangles, visible: lists.reduce((sum, { count }) => sum + count, 0) };
}
