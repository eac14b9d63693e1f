import type { Batch, Detail } from '../../../engine/pack/packed-model.ts';
import type { CrowdTable } from '../../../engine/scene/crowd-table.ts';
import type { BackendOptions, Frame } from '../../backend.ts';
import { type Run, trianglesOf } from '../gl-roster.ts';
import type { GlTimer } from '../gl-timer.ts';
import type { Painter } from '../painter.ts';
import { MeshTextures } from './mesh-textures.ts';
import { Occluders } from './occluders.ts';
import { Pacer, type Steps } from './pacer.ts';
import { cutPieces, isWorthSifting } from './pieces.ts';
import { findSnapping } from './probe.ts';
import { SiftPasses } from './sift-passes.ts';
import { cutWaves } from './waves.ts';

/** Draws what is left of a batch of a run, whose model and material are bound. False if it was not sifted. */
export type DrawSifted = (run: Run, batch: Batch) => boolean;

/** Draws runs into the frame. */
export type DrawRuns = (runs: readonly Run[], drawSifted?: DrawSifted) => void;

/** Drops triangles that face away, miss every sample or are hidden, before they are drawn. */
export class Sieve {
  readonly pacer: Pacer;
  readonly #painter: Painter;
  readonly #passes: SiftPasses;
  readonly #occluders: Occluders;
  readonly #meshes = new Map<Detail, MeshTextures>();
  /** The last frame in which near members were drawn. */
  #occluded: Frame | undefined;

  /** Nothing on a GPU whose rasteriser has other rules than the sieve knows. */
  static async create(painter: Painter, onError: BackendOptions['onError']): Promise<Sieve | undefined> {
    const bits = await findSnapping(painter.gl);
    return bits ? new Sieve(painter, bits, onError) : undefined;
  }

  private constructor(painter: Painter, bits: number, onError: BackendOptions['onError']) {
    this.#painter = painter;
    this.#passes = new SiftPasses(painter.gl, bits);
    this.#occluders = new Occluders(painter.gl);
    this.pacer = new Pacer(painter.gl, painter.traffic, onError);
  }

  /** Resolves when batches with these sets of features will cause no wait. */
  prepare(variants: readonly number[]): Promise<void> {
    return this.#passes.prepare(variants);
  }

  /** The same for all of a roster's batches. */
  async prepareFor({ entries }: CrowdTable): Promise<this> {
    const batches = entries.flatMap(({ opaque, blended }) => [...opaque, ...blended]);
    await this.prepare([...new Set(batches.map(({ features }) => features))]);
    return this;
  }

  /** Takes the memory that a roster needs, in view or not. */
  setRoster({ entries }: CrowdTable): void {
    const large = entries.filter(({ count, detail }) =>
      detail.levels[0].ranges.some((range) => isWorthSifting(count, range)),
    );
    this.#passes.allocate();
    this.#keepMeshes(new Set(large.map(({ detail }) => detail).filter(MeshTextures.holds)));
  }

  #keepMeshes(wanted: ReadonlySet<Detail>): void {
    for (const [detail, mesh] of this.#meshes) {
      if (wanted.has(detail)) continue;
      mesh.destroy();
      this.#meshes.delete(detail);
    }
    for (const detail of wanted)
      if (!this.#meshes.has(detail)) this.#meshes.set(detail, new MeshTextures(this.#painter.gl, detail));
  }

  #meshOf({ chunk }: Run): MeshTextures | undefined {
    return this.#meshes.get(chunk.troupe.detail);
  }

  /** Frees its memory, until it is given a roster again. */
  release(): void {
    this.#keepMeshes(new Set());
    this.#passes.release();
    this.#occluders.release();
  }

  /** Sifts a round whose members have been posed, and has it drawn. */
  *drawRound(frame: Frame, runs: readonly Run[], draw: DrawRuns, timer?: GlTimer): Steps {
    this.#occluders.fit(frame);
    for (const wave of cutWaves(runs, (run) => (this.#meshOf(run) ? trianglesOf([run]) : 0))) {
      timer?.begin('cull');
      draw(wave, yield* this.#sift(frame, wave));
      if (wave.some(({ near }) => near > 0)) this.#occluded = frame;
    }
  }

  *#sift(frame: Frame, runs: readonly Run[]): Steps<DrawSifted | undefined> {
    const { target, traffic } = this.#painter;
    const pieces = cutPieces(runs.filter((run) => this.#meshOf(run)));
    if (pieces.length === 0) return undefined;
    const mayBeHidden = this.#occluded === frame;
    if (mayBeHidden) this.#occluders.copy(target, frame);
    for (const piece of pieces) {
      this.#painter.bindRun(piece.run);
      this.#meshOf(piece.run)?.bind();
      this.#passes.mark(piece, mayBeHidden);
    }
    const totals = yield* this.#passes.count(pieces[pieces.length - 1].endBlock);
    // Batches are drawn in the order in which they were cut.
    let next = 0;
    return (run, batch) => {
      const first = next;
      for (; pieces[next]?.run === run && pieces[next].batch === batch; next++) {
        this.#meshOf(run)?.bind();
        traffic.drawCalls += this.#passes.draw(pieces[next], totals);
      }
      return next > first;
    };
  }
}
