import { transfer } from 'comlink';
import type { Camera } from '../rig/camera.ts';
import type { Rgba } from '../rig/color.ts';
import { RigstageError } from '../rig/error.ts';
import type { Lighting } from '../rig/lighting.ts';
import type { Scenery } from '../rig/scenery.ts';
import type { BackendOptions, Drawn } from './backend.ts';
import { type BackendChoice, Display, type DisplayStatus } from './display.ts';
import { type Failure, toFailure } from './expose.ts';
import { FrameLoop } from './frame-loop.ts';
import type { FrameTimes } from './frame-meter.ts';
import type { Detail, PackedModel } from './pack/packed-model.ts';
import type { FrameProfile } from './renderer.ts';
import { type CrowdSetup, CrowdState, type MemberArrays } from './scene/crowd-state.ts';
import type { Playback } from './scene/layers.ts';
import type { Gesture } from './scene/orbit.ts';
import { modelsFit } from './scene/roster.ts';
import { Scene } from './scene/scene.ts';
import type { Turn } from './scene/viewpoint.ts';
import { Tuner } from './tuner.ts';

export interface EngineSetup extends Pick<BackendOptions, 'antialias' | 'rasterizer'> {
  readonly backend: BackendChoice;
  readonly setting: readonly [background: Rgba, scenery: Scenery];
  readonly size: readonly [width: number, height: number];
}

/** What the worker tells the page unasked. Notices share the channel of replies, so they keep their order. */
export type Notice =
  | { readonly notice: 'backend'; readonly status: DisplayStatus }
  /** `changes` counts the `setCamera` calls that it reflects. */
  | { readonly notice: 'camera'; readonly camera: Camera; readonly changes: number }
  | { readonly notice: 'error'; readonly failure: Failure };

export interface Stats extends FrameTimes, Drawn {
  /** Of all crowds, in view or not. */
  readonly members: number;
  /** The stage's clock, in seconds. */
  readonly time: number;
  readonly playing: boolean;
}

function find<Thing>(things: ReadonlyMap<number, Thing>, id: number): Thing {
  const thing = things.get(id);
  if (!thing) throw new RigstageError('disposed', 'That model or crowd is not on the stage. Add it again.');
  return thing;
}

/** What the page can ask of the worker that draws. Calls take effect in the order made. */
export class Engine {
  readonly #scene = new Scene();
  readonly #notify: (notice: Notice) => void;
  #display!: Display;
  #loop!: FrameLoop;
  #tuner!: Tuner;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #announced: Camera | undefined;
  #cameraChanges = 0;

  constructor(notify: (notice: Notice) => void) {
    this.#notify = notify;
  }

  #inTurn<Result>(job: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#lastTurn.then(job);
    this.#lastTurn = result.catch(() => {});
    return result;
  }

  /** Starts a job in turn, but lets later calls go ahead while it waits for the GPU. */
  async #startInTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const [result] = await this.#inTurn(() => [job()]);
    return result;
  }

  #change(change: (scene: Scene) => void): Promise<void> {
    return this.#inTurn(() => {
      change(this.#scene);
      this.#loop.invalidate();
    });
  }

  /** A change after which the page must know the camera by the time that it hears back. */
  #changeView(change: (scene: Scene) => void): Promise<void> {
    return this.#change((scene) => {
      change(scene);
      scene.refresh();
      this.#announceCamera();
    });
  }

  #editCrowd(id: number, edit: (crowd: CrowdState, time: number) => void): Promise<void> {
    return this.#change((scene) => {
      edit(find(scene.crowds, id), scene.clock.read());
      scene.edited();
    });
  }

  #announceCamera(): void {
    const { camera } = this.#scene.viewpoint;
    if (camera !== this.#announced) this.#notify({ notice: 'camera', camera, changes: this.#cameraChanges });
    this.#announced = camera;
  }

  async start(
    { backend, antialias, rasterizer, setting, size }: EngineSetup,
    newCanvas: () => Promise<OffscreenCanvas>,
  ): Promise<void> {
    const onError = (error: unknown): void => this.#notify({ notice: 'error', failure: toFailure(error) });
    this.#display = new Display(this.#scene, {
      antialias,
      rasterizer,
      newCanvas,
      onError,
      inTurn: (job) => this.#inTurn(job),
      onStart: (status) => {
        this.#notify({ notice: 'backend', status });
        this.#tuner.reset();
        this.#loop.invalidate();
      },
    });
    this.#loop = new FrameLoop(this.#scene, this.#display, {
      onError,
      onDraw: () => this.#announceCamera(),
      onFinish: () => void this.#tuner.consider((job) => this.#inTurn(job)).catch(onError),
    });
    this.#tuner = new Tuner(this.#scene.clock, this.#display, this.#loop);
    await this.setScenery(...setting);
    await this.resize(size);
    await this.setBackend(backend);
    this.#scene.clock.seek(0);
  }

  setBackend(choice: BackendChoice): Promise<void> {
    return this.#inTurn(() => this.#display.choose(choice));
  }

  resize([width, height]: EngineSetup['size']): Promise<void> {
    return this.#changeView((scene) => {
      scene.size = [Math.max(width, 1), Math.max(height, 1)];
      scene.viewpoint.setAspect(scene.size[0] / scene.size[1]);
    });
  }

  addModel(id: number, model: PackedModel): Promise<void> {
    return this.#startInTurn(async () => {
      const { renderer } = this.#display;
      this.#scene.models.set(id, model);
      try {
        await renderer.addModel(model);
      } catch (error) {
        // A back end that has been replaced meanwhile may fail as it likes.
        if (!this.#display.isReady || this.#display.renderer !== renderer) return;
        await this.removeModel(id);
        throw error;
      }
    });
  }

  /** Gives a model its detail levels, unless it has gone meanwhile or there is no room. */
  refineModel(id: number, detail: Detail): Promise<void> {
    return this.#change((scene) => {
      const model = scene.models.get(id);
      if (model && modelsFit([...scene.models.values(), { ...model, detail }])) model.detail = detail;
      scene.edited();
    });
  }

  /** Removes its crowds too. */
  removeModel(id: number): Promise<void> {
    return this.#changeView((scene) => {
      const model = find(scene.models, id);
      for (const [crowdId, crowd] of scene.crowds) if (crowd.model === model) scene.crowds.delete(crowdId);
      scene.models.delete(id);
      scene.recast();
      if (this.#display.isReady) this.#display.renderer.backend.removeModel(model);
      for (const picture of model.pictures) picture.close();
    });
  }

  addCrowd(id: number, modelId: number, setup: CrowdSetup): Promise<void> {
    return this.#changeView((scene) => {
      const model = find(scene.models, modelId);
      if (!modelsFit([model, ...[...scene.crowds.values()].map((crowd) => crowd.model)])) {
        throw new RigstageError(
          'too-large',
          `With ${model.name}, the stage's clips would take over 128 MiB. Remove a crowd first.`,
        );
      }
      scene.crowds.set(id, new CrowdState(model, setup, scene.clock.read()));
      this.#tuner.reset();
      scene.recast();
    });
  }

  removeCrowd(id: number): Promise<void> {
    return this.#changeView((scene) => {
      scene.crowds.delete(id);
      scene.recast();
    });
  }

  setCount(id: number, count: number): Promise<void> {
    return this.#changeView((scene) => {
      find(scene.crowds, id).setCount(count);
      this.#tuner.reset();
      scene.recast();
    });
  }

  playClip(id: number, playback: Playback, fade: number): Promise<void> {
    return this.#editCrowd(id, (crowd, time) => crowd.play(playback, fade, time));
  }

  setMembers(id: number, values: MemberArrays, first: number): Promise<void> {
    return this.#editCrowd(id, (crowd, time) => crowd.set(values, first, time));
  }

  glide(id: number, goals: Float32Array, seconds: number, first: number): Promise<void> {
    return this.#editCrowd(id, (crowd, time) => crowd.glide(goals, seconds, first, time));
  }

  readPose(id: number, member: number): Promise<Float32Array> {
    const { crowds, clock } = this.#scene;
    return this.#startInTurn(() => this.#display.renderer.readPose(find(crowds, id), member, clock.read()));
  }

  setCamera(changes: Partial<Camera>): Promise<void> {
    return this.#changeView(({ viewpoint }) => {
      this.#cameraChanges++;
      viewpoint.set(changes);
    });
  }

  frame(): Promise<void> {
    return this.#changeView((scene) => {
      for (const crowd of scene.crowds.values()) crowd.measure();
      scene.edited();
      scene.refresh();
      scene.viewpoint.reframe(true);
    });
  }

  applyGesture(gesture: Gesture): Promise<void> {
    return this.#changeView(({ viewpoint }) => viewpoint.applyGesture(gesture));
  }

  holdKeys(turn: Turn, heldFor: number): Promise<void> {
    return this.#changeView(({ viewpoint }) => viewpoint.holdKeys(turn, heldFor));
  }

  setLights(lighting: Lighting): Promise<void> {
    return this.#change((scene) => {
      scene.lighting = lighting;
      scene.edited();
    });
  }

  setScenery(background: Rgba, scenery: Scenery): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#display.isReady) await this.#display.renderer.prepareScenery(scenery);
      this.#scene.background = background;
      this.#scene.scenery = scenery;
      this.#scene.edited();
      this.#loop.invalidate();
    });
  }

  play(): Promise<void> {
    return this.#change(({ clock }) => clock.play());
  }

  pause(): Promise<void> {
    return this.#change(({ clock }) => clock.pause());
  }

  seek(seconds: number): Promise<void> {
    return this.#startInTurn(() => {
      this.#scene.clock.seek(seconds);
      return this.#loop.drawWhenFree();
    });
  }

  profile(seconds: number | undefined): Promise<FrameProfile> {
    const { clock } = this.#scene;
    return this.#inTurn(() =>
      this.#loop.hold(() => {
        if (seconds !== undefined) clock.seek(seconds);
        return this.#display.renderer.profile(clock.read());
      }),
    );
  }

  async settled(): Promise<void> {
    await this.#inTurn(() => this.#tuner.run());
    await this.#loop.upToDate();
    if (this.#display.isReady) this.#display.renderer.backend.reportErrors();
  }

  snapshot(): Promise<ImageData> {
    return this.#inTurn(() => {
      // A canvas can be read only in the task that drew it.
      void this.#loop.draw();
      const { canvas } = this.#display;
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
      copy.drawImage(canvas, 0, 0);
      const image = copy.getImageData(0, 0, width, height);
      this.#display.renderer.backend.reportErrors();
      return transfer(image, [image.data.buffer]);
    });
  }

  stats(): Promise<Stats> {
    return this.#startInTurn(async () => {
      const { clock } = this.#scene;
      const members = this.#scene.refresh().memberCount;
      const drawn = await this.#display.renderer.backend.readDrawn();
      return {
        ...this.#loop.meter.read(this.#loop.moving),
        ...drawn,
        members,
        time: clock.read(),
        playing: clock.playing,
      };
    });
  }
}
