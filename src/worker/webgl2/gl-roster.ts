import type { Drawn, Frame, Traffic } from '../backend.ts';
import { type Chunk, planRounds, type Round } from '../chunks.ts';
import type { Level } from '../pack/packed-model.ts';
import { MEMBER_WORDS } from '../scene/member-records.ts';
import type { Roster, Troupe } from '../scene/roster.ts';
import { Cells } from './cells.ts';
import { DataTexture } from './data-texture.ts';
import { PALETTE, POSE_BINDINGS, type PoseJob } from './pose-passes.ts';

/** Members of one chunk at one level, as a draw takes them. */
export interface Run {
  readonly chunk: Chunk;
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
  let levelEnd = 0;
  return troupe.detail.levels.flatMap((level, index) => {
    const start = Math.max(levelEnd, skip);
    levelEnd += counts[index];
    const count = Math.min(levelEnd, skip + chunk.count) - start;
    return count > 0
      ? {
          chunk,
          level,
          count,
          firstEntry: chunk.firstEntry + (start - skip) * troupe.crowd.model.motion.stride,
        }
      : [];
  });
}

export interface Plan extends Drawn {
  readonly rounds: readonly PosedRound[];
}

/** The stage's members and motion in textures, and the list of the members in view, which the CPU makes. */
export class GlRoster {
  readonly #roster: Roster;
  readonly #traffic: Traffic;
  readonly #models: DataTexture;
  readonly #members: DataTexture;
  readonly #seenTexture: DataTexture;
  /** Slot 0 is for a member whose pose is being read. A troupe with blended parts is listed again, reversed. */
  readonly #seen: Uint32Array;
  readonly #cells: (Cells | undefined)[] = [];
  #planned: (Plan & Pick<Frame, 'view' | 'blended'>) | undefined;

  constructor(gl: WebGL2RenderingContext, roster: Roster, traffic: Traffic) {
    this.#roster = roster;
    this.#traffic = traffic;
    this.#seen = new Uint32Array(
      roster.troupes.reduce((sum, { count, blended }) => sum + count * (blended.length > 0 ? 2 : 1), 1),
    );
    this.#members = new DataTexture(gl, POSE_BINDINGS.members, roster.memberRows);
    this.#models = new DataTexture(gl, POSE_BINDINGS.models, roster.motionRows);
    this.#seenTexture = new DataTexture(gl, POSE_BINDINGS.seen, this.#seen.length, 1);
    for (const [model, start] of roster.modelStarts) this.#write(this.#models, start, model.motion.rows);
  }

  #write(texture: DataTexture, firstTexel: number, data: Uint32Array): void {
    texture.write(firstTexel, data);
    this.#traffic.uploadedBytes += data.byteLength;
  }

  writeMembers({ index, crowd, firstMember }: Troupe, first: number, end: number): void {
    const words = crowd.records.words.subarray(first * MEMBER_WORDS, end * MEMBER_WORDS);
    this.#write(this.#members, ((firstMember + first) * MEMBER_WORDS) / 4, words);
    if (this.#cells[index]?.outlastsEdit) return;
    this.#cells[index] = undefined;
    this.#planned = undefined;
  }

  /** The job that poses every joint of one member. */
  singleOut({ crowd, firstMember, modelStart }: Troupe, member: number): PoseJob {
    this.#write(this.#seenTexture, 0, Uint32Array.of(firstMember + member));
    return [0, crowd.model.motion.jointStride, 1, 0, modelStart, crowd.model.motion.jointBinds];
  }

  /** What to pose and draw. It is worked out again only when the view or the members have changed. */
  plan(frame: Frame): Plan {
    const { view, blended } = frame;
    const isCurrent = this.#planned?.view === view && this.#planned.blended === blended;
    if (this.#planned && isCurrent && !blended.some(({ index }) => this.#cells[index]?.drifting))
      return this.#planned;

    const { troupes } = this.#roster;
    const seen = this.#seen;
    let next = 1;
    const lists = troupes.map((troupe) => {
      const cells = this.#cells[troupe.index] ?? new Cells(troupe);
      this.#cells[troupe.index] = cells;
      const first = next;
      const counts = cells.cull(frame, seen, first);
      const count = counts.reduce((a, b) => a + b);
      next += count;
      if (troupe.blended.length > 0) {
        seen
          .copyWithin(next, first, next)
          .subarray(next, next + count)
          .reverse();
        next += count;
      }
      return { first, count, counts };
    });
    this.#write(this.#seenTexture, 1, seen.subarray(1, next));

    let triangles = 0;
    const rounds = planRounds(troupes, blended, ({ index }) => lists[index].count, PALETTE).map((round) => {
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
      const runs = round.chunks.flatMap((chunk) => runsOf(chunk, lists[chunk.troupe.index].counts));
      for (const { chunk, level, count } of runs) {
        for (const { index } of chunk.batches) triangles += (count * level.ranges[index][1]) / 3;
      }
      return { ...round, runs, jobs: new Uint32Array(jobs) };
    });
    this.#planned = {
      view,
      blended,
      rounds,
      triangles,
      visible: lists.reduce((sum, { count }) => sum + count, 0),
    };
    return this.#planned;
  }

  destroy(): void {
    for (const texture of [this.#models, this.#members, this.#seenTexture]) texture.destroy();
  }
}
