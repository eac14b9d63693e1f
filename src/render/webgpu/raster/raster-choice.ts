import { Feature } from '../../../engine/pack/features.ts';
import { isClustered } from '../../../engine/pack/mesh/cluster-kinds.ts';
import { triangleCount } from '../../../engine/pack/packed-model.ts';
import type { CrowdTable } from '../../../engine/scene/crowd-table.ts';
import { once } from '../../../rig/memoize.ts';
import { FEWEST_TRIANGLES, type FrameCost, type Tuning } from '../../backend.ts';
import type { Editions } from '../../editions.ts';
import type { Frame } from '../../frame.ts';
import { rasterFeatures } from '../../lights.ts';
import type { Targets } from '../targets.ts';
import type { ComputeRaster } from './compute-raster.ts';

/** Its code is fetched only for a stage that tries it. */
export async function loadRaster(
  device: GPUDevice,
  targets: Targets,
  editions: Editions<WgslShader>,
): Promise<ComputeRaster> {
  const { ComputeRaster } = await import('./compute-raster.ts');
  return ComputeRaster.create(device, targets, editions);
}

/** Draws, unseen, one in `thinning` of the members that the compute rasteriser could take. */
type DrawUnseen = (frame: Frame, raster: ComputeRaster | undefined, thinning: number) => Promise<FrameCost>;

/** The hardware draws small members too, until timing shows that the compute rasteriser is faster on this device. */
export class RasterChoice implements Tuning {
  chosen: ComputeRaster | undefined;
  triangles = 0;
  readonly #load: () => Promise<ComputeRaster>;
  readonly #draw: DrawUnseen;
  readonly #variants = new Set<number>();
  #isUnavailable = false;
  #timedView: object | undefined;

  constructor(load: () => Promise<ComputeRaster>, draw: DrawUnseen) {
    this.#load = once(load);
    this.#draw = draw;
  }

  isDue({ view }: Frame): boolean {
    const isOpen = !this.chosen && !this.#isUnavailable;
    return isOpen && view !== this.#timedView && this.triangles >= FEWEST_TRIANGLES;
  }

  /** Gives nothing if the rasteriser cannot be fetched, or the device cannot compile it. */
  async prepare(): Promise<ComputeRaster | undefined> {
    try {
      const raster = await this.#load();
      await Promise.all([...this.#variants].map((features) => raster.variants.prepare(features)));
      return raster;
    } catch {
      this.#isUnavailable = true;
      return undefined;
    }
  }

  async run(frame: Frame): Promise<void> {
    this.#timedView = frame.view;
    const { computeIsFaster } = await import('./compare-raster-paths.ts');
    let raster: ComputeRaster | undefined;
    const isFaster = await computeIsFaster(async (path, thinning) => {
      // Most comparisons end before they need it, and so never wait for it to compile.
      if (path === 'compute' && !this.#isUnavailable) raster ??= await this.prepare();
      return this.#draw(frame, path === 'compute' ? raster : undefined, thinning);
    }, this.triangles);
    if (isFaster) this.chosen = raster;
    else raster?.release();
  }

  setCrowds({ entries, batchFeatures }: CrowdTable, lights: number): void {
    this.#variants.clear();
    this.#timedView = undefined;
    this.triangles = 0;
    for (const { count, detail, crowd } of entries) {
      const level = detail.levels.find(({ smallScale }) => smallScale > 0);
      for (const batch of level ? crowd.model.batches.filter(isClustered) : [])
        this.#variants.add(rasterFeatures(batch.features | (batchFeatures & Feature.VARIED), lights));
      if (level) this.triangles += count * triangleCount(level);
    }
  }
}
