import { type Chunk, type PaletteShape, type Phase, planRounds } from '../chunks.ts';
import type { FrameData } from '../frame-data.ts';
import type { Drawn, ImpostorSource } from '../gpu-engine.ts';
import type { Level } from '../pack/packed-model.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import type { Cells } from './cells.ts';
import { CellCuller, type ImpostorRun } from './cull-cells.ts';
import type { PoseJob } from './pose-passes.ts';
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
export interface DrawList {
  readonly drawn: Drawn;
  readonly view: FrameData;
  readonly blended: readonly CrowdEntry[];
  readonly rounds: readonly Round[];
  readonly impostorRuns: readonly ImpostorRun[];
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
  time: number,
  source: ImpostorSource | undefined,
  palette: PaletteShape,
): DrawList {
  const culler = new CellCuller(view, time, seen);
  const lists = crowds.map((cells) => culler.addCrowd(cells, source?.finderFor(cells.entry.crowd.model)));
  const impostorRuns = culler.finish();
  const impostors = impostorRuns.reduce((sum, { count }) => sum + count, 0);

  let triangles = 2 * impostors;
  const entries = crowds.map(({ entry }) => entry);
  const rounds = planRounds(entries, blended, ({ index }, phase) => lists[index][phase], palette).map(
    (chunks) => {
      const draws: Record<Phase, Instances[]> = { opaque: [], blended: [] };
      const jobs = chunks.flatMap((chunk): PoseJob => {
        const { entry, phase, skip, count, firstEntry } = chunk;
        const { stride, meshBinds } = entry.crowd.model.motion;
        const list = lists[entry.index];
        // Blended parts are drawn at full detail, so that depth alone orders them.
        for (const instances of splitByLevel(chunk, phase === 'blended' ? [list.blended] : list.counts)) {
          draws[phase].push(instances);
          for (const { index } of entry[phase])
            triangles += (instances.count * instances.level.ranges[index][1]) / 3;
        }
        const firstSeen = list.first + (phase === 'blended' ? list.opaque : 0) + skip;
        return [firstEntry, stride, count, firstSeen, entry.modelStart, meshBinds];
      });
      return { ...draws, jobs: new Uint32Array(jobs) };
    },
  );
  const visible = lists.reduce((sum, { opaque }) => sum + opaque, impostors);
  return {
    view,
    blended,
    rounds,
    impostorRuns,
    drawn: { visible, impostors, computeRasterized: 0, triangles },
  };
}
