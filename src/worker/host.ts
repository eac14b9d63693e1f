import { transfer } from 'comlink';
import { type CrowdSetup, CrowdState } from '../engine/members/crowd-state.ts';
import type { Detail, PackedModel } from '../engine/pack/packed-model.ts';
import type { Hit } from '../engine/pick/pick-scene.ts';
import { find, type Scene } from '../engine/scene/scene.ts';
import type { BackendOptions } from '../render/backend.ts';
import type { FrameProfile } from '../render/renderer.ts';
import type { SharedRig } from '../rig/share-rig.ts';
import type { Scenery } from '../view/scenery.ts';
import type { BackendChoice } from './device-host.ts';
import type { Updated } from './edit/model-editor.ts';
import { ModelUpdates } from './edit/model-updates.ts';
import { Workshop } from './host-context.ts';
import type { Stats } from './notices.ts';
import type { Finished, Refinery } from './refinery.ts';
import { type Change, Changes } from './scene/changes.ts';
import type { Pixels } from './take-snapshot.ts';

export interface EngineSetup extends Pick<BackendOptions, 'antialias' | 'rasterizer'> {
  readonly backend: BackendChoice;
}

/** The changes that depend on which clips a model has. */
const CLIP_CHANGES: readonly Change[0][] = ['editMembers', 'playClip'];

/** What the page can ask of the worker that draws. Calls take effect in the order made. */
export class Engine {
  #workshop!: Workshop;
  #updates!: ModelUpdates;
  #refinery: Refinery | undefined;

  /** The first call. `changes` set the scene up. */
  async start({ backend, ...options }: EngineSetup, changes: readonly Change[]): Promise<void> {
    this.#workshop = new Workshop(options, (notice) => self.postMessage(notice));
    this.#updates = new ModelUpdates(this.#workshop);
    await this.apply(changes, new Float32Array(), 0);
    await this.setBackend(backend);
    this.#workshop.scene.clock.seek(0);
  }

  /** The last call. It takes no turn, so that the calls still waiting draw nothing. */
  stop(): void {
    this.#workshop.display.stop();
  }

  /** It takes no turn, since a turn is waiting for it. */
  takeCanvas(canvas: OffscreenCanvas): void {
    this.#workshop.takeCanvas(canvas);
  }

  setBackend(choice: BackendChoice): Promise<void> {
    const { turns, display } = this.#workshop;
    return turns.run(() => display.choose(choice));
  }

  /** Gives `edits` back, for the page to fill again. */
  async apply(
    changes: readonly Change[],
    edits: Float32Array<ArrayBuffer>,
    batch: number,
  ): Promise<Float32Array<ArrayBuffer>> {
    const { scene, events, turns, onError } = this.#workshop;
    const run = (): void => {
      events.batch = batch;
      const calls = new Changes(scene, events, edits);
      for (const [name, ...rest] of changes) Reflect.apply(calls[name], calls, rest);
    };
    for (const change of changes) {
      if (change[0] === 'setScenery') this.#prepareScenery(change[2]);
      if (change[0] === 'applyGesture' || change[0] === 'holdKeys')
        turns.run(() => scene.viewpoint.loadMoves(), false).catch(onError);
    }
    await this.#workshop.change(
      run,
      changes.some(([name]) => CLIP_CHANGES.includes(name)),
    );
    return transfer(edits, [edits.buffer]);
  }

  /** Takes a turn before the change that needs it. */
  #prepareScenery(scenery: Scenery): void {
    const { turns, display, onError } = this.#workshop;
    turns
      .run(() => (display.isReady ? display.renderer.prepareScenery(scenery) : undefined), false)
      .catch(onError);
  }

  addModel(id: number, model: PackedModel): Promise<void> {
    const { turns, shelf } = this.#workshop;
    return turns.start(() => shelf.add(id, model));
  }

  /** Tells the worker the rig that a model was packed from, which updates and picking need. */
  shareRig(id: number, rig: SharedRig): Promise<void> {
    return this.#updates.share(id, rig);
  }

  /** Makes the model, if there is none of that number. */
  updateModel(id: number, rig: SharedRig): Promise<Updated> {
    return this.#updates.update(id, rig);
  }

  /** Draws a crowd with a model that an update has made, until that is removed. Its own, `base`, has the same clips. */
  lendModel(id: number, crowd: number, base: number): Promise<void> {
    return this.#workshop.turns.start(() => find(this.#updates.editors, id).lend(crowd, base));
  }

  /** Does what updates leave for later. */
  finishModel(id: number): Promise<Finished | undefined> {
    return this.#workshop.turns.run(async () => {
      this.#refinery ??= new (await import('./refinery.ts')).Refinery(this.#workshop);
      this.#updates.editors.get(id)?.measure();
      return this.#refinery.start(id);
    });
  }

  refineModel(id: number, ticket: number, detail: Detail): Promise<void> {
    return this.#workshop.change(() => this.#refinery?.finish(id, ticket, detail), false);
  }

  removeModel(id: number): Promise<void> {
    return this.#workshop.change(() => {
      this.#updates.editors.get(id)?.endLoan();
      this.#updates.editors.delete(id);
      this.#workshop.shelf.remove(id);
    });
  }

  addCrowd(id: number, modelId: number, setup: CrowdSetup): Promise<void> {
    const { scene, shelf } = this.#workshop;
    return this.#changeCount(id, () => {
      const model = find(scene.models, modelId);
      shelf.checkRoom(model);
      scene.addCrowd(id, new CrowdState(model, setup, scene.clock.read()));
    });
  }

  setCount(id: number, count: number): Promise<void> {
    const { scene } = this.#workshop;
    return this.#changeCount(id, () => {
      find(scene.crowds, id).setCount(count);
      scene.crowdsChanged();
    });
  }

  #changeCount(id: number, change: () => void): Promise<void> {
    return this.#workshop.change(() => {
      change();
      this.#workshop.events.watch(id);
    });
  }

  async readPose(id: number, member: number): Promise<Float32Array> {
    const { turns, display } = this.#workshop;
    const [pose] = await turns.run(async () => {
      const read = await display.renderer.backend.loadPoseReader();
      const { readPose } = await import('../engine/members/read-members.ts');
      // In a list, it lets later calls go ahead while it waits for the GPU.
      return [readPose(this.#workshop, read, id, member)];
    });
    return pose;
  }

  readPositions(id: number, first: number, count: number): Promise<Float32Array> {
    const { turns, scene } = this.#workshop;
    return turns.run(async () => {
      const { readPositions } = await import('../engine/members/read-members.ts');
      const positions = readPositions(find(scene.crowds, id), first, count, scene.clock.read());
      return transfer(positions, [positions.buffer]);
    });
  }

  /** `x` and `y` are in a view of that size. Every model in use must have had its rig shared. */
  pick(x: number, y: number, width: number, height: number): Promise<Hit | undefined> {
    const { turns, scene } = this.#workshop;
    return turns.run(async () => {
      const { pickScene } = await import('../engine/pick/pick-scene.ts');
      return pickScene(scene, this.#updates.editors, [x, y, width, height]);
    });
  }

  seek(seconds: number): Promise<void> {
    const { turns, loop } = this.#workshop;
    return turns.start(() => {
      this.#workshop.setTime(seconds);
      return loop.drawWhenFree();
    }, false);
  }

  profile(seconds: number | undefined): Promise<FrameProfile> {
    const { turns, loop, scene, display } = this.#workshop;
    return turns.run(() =>
      loop.hold(() => {
        this.#workshop.setTime(seconds);
        return display.renderer.profile(scene.clock.read());
      }),
    );
  }

  /** Resolves when a frame has shown the calls before it. It asks for none, so in a hidden tab it waits. */
  shown(): Promise<void> {
    const { turns, loop } = this.#workshop;
    return turns.start(() => loop.shown(), false);
  }

  /** Until `tuneAndResume`, only the frames that a call asks for are drawn. */
  holdFrames(): void {
    this.#workshop.loop.holds++;
  }

  async tuneAndResume(): Promise<void> {
    const { turns, loop } = this.#workshop;
    await turns
      .run(async () => (await this.#workshop.loadTuner())?.runOnOverview())
      .finally(() => loop.holds--);
  }

  async settled(): Promise<void> {
    const { turns, loop, display } = this.#workshop;
    await turns.run(async () => (await this.#workshop.loadTuner())?.run());
    await loop.upToDate();
    if (display.isReady) display.renderer.backend.reportErrors();
    await display.recovered;
  }

  snapshot(size: Scene['size'] | undefined, seconds: number | undefined): Promise<Pixels> {
    return this.#workshop.turns.run(async () =>
      (await import('./take-snapshot.ts')).takeSnapshot(this.#workshop, size, seconds),
    );
  }

  stats(): Promise<Stats> {
    const { turns, loop, scene, display } = this.#workshop;
    return turns.start(async () => {
      const members = scene.refresh().memberCount;
      const drawn = await display.renderer.backend.readDrawn();
      const times = loop.meter.read(loop.moving);
      return { ...times, ...drawn, members, time: scene.clock.read(), playing: scene.clock.playing };
    });
  }
}
