import { type Remote, transfer } from 'comlink';
import { checkReading } from '../rig/check/check-reading.ts';
import { checkChoice, checked, checkNumbers } from '../rig/check/check-value.ts';
import { RigstageError } from '../rig/error.ts';
import type { Rig } from '../rig/rig.ts';
import { type Camera, projectPoint, type Ray, rayThrough } from '../view/camera.ts';
import type { Color } from '../view/color.ts';
import type { EnvironmentOptions } from '../view/environment/environment.ts';
import type { Lighting } from '../view/lighting.ts';
import type { Shading } from '../view/scenery.ts';
import { Connection } from './connection/connection.ts';
import { type Endpoint, fromFailure, WorkerLink } from './connection/worker-link.ts';
import { Crowd, tellEvent } from './crowd/crowd.ts';
import { CrowdList } from './crowd/crowd-list.ts';
import type { CrowdOptions } from './crowd/crowd-options.ts';
import { chooseCrowds, type PickOptions, type PickResult, pick, pickRectangle } from './crowd/pick.ts';
import { Model } from './model/model.ts';
import { type LoadOptions, type Source, toModelSource } from './model/model-source.ts';
import { checkPoint, toVec3 } from './options/arguments.ts';
import { toRgba } from './options/colors.ts';
import {
  checkEnvironmentOptions,
  type EnvironmentSource,
  toEnvironmentSource,
} from './options/environment.ts';
import { toLighting } from './options/lights.ts';
import {
  type FloorOptions,
  type FogOptions,
  resolveScenery,
  type SceneryOptions,
  toExposure,
  toFloor,
  toFog,
  toShading,
  toShadows,
} from './options/scenery.ts';
import { checkTime, type SnapshotOptions, toSnapshotSize } from './options/snapshot.ts';
import type {
  BackendChoice,
  BackendName,
  Change,
  FrameProfile,
  Host,
  HostSetup,
  Notice,
  Stats,
} from './protocol.ts';
import { StageClock } from './stage-clock.ts';
import { StageContext } from './stage-context.ts';
import { type StageEvents, StageListeners } from './stage-events.ts';
import { StageCamera } from './viewport/stage-camera.ts';
import { Viewport, type ViewportOptions } from './viewport/viewport.ts';

export const BACKEND_CHOICES = ['auto', 'webgpu', 'webgl2'] as const;

/** @internal */
export interface PageSetup extends ViewportOptions {
  readonly simplify: boolean;
  readonly shadows: boolean;
  readonly scenery: SceneryOptions;
}

/** Starts a host. One that runs on the page's thread is handed its canvases directly. */
type StartHost = (newCanvas: () => HTMLCanvasElement) => Endpoint;

/** A canvas, and what draws on it. Calls take effect in the order made, awaited or not. From `createStage`. */
export class Stage {
  /** Where frames are drawn: in a worker, unless this browser gives workers no GPU context. */
  readonly thread: 'worker' | 'page';
  readonly #viewport: Viewport;
  readonly #connection: Connection;
  readonly #context: StageContext;
  readonly #crowds = new CrowdList<Crowd>();
  readonly #listeners = new StageListeners();
  readonly #camera: StageCamera;
  readonly #clock: StageClock;
  #scenery: SceneryOptions;
  /** The calls of `setEnvironment` so far, and the last of them to have been sent on. */
  #environmentCalls = 0;
  #environmentSent = 0;

  private constructor(element: Element, page: PageSetup, startHost: StartHost) {
    const endpoint = startHost(() => this.#viewport.prepareNext());
    const { report } = this.#listeners;
    const link = new WorkerLink<Host>(endpoint, (error) => {
      this.#context.end(error);
      report(error);
    });
    this.thread = endpoint instanceof MessagePort ? 'page' : 'worker';
    this.#connection = new Connection(link, report);
    this.#context = new StageContext(this.#connection, page.simplify);
    this.#camera = new StageCamera(this.#connection);
    this.#clock = new StageClock(this.#connection);
    this.#viewport = new Viewport(element, this.#connection, page);
    this.#scenery = page.scenery;
    endpoint.onmessage = ({ data }: MessageEvent<Notice>) => this.#receive(data);
  }

  /** @internal */
  static async start(
    element: Element,
    setup: HostSetup,
    page: PageSetup,
    startHost: StartHost,
  ): Promise<Stage> {
    const stage = new Stage(element, page, startHost);
    const changes: Change[] = [
      ['resize', stage.#viewport.deviceSize],
      ['setShadows', page.shadows],
      ['setScenery', ...resolveScenery(page.scenery)],
    ];
    try {
      await stage.#connection.call((host) => host.start(setup, changes));
    } catch (error) {
      stage.dispose();
      throw error;
    }
    stage.#clock.follow(0, true);
    return stage;
  }

  /** Passes on what the host says unasked. Comlink's replies come by too, and are no notice. */
  #receive(message: Notice): void {
    if (this.hasEnded) return;
    if (message.notice === 'error') this.#listeners.report(fromFailure(message.failure));
    else if (message.notice === 'canvas') this.#viewport.transferCanvas();
    else if (message.notice === 'camera') this.#camera.receive(message.camera, message.changes);
    else if (message.notice === 'frame') this.#listeners.emitFrame(message.time);
    else if (message.notice === 'backend') {
      this.#viewport.show(message.status);
      this.#listeners.emit('backend', message.status.backend);
    } else if (message.notice === 'crowd') tellEvent(message, this.#crowds, this.#connection);
  }

  get backend(): BackendName {
    return this.#viewport.status.backend;
  }

  /** The GPU, as the browser names it. */
  get adapter(): string {
    return this.#viewport.status.adapter;
  }

  /** Why WebGL2 stands in for WebGPU, when it does. */
  get fallbackReason(): string | undefined {
    return this.#viewport.status.fallbackReason;
  }

  /** @internal */
  get hasEnded(): boolean {
    return Boolean(this.#connection.link.ended);
  }

  /** Changes the back end and keeps the scene. If the new one cannot start, the old one stays. */
  async setBackend(name: BackendChoice): Promise<void> {
    checked('setBackend', () => checkChoice(name, 'name', BACKEND_CHOICES));
    await this.#connection.call((host) => host.setBackend(name));
  }

  /** Reads a model, off the page's thread. */
  async load(source: Source, options: LoadOptions = {}): Promise<Model> {
    checked('load', () => checkReading(options));
    return Model.load(
      this.#context,
      checked('load', () => toModelSource(source)),
      options,
    );
  }

  /** Makes a model of a rig: a built-in figure, another model's `toRig()`, or one of your own. */
  addModel(rig: Rig): Promise<Model> {
    return Model.fromRig(this.#context, rig);
  }

  addCrowd(model: Model, options: CrowdOptions = {}): Promise<Crowd> {
    return Crowd.add(this.#context, this.#crowds, model, options);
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
      ...this.#viewport.cssSize,
    );
  }

  /** The line of sight through a point, given in CSS pixels from the canvas's top left. */
  ray(x: number, y: number): Ray {
    this.#connection.check();
    checked('ray', () => checkPoint(x, y));
    return rayThrough(this.#camera.current, x, y, ...this.#viewport.cssSize);
  }

  /** What shows at a point, given in CSS pixels from the canvas's top left. Null where no member does. */
  async pick(x: number, y: number, options: PickOptions = {}): Promise<PickResult | null> {
    const crowds = this.#preparePick('pick', options, () => checkPoint(x, y));
    return pick(this.#connection, crowds, x, y, this.#viewport.cssSize);
  }

  /** The members of each crowd that reach into the rectangle between two opposite corners, in the same pixels. */
  async pickRectangle(
    corners: readonly [x1: number, y1: number, x2: number, y2: number],
    options: PickOptions = {},
  ): Promise<Map<Crowd, Uint32Array>> {
    const crowds = this.#preparePick('pickRectangle', options, () => checkNumbers(corners, 'corners', 4));
    return pickRectangle(this.#connection, crowds, [...corners], this.#viewport.cssSize);
  }

  #preparePick(call: string, options: PickOptions, check: () => void): Map<number, Crowd> {
    this.#connection.check();
    checked(call, check);
    this.#viewport.reportSize();
    return checked(call, () => chooseCrowds(this.#crowds, options));
  }

  /** Replaces all the lights. */
  setLights(lighting: Lighting<Color>): void {
    const lights = checked('setLights', () => toLighting(lighting));
    this.#connection.post('setLights', lights);
  }

  /** Whether the first directional light casts shadows. */
  setShadows(shadows: boolean): void {
    this.#connection.post(
      'setShadows',
      checked('setShadows', () => toShadows(shadows)),
    );
  }

  setShading(shading: Shading): void {
    this.#changeScenery('setShading', () => ({ shading: toShading(shading) }));
  }

  /** Multiplies the light before PBR's tone mapping. */
  setExposure(exposure: number): void {
    this.#changeScenery('setExposure', () => ({ exposure: toExposure(exposure) }));
  }

  /** Lights the scene from a Radiance `.hdr` panorama. Null removes it. Of calls that overlap, the last one made wins. */
  async setEnvironment(source: EnvironmentSource | null, options: EnvironmentOptions = {}): Promise<void> {
    const file = checked('setEnvironment', () => {
      checkEnvironmentOptions(options);
      return source !== null && toEnvironmentSource(source);
    });
    const call = ++this.#environmentCalls;
    const read = file ? await this.#context.loaders.readEnvironment(file, { ...options }) : undefined;
    if (call < this.#environmentSent) return;
    this.#environmentSent = call;
    await this.#connection.call((host) =>
      host.setEnvironment(read && transfer(read.value, read.transferables)),
    );
  }

  /** It may be transparent. */
  setBackground(color: Color): void {
    this.#changeScenery('setBackground', () => ({ background: toRgba(color, 'color') }));
  }

  /** Null for none. */
  setFog(fog: FogOptions | null): void {
    this.#changeScenery('setFog', () => ({ fog: toFog(fog) }));
  }

  /** An endless floor, which takes shadows. Null for none. */
  setFloor(floor: FloorOptions | null): void {
    this.#changeScenery('setFloor', () => ({ floor: toFloor(floor) }));
  }

  #changeScenery(call: string, change: () => Partial<SceneryOptions>): void {
    const scenery = { ...this.#scenery, ...checked(call, change) };
    this.#connection.post('setScenery', ...resolveScenery(scenery));
    this.#scenery = scenery;
  }

  /** The stage's clock, in seconds. */
  get time(): number {
    return this.#clock.time;
  }

  /** Makes a call that sets the clock, if `seconds` is given. */
  #callAt<Result>(
    seconds: number | undefined,
    make: (host: Remote<Host>) => Promise<Result>,
  ): Promise<Result> {
    const result = this.#connection.call(make);
    if (seconds !== undefined) this.#clock.follow(seconds);
    return result;
  }

  play(): void {
    this.#connection.post('play');
    this.#clock.follow(undefined, true);
  }

  pause(): void {
    this.#connection.post('pause');
    this.#clock.follow(undefined, false);
  }

  /** Sets the stage's clock, and resolves when the GPU has finished that frame. */
  async seek(seconds: number): Promise<void> {
    checked('seek', () => checkTime(seconds, 'seconds'));
    await this.#callAt(seconds, (host) => host.seek(seconds));
  }

  /** Resolves when background work is done and the picture is up to date, so that pictures and timings repeat. */
  async settled(): Promise<void> {
    await this.#context.lod.finish();
    this.#viewport.reportSize();
    return this.#connection.call((host) => host.settled());
  }

  /** The present frame, top row first: in the canvas's pixels, or at any size, with the view's height in sight. */
  async snapshot(options: SnapshotOptions = {}): Promise<ImageData> {
    const size = checked('snapshot', () => toSnapshotSize(options, this.#viewport.cssSize));
    this.#viewport.reportSize();
    const { data, width } = await this.#callAt(options.time, (host) => host.snapshot(size, options.time));
    return new ImageData(data, width);
  }

  /** Timings of recent frames, and counts from the last one. Nothing is read from the GPU until you ask. */
  stats(): Promise<Stats> {
    return this.#connection.call((host) => host.stats());
  }

  /** Draws one frame on an idle GPU, after setting the clock if `seconds` is given, and times it. */
  async profile(seconds?: number): Promise<FrameProfile> {
    checked('profile', () => checkTime(seconds ?? 0, 'seconds'));
    return this.#callAt(seconds, (host) => host.profile(seconds));
  }

  /** Gives the function that removes the listener. */
  on<Name extends keyof StageEvents>(name: Name, listener: (value: StageEvents[Name]) => void): () => void {
    this.#connection.check();
    const stop = this.#listeners.add(name, listener);
    this.#listeners.watchStats(this.#connection);
    this.#listeners.watchFrames(this.#connection);
    return () => {
      stop();
      this.#listeners.watchFrames(this.#connection);
    };
  }

  /** Removes the canvas, and frees the workers and the GPU within a second. Calls that are under way reject. */
  dispose(): void {
    this.#context.end(
      new RigstageError('disposed', 'This stage has been disposed of. Make another with createStage.'),
    );
    this.#viewport.dispose();
  }
}
