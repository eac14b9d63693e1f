import type { Frame, Tuning } from '../backend.ts';
import { isClustered } from '../pack/cluster-kinds.ts';
import { rasterFeatures } from '../pack/features.ts';
import type { Roster } from '../scene/roster.ts';
import type { ComputeRaster } from './compute-raster.ts';
import { computeWins, FEWEST_TRIANGLES, type TrialFrame } from './raster-trial.ts';
import type { Target } from './target.ts';

type DrawUnseen = (
  frame: Frame,
  raster: ComputeRaster | undefined,
  thinning: number,
) => ReturnType<TrialFrame>;

/** Its code is fetched only for a stage that tries it. */
export async function loadRaster(device: GPUDevice, target: Target): Promise<ComputeRaster> {
  const { ComputeRaster } = await import('./compute-raster.ts');
  return ComputeRaster.create(device, target);
}

/** Which rasteriser draws small members. The GPU's own does, until a trial shows that compute is faster here. */
export class RasterChoice implements Tuning {
  chosen: ComputeRaster | undefined;
  readonly #device: GPUDevice;
  readonly #target: Target;
  readonly #draw: DrawUnseen;
  readonly #variants = new Set<number>();
  #compiled: Promise<ComputeRaster> | undefined;
  /** The device would not compile it, and the hardware goes on drawing everything. */
  #refused = false;
  #triangles = 0;
  #triedView: object | undefined;

  constructor(device: GPUDevice, target: Target, draw: DrawUnseen) {
    this.#device = device;
    this.#target = target;
    this.#draw = draw;
  }

  setRoster({ troupes, lights }: Roster): void {
    this.#variants.clear();
    this.#triedView = undefined;
    this.#triangles = 0;
    for (const { count, detail, crowd } of troupes) {
      const level = detail.levels.find(({ smallScale }) => smallScale > 0);
      for (const batch of level ? crowd.model.batches.filter(isClustered) : [])
        this.#variants.add(rasterFeatures(batch.features, lights));
      for (const [, indexCount] of level?.ranges ?? []) this.#triangles += (count * indexCount) / 3;
    }
  }

  isDue({ view }: Frame): boolean {
    return !this.chosen && !this.#refused && view !== this.#triedView && this.#triangles >= FEWEST_TRIANGLES;
  }

  async prepare(): Promise<ComputeRaster | undefined> {
    this.#compiled ??= loadRaster(this.#device, this.#target);
    try {
      const raster = await this.#compiled;
      await Promise.all([...this.#variants].map((features) => raster.variants.prepare(features)));
      return raster;
    } catch {
      this.#refused = true;
      return undefined;
    }
  }

  async run(frame: Frame): Promise<void> {
    this.#triedView = frame.view;
    let raster: ComputeRaster | undefined;
    const draw: TrialFrame = async (compute, thinning) => {
      // Most trials end before they need it, and so never wait for it to compile.
      if (compute) raster ??= await this.prepare();
      return this.#draw(frame, compute ? raster : undefined, thinning);
    };
    if (await computeWins(draw, this.#triangles)) this.chosen = raster;
    else raster?.release();
  }
}
