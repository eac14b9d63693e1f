import structs from '../../shaders/render/scenery.wgsl?layout';
import { FrameData } from '../engine/frame-data.ts';
import type { PassTimes, Traffic } from '../engine/gpu-engine.ts';
import { sharingMembers } from '../engine/impostors/sharing-members.ts';
import { drawsOf } from '../engine/pack/features.ts';
import type { Detail, PackedModel } from '../engine/pack/packed-model.ts';
import type { Dimensions } from '../engine/resizable.ts';
import { type CrowdSize, withModel } from '../engine/scene/crowd-totals.ts';
import type { Scenery } from '../view/scenery.ts';
import type { Backend } from './backend.ts';
import { type Frame, NO_SCENERY } from './frame.ts';
import { lightFeatures, packLighting, underLights } from './lights.ts';
import { MESH_PROGRAM } from './passes/pass.ts';
import type { RenderScene } from './render-scene.ts';

/** Milliseconds. */
export interface FrameProfile {
  /** From the start of the worker's script until the GPU had finished. */
  readonly frameTime: number;
  readonly scriptTime: number;
  /** On the GPU's own clock, where it has one: `bake`, `cull`, `pose`, `shadow`, `rasterise` and `draw`, as far as each ran. */
  readonly passes: PassTimes | undefined;
}

/** What a scene is about to have. What is left out stays as it is. */
export interface SceneChange {
  /** All of them. */
  readonly crowds?: readonly CrowdSize[];
  readonly size?: Dimensions;
  readonly scenery?: Scenery;
}

const isBare = ({ shadows, fog, floor, shading, environment }: Scenery): boolean =>
  !(shadows || fog || floor || shading === 'pbr' || environment);

const NO_UNIFORMS = new Float32Array(structs.Scenery.words);

/** Draws a scene with one back end. Each call that takes memory rejects with `too-large` if there is none, and then has changed nothing. */
export class Renderer {
  readonly backend: Backend;
  readonly #scene: RenderScene;
  /** Fetched for the first scenery. */
  #sceneryCode: typeof import('./scenery/scenery-frame.ts') | undefined;
  #frame: Frame | undefined;
  /** What `#frame` was made from. */
  #sources: readonly unknown[] = [];

  constructor(backend: Backend, scene: RenderScene) {
    this.backend = backend;
    this.#scene = scene;
  }

  /** Resolves when the model is uploaded, and drawing it under the present lights will cause no wait. */
  async addModel(model: PackedModel): Promise<void> {
    const { backend } = this;
    const lights = lightFeatures(this.#scene.lighting, this.#scene.scenery);
    const variants = model.batches.flatMap(({ features }) => drawsOf(underLights(features, lights)));
    await backend.loadEditions(variants.reduce((all, some) => all | some, 0));
    const results = await Promise.allSettled([
      backend.models.add(model),
      ...[...new Set(variants)].map((features) => backend.compile(MESH_PROGRAM, features)),
    ]);
    const failure = results.find((result) => result.status === 'rejected');
    if (!failure) return;
    backend.models.remove(model);
    throw failure.reason;
  }

  /** Gives a model new levels. */
  setDetail(model: PackedModel, detail: Detail): Promise<void> {
    const crowds = withModel(this.#scene.crowds.values(), model, { ...model, detail });
    return this.backend.models.setDetail(model, detail, () => this.reserve({ crowds }));
  }

  /** Gets the code and the memory that frames will need after a change. The change must follow before the next frame. */
  async reserve(change: SceneChange = {}): Promise<void> {
    const { backend } = this;
    const scene = this.#scene;
    const { crowds = [...scene.crowds.values()], size = scene.size, scenery = scene.scenery } = change;
    if (!isBare(scenery)) this.#sceneryCode ??= await import('./scenery/scenery-frame.ts');
    await this.#sceneryCode?.loadScenery(backend, scenery);
    await backend.engine.reserve(crowds, () => [
      ...backend.shortfalls(this.#targetSize(size)),
      backend.editions.full?.shortfall(scenery.shadows),
    ]);
    const budget = scene.impostorBudget;
    const members = budget > 0 ? sharingMembers(crowds) : 0;
    if (members === 0) return;
    const { reserveAtlas } = await import('./impostors/reserve-atlas.ts');
    await reserveAtlas(backend, {
      crowds,
      members,
      budget,
      lightFeatures: lightFeatures(scene.lighting, scenery),
      hasShadows: scenery.shadows,
    });
  }

  #targetSize([width, height]: Dimensions): Dimensions {
    const shrink = Math.min(1, this.backend.maxSize / Math.max(width, height));
    return [Math.max(1, Math.round(width * shrink)), Math.max(1, Math.round(height * shrink))];
  }

  /** Uploads what has changed, and describes the frame for `time`. */
  prepare(time?: number): Frame {
    const { backend } = this;
    const scene = this.#scene;
    const table = backend.engine.update(scene, time);
    const { size, lighting, scenery, background } = scene;
    const environment = backend.editions.ibl?.environment;
    // The camera is a new object after any edit of the scene, because its planes follow the scene.
    const { camera } = scene.viewpoint;
    const sources = [table, camera, size, lighting, scenery, background, environment];
    if (this.#frame && sources.every((source, i) => source === this.#sources[i])) return this.#frame;

    const view = new FrameData();
    const bare: Frame = {
      size: this.#targetSize(size),
      hasShadows: scenery.shadows,
      view,
      background,
      lightFeatures: lightFeatures(lighting, { shadows: false }),
      batchFeatures: table.batchFeatures,
      uniforms: { lighting: packLighting(lighting, camera.eye), scenery: NO_UNIFORMS },
      scenery: NO_SCENERY,
    };
    view.setView(camera, size[0] / size[1], bare.size);
    const frame = this.#sceneryCode?.addScenery(bare, scene, table, environment) ?? bare;
    const isNewTable = table !== this.#sources[0];
    if (isNewTable && backend.atlas && sharingMembers(scene.crowds.values()) === 0)
      backend.setAtlas(undefined);
    if (isNewTable || frame.lightFeatures !== this.#frame?.lightFeatures)
      backend.tuning?.setCrowds(table, frame.lightFeatures);
    this.#sources = sources;
    this.#frame = frame;
    return frame;
  }

  /** Makes all the impostors that the present view could use. Tells whether any were missing. */
  completeImpostors(): boolean {
    const frame = this.backend.atlas && this.prepare();
    return Boolean(frame && this.backend.atlas?.fill(frame, true));
  }

  /** Draws the scene as it is at `time`, and tells what that took. */
  draw(time: number): Traffic {
    const { traffic } = this.backend.engine;
    const { drawCalls, uploadedBytes } = traffic;
    this.backend.draw(this.prepare(time));
    return { drawCalls: traffic.drawCalls - drawCalls, uploadedBytes: traffic.uploadedBytes - uploadedBytes };
  }

  /** Draws the scene as it is at `time` on an idle GPU, and times that one frame. */
  async profile(time: number): Promise<FrameProfile> {
    const drawTimed = await this.backend.loadTimer();
    const started = performance.now();
    const passes = drawTimed(this.prepare(time));
    const finished = this.backend.finished();
    const scriptTime = performance.now() - started;
    await finished;
    return { frameTime: performance.now() - started, scriptTime, passes: await passes };
  }
}
