import type { FrameData } from '../frame-data.ts';
import { FRAME } from '../frame-data.ts';
import { MemberInView } from '../members/member-in-view.ts';
import { levelAt, type PackedModel, triangleCount } from '../pack/packed-model.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import { FRAGMENTS_A_TRIANGLE, type ModelSheets, type VariantSheets } from './sheets/sheet.ts';
import { classOfKey, NO_KEY, ringKeyOf, sheetKeyOf, yawCount } from './sheets/sheet-key.ts';
import { LARGEST_SPECK } from './size-classes.ts';

const GOLDEN_FRACTION = (Math.sqrt(5) - 1) / 2;

function addDemand(owner: ModelSheets, key: number, members: number): void {
  const demand = owner.demands.get(key);
  if (demand) demand.now += members;
  else owner.demands.set(key, { owner, key, now: members, recent: 0 });
}

/**
 * Finds which sheets a view calls for, from a sample of the members, so that it costs the same at any count. A key is
 * found as soon as it matters: the more members have it, the sooner one of them is sampled. Until then they are meshes.
 */
export class DemandSampler {
  /** Where the last sample ended, as a share of each crowd. */
  #phase = 0;

  /** Adds to each demand's `now`. Gives about how much the view costs to draw with the present sheets, in triangles. */
  sample(
    entries: readonly CrowdEntry[],
    owners: ReadonlyMap<PackedModel, VariantSheets>,
    view: FrameData,
    time: number,
    most: number,
  ): number {
    const seen = new MemberInView(view.floats, time);
    const total = entries.reduce((sum, { count }) => sum + count, 0);
    let load = (view.floats[FRAME.size] * view.floats[FRAME.size + 1]) / FRAGMENTS_A_TRIANGLE / 2;
    const speckRings = new Map<ModelSheets, Map<number, number>>();
    for (const { crowd, count, detail } of entries) {
      if (view.isCasting && !crowd.shadows.castShadow) continue;
      const variants = owners.get(crowd.model) as VariantSheets;
      const triangles = detail.levels.map(triangleCount);
      const samples = Math.min(count, Math.ceil((most * count) / total));
      const weight = count / samples;
      for (let sample = 0; sample < samples; sample++) {
        // One from each stretch of the crowd, at a place that does not line up with a grid's columns.
        this.#phase += GOLDEN_FRACTION;
        this.#phase -= Math.floor(this.#phase);
        if (!seen.select(crowd, Math.floor((sample + this.#phase) * weight))) continue;
        const owner = variants.get(seen.variant);
        const key = owner ? sheetKeyOf(seen, owner) : NO_KEY;
        load += weight * (owner?.sheets.has(key) ? 2 : triangles[levelAt(detail.levels, seen.magnification)]);
        if (!owner || key === NO_KEY) continue;
        const members = Math.min(weight, owner.members);
        addDemand(owner, key, members);
        if (classOfKey(key) > LARGEST_SPECK) continue;
        const rings = speckRings.get(owner) ?? new Map<number, number>();
        speckRings.set(owner, rings.set(ringKeyOf(key), members + (rings.get(ringKeyOf(key)) ?? 0)));
      }
    }
    for (const [owner, rings] of speckRings) {
      for (const [ring, members] of rings) {
        const yaws = yawCount(ring);
        for (let yaw = 0; yaw < yaws; yaw++) addDemand(owner, ring + yaw, members / yaws);
      }
    }
    return load;
  }
}
