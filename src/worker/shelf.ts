import { RigstageError } from '../rig/error.ts';
import type { Bounds } from '../rig/rig.ts';
import { noRoomFor } from './backend.ts';
import type { DetailSource } from './detail/build-detail.ts';
import type { Display } from './display.ts';
import type { Parcel } from './expose.ts';
import { buffersOf, type Detail, type PackedModel } from './pack/packed-model.ts';
import type { Scene } from './scene/scene.ts';

export interface Finished {
  readonly bounds: Bounds;
  readonly source?: Parcel<DetailSource> & { readonly ticket: number };
}

/** Words. The most that WebGPU lets a shader see of one buffer, by default. */
const MAX_WORDS = 2 ** 27 / 4;

const wordsOf = ({ motion, detail }: PackedModel): number => motion.rows.length + detail.rows.length;

/** The scene's models: puts them on the GPU, and sees that the keys and clusters of those in use fit there together. */
export class Shelf {
  /** New models that the GPU is not yet known to have room for. */
  readonly arriving = new Set<number>();
  readonly #scene: Scene;
  readonly #display: Display;
  /** Of all the models, in use or not. */
  #words = 0;
  /** Ties detail levels that are being made to the packing that they are for. */
  readonly #tickets = new WeakMap<PackedModel, number>();
  #lastTicket = 0;

  constructor(scene: Scene, display: Display) {
    this.#scene = scene;
    this.#display = display;
  }

  /** Puts a new model under `id`. Later turns must be free to run, since a lost device is replaced in one. */
  async add(id: number, model: PackedModel): Promise<void> {
    this.arriving.add(id);
    try {
      await this.put(id, model);
      await this.#display.recovered;
    } finally {
      this.arriving.delete(id);
    }
    if (!this.#scene.models.has(id)) throw noRoomFor(model);
  }

  /** Puts a model under `id`. Any model there before shows until this one can, and its crowds stay. */
  async put(id: number, model: PackedModel): Promise<void> {
    const { models, crowds } = this.#scene;
    const old = models.get(id);
    const renderer = this.#display.isReady ? this.#display.renderer : undefined;
    const enter = (): void => {
      models.set(id, model);
      this.#words += wordsOf(model);
    };
    if (old) this.checkRoom(model, old);
    else enter();
    try {
      await renderer?.addModel(model);
    } catch (error) {
      // A back end that has been replaced meanwhile may fail as it likes.
      if (this.#display.isReady && this.#display.renderer === renderer) {
        if (old) renderer.backend.removeModel(model);
        else this.remove(id);
        throw error;
      }
    }
    if (!old) return;
    this.remove(id, model.pictures);
    enter();
    for (const crowd of crowds.values()) if (crowd.model === old) crowd.model = model;
    this.#scene.repacked();
  }

  /** Its crowds must have gone first. `kept` are pictures that another model takes over. */
  remove(id: number, kept: readonly ImageBitmap[] = []): void {
    const model = this.#scene.models.get(id);
    if (!model) return;
    this.#scene.models.delete(id);
    this.#words -= wordsOf(model);
    if (this.#display.isReady) this.#display.renderer.backend.removeModel(model);
    for (const picture of model.pictures) if (!kept.includes(picture)) picture.close();
  }

  /** Changes what a model holds besides its meshes and pictures. */
  amend(model: PackedModel, changes: Partial<PackedModel>): void {
    this.#words -= wordsOf(model);
    this.#words += wordsOf(Object.assign(model, changes));
    this.#scene.edited();
  }

  /** Gives what to make a model's detail levels of, the first time that it is asked. */
  startRefining(id: number): Finished | undefined {
    const model = this.#scene.models.get(id);
    if (!model) return undefined;
    const { batches, binds, restBounds, bounds } = model;
    if (this.#tickets.has(model)) return { bounds };
    const ticket = ++this.#lastTicket;
    this.#tickets.set(model, ticket);
    const detail = structuredClone(model.detail);
    const motion = { ...model.motion, rows: new Uint32Array() };
    const value = { detail, batches, binds, restBounds, motion };
    return { bounds, source: { ticket, value, transferables: buffersOf(detail) } };
  }

  /** Gives a model its detail levels, unless it has gone or been packed again meanwhile, or there is no room. */
  refine(id: number, ticket: number, detail: Detail): void {
    const model = this.#scene.models.get(id);
    if (model && this.#tickets.get(model) === ticket && this.#words + detail.rows.length <= MAX_WORDS)
      this.amend(model, { detail });
  }

  /** Throws unless `model` fits beside the models in use, other than `replaced`. */
  checkRoom(model: PackedModel, replaced = model): void {
    if (this.#words + wordsOf(model) <= MAX_WORDS) return;
    const others = new Set([...this.#scene.crowds.values()].map((crowd) => crowd.model));
    others.delete(replaced);
    if ([...others].reduce((sum, other) => sum + wordsOf(other), wordsOf(model)) <= MAX_WORDS) return;
    throw new RigstageError(
      'too-large',
      `With ${model.name}, the stage's clips would take over 128 MiB. Remove a crowd first.`,
    );
  }
}
