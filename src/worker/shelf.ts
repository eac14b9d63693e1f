import type { PackedModel } from '../engine/pack/packed-model.ts';
import type { Scene } from '../engine/scene/scene.ts';
import { noRoomFor } from '../render/backend.ts';
import { RigstageError } from '../rig/error.ts';
import type { Display } from './device-host.ts';

/** Words. The most that WebGPU lets a shader see of one buffer, by default. */
const MAX_WORDS = 2 ** 27 / 4;

const wordsOf = ({ motion, detail }: PackedModel): number => motion.rows.length + detail.rows.length;

/** The scene's models: puts them on the GPU, and sees that the keys and clusters of those in use fit there together. */
export class Shelf {
  /** How to undo each change that is on trial, oldest first. A retreat takes them all. */
  readonly undos = new Set<() => unknown>();
  readonly #scene: Scene;
  readonly #display: Display;
  /** Of all the models, in use or not. */
  #words = 0;

  constructor(scene: Scene, display: Display) {
    this.#scene = scene;
    this.#display = display;
  }

  /**
   * Throws if the GPU runs out of memory during `use`, and a retreat has to `undo` the change of `model`.
   * Later turns must be free to run, since a lost device is replaced in one.
   */
  async onTrial(model: PackedModel, undo: () => unknown, use: () => Promise<unknown>): Promise<void> {
    this.undos.add(undo);
    try {
      await use();
      await this.#display.recovered;
      if (!this.undos.has(undo)) throw noRoomFor(model);
    } finally {
      this.undos.delete(undo);
    }
  }

  /** Puts a new model under `id`, on trial. */
  add(id: number, model: PackedModel): Promise<void> {
    const undo = (): void => this.remove(id);
    this.enter(id, model);
    return this.onTrial(model, undo, () =>
      this.upload(model).catch((error) => {
        undo();
        throw error;
      }),
    );
  }

  /** From here on, any back end that starts is given the model. The one in use needs an `upload`. */
  enter(id: number, model: PackedModel): void {
    this.#scene.models.set(id, model);
    this.#words += wordsOf(model);
  }

  /** Resolves when the model can be drawn. If the GPU refuses it, none of it stays there. */
  async upload(model: PackedModel): Promise<void> {
    const renderer = this.#display.isReady ? this.#display.renderer : undefined;
    await renderer?.addModel(model).catch((error) => {
      // A back end that has been replaced meanwhile may fail as it likes.
      if (!this.#display.isReady || this.#display.renderer !== renderer) return;
      renderer.backend.removeModel(model);
      throw error;
    });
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

  /** Beside all the models, in use or not. */
  hasRoomFor(words: number): boolean {
    return this.#words + words <= MAX_WORDS;
  }

  /** Throws unless `model` fits beside the models in use, other than `replaced`. */
  checkRoom(model: PackedModel, replaced = model): void {
    if (this.hasRoomFor(wordsOf(model))) return;
    const others = new Set([...this.#scene.crowds.values()].map((crowd) => crowd.model));
    others.delete(replaced);
    if ([...others].reduce((sum, other) => sum + wordsOf(other), wordsOf(model)) <= MAX_WORDS) return;
    throw new RigstageError(
      'too-large',
      `With ${model.name}, the stage's clips would take over 128 MiB. Remove a crowd first.`,
    );
  }
}
