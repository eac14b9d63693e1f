import type { Rig } from '../../rig/rig.ts';
import type { SharedRig } from '../../rig/share-rig.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import type { Turns } from '../turns.ts';
import type { ModelEditor, Updated, Workshop } from './model-editor.ts';

/** Updates of one model that nothing has come between, so that only the last need show. */
interface Run {
  readonly barriers: number;
  readonly rigs: SharedRig[];
  readonly results: Promise<PromiseSettledResult<Updated>[]>;
}

/** Queues updates of models, and loads the code for them when the first comes. */
export class ModelUpdates {
  readonly #workshop: Workshop;
  readonly #turns: Turns;
  readonly #onChange: () => void;
  readonly #editors = new Map<number, ModelEditor>();
  readonly #waiting = new Map<number, Run>();

  constructor(workshop: Workshop, turns: Turns, onChange: () => void) {
    this.#workshop = workshop;
    this.#turns = turns;
    this.#onChange = onChange;
  }

  async #editorOf(id: number): Promise<ModelEditor> {
    const editor =
      this.#editors.get(id) ?? new (await import('./model-editor.ts')).ModelEditor(this.#workshop, id);
    this.#editors.set(id, editor);
    return editor;
  }

  share(id: number, rig: SharedRig): Promise<void> {
    return this.#turns.run(async () => (await this.#editorOf(id)).adopt(rig));
  }

  async update(id: number, rig: SharedRig): Promise<Updated> {
    let run = this.#waiting.get(id);
    if (run?.barriers !== this.#turns.barriers) {
      const rigs: SharedRig[] = [];
      run = {
        barriers: this.#turns.barriers,
        rigs,
        results: this.#turns.run(() => this.#apply(id, rigs), false),
      };
      this.#waiting.set(id, run);
    }
    const index = run.rigs.push(rig) - 1;
    const result = (await run.results)[index];
    if (result.status === 'rejected') throw result.reason;
    return result.value;
  }

  async #apply(id: number, rigs: readonly SharedRig[]): Run['results'] {
    // Updates that were sent while the worker was busy arrive meanwhile.
    await new Promise((resolve) => setTimeout(resolve));
    if (this.#waiting.get(id)?.rigs === rigs) this.#waiting.delete(id);
    const results = await (await this.#editorOf(id)).update(rigs);
    this.#onChange();
    return results;
  }

  /** Does the work that updates leave until they pause. */
  finish(id: number): void {
    if (this.#editors.get(id)?.measure()) this.#onChange();
  }

  forget(id: number): void {
    this.#editors.delete(id);
  }

  /** The rig of each model that has been shared or updated. */
  rigs(): Map<PackedModel | undefined, Rig | undefined> {
    return new Map([...this.#editors].map(([id, { rig }]) => [this.#workshop.scene.models.get(id), rig]));
  }
}
