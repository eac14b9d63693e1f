import { proxy, type Remote, transfer } from 'comlink';
import { type Camera, changeCamera, DEFAULT_CAMERA, projectPoint } from '../rig/camera.ts';
import { checkChoice, checkNumber, refuse } from '../rig/check-value.ts';
import { RigstageError } from '../rig/error.ts';
import type { Lighting } from '../rig/lighting.ts';
import type { Rig } from '../rig/rig.ts';
import { type Clipping, checked, toCameraChanges, toLighting, toRgba, toVec3 } from './arguments.ts';
import { Connection } from './connection.ts';
import { Crowd, type CrowdOptions } from './crowd.ts';
import { watchKeys } from './key-controls.ts';
import { Loader } from './loader.ts';
import type { Model } from './model.ts';
import { type Source, toModelSource } from './model-source.ts';
import { watchPointers } from './pointer-controls.ts';
import type {
  BackendChoice,
  BackendName,
  DisplayStatus,
  Engine,
  EngineSetup,
  FrameProfile,
  Notice,
  Stats,
} from './protocol.ts';
import {
  type FloorOptions,
  type FogOptions,
  resolveSetting,
  type Setting,
  toFloor,
  toFog,
  toShadows,
} from './setting.ts';
import { View } from './view.ts';
import { fromFailure, WorkerLink } from './worker-link.ts';
import { createRenderWorker } from './workers.ts';

export const BACKEND_CHOICES = ['auto', 'webgpu', 'webgl2'] as const;
/** Whole seconds reach the GPU as 32-bit integers, and are subtracted there. */
const MAX_SECONDS = 1e9;

export interface StageEvents {
  /** A back end has started: one that was asked for, or one that replaces a lost device. */
  backend: BackendName;
  /** A failure that belongs to no awaited call. Without a listener it goes to the console. */
  error: RigstageError;
}

interface PageSetup {
  readonly hasControls: boolean;
  readonly simplify: boolean;
  readonly setting: Setting;
}

type Listeners = { [Name in keyof StageEvents]: Set<(value: StageEvents[Name]) => void> };

/** A canvas, drawn by a worker. Calls take effect in the order made, awaited or not. From `createStage`. */
export class Stage {
  readonly #view: View;
  readonly #connection: Connection;
  readonly #hasControls: boolean;
  readonly #listeners: Listeners = { backend: new Set(), error: new Set() };
  readonly #loader: Loader;
  #controls = new AbortController();
  #setting: Setting;
  #status!: DisplayStatus;
  #camera = DEFAULT_CAMERA;
  #clipping: Clipping = {};
  #cameraChanges = 0;

  private constructor(element: Element, { hasControls, simplify, setting }: PageSetup) {
    const worker = createRenderWorker();
    const report = (error: RigstageError): void => this.#report(error);
    worker.addEventListener('message', ({ data }) => this.#hear(data));
    this.#connection = new Connection(new WorkerLink<Engine>(worker, report), report);
    this.#loader = new Loader(this.#connection, simplify);
    this.#view = new View(element, (size) => this.#sendInput((engine) => engine.resize(size)));
    this.#hasControls = hasControls;
    this.#setting = setting;
  }

  /** @internal */
  static async start(
    element: Element,
    setup: Omit<EngineSetup, 'size' | 'setting'>,
    page: PageSetup,
  ): Promise<Stage> {
    const stage = new Stage(element, page);
    const newCanvas = async (): Promise<OffscreenCanvas> => {
      const canvas = stage.#view.prepareNext();
      return transfer(canvas, [canvas]);
    };
    try {
      await stage.#connection.link.call((engine) =>
        engine.start(
          { ...setup, setting: resolveSetting(page.setting), size: stage.#view.deviceSize },
          proxy(newCanvas),
        ),
      );
    } catch (error) {
      stage.dispose();
      throw error;
    }
    return stage;
  }

  get backend(): BackendName {
    return this.#status.backend;
  }

  /** The GPU, as the browser names it. */
  get adapter(): string {
    return this.#status.adapter;
  }

  /** Why WebGL2 stands in for WebGPU, when it does. */
  get fallbackReason(): string | undefined {
    return this.#status.fallbackReason;
  }

  /** Changes the back end and keeps the scene. If the new one cannot start, the old one stays. */
  async setBackend(name: BackendChoice): Promise<void> {
    checked('setBackend', () => checkChoice(name, 'name', BACKEND_CHOICES));
    await this.#connection.link.call((engine) => engine.setBackend(name));
  }

  /** Reads a glTF or GLB model, off the page's thread. */
  async load(source: Source): Promise<Model> {
    const modelSource = checked('load', () => toModelSource(source));
    return this.#loader.add((loader, id) => loader.load(id, modelSource));
  }

  /** Makes a model of a rig: a built-in figure, another model's `toRig()`, or one of your own. */
  addModel(rig: Rig): Promise<Model> {
    return this.#loader.add((loader, id) => loader.build(id, rig));
  }

  addCrowd(model: Model, options: CrowdOptions = {}): Promise<Crowd> {
    return Crowd.add(this.#connection, model, options);
  }

  get camera(): Camera {
    return structuredClone(this.#camera);
  }

  /** Changes the fields given. Until `near` and `far` are given, they follow the scene. */
  setCamera(camera: Partial<Camera>): void {
    const changes = checked('setCamera', () => toCameraChanges(camera, this.#camera, this.#clipping));
    this.#connection.send((engine) => engine.setCamera(changes));
    this.#camera = changeCamera(this.#camera, changes);
    this.#clipping = { near: changes.near, far: changes.far };
    this.#cameraChanges++;
  }

  /** Moves the camera to show every crowd, from the side that it is on, and keeps doing so as at the start. */
  frame(): void {
    this.#connection.send((engine) => engine.frame());
    this.#clipping = {};
  }

  /** Where a point shows, in CSS pixels from the canvas's top left. Null when it is behind the eye. */
  project(point: ArrayLike<number>): [x: number, y: number] | null {
    return projectPoint(
      this.#camera,
      checked('project', () => toVec3(point, 'point')),
      ...this.#view.cssSize,
    );
  }

  /** Replaces all the lights. Colours are CSS colours. */
  setLights(lighting: Lighting<string>): void {
    const lights = checked('setLights', () => toLighting(lighting));
    this.#connection.send((engine) => engine.setLights(lights));
  }

  /** Whether the first directional light casts shadows. */
  setShadows(shadows: boolean): void {
    this.#changeSetting('setShadows', () => ({ shadows: toShadows(shadows) }));
  }

  /** A CSS colour, which may be transparent. */
  setBackground(color: string): void {
    this.#changeSetting('setBackground', () => ({ background: toRgba(color, 'color') }));
  }

  /** Null for none. */
  setFog(fog: FogOptions | null): void {
    this.#changeSetting('setFog', () => ({ fog: toFog(fog) }));
  }

  /** An endless floor, which takes shadows. Null for none. */
  setFloor(floor: FloorOptions | null): void {
    this.#changeSetting('setFloor', () => ({ floor: toFloor(floor) }));
  }

  #changeSetting(call: string, change: () => Partial<Setting>): void {
    const setting = { ...this.#setting, ...checked(call, change) };
    this.#connection.send((engine) => engine.setScenery(...resolveSetting(setting)));
    this.#setting = setting;
  }

  play(): void {
    this.#connection.send((engine) => engine.play());
  }

  pause(): void {
    this.#connection.send((engine) => engine.pause());
  }

  /** Sets the stage's clock, and resolves when the GPU has finished that frame. */
  async seek(seconds: number): Promise<void> {
    checked('seek', () => checkNumber(seconds, 'seconds', -MAX_SECONDS, MAX_SECONDS));
    await this.#connection.link.call((engine) => engine.seek(seconds));
  }

  /** Resolves when background work is done and the picture is up to date, so that pictures and timings repeat. */
  async settled(): Promise<void> {
    await this.#loader.refined();
    this.#view.reportSize();
    return this.#connection.link.call((engine) => engine.settled());
  }

  /** The present frame in device pixels, top row first. */
  snapshot(): Promise<ImageData> {
    this.#view.reportSize();
    return this.#connection.link.call((engine) => engine.snapshot());
  }

  /** Timings of recent frames, and counts from the last one. Nothing is read from the GPU until you ask. */
  stats(): Promise<Stats> {
    return this.#connection.link.call((engine) => engine.stats());
  }

  /** Draws one frame on an idle GPU, after setting the clock if `seconds` is given, and times it. */
  async profile(seconds?: number): Promise<FrameProfile> {
    checked('profile', () => checkNumber(seconds ?? 0, 'seconds', -MAX_SECONDS, MAX_SECONDS));
    return this.#connection.link.call((engine) => engine.profile(seconds));
  }

  /** Gives the function that removes the listener. */
  on<Name extends keyof StageEvents>(name: Name, listener: (value: StageEvents[Name]) => void): () => void {
    checked('on', () => {
      checkChoice(name, 'name', Object.keys(this.#listeners));
      if (typeof listener !== 'function') refuse('listener', 'a function', listener);
    });
    this.#listeners[name].add(listener);
    return () => this.#listeners[name].delete(listener);
  }

  /** Frees the workers, the canvas and the GPU. Calls that are under way reject. */
  dispose(): void {
    const reason = new RigstageError(
      'disposed',
      'This stage has been disposed of. Make another with createStage.',
    );
    this.#connection.link.end(reason);
    this.#loader.end(reason);
    this.#controls.abort();
    this.#view.dispose();
  }

  #sendInput(make: (engine: Remote<Engine>) => Promise<void>): void {
    if (!this.#connection.link.ended) this.#connection.send(make);
  }

  #report(error: RigstageError): void {
    if (this.#listeners.error.size === 0) console.error(error);
    for (const listener of this.#listeners.error) listener(error);
  }

  /** Comlink's replies come by too, and are no notice. */
  #hear(message: Notice): void {
    if (message.notice === 'error') this.#report(fromFailure(message.failure));
    else if (message.notice === 'backend') this.#showBackend(message.status);
    else if (message.notice === 'camera' && message.changes === this.#cameraChanges)
      this.#camera = message.camera;
  }

  #showBackend(status: DisplayStatus): void {
    this.#status = status;
    this.#controls.abort();
    this.#controls = new AbortController();
    this.#view.showNext();
    if (this.#hasControls) {
      const { signal } = this.#controls;
      watchPointers(
        this.#view.canvas,
        (gesture) => this.#sendInput((engine) => engine.applyGesture(gesture)),
        signal,
      );
      watchKeys(
        this.#view.canvas,
        (turn, heldFor) => this.#sendInput((engine) => engine.holdKeys(turn, heldFor)),
        signal,
      );
    }
    for (const listener of this.#listeners.backend) listener(status.backend);
  }
}
