import type { Drawn, Frame, Sight, Traffic } from '../../render/backend.ts';
import { type Chunk, planRounds, type Round } from '../chunks.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import { MEMBER_WORDS } from '../members/member-records.ts';
import type { Level, PackedModel } from '../pack/packed-model.ts';
import type { CrowdEntry, CrowdTable } from '../scene/crowd-table.ts';
import { Cells } from './cells.ts';
import { cullCells } from './cull-cells.ts';
import { DataTexture } from './data-texture.ts';
import { PALETTE, POSE_BINDINGS, type PoseJob } from './pose-passes.ts';
import { SeenList } from './seen-list.ts';

/** Members of one chunk at one level, as a draw takes them. */
export interface Run {
  readonly chunk: Chunk;
  /** As they were when the frame began: an edit may change the crowd's before it ends. */
  readonly model: PackedModel;
  readonly stride: number;
  readonly level: Level;
  readonly firstEntry: number;
  readonly count: number;
}

export interface PosedRound extends Round {
  /** A `PoseJob` for each chunk. */
  readonly jobs: Uint32Array;
  readonly runs: readonly Run[];
}

/** `counts` are those of the chunk's whole troupe, at each level. */
function runsOf(chunk: Chunk, counts: readonly number[]): Run[] {
  const { troupe, skip } = chunk;
  const { model } = troupe.crowd;
  const { stride } = model.motion;
  let levelEnd = 0;
  return counts.flatMap((atLevel, index) => {
    const level = troupe.detail.levels[index];
    const start = Math.max(levelEnd, skip);
    levelEnd += atLevel;
    const count = Math.min(levelEnd, skip + chunk.count) - start;
    const firstEntry = chunk.firstEntry + (start - skip) * stride;
    return count > 0 ? { chunk, model, stride, level, count, firstEntry } : [];
  });
}

/** Sorting a crowd into cells costs more than uploading it, so the `old` ones stay if they have the right shape. */
function cellsFor(troupe: CrowdEntry, old: Cells | undefined): Cells {
  if (old?.troupe.count !== troupe.count || old.troupe.blended.length !== troupe.blended.length)
    return new Cells(troupe);
  old.troupe = troupe;
  return old;
}

export function trianglesOf(runs: readonly Run[]): number {
  let corners = 0;
  for (const { chunk, level, count } of runs)
    for (const { index } of chunk.batches) corners += count * level.ranges[index][1];
  return corners / 3;
}

export interface Plan extends Drawn {
  readonly rounds: readonly PosedRound[];
}

/** Whose view a plan is for. */
type Viewer = 'camera' | 'light';

/** The stage's members and motion in textures, and the lists of the members in view, which the CPU makes. */
export class GlRoster {
  readonly #gl: WebGL2RenderingContext;
  readonly roster: CrowdTable;
  readonly #traffic: Traffic;
  readonly #models: DataTexture;
  readonly #members: DataTexture;
  readonly #cells: readonly Cells[];
  readonly #seen = new Map<Viewer, SeenList>();
  readonly #plans = new Map<Viewer, Plan & Pick<Frame, 'view' | 'blended'>>();

  /** Takes over the members and cells of `last` that still serve, and destroys the rest of it. */
  constructor(gl: WebGL2RenderingContext, roster: CrowdTable, traffic: Traffic, last?: GlRoster) {
    const kept = last ? last.#handOver(roster) : undefined;
    this.#gl = gl;
    this.roster = roster;
    this.#traffic = traffic;
    this.#cells = roster.entries.map((troupe) => cellsFor(troupe, kept?.cells.get(troupe.crowd)));
    this.#members =
      kept?.members ??
      new DataTexture(gl, POSE_BINDINGS.members, (roster.allocation.capacity * MEMBER_WORDS) / 4);
    this.#models = new DataTexture(gl, POSE_BINDINGS.models, roster.motionRows);
    for (const [model, start] of roster.modelStarts) this.#write(this.#models, start, model.motion.rows);
  }

  #write(texture: DataTexture, firstTexel: number, data: Uint32Array): void {
    texture.write(firstTexel, data);
    this.#traffic.uploadedBytes += data.byteLength;
  }

  writeMotion(row: number, words: Uint32Array): void {
    this.#write(this.#models, row, words);
  }

  writeMembers({ index, crowd, firstMember }: CrowdEntry, first: number, end: number): void {
    const words = crowd.records.words.subarray(first * MEMBER_WORDS, end * MEMBER_WORDS);
    this.#write(this.#members, ((firstMember + first) * MEMBER_WORDS) / 4, words);
    this.#cells[index].edited(first, end);
  }

  /** Leaves the list bound for posing. */
  #seenBy(viewer: Viewer): SeenList {
    let seen = this.#seen.get(viewer);
    if (!seen) {
      seen = new SeenList(this.#gl, POSE_BINDINGS.seen, this.roster.listed, this.#traffic);
      this.#seen.set(viewer, seen);
    }
    seen.texture.bind();
    return seen;
  }

  /** The job that poses every joint of one member. */
  singleOut({ crowd, firstMember, modelStart }: CrowdEntry, member: number): PoseJob {
    const seen = this.#seenBy('camera');
    seen.add(firstMember + member);
    seen.finish();
    this.#plans.delete('camera');
    return [0, crowd.model.motion.jointStride, 1, 0, modelStart, crowd.model.motion.jointBinds];
  }

  /** Catches up with edits and glides, before a frame is planned. */
  update(time: number): void {
    for (const cells of this.#cells) if (cells.update(time)) this.#plans.clear();
  }

  /** What to pose and draw next. It is worked out again only when the view or the cells have changed. */
  plan(viewer: Viewer, { view, data }: Sight, blended: Frame['blended']): Plan {
    const seen = this.#seenBy(viewer);
    const last = this.#plans.get(viewer);
    if (last?.view === view && last.blended === blended) return last;

    const { entries } = this.roster;
    const lists = this.#cells.map((cells) => {
      const first = seen.length;
      const { order, counts } = cullCells(cells, data);
      seen.addCells(cells, order);
      const count = seen.length - first;
      if (cells.troupe.blended.length > 0) seen.addCells(cells, cullCells(cells, data, 1).order.reverse());
      return { first, count, counts };
    });
    seen.finish();

    const rounds = planRounds(entries, blended, ({ index }) => lists[index].count, PALETTE).map((round) => {
      const jobs = round.chunks.flatMap(({ troupe, blended, skip, count, firstEntry }): PoseJob => {
        const { stride, meshBinds } = troupe.crowd.model.motion;
        const list = lists[troupe.index];
        return [
          firstEntry,
          stride,
          count,
          list.first + (blended ? list.count : 0) + skip,
          troupe.modelStart,
          meshBinds,
        ];
      });
      const runs = round.chunks.flatMap((chunk) => {
        const { count, counts } = lists[chunk.troupe.index];
        // Blended parts are drawn at full detail, so that depth alone orders them.
        return chunk.blended ? runsOf(chunk, [count]) : runsOf(chunk, counts);
      });
      return { ...round, runs, jobs: new Uint32Array(jobs) };
    });
    const plan = {
      view,
      blended,
      rounds,
      triangles: trianglesOf(rounds.flatMap(({ runs }) => runs)),
      visible: lists.reduce((sum, { count }) => sum + count, 0),
    };
    this.#plans.set(viewer, plan);
    return plan;
  }

  #handOver(next: CrowdTable): { members: DataTexture | undefined; cells: Map<CrowdState, Cells> } {
    const members = next.hasRoomOf(this.roster) ? this.#members : undefined;
    if (!members) this.#members.destroy();
    this.#models.destroy();
    for (const { texture } of this.#seen.values()) texture.destroy();
    return { members, cells: new Map(this.#cells.map((cells) => [cells.troupe.crowd, cells])) };
  }
}
