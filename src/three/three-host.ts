import type { Remote } from 'comlink';
import type { GpuEngine } from '../engine/gpu-engine.ts';
import type { CrowdEvent } from '../engine/members/crowd-events.ts';
import { CallQueue } from '../engine/scene/call-queue.ts';
import { CrowdChanges } from '../engine/scene/crowd-changes.ts';
import { type CallContext, EngineCalls } from '../engine/scene/engine-calls.ts';
import { EngineContext } from '../engine/scene/engine-context.ts';
import { Scene } from '../engine/scene/scene.ts';
import { RigstageError } from '../rig/error.ts';
import type { Rig } from '../rig/rig.ts';
import type { HostLink } from '../stage/connection/connection.ts';
import type { Host } from '../stage/protocol.ts';
import { type GpuListeners, RendererGpu, type ThreeRenderer } from './renderer-gpu.ts';

type CrowdChange = {
  [Name in keyof CrowdChanges]: [Name, ...Parameters<CrowdChanges[Name]>];
}[keyof CrowdChanges];

interface HostListeners extends GpuListeners {
  readonly onEvent: (event: CrowdEvent) => void;
}

/** Hosts one crowd on the page's thread, with a clock that only `setTime` moves. Its calls are made directly. */
export class ThreeHost extends EngineCalls implements CallContext, HostLink {
  readonly scene = new Scene();
  readonly engine: EngineContext;
  readonly gpu: RendererGpu;
  ended: RigstageError | undefined;
  /** Whether the GPU lacks a change. */
  isOutdated = true;
  readonly #onError: HostListeners['onError'];
  readonly #pending = new Set<(error: RigstageError) => void>();

  constructor(renderer: ThreeRenderer, listeners: HostListeners) {
    super();
    const { scene } = this;
    const { onEvent, onError } = listeners;
    scene.clock.pause();
    scene.clock.seek(0);
    this.#onError = onError;
    this.gpu = new RendererGpu(renderer, scene, listeners);
    const onChange = (): void => this.#changed();
    this.engine = new EngineContext({
      scene,
      queue: new CallQueue(),
      allocator: this.gpu,
      onEvent,
      onChange,
    });
    this.connect(this);
  }

  #changed(): void {
    this.isOutdated = true;
    // A listener may edit the crowd, and must not do so in the middle of a change or a frame.
    queueMicrotask(this.engine.events.catchUp);
  }

  change(change: () => unknown, isBarrier?: boolean): Promise<void> {
    return this.engine.queue.run(async () => {
      await change();
      this.#changed();
    }, isBarrier);
  }

  updatedGpu(): GpuEngine {
    if (this.gpu.update() && this.gpu.bridge) return this.gpu.bridge.engine;
    throw new RigstageError('gpu', 'The GPU was lost. Try again once it is back.');
  }

  /** It takes effect at once, for the frame that follows, unless it must wait for memory or for an earlier call. */
  async apply(changes: readonly CrowdChange[], edits: Float32Array, batch: number): Promise<Float32Array> {
    const { events, queue } = this.engine;
    const applyAll = (): void => {
      events.batch = batch;
      const calls = new CrowdChanges(this.scene, events, edits);
      for (const [name, ...rest] of changes) Reflect.apply(calls[name], calls, rest);
      this.#changed();
    };
    if (queue.isIdle && !changes.some(([name]) => name === 'setColumns')) applyAll();
    else await queue.run(() => this.addColumns(changes, this.#onError).then(applyAll));
    return edits;
  }

  /** Sets the clock, and tells of what has happened by then. */
  setTime(seconds: number): void {
    this.engine.events.catchUp();
    this.scene.clock.seek(seconds);
    this.isOutdated = true;
    this.engine.events.catchUp();
  }

  /** The rig of a model that has been edited. */
  rigOf(model: unknown): Rig | undefined {
    return [...this.editors].find(([id]) => this.scene.models.get(id) === model)?.[1].rig;
  }

  /** Resolves when the calls before it have taken effect. */
  shown(): Promise<void> {
    return this.engine.queue.run(() => {}, false);
  }

  /** `end` does the work. */
  async stop(): Promise<void> {}

  /** A model and its crowd make only the calls that this host has. */
  call<Result>(make: (host: Remote<Host>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.ended) throw this.ended;
      this.#pending.add(reject);
      make(this as unknown as Remote<Host>)
        .finally(() => this.#pending.delete(reject))
        .then(resolve, reject);
    });
  }

  end(reason: RigstageError): void {
    this.ended ??= reason;
    for (const reject of this.#pending) reject(reason);
    this.engine.dispose();
    this.gpu.dispose();
  }
}
