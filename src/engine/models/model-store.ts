import { RigstageError } from '../../rig/error.ts';
import { AS_STORED, type DecodedPicture } from '../pack/decode-pictures.ts';
import type { Detail, PackedModel } from '../pack/packed-model.ts';
import { type CrowdSize, withModel } from '../scene/crowd-totals.ts';
import type { Scene } from '../scene/scene.ts';

/** What takes memory on a GPU. Each call that finds none rejects with `too-large`, and leaves nothing behind. */
export interface GpuMemory {
  addModel(model: PackedModel): Promise<void>;
  setDetail(model: PackedModel, detail: Detail): Promise<void>;
  /** `crowds` are all that the scene is about to have. */
  reserve(change: { readonly crowds: readonly CrowdSize[] }): Promise<void>;
}

/** How a host lends the engine its GPU, which it may replace at any time. */
export interface Allocator {
  /**
   * Runs `job` on the present GPU, and again if that is replaced meanwhile. `what` completes "no room for".
   * `isInQueue` tells whether the caller holds up the call queue.
   */
  allocate(what: string, job: (gpu: GpuMemory) => Promise<void>, isInQueue?: boolean): Promise<void>;
  free(model: PackedModel): void;
}

/** Words. The most that WebGPU lets a shader see of one buffer, by default. */
const MAX_WORDS = 2 ** 27 / 4;

const wordsOf = (models: Iterable<PackedModel>): number =>
  [...models].reduce((sum, { motion, detail }) => sum + motion.rows.length + detail.rows.length, 0);

/** Throws unless the keys and clusters of all the crowds' models fit in one buffer. */
export function checkClipsFit(crowds: readonly CrowdSize[], newcomer: PackedModel): void {
  const models = new Set([newcomer]);
  for (const { model } of crowds) models.add(model);
  if (wordsOf(models) <= MAX_WORDS) return;
  throw new RigstageError(
    'too-large',
    `With ${newcomer.name}, the stage's clips would take over 128 MiB. Remove a crowd first.`,
  );
}

/** The scene's models. Each change gets its memory on the GPU first, so one that is refused changes nothing. */
export class ModelStore {
  readonly #scene: Scene;
  readonly #allocator: Allocator;

  constructor(scene: Scene, allocator: Allocator) {
    this.#scene = scene;
    this.#allocator = allocator;
  }

  /** Resolves when the model can be drawn. Nothing refers to it yet, so later calls need not wait for this. */
  async add(id: number, sent: PackedModel): Promise<void> {
    // WebKitGTK refuses to upload a bitmap that was transferred out of a worker, but takes a copy of it.
    const pictures = await Promise.all(
      sent.pictures.map((picture) => (picture.close ? createImageBitmap(picture, AS_STORED) : picture)),
    );
    closePictures(sent);
    const model = { ...sent, pictures };
    try {
      await this.#allocator.allocate(model.name, (gpu) => gpu.addModel(model), false);
    } catch (error) {
      closePictures(model);
      throw error;
    }
    this.#scene.models.set(id, model);
  }

  /** Puts a model under `id`. Any model there before shows until this one can, and hands its crowds over. */
  async replace(id: number, model: PackedModel): Promise<void> {
    const scene = this.#scene;
    const old = scene.models.get(id);
    const crowds = this.#crowdsWith(old, model);
    try {
      await this.#allocator.allocate(model.name, async (gpu) => {
        await gpu.addModel(model);
        await gpu.reserve({ crowds });
      });
    } catch (error) {
      this.#allocator.free(model);
      throw error;
    }
    scene.models.set(id, model);
    for (const crowd of scene.crowds.values()) if (crowd.model === old) crowd.model = model;
    scene.layoutChanged();
    if (old) this.#free(old, model.pictures);
  }

  /** Changes what a model holds besides its meshes and pictures. */
  async amend(model: PackedModel, changes: Partial<PackedModel>): Promise<void> {
    if (changes.motion) {
      const crowds = this.#crowdsWith(model, { ...model, ...changes });
      await this.#allocator.allocate(model.name, (gpu) => gpu.reserve({ crowds }));
      this.#scene.layoutChanged();
    }
    Object.assign(model, changes);
    this.#scene.edited();
  }

  /** Levels are left out if their clusters could keep a model, in use or not, from getting a crowd. */
  async setDetail(model: PackedModel, detail: Detail): Promise<void> {
    if (wordsOf(this.#scene.models.values()) + detail.rows.length > MAX_WORDS) return;
    await this.#allocator.allocate(`more meshes, so ${model.name} gets no detail levels`, (gpu) =>
      gpu.setDetail(model, detail),
    );
    model.detail = detail;
    this.#scene.edited();
  }

  /** Its crowds must have gone first. */
  remove(id: number): void {
    const model = this.#scene.models.get(id);
    this.#scene.models.delete(id);
    if (model) this.#free(model);
  }

  #free(model: PackedModel, keptPictures?: readonly DecodedPicture[]): void {
    this.#allocator.free(model);
    closePictures(model, keptPictures);
  }

  /** The crowds as they would be with `next` in place of `old`. */
  #crowdsWith(old: PackedModel | undefined, next: PackedModel): CrowdSize[] {
    const crowds = withModel(this.#scene.crowds.values(), old, next);
    checkClipsFit(crowds, next);
    return crowds;
  }
}

function closePictures({ pictures }: PackedModel, kept: readonly DecodedPicture[] = []): void {
  for (const picture of pictures) if (!kept.includes(picture)) picture.close?.();
}
