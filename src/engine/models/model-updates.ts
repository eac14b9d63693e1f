import type { SharedRig } from '../../rig/threads/share-rig.ts';
import type { EngineContext } from '../scene/engine-context.ts';
import type { ModelEditor, Updated } from './model-editor.ts';

/** Updates of one model that nothing has come between, so that only the last need show. */
interface Run {
  readonly barriers: number;
  readonly rigs: SharedRig[];
  readonly results: Promise<Promise<Updated>[]>;
}

/** Queues updates of models, and loads the code for them when the first comes. */
export class ModelUpdates {
  /** Of the models that have been shared or updated. */
  readonly editors = new Map<number, ModelEditor>();
  readonly #context: EngineContext;
  readonly #waiting = new Map<number, Run>();

  constructor(context: EngineContext) {
    this.#context = context;
  }

  async #editorOf(id: number): Promise<ModelEditor> {
    const editor =
      this.editors.get(id) ?? new (await import('./model-editor.ts')).ModelEditor(this.#context, id);
    this.editors.set(id, editor);
    return editor;
  }

  share(id: number, rig: SharedRig): Promise<void> {
    return this.#context.queue.run(async () => (await this.#editorOf(id)).adopt(rig));
  }

  async update(id: number, rig: SharedRig): Promise<Updated> {
    const { queue } = this.#context;
    let run = this.#waiting.get(id);
    if (run?.barriers !== queue.barriers) {
      const rigs: SharedRig[] = [];
      run = { barriers: queue.barriers, rigs, results: queue.run(() => this.#apply(id, rigs), false) };
      this.#waiting.set(id, run);
    }
    const index = run.rigs.push(rig) - 1;
    return (await run.results)[index];
  }

  async #apply(id: number, rigs: readonly SharedRig[]): Run['results'] {
    // Updates that were sent while the thread was busy arrive meanwhile.
    await new Promise((resolve) => setTimeout(resolve));
    if (this.#waiting.get(id)?.rigs === rigs) this.#waiting.delete(id);
    return (await this.#editorOf(id)).update(rigs);
  }
}
