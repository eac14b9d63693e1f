import type { FrameData } from '../frame-data.ts';
import type { GpuEngine, ImpostorSource } from '../gpu-engine.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import type { CrowdTable } from '../scene/crowd-table.ts';
import { type AtlasPlace, type AtlasShape, AtlasSpace } from './atlas-space.ts';
import { BakeJob } from './bake-job.ts';
import { DemandSampler } from './sample-demand.ts';
import type { Demand, ModelSheets, Sheet } from './sheets/sheet.ts';
import { SheetFinder } from './sheets/sheet-finder.ts';
import { layOutSheet, type SheetLayout } from './sheets/sheet-layout.ts';
import { SheetOwners } from './sheets/sheet-owners.ts';
import { SheetTable } from './sheets/sheet-table.ts';
import { MOST_SHEETS } from './table-rows.ts';

/** Members that are sampled for a view: usually, when many may lack their sheets, and to leave none out. */
const SAMPLES = { usual: 512, unsettled: 8192, complete: 65_536 };
/** What is left of a demand after a frame without it, and the number of members below which it is forgotten. */
const DECAY = 0.98;
const NEGLIGIBLE = 0.25;
/** A sheet is made only if it would repay its cost within so many frames. */
const LONGEST_PAYBACK = 120;
/** Of a frame's own work: what may be added to it, for sheets that do not repay their cost at once. */
const BAKING_SHARE = 0.25;
/** A sheet gives way only to one that saves this many times as much for its space, so that two do not take turns. */
const EVICTION_MARGIN = 2;

interface Candidate {
  readonly demand: Demand;
  readonly layout: SheetLayout;
  /** In triangles, for one picture. */
  readonly cost: number;
  /** Frames. */
  readonly payback: number;
  readonly isUrgent: boolean;
}

/** Triangles saved in a frame, for each texel of the atlas. */
const worthOf = (owner: ModelSheets, key: number, { sheetWidth, sheetHeight }: SheetLayout): number =>
  ((owner.demands.get(key)?.recent ?? 0) * owner.saving(key)) / (sheetWidth * sheetHeight);

/** Decides which sheets an atlas holds, and what each frame adds to it. The caller owns the atlas, and draws the jobs. */
export class ImpostorCache implements ImpostorSource {
  readonly #engine: GpuEngine;
  readonly #shape: AtlasShape;
  readonly #space: AtlasSpace;
  readonly #table: SheetTable;
  readonly #sampler = new DemandSampler();
  readonly #owners: SheetOwners;
  #crowds: CrowdTable | undefined;
  #sheetCount = 0;
  #lastLoad = 0;

  constructor(engine: GpuEngine, shape: AtlasShape) {
    this.#engine = engine;
    this.#shape = shape;
    this.#owners = new SheetOwners(shape.isVaried);
    this.#space = new AtlasSpace(shape);
    this.#table = new SheetTable((row, words) => engine.writeSheets(row, words));
  }

  get hasSheets(): boolean {
    return !this.#table.isEmpty;
  }

  finderFor(model: PackedModel): SheetFinder | undefined {
    const variants = this.#owners.byModel.get(model);
    const any = variants && [...variants.values()].find(({ sheets }) => sheets.size > 0);
    return any && new SheetFinder(variants, any);
  }

  /**
   * Call after the engine's `update`, with all the views of a frame. The jobs must be drawn before those are culled.
   * With `isComplete`, they make every sheet that is worth having, however long that takes.
   */
  plan(views: readonly FrameData[], isComplete: boolean): BakeJob[] {
    this.#followCrowds();
    let load = this.#sample(views, isComplete ? SAMPLES.complete : SAMPLES.usual);
    // After a jump of the camera, or a change of clip, the usual sample would leave many members without sheets.
    if (!isComplete && load > 2 * this.#lastLoad) load = this.#sample(views, SAMPLES.unsettled);
    this.#lastLoad = load;
    const jobs: BakeJob[] = [];
    let budget = isComplete ? Infinity : BAKING_SHARE * load;
    let isFull = false;
    for (const { demand, layout, cost, isUrgent } of this.#candidates()) {
      if (!isUrgent && budget <= 0) break;
      if (!demand.pending && !isFull) demand.pending = this.#begin(demand, layout);
      const sheet = demand.pending;
      isFull ||= !sheet && !isComplete && !isUrgent;
      for (; sheet && sheet.baked < layout.steps && (isUrgent || budget > 0); sheet.baked++) {
        while (!jobs.at(-1)?.add(sheet))
          jobs.push(new BakeJob(sheet, this.#shape, this.#engine.paletteEntries));
        budget -= cost;
      }
      if (sheet?.baked === layout.steps) this.#finish(demand, sheet);
    }
    this.#table.writeIndex(this.#owners.all);
    return jobs;
  }

  /** Drops what is kept for models and variants that have gone or been edited. */
  #followCrowds(): void {
    const { table } = this.#engine;
    const gone = this.#owners.follow(table);
    for (const owner of gone ?? []) {
      for (const sheet of owner.sheets.values()) this.#drop(sheet);
      for (const demand of owner.demands.values()) this.#abandon(demand);
    }
    for (const owner of this.#owners.all) {
      if (owner.hulls === owner.model.hulls) continue;
      // Its sheets serve until tighter ones replace them.
      for (const demand of owner.demands.values()) this.#abandon(demand);
      owner.hulls = owner.model.hulls;
    }
    if (table === this.#crowds && !gone?.length) return;
    this.#crowds = table;
    this.#table.isStale = true;
    this.#lastLoad = 0;
  }

  #sample(views: readonly FrameData[], most: number): number {
    for (const { demands } of this.#owners.all) for (const demand of demands.values()) demand.now = 0;
    const { time } = this.#engine;
    return views.reduce(
      (sum, view) => sum + this.#sampler.sample(this.#owners.entries, this.#owners.byModel, view, time, most),
      0,
    );
  }

  /** The sheets to make, in order. One is urgent if making it costs less than drawing its members as meshes this once. */
  #candidates(): Candidate[] {
    const candidates: Candidate[] = [];
    for (const owner of this.#owners.all) {
      for (const [key, demand] of owner.demands) {
        demand.recent = Math.max(demand.now, DECAY * demand.recent);
        const old = owner.sheets.get(key);
        if (demand.recent < NEGLIGIBLE) {
          this.#abandon(demand);
          owner.demands.delete(key);
        } else if (!old || old.hulls !== owner.hulls) {
          if (demand.layout === undefined) demand.layout = layOutSheet(owner.model, owner, key) ?? null;
          const { layout, pending, recent, now } = demand;
          if (!layout || layout.sheetHeight > this.#shape.height) continue;
          const cost = owner.pictureCost(key, layout);
          const left = (cost * (layout.steps - (pending?.baked ?? 0))) / Math.max(owner.saving(key), 0);
          const payback = left / recent;
          if (payback > LONGEST_PAYBACK) continue;
          candidates.push({
            demand,
            layout,
            cost,
            payback: old ? LONGEST_PAYBACK : payback,
            isUrgent: !old && left <= now,
          });
        }
      }
    }
    // Urgent ones go by key, so that those which can share a job are neighbours.
    return candidates.sort(
      (a, b) =>
        Number(b.isUrgent) - Number(a.isUrgent) ||
        (a.isUrgent ? a.demand.key - b.demand.key : a.payback - b.payback),
    );
  }

  /** Nothing if there is no room, even without the sheets that are worth much less. */
  #begin({ owner, key }: Demand, layout: SheetLayout): Sheet | undefined {
    const allocate = (): AtlasPlace | undefined =>
      this.#sheetCount < MOST_SHEETS
        ? this.#space.allocate(layout.sheetWidth, layout.sheetHeight)
        : undefined;
    let place = allocate();
    for (const victim of place ? [] : this.#worthLessThan(worthOf(owner, key, layout) / EVICTION_MARGIN)) {
      this.#drop(victim);
      place = allocate();
      if (place) break;
    }
    if (place) this.#sheetCount++;
    return place && { owner, key, layout, hulls: owner.hulls, place, baked: 0, row: 0 };
  }

  /** The least worth first. */
  #worthLessThan(limit: number): Sheet[] {
    return this.#owners.all
      .flatMap((owner) => [...owner.sheets.values()])
      .map((sheet) => ({ sheet, worth: worthOf(sheet.owner, sheet.key, sheet.layout) }))
      .filter(({ worth }) => worth < limit)
      .sort((a, b) => a.worth - b.worth)
      .map(({ sheet }) => sheet);
  }

  #finish(demand: Demand, sheet: Sheet): void {
    const old = demand.owner.sheets.get(demand.key);
    if (old) this.#drop(old);
    demand.pending = undefined;
    this.#table.add(sheet);
  }

  #abandon(demand: Demand): void {
    if (demand.pending) this.#drop(demand.pending);
    demand.pending = demand.layout = undefined;
  }

  #drop(sheet: Sheet): void {
    if (sheet.row !== 0) this.#table.remove(sheet);
    this.#space.free(sheet.place);
    this.#sheetCount--;
  }
}
