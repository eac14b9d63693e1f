import { isClustered } from '../../engine/pack/cluster-kinds.ts';
import { rasterFeatures } from '../../engine/pack/features.ts';
import { triangleCount } from '../../engine/pack/packed-model.ts';
import type { CrowdTable } from '../../engine/scene/crowd-table.ts';
import { once } from '../../rig/memoize.ts';
import { type Contest, ShortcutChoice } from '../autotune/shortcut-choice.ts';
import type { ComputeRaster } from './compute-raster.ts';
import type { Target } from './target.ts';

/** Its code is fetched only for a stage that tries it. */
export async function loadRaster(device: GPUDevice, target: Target): Promise<ComputeRaster> {
  const { ComputeRaster } = await import('./compute-raster.ts');
  return ComputeRaster.create(device, target);
}

/** Which rasteriser draws small members. */
export class RasterChoice extends ShortcutChoice<ComputeRaster> {
  readonly #variants: Set<number>;

  constructor(device: GPUDevice, target: Target, draw: Contest<ComputeRaster>['draw']) {
    const variants = new Set<number>();
    const load = once(() => loadRaster(device, target));
    const prepare = async (): Promise<ComputeRaster> => {
      const raster = await load();
      await Promise.all([...variants].map((features) => raster.variants.prepare(features)));
      return raster;
    };
    super({ prepare, draw });
    this.#variants = variants;
  }

  setRoster({ entries, lights }: CrowdTable): void {
    this.#variants.clear();
    let triangles = 0;
    for (const { count, detail, crowd } of entries) {
      const level = detail.levels.find(({ smallScale }) => smallScale > 0);
      for (const batch of level ? crowd.model.batches.filter(isClustered) : [])
        this.#variants.add(rasterFeatures(batch.features, lights));
      if (level) triangles += count * triangleCount(level);
    }
    this.expect(triangles);
  }
}
