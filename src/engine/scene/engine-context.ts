import { type CrowdEvent, CrowdEvents } from '../members/crowd-events.ts';
import { type CrowdSetup, CrowdState } from '../members/crowd-state.ts';
import { type Allocator, checkClipsFit, ModelStore } from '../models/model-store.ts';
import type { CallQueue } from './call-queue.ts';
import type { CrowdSize } from './crowd-totals.ts';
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

/** A scene, and the calls that may grow it. Each runs in the queue, and gets its memory before it changes anything. */
export class EngineContext {
  readonly scene: Scene;
  readonly queue: CallQueue;
  readonly store: ModelStore;
  readonly events: CrowdEvents;
  readonly onChange: () => void;
  readonly #allocator: Allocator;

  constructor({ scene, queue, allocator, onEvent, onChange }: EngineHost) {
    this.scene = scene;
    this.queue = queue;
    this.store = new ModelStore(scene, allocator);
    this.events = new CrowdEvents(scene, onEvent);
    this.onChange = onChange;
    this.#allocator = allocator;
  }

  async addCrowd(id: number, modelId: number, setup: CrowdSetup): Promise<void> {
    const { scene } = this;
    const model = find(scene.models, modelId);
    await this.#reserve({ model, count: setup.count });
    scene.addCrowd(id, new CrowdState(model, setup, scene.clock.read()));
    this.events.watch(id);
  }

  async setCount(id: number, count: number): Promise<void> {
    const crowd = find(this.scene.crowds, id);
    if (count > crowd.count) await this.#reserve({ model: crowd.model, count }, crowd);
    crowd.setCount(count);
    this.scene.crowdsChanged();
    this.events.watch(id);
  }

  /** Draws a crowd with another model, which has the same clips. */
  async setModel(id: number, modelId: number): Promise<void> {
    const crowd = find(this.scene.crowds, id);
    const model = find(this.scene.models, modelId);
    await this.#reserve({ model, count: crowd.count }, crowd, model.name);
    crowd.model = model;
    this.scene.layoutChanged();
  }

  /** Gets the memory for the scene with `crowd` in it, in place of `old`. */
  #reserve(crowd: CrowdSize, old?: CrowdState, what = crowdOf(crowd)): Promise<void> {
    const crowds: CrowdSize[] = [...this.scene.crowds.values()].map((other) =>
      other === old ? crowd : other,
    );
    if (!old) crowds.push(crowd);
    checkClipsFit(crowds, crowd.model);
    return this.#allocator.allocate(what, (gpu) => gpu.reserve({ crowds }));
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
