import type { GpuEngine } from '../engine/gpu-engine.ts';
import { CallQueue } from '../engine/scene/call-queue.ts';
import { EngineContext } from '../engine/scene/engine-context.ts';
import { FEWEST_TRIANGLES } from '../render/backend.ts';
import { RenderScene } from '../render/render-scene.ts';
import type { Camera } from '../view/camera.ts';
import type { Autotuner } from './autotuner.ts';
import { DeviceHost, type DeviceOptions } from './device-host.ts';
import { toFailure } from './expose.ts';
import { FrameLoop } from './frame-loop.ts';
import type { Notice } from './notices.ts';

/** Fitting the camera costs as much as there are crowds. From so many on, changes that arrive together share a fit. */
const MANY_CROWDS = 64;

/** The parts of a host, joined up, and what must follow any change of its scene. */
export class HostContext {
  readonly scene = new RenderScene();
  readonly queue = new CallQueue();
  readonly engine: EngineContext;
  readonly device: DeviceHost;
  readonly loop: FrameLoop;
  announcesFrames = false;
  readonly #notify: (notice: Notice) => void;
  #autotuner: Autotuner | undefined;
  #showing: Promise<void> | undefined;
  #announced: Camera | undefined;
  #largeFrames = 0;

  readonly onError = (error: unknown): void => this.#notify({ notice: 'error', failure: toFailure(error) });

  constructor(options: DeviceOptions, notify: (notice: Notice) => void) {
    const { scene, queue, onError } = this;
    this.#notify = notify;
    this.device = new DeviceHost(scene, queue, options, {
      onError,
      onStart: (status) => {
        notify({ notice: 'backend', status });
        this.#autotuner?.reset();
        this.loop.invalidate();
      },
    });
    this.engine = new EngineContext({
      scene,
      queue,
      allocator: this.device,
      onEvent: (event) => notify({ notice: 'crowd', ...event }),
      onChange: () => this.#showChange(),
    });
    this.loop = new FrameLoop(scene, this.device, {
      onError,
      onDraw: (time) => {
        this.#announceCamera();
        if (this.announcesFrames) notify({ notice: 'frame', time });
      },
      onFinish: () => {
        // A crowd's first frame compiles its shaders, so its time says nothing.
        if ((this.device.tuning?.triangles ?? 0) < FEWEST_TRIANGLES || this.#largeFrames++ === 0) return;
        this.loadAutotuner()
          .then((autotuner) => autotuner?.consider((job) => queue.run(job)))
          .catch(onError);
      },
    });
  }

  /** Queues a change. The page knows the camera, and any events, by the time that it hears back. */
  async change(change: () => unknown, isBarrier = true): Promise<void> {
    const { scene, engine } = this;
    await this.queue.run(async () => {
      engine.events.catchUp();
      await change();
      if (scene.bounds || scene.crowds.size < MANY_CROWDS) return this.#showChange();
      engine.events.catchUp();
      this.loop.invalidate();
      this.#showing ??= new Promise((resolve) => setTimeout(resolve)).then(() => {
        this.#showing = undefined;
        this.#showChange();
      });
    }, isBarrier);
    await this.#showing;
  }

  updatedGpu(): GpuEngine {
    const { engine } = this.device.renderer.backend;
    engine.update(this.scene);
    return engine;
  }

  #showChange(): void {
    this.scene.fit();
    this.#announceCamera();
    this.engine.events.catchUp();
    this.loop.invalidate();
  }

  #announceCamera(): void {
    const { camera, changes } = this.scene.viewpoint;
    if (camera !== this.#announced) this.#notify({ notice: 'camera', camera, changes });
    this.#announced = camera;
  }

  /** Its code is fetched only for a back end that has something to tune. */
  async loadAutotuner(): Promise<Autotuner | undefined> {
    if (!this.#autotuner && this.device.tuning) {
      const { Autotuner } = await import('./autotuner.ts');
      this.#autotuner ??= new Autotuner(this.scene, this.device, this.loop);
    }
    return this.#autotuner;
  }

  setTime(seconds: number | undefined): void {
    if (seconds === undefined) return;
    this.engine.events.catchUp();
    this.scene.clock.seek(seconds);
    this.engine.events.catchUp();
  }
}
