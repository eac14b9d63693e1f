import { transfer } from 'comlink';
import type { Hit } from '../engine/pick/pick-scene.ts';
import type { Dimensions } from '../engine/resizable.ts';
import { EngineCalls } from '../engine/scene/engine-calls.ts';
import type { BackendOptions, Canvas } from '../render/backend.ts';
import type { FrameProfile } from '../render/renderer.ts';
import { type Change, SceneChanges } from '../render/scene-changes.ts';
import type { Environment } from '../view/environment/environment.ts';
import type { BackendChoice, DeviceOptions } from './device-host.ts';
import { HostContext } from './host-context.ts';
import type { Notice, Stats } from './notices.ts';
import { reserveView } from './reserve-view.ts';
import type { Pixels } from './take-snapshot.ts';

export interface HostSetup extends Pick<BackendOptions, 'antialias' | 'rasterizer'> {
  readonly backend: BackendChoice;
  /** Bytes of GPU memory that impostors may take. */
  readonly impostorBudget: number;
}

/** The changes that depend on which clips a model has. */
const CLIP_CHANGES: readonly Change[0][] = ['editMembers', 'playClip'];

/** What a stage can ask of the code that draws it, in a worker or on the page. Calls take effect in the order made. */
export class Host extends EngineCalls {
  readonly #notify: (notice: Notice) => void;
  readonly #newCanvas: DeviceOptions['newCanvas'];
  #context!: HostContext;
  #onCanvas: ((canvas: Canvas) => void) | undefined;

  /** Without `newCanvas`, it asks the page for each canvas by a notice. */
  constructor(notify: (notice: Notice) => void, newCanvas?: () => Canvas) {
    super();
    this.#notify = notify;
    this.#newCanvas =
      newCanvas ??
      (() =>
        new Promise((resolve) => {
          this.#onCanvas = resolve;
          notify({ notice: 'canvas' });
        }));
  }

  /** The first call. `changes` set the scene up. */
  async start({ backend, impostorBudget, ...options }: HostSetup, changes: readonly Change[]): Promise<void> {
    this.#context = new HostContext({ ...options, newCanvas: this.#newCanvas }, this.#notify);
    this.#context.scene.impostorBudget = impostorBudget;
    this.connect(this.#context);
    await this.apply(changes, new Float32Array(), 0);
    await this.setBackend(backend);
    this.#context.scene.clock.seek(0);
  }

  /** The last call. It skips the queue, so that the calls still waiting there draw nothing. */
  stop(): void {
    this.#context.device.dispose();
    this.#context.engine.dispose();
  }

  /** It skips the queue, since a call there is waiting for it. */
  takeCanvas(canvas: OffscreenCanvas): void {
    this.#onCanvas?.(canvas);
  }

  setBackend(choice: BackendChoice): Promise<void> {
    const { queue, device } = this.#context;
    return queue.run(() => device.choose(choice));
  }

  /** Gives `edits` back, for the page to fill again. */
  async apply(
    changes: readonly Change[],
    edits: Float32Array<ArrayBuffer>,
    batch: number,
  ): Promise<Float32Array<ArrayBuffer>> {
    const { scene, engine, device, onError } = this.#context;
    const has = (names: readonly Change[0][]): boolean => changes.some(([name]) => names.includes(name));
    await this.#context.change(async () => {
      if (has(['applyGesture', 'holdKeys'])) await scene.viewpoint.loadMoves().catch(onError);
      await this.addColumns(changes, onError);
      const granted = await reserveView(scene, device, changes, onError);
      engine.events.batch = batch;
      const calls = new SceneChanges(scene, engine.events, edits);
      for (const [name, ...rest] of granted) Reflect.apply(calls[name], calls, rest);
    }, has(CLIP_CHANGES));
    return transfer(edits, [edits.buffer]);
  }

  setEnvironment(environment: Environment | undefined): Promise<void> {
    const { scene, device } = this.#context;
    return this.#context.change(async () => {
      const scenery = { ...scene.scenery, environment };
      await device.allocate('the environment', (renderer) => renderer.reserve({ scenery }));
      scene.scenery = scenery;
    }, false);
  }

  /** `x` and `y` are in a view of that size. The crowds' models must have had their rigs shared. */
  pick(
    crowds: readonly number[],
    x: number,
    y: number,
    width: number,
    height: number,
  ): Promise<Hit | undefined> {
    const { queue, scene } = this.#context;
    return queue.run(async () => {
      const { pickScene, segmentThrough } = await import('../engine/pick/pick-scene.ts');
      scene.fit();
      return pickScene(
        scene,
        crowds,
        this.editors,
        segmentThrough(scene.viewpoint.camera, x, y, width, height),
      );
    });
  }

  /** The members of each crowd between two corners, xy each, in a view of that size. */
  pickRectangle(
    crowds: readonly number[],
    corners: readonly number[],
    width: number,
    height: number,
  ): Promise<Uint32Array[]> {
    const { queue, scene } = this.#context;
    return queue.run(async () => {
      const { pickRectangle, planesAround } = await import('../engine/pick/pick-rectangle.ts');
      scene.fit();
      return pickRectangle(scene, crowds, planesAround(scene.viewpoint.camera, corners, width, height));
    });
  }

  /** The stage's time, and `Date.now()` then. */
  readClock(): Promise<[time: number, date: number]> {
    const { queue, scene } = this.#context;
    return queue.run(() => [scene.clock.read(), Date.now()], false);
  }

  /** Whether to send a notice of each frame. */
  watchFrames(isWatching: boolean): void {
    this.#context.announcesFrames = isWatching;
  }

  seek(seconds: number): Promise<void> {
    const { queue, loop } = this.#context;
    return queue.start(() => {
      this.#context.setTime(seconds);
      return loop.drawWhenFree();
    }, false);
  }

  profile(seconds: number | undefined): Promise<FrameProfile> {
    const { queue, loop, scene, device } = this.#context;
    return queue.run(() =>
      loop.hold(() => {
        this.#context.setTime(seconds);
        return device.renderer.profile(scene.clock.read());
      }),
    );
  }

  /** Resolves when a frame has shown the calls before it. It asks for none, so in a hidden tab it waits. */
  shown(): Promise<void> {
    const { queue, loop } = this.#context;
    return queue.start(() => loop.shown(), false);
  }

  async settled(): Promise<void> {
    const { queue, loop, device } = this.#context;
    await queue.run(async () => {
      if (device.isReady && device.renderer.completeImpostors()) loop.invalidate();
      await (await this.#context.loadAutotuner())?.run();
    });
    await loop.upToDate();
    if (device.isReady) device.renderer.backend.reportErrors();
    await device.recovered;
  }

  snapshot(size: Dimensions | undefined, seconds: number | undefined): Promise<Pixels> {
    return this.#context.queue.run(async () =>
      (await import('./take-snapshot.ts')).takeSnapshot(this.#context, size, seconds),
    );
  }

  stats(): Promise<Stats> {
    const { queue, loop, scene, device } = this.#context;
    return queue.start(async () => {
      const members = [...scene.crowds.values()].reduce((sum, { count }) => sum + count, 0);
      const drawn = await device.renderer.backend.engine.readDrawn();
      const times = loop.meter.read(loop.moving);
      return { ...times, ...drawn, members, time: scene.clock.read(), playing: scene.clock.playing };
    });
  }
}
