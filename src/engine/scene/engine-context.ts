import type { Column } from '../../rig/threads/member-fields.ts';
import type { Appearance } from '../appearance/appearance.ts';
import { type CrowdEvent, CrowdEvents } from '../members/crowd-events.ts';
import { type CrowdSetup, CrowdState } from '../members/crowd-state.ts';
import { type Allocator, checkClipsFit, ModelStore } from '../models/model-store.ts';
import type { CallQueue } from './call-queue.ts';
import { type CrowdSize, resized } from './crowd-totals.ts';
import { find, type Scene } from './scene.ts';

/** What the engine needs of a host. */
export interface EngineHost {
  readonly scene: Scene;
  readonly queue: CallQueue;
  readonly allocator: Allocator;
  readonly onEvent: (event: CrowdEvent) => void;
  /** A model has been updated, so the picture is out of date. */
  readonly onChange: () => void;
}

const crowdOf = ({ model, count }: CrowdSize): string =>
  `a crowd of ${count.toLocaleString('en')} of ${model.name}`;

async function createAppearance(columns: readonly Column[]): Promise<Appearance> {
  const { Appearance } = await import('../appearance/appearance.ts');
  return new Appearance(columns);
}

/** A scene, and the calls that may grow it. Each runs in the queue, and gets its memory before it changes anything. */
export class EngineContext {
  readonly scene: Scene;
  readonly queue: CallQueue;
  readonly store: ModelStore;
  readonly events: CrowdEvents;
  readonly onChange: () => void;
  readonly #allocator: Allocator;
  /** The counts that queued calls ask for, by crowd. One that is yet to be added names its model. */
  readonly #expected = new Map<number, { readonly count: number; readonly modelId?: number }>();

  constructor({ scene, queue, allocator, onEvent, onChange }: EngineHost) {
    this.scene = scene;
    this.queue = queue;
    this.store = new ModelStore(scene, allocator);
    this.events = new CrowdEvents(scene, onEvent);
    this.onChange = onChange;
    this.#allocator = allocator;
  }

  /**
   * Call when `addCrowd` or `setCount` is queued. An allocation waits for the GPU, so the first of many such calls
   * tries to get the memory for all of them.
   */
  expect(id: number, count: number, modelId?: number): void {
    this.#expected.set(id, { count, modelId: modelId ?? this.#expected.get(id)?.modelId });
  }

  async addCrowd(id: number, modelId: number, setup: CrowdSetup): Promise<void> {
    const { scene } = this;
    const model = find(scene.models, modelId);
    const { count, columns = [] } = setup;
    const appearance =
      columns.length > 0 ? await createAppearance(columns.map(([column]) => column)) : undefined;
    await this.reserve(id, { model, count, appearance });
    const crowd = new CrowdState(model, setup, scene.clock.read());
    appearance?.install(crowd);
    for (const [column, [, values]] of columns.entries())
      crowd.setColumn(column, { first: 0, count: values.length, values, stride: 1 });
    if (setup.rootMotion)
      await (await import('../movement/calls.ts')).startRootMotion(this, id, crowd, setup.rootMotion);
    scene.addCrowd(id, crowd);
    this.events.watch(id);
  }

  /** Lets a crowd's members differ in more ways. `columns` start with those that it has. */
  async setColumns(id: number, columns: readonly Column[]): Promise<void> {
    const crowd = this.scene.crowds.get(id);
    if (!crowd) return;
    const appearance = await createAppearance(columns);
    await this.reserve(id, resized(crowd, { appearance }));
    appearance.install(crowd);
    this.scene.layoutChanged();
  }

  async setCount(id: number, count: number, arePlaced = false): Promise<void> {
    const crowd = find(this.scene.crowds, id);
    if (count > crowd.count) await this.reserve(id, resized(crowd, { count }));
    this.#expected.delete(id);
    crowd.edits.setCount(count, arePlaced);
    this.scene.crowdsChanged();
    this.events.watch(id);
  }

  /** Draws a crowd with another model, which has the same clips. */
  async setModel(id: number, modelId: number): Promise<void> {
    const crowd = find(this.scene.crowds, id);
    const model = find(this.scene.models, modelId);
    await this.reserve(id, resized(crowd, { model }), model.name);
    const { durations } = crowd.model;
    crowd.model = model;
    // An attachment's clip may outlast its carrier's, and then ends that were scheduled come later.
    if (durations.some((seconds, clip) => seconds !== model.durations[clip])) {
      (crowd.movement ?? crowd.clips).renumber([...durations.keys()], this.scene.clock.read());
      this.events.watch(id);
    }
    this.scene.layoutChanged();
  }

  /** Gets the memory for the scene with `crowd` under `id`. */
  async reserve(id: number, crowd: CrowdSize, what = crowdOf(crowd)): Promise<void> {
    this.#expected.delete(id);
    const { models, crowds: present } = this.scene;
    const crowds = present.has(id) ? [] : [crowd];
    for (const [other, state] of present) crowds.push(other === id ? crowd : state);
    checkClipsFit(crowds, crowd.model);
    if (this.#expected.size > 0) {
      const all = new Map<number, CrowdSize>(present).set(id, crowd);
      for (const [other, { count, modelId }] of this.#expected) {
        const model = modelId === undefined ? undefined : models.get(modelId);
        const state = present.get(other) ?? (model && { model, count });
        if (state) all.set(other, resized(state, { count }));
      }
      this.#expected.clear();
      // If they do not fit together, each call finds out for itself.
      await this.#allocator
        .allocate(what, (gpu) => gpu.reserve({ crowds: [...all.values()] }))
        .catch(() => {});
    }
    await this.#allocator.allocate(what, (gpu) => gpu.reserve({ crowds }));
  }

  /** Ends the calls and timers, and closes the pictures. */
  dispose(): void {
    const { scene } = this;
    this.queue.close();
    scene.clock.pause();
    this.events.catchUp();
    scene.crowds.clear();
    for (const id of scene.models.keys()) this.store.remove(id);
  }
}
