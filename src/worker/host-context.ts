import { CrowdEvents } from '../engine/members/crowd-events.ts';
import { Scene } from '../engine/scene/scene.ts';
import { type BackendOptions, FEWEST_TRIANGLES } from '../render/backend.ts';
import type { Camera } from '../view/camera.ts';
import { Turns } from './call-queue.ts';
import { Display } from './device-host.ts';
import { toFailure } from './expose.ts';
import { FrameLoop } from './frame-loop.ts';
import type { Notice } from './notices.ts';
import { Shelf } from './shelf.ts';
import type { Tuner } from './tuner.ts';

/** Fitting the camera costs as much as there are crowds. From so many on, changes that arrive together share a fit. */
const MANY_CROWDS = 64;

/** The parts of the worker that draws, joined up, and what must follow any change of its scene. */
export class Workshop {
  readonly scene = new Scene();
  readonly turns = new Turns();
  readonly notify: (notice: Notice) => void;
  readonly events: CrowdEvents;
  readonly display: Display;
  readonly loop: FrameLoop;
  readonly shelf: Shelf;
  tuner: Tuner | undefined;
  /** Takes the canvas that the page was last asked for. */
  takeCanvas!: (canvas: OffscreenCanvas) => void;
  #showing: Promise<void> | undefined;
  #announced: Camera | undefined;
  #largeFrames = 0;

  readonly onError = (error: unknown): void => this.notify({ notice: 'error', failure: toFailure(error) });

  constructor(options: Pick<BackendOptions, 'antialias' | 'rasterizer'>, notify: (notice: Notice) => void) {
    const { scene, onError } = this;
    const inTurn = (job: () => Promise<void>): Promise<void> => this.turns.run(job);
    this.notify = notify;
    this.events = new CrowdEvents(scene, (event) => notify({ notice: 'crowd', ...event }));
    this.display = new Display(scene, {
      ...options,
      newCanvas: () =>
        new Promise((resolve) => {
          this.takeCanvas = resolve;
          notify({ notice: 'canvas' });
        }),
      onError,
      inTurn,
      retreat: async (...cause) => (await import('./scene/retreat.ts')).retreat(this, ...cause),
      onStart: (status) => {
        notify({ notice: 'backend', status });
        this.tuner?.reset();
        this.loop.invalidate();
      },
    });
    this.loop = new FrameLoop(scene, this.display, {
      onError,
      onDraw: () => this.#announceCamera(),
      onFinish: () => {
        // A crowd's first frame compiles its shaders, so its time says nothing.
        if ((this.display.tuning?.triangles ?? 0) < FEWEST_TRIANGLES || this.#largeFrames++ === 0) return;
        this.loadTuner()
          .then((tuner) => tuner?.consider(inTurn))
          .catch(onError);
      },
    });
    this.shelf = new Shelf(scene, this.display);
  }

  /** Makes a change in its turn. The page knows the camera, and any events, by the time that it hears back. */
  async change(change: () => void, isBarrier = true): Promise<void> {
    const { scene, events } = this;
    await this.turns.run(() => {
      events.catchUp();
      change();
      if (scene.bounds || scene.crowds.size < MANY_CROWDS) return this.showChange();
      events.catchUp();
      this.loop.invalidate();
      this.#showing ??= new Promise((resolve) => setTimeout(resolve)).then(() => {
        this.#showing = undefined;
        this.showChange();
      });
    }, isBarrier);
    await this.#showing;
  }

  showChange(): void {
    this.scene.fit();
    this.#announceCamera();
    this.events.catchUp();
    this.loop.invalidate();
  }

  #announceCamera(): void {
    const { camera, changes } = this.scene.viewpoint;
    if (camera !== this.#announced) this.notify({ notice: 'camera', camera, changes });
    this.#announced = camera;
  }

  /** Its code is fetched only for a back end that has something to tune. */
  async loadTuner(): Promise<Tuner | undefined> {
    if (!this.tuner && this.display.tuning) {
      const { Tuner } = await import('./tuner.ts');
      this.tuner ??= new Tuner(this.scene, this.display, this.loop);
    }
    return this.tuner;
  }

  setTime(seconds: number | undefined): void {
    if (seconds === undefined) return;
    this.events.catchUp();
    this.scene.clock.seek(seconds);
    this.events.catchUp();
  }
}
