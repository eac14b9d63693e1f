import type { PackedModel } from '../../pack/packed-model.ts';
import type { CrowdEntry, CrowdTable } from '../../scene/crowd-table.ts';
import { FEWEST_MEMBERS } from '../table-rows.ts';
import { ModelSheets, type VariantSheets } from './sheet.ts';

/** A variant gets sheets if it has at least this share of its model's members, which bounds their number. */
const LEAST_SHARE = 1 / 256;

/** The variants of models that have enough members to share pictures. */
export class SheetOwners {
  byModel = new Map<PackedModel, VariantSheets>();
  all: readonly ModelSheets[] = [];
  /** The crowds of those models. */
  entries: readonly CrowdEntry[] = [];
  /** Whether the atlas can hold the pictures of any variant but 0. */
  readonly #isVaried: boolean;
  #sources: readonly unknown[] = [];

  constructor(isVaried: boolean) {
    this.#isVaried = isVaried;
  }

  /** Gives those that have gone or been edited, or nothing if all is as it was. */
  follow(table: CrowdTable): ModelSheets[] | undefined {
    const sources = [
      table,
      ...table.entries.flatMap(({ crowd }) => [crowd.model.durations, crowd.appearance?.variantChanges]),
    ];
    if (sources.every((source, i) => source === this.#sources[i])) return undefined;
    this.#sources = sources;
    const crowds = new Map<PackedModel, CrowdEntry[]>();
    for (const entry of table.entries)
      crowds.get(entry.crowd.model)?.push(entry) ?? crowds.set(entry.crowd.model, [entry]);
    const chosen = [...crowds].map(([model, entries]) => [model, this.#choose(model, entries)] as const);
    const old = this.all;
    this.byModel = new Map(chosen.filter(([, variants]) => variants.size > 0));
    this.all = [...this.byModel.values()].flatMap((variants) => [...variants.values()]);
    this.entries = table.entries.filter(({ crowd }) => this.byModel.has(crowd.model));
    return old.filter((owner) => this.byModel.get(owner.model)?.get(owner.variant) !== owner);
  }

  #choose(model: PackedModel, entries: readonly CrowdEntry[]): VariantSheets {
    const found = new Map<number, { entry: CrowdEntry; members: number }>();
    for (const entry of entries)
      for (const [variant, count] of entry.crowd.appearance?.variantCounts ?? [[0, entry.count]])
        found.set(variant, { entry, members: count + (found.get(variant)?.members ?? 0) });
    const fewest = Math.max(FEWEST_MEMBERS, LEAST_SHARE * entries.reduce((sum, { count }) => sum + count, 0));
    const variants: VariantSheets = new Map();
    for (const [variant, use] of found) {
      const old = this.byModel.get(model)?.get(variant);
      const kept = old?.durations === model.durations ? old : undefined;
      if (kept || (use.members >= fewest && (variant === 0 || this.#isVaried)))
        variants.set(variant, Object.assign(kept ?? new ModelSheets(use.entry, variant), use));
    }
    return variants;
  }
}
