import { transfer } from 'comlink';
import type { Camera } from '../rig/camera.ts';
import type { Scenery } from '../rig/scenery.ts';
import type { SharedRig } from '../rig/share-rig.ts';
import type { BackendOptions } from './backend.ts';
import { type BackendChoice, Display } from './display.ts';
import type { Updated } from './edit/model-editor.ts';
import { ModelUpdates } from './edit/model-updates.ts';
import { toFailure } from './expose.ts';
import { FrameLoop } from './frame-loop.ts';
import type { Notice, Stats } from './notices.ts';
import type { Detail, PackedModel } from './pack/packed-model.ts';
import type { Hit } from './pick/pick-scene.ts';
import type { FrameProfile } from './renderer.ts';
import { type Change, Changes } from './scene/changes.ts';
import { CrowdEvents } from './scene/crowd-events.ts';
import { type CrowdSetup, CrowdState } from './scene/crowd-state.ts';
import { find, Scene } from './scene/scene.ts';
import { type Finished, Shelf } from './shelf.ts';
import type { Tuner } from './tuner.ts';
import { Turns } from './turns.ts';

export interface EngineSetup extends Pick<BackendOptions, 'antialias' | 'rasterizer'> {
  readonly backend: BackendChoice;
}

/** Chromium copies an `ImageData` even when its buffer is transferred. */
type Pixels = Pick<ImageData, 'data' | 'width'>;

/** The changes that depend on which clips a model has. */
const CLIP_CHANGES: readonly Change[0][] = ['editMembers', 'playClip', 'swapModel'];

/** What the page can ask of the worker that draws. Calls take effect in the order made. */
export class Engine {
  readonly #scene = new Scene();
  readonly #turns = new Turns();
  readonly #notify: (notice: Notice) => void;
  readonly #events: CrowdEvents;
  #display!: Display;
  #loop!: FrameLoop;
  #tuner: Tuner | undefined;
  #shelf!: Shelf;
  #updates!: ModelUpdates;
  #announced: Camera | undefined;
  #onCanvas!: (canvas: OffscreenCanvas) => void;

  readonly #onError = (error: unknown): void => this.#notify({ notice: 'error', failure: toFailure(error) });

  constructor(notify: (notice: Notice) => void) {
    this.#notify = notify;
    this.#events = new CrowdEvents(this.#scene, (event) => notify({ notice: 'crowd', ...event }));
  }

  /** The page knows the camera, and any events, by the time that it hears back. */
  #change(change: () => void, isBarrier = true): Promise<void> {
    return this.#turns.run(() => {
      this.#events.catchUp();
      change();
      this.#showChange();
    }, isBarrier);
  }

  #showChange(): void {
    this.#scene.fit();
    this.#announceCamera();
    this.#events.catchUp();
    this.#loop.invalidate();
  }

  #announceCamera(): void {
    const { camera, changes } = this.#scene.viewpoint;
    if (camera !== this.#announced) this.#notify({ notice: 'camera', camera, changes });
    this.#announced = camera;
  }

  /** Its code is fetched only for a back end that has something to tune. */
  async #loadTuner(): Promise<Tuner | undefined> {
    if (!this.#tuner && this.#display.isReady && this.#display.renderer.backend.tuning) {
      const { Tuner } = await import('./tuner.ts');
      this.#tuner ??= new Tuner(this.#scene.clock, this.#display, this.#loop);
    }
    return this.#tuner;
  }

  #setTime(seconds: number | undefined): void {
    if (seconds === undefined) return;
    this.#events.catchUp();
    this.#scene.clock.seek(seconds);
    this.#events.catchUp();
  }

  /** `changes` set the scene up. */
  async start({ backend, ...options }: EngineSetup, changes: readonly Change[]): Promise<void> {
    const scene = this.#scene;
    const onError = this.#onError;
    const inTurn = (job: () => Promise<void>): Promise<void> => this.#turns.run(job);
    this.#display = new Display(scene, {
      ...options,
      newCanvas: () =>
        new Promise((resolve) => {
          this.#onCanvas = resolve;
          this.#notify({ notice: 'canvas' });
        }),
      onError,
      inTurn,
      retreat: async (borne) =>
        (await import('./scene/retreat.ts')).retreat(scene, borne, this.#shelf, this.#notify),
      onStart: (status) => {
        this.#notify({ notice: 'backend', status });
        this.#tuner?.reset();
        this.#loop.invalidate();
      },
    });
    this.#loop = new FrameLoop(scene, this.#display, {
      onError,
      onDraw: () => this.#announceCamera(),
      onFinish: () =>
        void this.#loadTuner()
          .then((tuner) => tuner?.consider(inTurn))
          .catch(onError),
    });
    this.#shelf = new Shelf(scene, this.#display);
    const workshop = { scene, shelf: this.#shelf, events: this.#events };
    this.#updates = new ModelUpdates(workshop, this.#turns, () => this.#showChange());
    await this.apply(changes, new Float32Array());
    await this.setBackend(backend);
    scene.clock.seek(0);
  }

  /** It takes no turn, since a turn is waiting for it. */
  takeCanvas(canvas: OffscreenCanvas): void {
    this.#onCanvas(canvas);
  }

  setBackend(choice: BackendChoice): Promise<void> {
    return this.#turns.run(() => this.#display.choose(choice));
  }

  /** Gives `edits` back, for the page to fill again. */
  async apply(
    changes: readonly Change[],
    edits: Float32Array<ArrayBuffer>,
  ): Promise<Float32Array<ArrayBuffer>> {
    const run = (): void => {
      const calls = new Changes(this.#scene, this.#events, edits);
      for (const [name, ...rest] of changes) Reflect.apply(calls[name], calls, rest);
    };
    for (const change of changes) {
      if (change[0] === 'setScenery') this.#prepareScenery(change[2]);
      if (change[0] === 'applyGesture' || change[0] === 'holdKeys')
        this.#turns.run(() => this.#scene.viewpoint.loadMoves(), false).catch(this.#onError);
    }
    await this.#change(
      run,
      changes.some(([name]) => CLIP_CHANGES.includes(name)),
    );
    return transfer(edits, [edits.buffer]);
  }

  /** Takes a turn before the change that needs it. */
  #prepareScenery(scenery: Scenery): void {
    const prepare = async (): Promise<void> => {
      if (this.#display.isReady) await this.#display.renderer.prepareScenery(scenery);
    };
    this.#turns.run(prepare, false).catch(this.#onError);
  }

  addModel(id: number, model: PackedModel): Promise<void> {
    return this.#turns.start(() => this.#shelf.add(id, model));
  }

  /** Tells the worker the rig that a model was packed from, which updates and picking need. */
  shareRig(id: number, rig: SharedRig): Promise<void> {
    return this.#updates.share(id, rig);
  }

  /** Makes the model, if there is none of that number. */
  updateModel(id: number, rig: SharedRig): Promise<Updated> {
    return this.#updates.update(id, rig);
  }

  /** Does what updates leave for later. */
  finishModel(id: number): Promise<Finished | undefined> {
    return this.#turns.run(() => {
      this.#updates.finish(id);
      const finished = this.#shelf.startRefining(id);
      return finished && transfer(finished, finished.source?.transferables ?? []);
    });
  }

  refineModel(id: number, ticket: number, detail: Detail): Promise<void> {
    return this.#change(() => this.#shelf.refine(id, ticket, detail), false);
  }

  removeModel(id: number): Promise<void> {
    return this.#change(() => {
      this.#shelf.remove(id);
      this.#updates.forget(id);
    });
  }

  addCrowd(id: number, modelId: number, setup: CrowdSetup): Promise<void> {
    return this.#change(() => {
      const scene = this.#scene;
      const model = find(scene.models, modelId);
      this.#shelf.checkRoom(model);
      scene.addCrowd(id, new CrowdState(model, setup, scene.clock.read()));
      this.#events.watch(id);
      this.#tuner?.reset();
    });
  }

  setCount(id: number, count: number): Promise<void> {
    return this.#change(() => {
      find(this.#scene.crowds, id).setCount(count);
      this.#scene.recast();
      this.#events.watch(id);
      this.#tuner?.reset();
    });
  }

  readPose(id: number, member: number): Promise<Float32Array> {
    const { crowds, clock } = this.#scene;
    return this.#turns.start(() => this.#display.renderer.readPose(find(crowds, id), member, clock.read()));
  }

  readPositions(id: number, first: number, count: number): Promise<Float32Array> {
    const { crowds, clock } = this.#scene;
    return this.#turns.run(() => {
      const positions = find(crowds, id).positionsAt(first, count, clock.read());
      return transfer(positions, [positions.buffer]);
    });
  }

  /** `x` and `y` are in a view of that size. Every model in use must have had its rig shared. */
  pick(x: number, y: number, width: number, height: number): Promise<Hit | undefined> {
    return this.#turns.run(async () => {
      const { pickScene } = await import('./pick/pick-scene.ts');
      return pickScene(this.#scene, this.#updates.rigs(), [x, y, width, height]);
    });
  }

  seek(seconds: number): Promise<void> {
    return this.#turns.start(() => {
      this.#setTime(seconds);
      return this.#loop.drawWhenFree();
    }, false);
  }

  profile(seconds: number | undefined): Promise<FrameProfile> {
    return this.#turns.run(() =>
      this.#loop.hold(() => {
        this.#setTime(seconds);
        return this.#display.renderer.profile(this.#scene.clock.read());
      }),
    );
  }

  /** Resolves when a frame has shown the calls before it. It asks for none, so in a hidden tab it waits. */
  shown(): Promise<void> {
    return this.#turns.start(() => this.#loop.shown(), false);
  }

  async settled(): Promise<void> {
    await this.#turns.run(async () => (await this.#loadTuner())?.run());
    await this.#loop.upToDate();
    if (this.#display.isReady) this.#display.renderer.backend.reportErrors();
    await this.#display.recovered;
  }

  snapshot(size: Scene['size'] | undefined, seconds: number | undefined): Promise<Pixels> {
    return this.#turns.run(async () => {
      const { checkSnapshotSize, takeSnapshot } = await import('./take-snapshot.ts');
      checkSnapshotSize(this.#display, size);
      this.#setTime(seconds);
      const { data, width } = await takeSnapshot(this.#scene, this.#display, this.#loop, size);
      return transfer({ data, width }, [data.buffer]);
    });
  }

  stats(): Promise<Stats> {
    return this.#turns.start(async () => {
      const { clock } = this.#scene;
      const members = this.#scene.refresh().memberCount;
      const drawn = await this.#display.renderer.backend.readDrawn();
      const times = this.#loop.meter.read(this.#loop.moving);
      return { ...times, ...drawn, members, time: clock.read(), playing: clock.playing };
    });
  }
}
