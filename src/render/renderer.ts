import { FrameData } from '../engine/frame-data.ts';
import { drawsOf, lightFeatures, underLights } from '../engine/pack/features.ts';
import type { Detail, PackedModel } from '../engine/pack/packed-model.ts';
import type { CrowdEntry, CrowdTable } from '../engine/scene/crowd-table.ts';
import { blendOrder, type Scene } from '../engine/scene/scene.ts';
import type { Camera } from '../view/camera.ts';
import type { Rgba } from '../view/color.ts';
import type { Lighting } from '../view/lighting.ts';
import type { Scenery } from '../view/scenery.ts';
import type { Backend, Frame, PassTimes, SceneryFrame, Traffic } from './backend.ts';

/** Milliseconds. */
export interface FrameProfile {
  /** From the start of the worker's script until the GPU had finished. */
  readonly frameTime: number;
  readonly scriptTime: number;
  /** On the GPU's own clock, where it has one: `cull`, `pose`, `shadow`, `rasterise` and `draw`, as far as each ran. */
  readonly passes: PassTimes | undefined;
}

interface View {
  readonly camera: Camera;
  readonly size: Scene['size'];
  readonly lighting: Lighting;
  readonly scenery: Scenery;
  readonly background: Rgba;
}

export interface SceneChange {
  readonly crowds?: readonly { readonly model: PackedModel; readonly count: number }[];
  readonly size?: Scene['size'];
  readonly scenery?: Scenery;
}

const isBare = ({ shadows, fog, floor }: Scenery): boolean => !shadows && !fog && !floor;

/** Keeps one back end in step with the scene, sending it only what has changed. */
export class Renderer {
  readonly backend: Backend;
  readonly #scene: Scene;
  readonly #data = new FrameData();
  #roster: CrowdTable | undefined;
  #view: View | undefined;
  #describeScenery: ((scene: Scene, roster: CrowdTable) => SceneryFrame) | undefined;
  #scenery: SceneryFrame | undefined;
  #blended: readonly CrowdEntry[] = [];
  #blendedStale = true;

  constructor(backend: Backend, scene: Scene) {
    this.backend = backend;
    this.#scene = scene;
  }

  addModel(model: PackedModel): Promise<void> {
    const lights = lightFeatures(this.#scene.lighting, this.#scene.scenery);
    return this.backend.addModel(
      model,
      model.batches.flatMap(({ features }) => drawsOf(underLights(features, lights))),
    );
  }

  /** Call it before the scene changes, with what the scene is about to have. */
  async reserve({ scenery = this.#scene.scenery }: SceneChange = {}): Promise<void> {
    await this.prepareScenery(scenery);
  }

  async setDetail(model: PackedModel, detail: Detail): Promise<void> {
    model.detail = detail;
  }

  /** Loads the code that draws `scenery`. It must resolve before the scene is given that scenery. */
  async prepareScenery(scenery: Scenery): Promise<void> {
    if (isBare(scenery) || this.#describeScenery) return;
    const [{ describeScenery }] = await Promise.all([
      import('./scenery/scenery-frame.ts'),
      this.backend.loadScenery(),
    ]);
    this.#describeScenery = describeScenery;
  }

  /** Sends the back end what has changed, and gives the roster that it then has. */
  upload(): CrowdTable {
    const roster = this.#scene.refresh();
    const isNew = roster !== this.#roster;
    const uploaded = roster.hasRoomOf(this.#roster) ? this.#roster?.allocation.ranges : undefined;
    if (isNew) this.backend.setRoster(roster);
    this.#roster = roster;
    for (const [model, start] of roster.modelStarts) {
      for (const [first, end] of model.changedRows?.splice(0) ?? [])
        if (!isNew) this.backend.writeMotion(start + first, model.motion.rows.subarray(4 * first, 4 * end));
    }
    for (const troupe of roster.entries) {
      const { crowd, count, firstMember } = troupe;
      const changed = crowd.changed.take();
      const hasMoved = isNew && uploaded?.get(crowd)?.first !== firstMember;
      for (const [first, end] of hasMoved ? [[0, count]] : changed)
        if (first < count) this.backend.writeMembers(troupe, first, Math.min(end, count));
      this.#blendedStale ||= changed.length > 0;
    }
    this.#blendedStale ||= isNew;
    return roster;
  }

  /** Uploads what has changed, and describes the frame for `time`. */
  prepare(time: number): Frame {
    const roster = this.upload();
    const { size, lighting, scenery, background, viewpoint } = this.#scene;
    const { camera } = viewpoint;
    const shrink = Math.min(1, this.backend.maxSize / Math.max(size[0], size[1]));
    const width = Math.max(1, Math.round(size[0] * shrink));
    const height = Math.max(1, Math.round(size[1] * shrink));
    // The camera is a new object after any edit of the scene, because its planes follow the scene.
    const last = this.#view;
    if (
      last?.camera !== camera ||
      last.size !== size ||
      last.lighting !== lighting ||
      last.scenery !== scenery ||
      last.background !== background
    ) {
      this.#view = { camera, size, lighting, scenery, background };
      this.#scenery = isBare(scenery) ? undefined : this.#describeScenery?.(this.#scene, roster);
      this.#data.setView(camera, size[0] / size[1], [width, height], lighting);
      this.#blendedStale = true;
    }
    if (this.#blendedStale) {
      const order = blendOrder(roster, camera, this.#scene.clock.read());
      const isSame =
        order.length === this.#blended.length && order.every((troupe, i) => troupe === this.#blended[i]);
      if (!isSame) this.#blended = order;
      this.#blendedStale = false;
    }
    this.#data.setTime(time);
    this.#scenery?.shadow?.data.setTime(time);
    return {
      data: this.#data,
      time,
      view: this.#view as View,
      scenery: this.#scenery,
      width,
      height,
      background,
      blended: this.#blended,
    };
  }

  /** Draws the scene as it is at `time`, and tells what that took. */
  draw(time: number): Traffic {
    const { traffic } = this.backend;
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
    const frameTime = performance.now() - started;
    return { frameTime, scriptTime, passes: await passes };
  }
}
