import { transfer } from 'comlink';
import type { CrowdSetup, CrowdState } from '../engine/members/crowd-state.ts';
import { LodJobs, type LodResult, type LodSource } from '../engine/models/lod-jobs.ts';
import type { Updated } from '../engine/models/model-editor.ts';
import { ModelUpdates } from '../engine/models/model-updates.ts';
import type { MovementCall } from '../engine/movement/calls.ts';
import { buffersOf, type PackedModel } from '../engine/pack/packed-model.ts';
import type { Hit } from '../engine/pick/pick-scene.ts';
import type { Dimensions } from '../engine/resizable.ts';
import { find } from '../engine/scene/scene.ts';
import type { BackendOptions, Canvas } from '../render/backend.ts';
import type { FrameProfile } from '../render/renderer.ts';
import { type Change, SceneChanges } from '../render/scene-changes.ts';
import { RigstageError } from '../rig/error.ts';
import type { Bounds } from '../rig/rig.ts';
import type { SharedRig } from '../rig/threads/share-rig.ts';
import type { BackendChoice, DeviceOptions } from './device-host.ts';
import type { Transfer } from './expose.ts';
import { HostContext } from './host-context.ts';
import type { Notice, Stats } from './notices.ts';
import { reserveView } from './reserve-view.ts';
import type { Pixels } from './take-snapshot.ts';

export interface HostSetup extends Pick<BackendOptions, 'antialias' | 'rasterizer'> {
  readonly backend: BackendChoice;
  /** Bytes of GPU memory that impostors may take. */
  readonly impostorBudget: number;
}

interface StartedJob {
  readonly bounds: Bounds;
  readonly source?: Transfer<LodSource> & { readonly job: number };
}

/** The changes that depend on which clips a model has. */
const CLIP_CHANGES: readonly Change[0][] = ['editMembers', 'playClip'];

/** What a stage can ask of the code that draws it, in a worker or on the page. Calls take effect in the order made. */
export class Host {
  readonly #notify: (notice: Notice) => void;
  readonly #newCanvas: DeviceOptions['newCanvas'];
  #context!: HostContext;
  #updates!: ModelUpdates;
  #lodJobs!: LodJobs;
  /** For each model that a crowd was assigned: that crowd, and its own model. */
  readonly #assigned = new Map<number, readonly [crowd: number, base: number]>();
  #onCanvas: ((canvas: Canvas) => void) | undefined;

  /** Without `newCanvas`, it asks the page for each canvas by a notice. */
  constructor(notify: (notice: Notice) => void, newCanvas?: () => Canvas) {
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
    this.#updates = new ModelUpdates(this.#context.engine);
    this.#lodJobs = new LodJobs(this.#context.engine);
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
      const columns = new Map(
        changes.flatMap((change) => (change[0] === 'setColumns' ? [[change[1], change[2]]] : [])),
      );
      for (const [id, all] of columns) await engine.setColumns(id, all).catch(onError);
      const granted = await reserveView(scene, device, changes, onError);
      engine.events.batch = batch;
      const calls = new SceneChanges(scene, engine.events, edits);
      for (const [name, ...rest] of granted) Reflect.apply(calls[name], calls, rest);
    }, has(CLIP_CHANGES));
    return transfer(edits, [edits.buffer]);
  }

  addModel(id: number, model: PackedModel): Promise<void> {
    const { queue, engine } = this.#context;
    return queue.start(() => engine.store.add(id, model));
  }

  /** Tells the host the rig that a model was packed from, which updates and picking need. */
  shareRig(id: number, rig: SharedRig): Promise<void> {
    return this.#updates.share(id, rig);
  }

  /** Makes the model, if there is none of that number. */
  updateModel(id: number, rig: SharedRig): Promise<Updated> {
    return this.#updates.update(id, rig);
  }

  /** Draws a crowd with a model that an update has made, until that is removed. Its own, `base`, has the same clips. */
  assignModel(id: number, crowd: number, base: number): Promise<void> {
    return this.#context.change(async () => {
      await this.#context.engine.setModel(crowd, id);
      this.#assigned.set(id, [crowd, base]);
    });
  }

  /** Measures the bounds that updates have only estimated, and gives what the model's levels are to be made of. */
  startLodJob(id: number): Promise<StartedJob | undefined> {
    const { queue, scene } = this.#context;
    return queue.run(async () => {
      await this.#updates.editors.get(id)?.measure();
      const model = scene.models.get(id);
      const started = model && this.#lodJobs.start(model);
      if (!started) return model && { bounds: model.bounds };
      const transferables = buffersOf(started.source.detail);
      const source = { job: started.job, value: started.source, transferables };
      return transfer({ bounds: model.bounds, source }, transferables);
    });
  }

  finishLodJob(id: number, job: number, result: LodResult): Promise<void> {
    return this.#context.change(() => this.#lodJobs.finish(id, job, result), false);
  }

  removeModel(id: number): Promise<void> {
    const { scene, engine } = this.#context;
    return this.#context.change(async () => {
      const assigned = this.#assigned.get(id);
      if (assigned && scene.crowds.has(assigned[0])) await engine.setModel(...assigned);
      this.#assigned.delete(id);
      this.#updates.editors.delete(id);
      engine.store.remove(id);
    });
  }

  addCrowd(id: number, model: number, setup: CrowdSetup): Promise<void> {
    const { engine } = this.#context;
    engine.expect(id, setup.count, model);
    return this.#context.change(() => engine.addCrowd(id, model, setup));
  }

  setCount(id: number, count: number): Promise<void> {
    const { engine } = this.#context;
    engine.expect(id, count);
    return this.#context.change(() => engine.setCount(id, count));
  }

  /** Makes one of the calls whose code is fetched when first needed. It has the number of a batch of changes. */
  move(id: number, call: MovementCall, batch: number): Promise<void> {
    return this.#context.change(async () =>
      (await import('../engine/movement/calls.ts')).applyCall(this.#context.engine, id, call, batch),
    );
  }

  /** The page has checked that the crowd has so many members, but by a count that may have been refused since. */
  #crowdOf(id: number, members: number, call: string): CrowdState {
    const crowd = find(this.#context.scene.crowds, id);
    if (members <= crowd.count) return crowd;
    throw new RigstageError(
      'too-large',
      `${call}: the GPU had no room for member ${members - 1}. Ask for fewer.`,
    );
  }

  async readPose(id: number, member: number): Promise<Float32Array> {
    const { queue, scene, device } = this.#context;
    const [pose] = await queue.run(() => {
      const crowd = this.#crowdOf(id, member + 1, 'readPose');
      const { engine } = device.renderer.backend;
      engine.update(scene);
      // In a list, it lets later calls go ahead while it waits for the GPU.
      return [engine.readPose(crowd, member)];
    });
    return pose;
  }

  readPositions(id: number, first: number, count: number): Promise<Float32Array> {
    const { queue, scene } = this.#context;
    return queue.run(async () => {
      const { readPositions } = await import('../engine/members/read-members.ts');
      const positions = readPositions(
        this.#crowdOf(id, first + count, 'readPositions'),
        first,
        count,
        scene.clock.read(),
      );
      return transfer(positions, [positions.buffer]);
    });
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
        this.#updates.editors,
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
