import type { Frame, Tuning } from '../backend.ts';
import type { Roster } from '../scene/roster.ts';
import { ComputeRaster } from './compute-raster.ts';
import { computeWins, FEWEST_TRIANGLES, type TrialFrame } from './raster-trial.ts';
import type { Target } from './target.ts';

type DrawUnseen = (
  frame: Frame,
  raster: ComputeRaster | undefined,
  thinning: number,
) => ReturnType<TrialFrame>;

/** Which rasteriser draws small members. The GPU's own does, until a trial shows that compute is faster here. */
export class RasterChoice implements Tuning {
  chosen: ComputeRaster | undefined;
  readonly #device: GPUDevice;
  readonly #target: Target;
  readonly #draw: DrawUnseen;
  #compiled: Promise<ComputeRaster> | undefined;
  #triangles = 0;
  #triedView: object | undefined;

  constructor(device: GPUDevice, target: Target, draw: DrawUnseen) {
    this.#device = device;
    this.#target = target;
    this.#draw = draw;
  }

  setRoster({ troupes }: Roster): void {
    this.#triedView = undefined;
    this.#triangles = 0;
    for (const { count, detail } of troupes) {
      const level = detail.levels.find(({ smallScale }) => smallScale > 0);
      for (const [, indexCount] of level?.ranges ?? []) this.#triangles += (count * indexCount) / 3;
    }
  }

  isDue({ view }: Frame): boolean {
    return !this.chosen && view !== this.#triedView && this.#triangles >= FEWEST_TRIANGLES;
  }

  prepare(): Promise<ComputeRaster> {
    this.#compiled ??= ComputeRaster.create(this.#device, this.#target);
    return this.#compiled;
  }

  async run(frame: Frame): Promise<void> {
    this.#triedView = frame.view;
    const raster = await this.prepare();
    const draw: TrialFrame = (compute, thinning) => this.#draw(frame, compute ? raster : undefined, thinning);
    if (await computeWins(draw, this.#triangles)) this.chosen = raster;
    else raster.release();
  }
}
