import { centreOf } from '../rig/bounds/box.ts';
import { RigstageError } from '../rig/error.ts';
import { dot } from '../view/camera.ts';
import type { PaletteShape } from './chunks.ts';
import { FrameData } from './frame-data.ts';
import type { SheetFinder } from './impostors/sheets/sheet-finder.ts';
import type { CrowdState } from './members/crowd-state.ts';
import { firstRow, rowsOf, STREAM_NAMES, streamHeader } from './members/member-array.ts';
import type { PackedModel } from './pack/packed-model.ts';
import type { Destroyable, Resizable, Shortfall } from './resizable.ts';
import { type CrowdEntry, CrowdTable } from './scene/crowd-table.ts';
import { type CrowdSize, type CrowdTotals, totalsOf } from './scene/crowd-totals.ts';
import type { Scene } from './scene/scene.ts';
import { crowdBounds } from './scene/scene-bounds.ts';

/** Running totals of what has been asked of the GPU. */
export interface Traffic {
  drawCalls: number;
  uploadedBytes: number;
}

/** What a camera's list holds. */
export interface Drawn {
  readonly visible: number;
  /** How many of those are drawn as impostors, with two triangles each, and as meshes by the compute rasteriser. */
  readonly impostors: number;
  readonly computeRasterized: number;
  readonly triangles: number;
}

/** The sheets that culling may use in place of small members. */
export interface ImpostorSource {
  readonly hasSheets: boolean;
  finderFor(model: PackedModel): SheetFinder | undefined;
}

/** Members of no crowd, which are posed only to be pictured. */
export interface Stills {
  /** A crowd of their model. */
  readonly entry: CrowdEntry;
  readonly view: FrameData;
  readonly count: number;
  /** A members' array that holds only them. */
  readonly members: Uint32Array<ArrayBuffer>;
}

/** Milliseconds on the GPU's own clock, by the kind of pass. */
export type PassTimes = Readonly<Record<string, number>>;

/** An array on the GPU, with the capacity that some crowds need of it. */
export type Demand = readonly [array: Resizable<number, Destroyable>, capacity: number];

/** Writes the records of crowds that have a `movement` over, on every frame. See src/engine/movement/resolve-pass.ts. */
export interface MovementPass extends Destroyable {
  demand(crowds: readonly CrowdSize[]): Promise<Demand>;
  /** Call before the engine takes the records' changes. */
  upload(table: CrowdTable): void;
  /** Call after the engine has uploaded them to `members`, which has room for `capacity`. */
  resolve(time: number, members: Destroyable, capacity: number): void;
}

export const outOfMemory = (): RigstageError =>
  new RigstageError('too-large', 'The GPU has no room for that. Dispose of other models, or ask for less.');

/**
 * Crowds on a GPU that it borrows. This is the half that both APIs share: memory, uploads and the order of blending.
 * Each API adds `cull`, which lists the members in a view as rounds of draws, and `pose`, which fills the palette for
 * one round. A frame is `update`, then for each view `cull`, then for each round `pose` and the caller's own draws.
 */
export abstract class GpuEngine {
  readonly traffic: Traffic = { drawCalls: 0, uploadedBytes: 0 };
  /** As of the last `update`. */
  table = new CrowdTable([], 0);
  time = 0;
  /** How many entries the palette has room for, at least. */
  paletteEntries = 0;
  /** With none, every member is a mesh. */
  impostors: ImpostorSource | undefined;
  abstract readonly paletteShape: PaletteShape;
  /** Its capacity is in members. */
  protected abstract readonly memberArray: Resizable<number, Destroyable>;
  /** Loaded for the first crowd that needs it. */
  protected movement: MovementPass | undefined;
  /** What holds the records of `table`. */
  #memberStorage: Destroyable | undefined;
  #streamHeader = streamHeader(0);
  #clockTime = 0;
  #blended: readonly CrowdEntry[] = [];
  #blendedFor: FrameData | undefined;

  /** Of every array but the members'. */
  protected abstract demands(totals: CrowdTotals): Demand[];
  /** Runs `create`, and rejects if the GPU found no memory for it, refused it, or was lost. */
  protected abstract checked(create: () => void): Promise<void>;
  protected abstract loadMovement(): Promise<MovementPass>;
  /** Takes the arrays for a new `table`. */
  protected abstract setTable(totals: CrowdTotals): void;
  /** `row` counts among all the table's models. */
  protected abstract writeMotion(row: number, words: Uint32Array<ArrayBuffer>): void;
  /** `row` counts in the members' array. */
  protected abstract writeMembers(row: number, words: Uint32Array<ArrayBuffer>): void;
  /** `row` counts in the table of impostors' sheets. */
  abstract writeSheets(row: number, words: Uint32Array<ArrayBuffer>): void;
  /** Hears that the placements, the clips or the appearances of a crowd's members from `first` to before `end` have changed. */
  protected membersChanged?(entry: CrowdEntry, first: number, end: number): void;
  /** Poses one member with a bind for each joint, and gives its palette entries. */
  protected abstract readPalette(view: FrameData, entry: CrowdEntry, member: number): Promise<Float32Array>;
  /** Of the last view that was culled for a camera. */
  abstract readDrawn(): Promise<Drawn>;

  /** Gives the objects that `create` makes. If there is no memory for them, it destroys them and rejects with `too-large`. */
  async allocate<Made extends readonly Destroyable[] | []>(create: () => Made): Promise<Made> {
    let made: Made | undefined;
    try {
      await this.checked(() => {
        made = create();
      });
      return made as Made;
    } catch (error) {
      for (const object of made ?? []) object.destroy();
      throw error;
    }
  }

  /**
   * Gets the memory that frames of these crowds will need, together with what the caller's own objects lack.
   * Call it before the scene changes: if it rejects, with `too-large`, all is as it was.
   */
  async reserve(
    crowds: readonly CrowdSize[],
    callersShortfalls: () => (Shortfall | undefined)[] = () => [],
  ): Promise<void> {
    const demands = this.#allDemands(totalsOf(crowds, this.paletteShape));
    if (crowds.some(({ movement, count }) => movement?.rowsFor(count))) {
      this.movement ??= await this.loadMovement();
      demands.push(await this.movement.demand(crowds));
    }
    // A frame that is drawn during the wait may shrink an array that was large enough.
    for (;;) {
      const own = demands.map(([array, capacity]) => array.shortfall(capacity));
      const shortfalls = [...own, ...callersShortfalls()].filter((shortfall) => shortfall !== undefined);
      if (shortfalls.length === 0) return;
      if (!shortfalls.every(({ isAllowed }) => isAllowed)) throw outOfMemory();
      const made = await this.allocate(() => shortfalls.map((shortfall) => shortfall.allocate()));
      for (const object of made) object.keep();
    }
  }

  #allDemands(totals: CrowdTotals): Demand[] {
    return [[this.memberArray, totals.places], ...this.demands(totals)];
  }

  /** Uploads what has changed in the scene, and sets the time that later calls cull and pose for. */
  update(scene: Scene, time = scene.clock.read()): CrowdTable {
    scene.fit();
    this.time = time;
    this.#clockTime = scene.clock.read();
    const last = this.table;
    const lastStorage = this.#memberStorage;
    if (!lastStorage || scene.needsTable || last.isOutdated) this.#replaceTable(scene);
    const { table } = this;
    for (const [model, start] of table.modelStarts) {
      const { rows } = model.motion;
      const changed = model.changedRows?.splice(0) ?? [];
      for (const [first, end] of table === last ? changed : [[0, rows.length / 4]])
        this.writeMotion(start + first, rows.subarray(4 * first, 4 * end));
    }
    const uploaded = this.#memberStorage === lastStorage ? last.allocation : undefined;
    for (const entry of table.entries) {
      const { crowd, appearanceStart } = entry;
      const varied = crowd.appearance?.upload(crowd, appearanceStart, table !== last, (row, words) =>
        this.writeMotion(row, words),
      );
      for (const [first, end] of varied ?? []) this.membersChanged?.(entry, first, end);
    }
    this.movement?.upload(table);
    for (const entry of table.entries)
      this.#uploadRecords(entry, table !== last && uploaded?.get(entry.crowd)?.first !== entry.firstMember);
    this.movement?.resolve(time, this.#memberStorage as Destroyable, this.memberArray.size);
    return table;
  }

  /** Uploads what edits have changed in each stream or, for a crowd that has a new place, all its records. */
  #uploadRecords(entry: CrowdEntry, hasMoved: boolean): void {
    const { streams } = entry.crowd;
    for (const stream of STREAM_NAMES) {
      const records = streams[stream];
      const changed = records.changed.take();
      for (const [first, stop] of hasMoved ? [[0, records.count]] : changed) {
        const end = Math.min(stop, records.count);
        if (first >= end) continue;
        const [row, words] = rowsOf(records, first, end);
        this.writeMembers(firstRow(this.#streamHeader, stream, entry.firstMember) + row, words);
        if (stream === 'placement') this.#blendedFor = undefined;
      }
      for (const [first, end] of stream === 'looks' ? [] : changed)
        this.membersChanged?.(entry, first, Math.min(end, records.count));
    }
  }

  #replaceTable(scene: Scene): void {
    const crowds = [...scene.crowds.values()];
    const totals = totalsOf(crowds, this.paletteShape);
    const storage = this.memberArray.take(totals.places);
    const kept = storage === this.#memberStorage ? this.table.allocation : undefined;
    this.table = new CrowdTable(crowds, this.memberArray.size, kept);
    this.#memberStorage = storage;
    this.#blendedFor = undefined;
    scene.needsTable = false;
    this.paletteEntries = totals.paletteEntries;
    this.setTable(totals);
    this.#streamHeader = streamHeader(this.memberArray.size);
    if (!kept) this.writeMembers(0, this.#streamHeader);
    for (const [array] of this.#allDemands(totals)) array.dropReserve();
  }

  /** The crowds that have blended parts, farthest first by their middles. The same array while that order holds. */
  protected blendOrder(view: FrameData): readonly CrowdEntry[] {
    // A shadow is the same in any order.
    if (view.isCasting) return this.table.blended;
    if (view === this.#blendedFor) return this.#blended;
    const depthOf = ({ crowd }: CrowdEntry): number =>
      dot(centreOf(crowdBounds(crowd, this.#clockTime).conservative.toBounds()), view.forward);
    const order = this.table.blended.toSorted((a, b) => depthOf(b) - depthOf(a));
    if (order.length !== this.#blended.length || order.some((entry, i) => entry !== this.#blended[i]))
      this.#blended = order;
    this.#blendedFor = view;
    return this.#blended;
  }

  /** A column-major world matrix for each joint of a member, in view or not, in the rig's order. Call `update` first. */
  async readPose(crowd: CrowdState, member: number): Promise<Float32Array> {
    const { jointOrder, firstBindEntry } = crowd.model.motion;
    const entry = this.table.entries.find((entry) => entry.crowd === crowd) as CrowdEntry;
    const matrices = new Float32Array(16 * jointOrder.length);
    if (jointOrder.length === 0) return matrices;
    // Poses come out relative to the eye, which a new view has at the origin.
    const rows = (await this.readPalette(new FrameData(), entry, member)).subarray(12 * firstBindEntry);
    jointOrder.forEach((joint, place) => {
      for (let i = 0; i < 12; i++) matrices[16 * joint + 4 * (i % 4) + (i >> 2)] = rows[12 * place + i];
      matrices[16 * joint + 15] = 1;
    });
    return matrices;
  }

  /** Frees all that it made, and leaves the device or context to its owner. */
  destroy(): void {
    for (const [array] of this.#allDemands(totalsOf([], this.paletteShape))) array.destroy();
    this.movement?.destroy();
  }
}
