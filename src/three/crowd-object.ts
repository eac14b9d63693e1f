import { Box3, type Intersection, Object3D, type Raycaster } from 'three';
import { crowdBounds } from '../engine/scene/scene-bounds.ts';
import { checked, checkNumber } from '../rig/check/check-value.ts';
import { RigstageError } from '../rig/error.ts';
import type { Rig } from '../rig/rig.ts';
import { Connection } from '../stage/connection/connection.ts';
import type { Attachment, AttachOptions } from '../stage/crowd/attachments.ts';
import { Crowd, tellEvent } from '../stage/crowd/crowd.ts';
import { CrowdList } from '../stage/crowd/crowd-list.ts';
import { type CrowdOptions, toShadowing } from '../stage/crowd/crowd-options.ts';
import { Model } from '../stage/model/model.ts';
import { plainCopy } from '../stage/options/arguments.ts';
import type { DetailSetup } from '../stage/options/detail.ts';
import { StageContext } from '../stage/stage-context.ts';
import { CrowdMeshes } from './draw/crowd-meshes.ts';
import { ImpostorSwitch } from './draw/impostor-switch.ts';
import { MaterialList } from './material-list.ts';
import { raycastCrowd } from './raycast.ts';
import type { ThreeRenderer } from './renderer-gpu.ts';
import type { ThreeSource } from './rig/read-object.ts';
import { ThreeHost } from './three-host.ts';

/** The side of a `CrowdMesh` that is three.js's. */
export class CrowdObject extends Object3D {
  readonly isCrowdMesh = true;
  /** The crowd's. The types of three.js have it as optional. */
  declare readonly count: number;
  /** @internal */
  crowd!: Crowd;
  readonly #host: ThreeHost;
  readonly #context: StageContext;
  readonly #crowds = new CrowdList<Crowd>();
  readonly #materials = new MaterialList();
  readonly #meshes = new CrowdMeshes(this, this.#materials, () => this.#measure());
  readonly #box = new Box3();
  readonly #impostors: ImpostorSwitch;
  /** The host knows a model's rig only once that has been edited, which takes code that most pages never fetch. */
  #firstRig!: Rig;
  /** The bridge that the meshes were last made for. */
  #drawnWith: unknown;

  /** @internal */
  constructor(renderer: ThreeRenderer, { simplify, impostorBudget }: DetailSetup) {
    super();
    this.#impostors = new ImpostorSwitch(this, impostorBudget);
    this.#host = new ThreeHost(renderer, {
      onEvent: (event) => tellEvent(event, this.#crowds, this.#context.connection),
      onLost: () => this.#clear(),
      onError: (error) => this.#context.connection.report(error as RigstageError),
    });
    this.#context = new StageContext(new Connection(this.#host, (error) => reportError(error)), simplify);
  }

  async #addModel(
    source: ThreeSource | Rig,
  ): Promise<[Model, Record<'castShadow' | 'receiveShadow', boolean>]> {
    const { rig, warnings, ...shadows } = await this.#materials.adopt(source);
    const model = await Model.fromRig(this.#context, rig);
    model.measure({ warnings });
    this.#context.loaders.rest();
    return [model, shadows];
  }

  /** @internal Rejects with all its memory freed. */
  async start(source: ThreeSource | Rig, options: CrowdOptions): Promise<void> {
    try {
      const [[model, shadows]] = await Promise.all([this.#addModel(source), this.#host.gpu.ready]);
      Object.assign(this, shadows, { name: model.name });
      this.#firstRig = model.toRig();
      // three.js decides what casts and receives, by the object's own properties.
      const { castShadow = this.castShadow, receiveShadow = this.receiveShadow, ...rest } = options;
      Object.assign(
        this,
        checked('createCrowdMesh', () => toShadowing({ castShadow, receiveShadow })),
      );
      this.crowd = await Crowd.add(this.#context, this.#crowds, model, rest);
      void this.#fillImpostors(false);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Seconds on the crowd's own clock, which starts at 0. Setting it is a seek. */
  get time(): number {
    return this.#host.scene.clock.read();
  }

  set time(seconds: number) {
    checked('time', () => checkNumber(seconds, 'seconds'));
    this.#context.connection.flush();
    this.#host.setTime(seconds);
    void this.#fillImpostors(false);
  }

  /** Moves the clock on, as `AnimationMixer.update` does, and sends the events that are due. */
  update(seconds: number): void {
    this.time += checked('update', () => checkNumber(seconds, 'seconds'));
  }

  /** A renderer calls it before it lists what to draw. */
  override updateMatrixWorld(force?: boolean): void {
    this.#prepareFrame();
    super.updateMatrixWorld(force);
  }

  #prepareFrame(): void {
    const host = this.#host;
    if (host.ended) return;
    this.#context.connection.flush();
    const { bridge } = host.gpu;
    if (host.isOutdated || bridge !== this.#drawnWith) {
      this.#meshes.follow(bridge, host.gpu.update()?.entries[0]);
      host.isOutdated = false;
      this.#drawnWith = bridge;
    }
    this.#meshes.updateMaterials();
    this.#impostors.copySettings();
  }

  /** Around the visible members in any pose, and where they are going, in its own space. */
  #measure(): Box3 {
    this.#context.connection.flush();
    const [crowd] = this.#host.scene.crowds.values();
    // Its model has been disposed of, and the meshes go with the next frame.
    if (!crowd) return this.#box.makeEmpty();
    const { min, max } = crowdBounds(crowd, this.time).shown;
    this.#box.min.fromArray(min);
    this.#box.max.fromArray(max);
    return this.#box;
  }

  /** Its members and its memory are its own, so it refuses. */
  override clone(): never {
    throw new RigstageError(
      'unsupported',
      'A crowd mesh cannot be cloned. Make another with createCrowdMesh.',
    );
  }

  #fillImpostors(isComplete: boolean): Promise<void> | undefined {
    this.#prepareFrame();
    this.#host.gpu.views.forget();
    const loading = this.#impostors.fill(this.#host.gpu.bridge, isComplete);
    this.#impostors.copySettings();
    return loading;
  }

  #clear(): void {
    this.#meshes.clear();
    this.#impostors.clear();
  }

  /** Resolves when all calls so far have taken effect and the levels and the last frame's impostors are made, so that pictures repeat. */
  async settled(): Promise<void> {
    await this.#context.lod.finish();
    await this.#context.connection.call((host) => host.shown());
    await this.#host.gpu.ready;
    await this.#fillImpostors(false);
    await this.#fillImpostors(true);
  }

  /** Adds a `CrowdIntersection` for each member on the ray. */
  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    this.#context.connection.flush();
    for (const crowd of this.#host.scene.crowds.values()) {
      const rig = this.#host.rigOf(crowd.model) ?? this.#firstRig;
      intersects.push(...raycastCrowd(this, crowd, rig, this.time, raycaster));
    }
  }

  /** With a joint, it hangs a model from that joint of the members, as `Crowd.attach` does. */
  override attach(object: Object3D): this;
  override attach(
    source: ThreeSource | Rig,
    joint: string | number,
    options?: AttachOptions,
  ): Promise<Attachment>;
  override attach(
    source: ThreeSource | Rig,
    joint?: string | number,
    options?: AttachOptions,
  ): this | Promise<Attachment> {
    if (joint === undefined) return super.attach(source as Object3D);
    return this.#attachModel(source, joint, plainCopy(options));
  }

  /** The model is made for this attachment alone, and so goes with it. */
  async #attachModel(
    source: ThreeSource | Rig,
    joint: string | number,
    options?: AttachOptions,
  ): Promise<Attachment> {
    this.#context.connection.check();
    const [model] = await this.#addModel(source);
    try {
      return Object.assign(await this.crowd.attach(model, joint, options), { detach: () => model.dispose() });
    } catch (error) {
      model.dispose();
      throw error;
    }
  }

  /** Takes it out of its scene, and frees its memory and its workers. The materials that it was given are left. */
  override dispose(): void {
    // Older releases of three.js lack it.
    super.dispose?.();
    this.removeFromParent();
    this.#clear();
    this.#materials.dispose();
    this.#context.end(new RigstageError('disposed', 'This crowd mesh has been disposed of. Make another.'));
  }
}
