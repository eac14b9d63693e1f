import type { GpuEngine } from '../../engine/gpu-engine.ts';
import type { AtlasShape } from '../../engine/impostors/atlas-space.ts';
import type { BakeJob } from '../../engine/impostors/bake-job.ts';
import { ImpostorCache } from '../../engine/impostors/impostor-cache.ts';
import { Feature } from '../../engine/pack/features.ts';
import type { Frame } from '../frame.ts';
import type { Program } from '../passes/pass.ts';

export const BAKE_PROGRAM: Program = {
  target: 'samples',
  geometry: 'members',
  load: {
    webgpu: () => import('../../../shaders/render/impostors/bake.wgsl?webgpu'),
    webgl2: () => import('../../../shaders/render/impostors/bake.wgsl?webgl2'),
  },
};

export const FILTER_PROGRAM: Program = {
  target: 'atlas',
  geometry: 'generated',
  load: {
    webgpu: () => import('../../../shaders/engine/impostors/filter.wgsl?webgpu'),
    webgl2: () => import('../../../shaders/engine/impostors/filter.wgsl?webgl2'),
  },
};

export interface AtlasFormat extends AtlasShape {
  /** Whether it has the layer that an environment and PBR need. */
  readonly hasFinish: boolean;
}

type AtlasLayers = Pick<AtlasFormat, 'isVaried' | 'hasFinish'>;

/** What every pipeline that draws into an atlas has, since the format of its layers depends on it. */
export const atlasFeatures = ({ isVaried, hasFinish }: AtlasLayers): number =>
  (isVaried ? Feature.VARIED : 0) | (hasFinish ? Feature.ENVIRONMENT | Feature.PBR : 0);

/** Those of a batch's features that its picture depends on. */
export const bakeFeatures = (features: number, shape: AtlasFormat): number =>
  (features & ~(Feature.SHINY | Feature.PARTLY_OPAQUE)) | atlasFeatures(shape);

/** The textures of `Texel` in shaders/engine/impostors/texel.wgsl, in the order of its locations, with their channels. */
export const layersOf = ({ isVaried, hasFinish }: AtlasLayers): Record<string, 1 | 4> => ({
  colorAtlas: 4,
  shapeAtlas: 4,
  depthAtlas: isVaried ? 4 : 1,
  ...(hasFinish && { finishAtlas: 4 }),
});

/** The impostors' pictures on a GPU. This is the half that both APIs share. */
export abstract class ImpostorAtlas<Timer = never> {
  readonly shape: AtlasFormat;
  readonly cache: ImpostorCache;

  constructor(engine: GpuEngine, shape: AtlasFormat) {
    this.shape = shape;
    this.cache = new ImpostorCache(engine, shape);
  }

  /** Poses a job's stills, draws them as samples, and filters those into the atlas. */
  protected abstract bake(job: BakeJob, timer?: Timer): void;
  abstract destroy(): void;

  /** Makes the pictures that a frame can afford or, with `isComplete`, all that its views could use. */
  fill({ view, scenery }: Frame, isComplete: boolean, timer?: Timer): boolean {
    const jobs = this.cache.plan([view, ...scenery.cascades], isComplete);
    for (const job of jobs) this.bake(job, timer);
    return jobs.length > 0;
  }
}
