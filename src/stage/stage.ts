import { checkReading } from '../rig/check/check-reading.ts';
import { checkChoice, checked } from '../rig/check/check-value.ts';
import { RigstageError } from '../rig/error.ts';
import type { Rig } from '../rig/rig.ts';
import { type Camera, projectPoint, type Ray, rayThrough } from '../view/camera.ts';
import type { Color } from '../view/color.ts';
import type { Lighting } from '../view/lighting.ts';
import { Connection } from './connection/connection.ts';
import { WorkerLink } from './connection/worker-link.ts';
import { createRenderWorker } from './connection/workers.ts';
import { Crowd } from './crowd/crowd.ts';
import type { CrowdOptions } from './crowd/crowd-options.ts';
import { type PickResult, pick } from './crowd/pick.ts';
import { hearNotice } from './hear-notice.ts';
import type { Model } from './model/model.ts';
import { type LoadOptions, type Source, toModelSource } from './model/model-source.ts';
import { checkPoint, toVec3 } from './options/arguments.ts';
import { toRgba } from './options/colors.ts';
import { toLighting } from './options/lights.ts';
import {
  type FloorOptions,
  type FogOptions,
  resolveSetting,
  type Setting,
  toFloor,
  toFog,
  toShadows,
} from './options/scenery.ts';
import { checkTime, type SnapshotOptions, toSnapshotSize } from './options/snapshot.ts';
import type {
  BackendChoice,
  BackendName,
  Change,
  Engine,
  EngineSetup,
  FrameProfile,
  Stats,
} from './protocol.ts';
import { type StageEvents, StageListeners } from './stage-events.ts';
import { StageCamera } from './viewport/stage-camera.ts';
import { Screen } from './viewport/viewport.ts';

export const BACKEND_CHOICES = ['auto', 'webgpu', 'webgl2'] as const;

interface PageSetup {
  readonly hasControls: boolean;
  readonly simplify: boolean;
  readonly setting: Setting;
}

/** A canvas, drawn by a worker. Calls take effect in the order made, awaited or not. From `createStage`. */
export class Stage {
  readonly #screen: Screen;
  readonly #connection: Connection;
  readonly #listeners = new StageListeners();
  readonly #camera: StageCamera;
  #setting: Setting;

  private constructor(element: Element, { hasControls, simplify, setting }: PageSetup) {
    const worker = createRenderWorker();
    const { report } = this.#listeners;
    const link = new WorkerLink<Engine>(worker, (error) => {
      this.#connection.end(error);
      report(error);
    });
    this.#connection = new Connection(link, simplify, report);
    this.#camera = new StageCamera(this.#connection);
    this.#screen = new Screen(element, this.#connection, hasControls);
    this.#setting = setting;
    const hearers = {
      connection: this.#connection,
      screen: this.#screen,
      camera: this.#camera,
      listeners: this.#listeners,
      dropShadows: () => this.setShadows(false),
    };
    worker.addEventListener('message', ({ data }) => hearNotice(data, hearers));
  }

  /** @internal */
  static async start(element: Element, setup: EngineSetup, page: PageSetup): Promise<Stage> {
    const stage = new Stage(element, page);
    const changes: Change[] = [
      ['resize', stage.#screen.deviceSize],
      ['setScenery', ...resolveSetting(page.setting)],
    ];
    try {
      await stage.#connection.call((engine) => engine.start(setup, changes));
    } catch (error) {
      stage.dispose();
      throw error;
    }
    return stage;
  }

  get backend(): BackendName {
    return this.#screen.status.backend;
  }

  /** The GPU, as the browser names it. */
  get adapter(): string {
    return this.#screen.status.adapter;
  }

  /** Why WebGL2 stands in for WebGPU, when it does. */
  get fallbackReason(): string | undefined {
    return this.#screen.status.fallbackReason;
  }

  /** @internal */
  get hasEnded(): boolean {
    return Boolean(this.#connection.link.ended);
  }

  /** Changes the back end and keeps the scene. If the new one cannot start, the old one stays. */
  async setBackend(name: BackendChoice): Promise<void> {
    checked('setBackend', () => checkChoice(name, 'name', BACKEND_CHOICES));
    await this.#connection.call((engine) => engine.setBackend(name));
  }

  /** Reads a model, off the page's thread. */
  async load(source: Source, options: LoadOptions = {}): Promise<Model> {
    checked('load', () => checkReading(options));
    return this.#connection.loader.load(
      checked('load', () => toModelSource(source)),
      options,
    );
  }

  /** Makes a model of a rig: a built-in figure, another model's `toRig()`, or one of your own. */
  addModel(rig: Rig): Promise<Model> {
    return this.#connection.loader.build(rig);
  }

  addCrowd(model: Model, options: CrowdOptions = {}): Promise<Crowd> {
    return Crowd.add(this.#connection, model, options);
  }

  get camera(): Camera {
    return structuredClone(this.#camera.current);
  }

  /** Changes the fields given. Until `near` and `far` are given, they follow the scene. */
  setCamera(camera: Partial<Camera>): void {
    checked('setCamera', () => this.#camera.set(camera));
  }

  /** Moves the camera to show every crowd, from the side that it is on, and keeps doing so as at the start. */
  frame(): void {
    this.#camera.frame();
  }

  /** Where a point shows, in CSS pixels from the canvas's top left. Null when it is behind the eye. */
  project(point: ArrayLike<number>): [x: number, y: number] | null {
    this.#connection.check();
    return projectPoint(
      this.#camera.current,
      checked('project', () => toVec3(point, 'point')),
      ...this.#screen.cssSize,
    );
  }

  /** The line of sight through a point, given in CSS pixels from the canvas's top left. */
  ray(x: number, y: number): Ray {
    this.#connection.check();
    checked('ray', () => checkPoint(x, y));
    return rayThrough(this.#camera.current, x, y, ...this.#screen.cssSize);
  }

  /** What shows at a point, given in CSS pixels from the canvas's top left. Null where no member does. */
  async pick(x: number, y: number): Promise<PickResult | null> {
    checked('pick', () => checkPoint(x, y));
    this.#screen.reportSize();
    return pick(this.#connection, x, y, this.#screen.cssSize);
  }

  /** Replaces all the lights. */
  setLights(lighting: Lighting<Color>): void {
    const lights = checked('setLights', () => toLighting(lighting));
    this.#connection.post('setLights', lights);
  }

  /** Whether the first directional light casts shadows. */
  setShadows(shadows: boolean): void {
    this.#changeSetting('setShadows', () => ({ shadows: toShadows(shadows) }));
  }

  /** It may be transparent. */
  setBackground(color: Color): void {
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
    this.#connection.post('setScenery', ...resolveSetting(setting));
    this.#setting = setting;
  }

  play(): void {
    this.#connection.post('play');
    this.#connection.flush();
  }

  pause(): void {
    this.#connection.post('pause');
    this.#connection.flush();
  }

  /** Sets the stage's clock, and resolves when the GPU has finished that frame. */
  async seek(seconds: number): Promise<void> {
    checked('seek', () => checkTime(seconds, 'seconds'));
    await this.#connection.call((engine) => engine.seek(seconds));
  }

  /** Resolves when background work is done and the picture is up to date, so that pictures and timings repeat. */
  async settled(): Promise<void> {
    await this.#connection.refiner.finish();
    this.#screen.reportSize();
    return this.#connection.call((engine) => engine.settled());
  }

  /** The present frame, top row first: in device pixels, or at any size, with the view's height in sight. */
  async snapshot(options: SnapshotOptions = {}): Promise<ImageData> {
    const size = checked('snapshot', () => toSnapshotSize(options, this.#screen.cssSize));
    this.#screen.reportSize();
    const { data, width } = await this.#connection.call((engine) => engine.snapshot(size, options.time));
    return new ImageData(data, width);
  }

  /** Timings of recent frames, and counts from the last one. Nothing is read from the GPU until you ask. */
  stats(): Promise<Stats> {
    return this.#connection.call((engine) => engine.stats());
  }

  /** Draws one frame on an idle GPU, after setting the clock if `seconds` is given, and times it. */
  async profile(seconds?: number): Promise<FrameProfile> {
    checked('profile', () => checkTime(seconds ?? 0, 'seconds'));
    return this.#connection.call((engine) => engine.profile(seconds));
  }

  /** Gives the function that removes the listener. */
  on<Name extends keyof StageEvents>(name: Name, listener: (value: StageEvents[Name]) => void): () => void {
    this.#connection.check();
    const stop = this.#listeners.add(name, listener);
    this.#listeners.watchStats(this.#connection);
    return stop;
  }

  /** Removes the canvas, and frees the workers and the GPU within a second. Calls that are under way reject. */
  dispose(): void {
    this.#connection.end(
      new RigstageError('disposed', 'This stage has been disposed of. Make another with createStage.'),
    );
    this.#screen.dispose();
  }
}
