import { RigstageError } from '../../rig/error.ts';
import type { FrameData } from '../frame-data.ts';
import { type Demand, type Drawn, GpuEngine, outOfMemory } from '../gpu-engine.ts';
import { memberCapacity, memberRows } from '../members/member-array.ts';
import { byCapacity, Resizable } from '../resizable.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import type { CrowdTotals } from '../scene/crowd-totals.ts';
import { Cells } from './cells.ts';
import { DataTexture, TEXELS_ACROSS } from './data-texture.ts';
import { type DrawList, listDraws, type Round } from './draw-list.ts';
import { takeErrors } from './errors.ts';
import { gpuFinished } from './poll-while.ts';
import { PALETTE, POSE_BINDINGS, type PoseJob, PosePasses } from './pose-passes.ts';
import { SeenList } from './seen-list.ts';
import { TransformTexture } from './transform-texture.ts';

/** Each has its own list of the members in view, which lasts for as long as its view does. */
type Viewer = 'camera' | 'shadow';

/** Sorting a crowd into cells costs more than uploading it, so the `old` ones stay if they have the right shape. */
function cellsFor(entry: CrowdEntry, old: Cells | undefined): Cells {
  if (old?.entry.count !== entry.count || old.entry.blended.length !== entry.blended.length)
    return new Cells(entry);
  old.entry = entry;
  return old;
}

/**
 * Culls on the CPU by cell, and poses in fragment passes, for instanced draws. Each call sets the bindings and
 * switches that it depends on, and restores none. It expects no pixel buffer to be bound, and no row length to be set.
 */
export class WebGl2Engine extends GpuEngine {
  readonly gl: WebGL2RenderingContext;
  /** The most that a data texture can have. */
  readonly maxTexels: number;
  protected readonly paletteShape = PALETTE;
  protected readonly memberArray: Resizable<number, DataTexture>;
  readonly #models: Resizable<number, DataTexture>;
  readonly #seen: Record<Viewer, Resizable<number, DataTexture>>;
  readonly #transforms: Record<'locals' | 'palette', Resizable<number, TransformTexture>>;
  readonly #reportErrors: () => void;
  readonly #posePasses: PosePasses;
  readonly #frame: WebGLBuffer;
  #textures!: Record<'members' | 'models' | Viewer, DataTexture> &
    Record<'locals' | 'palette', TransformTexture>;
  #cells: readonly Cells[] = [];
  #lists: Partial<Record<Viewer, DrawList>> = {};
  #viewer: Viewer = 'camera';
  #drawn: Drawn = { visible: 0, triangles: 0 };

  /** The engine calls `reportErrors` for the errors that are not its own, which that must take from the context. */
  constructor(gl: WebGL2RenderingContext, reportErrors: () => void = () => takeErrors(gl)) {
    super();
    this.gl = gl;
    this.maxTexels = TEXELS_ACROSS * gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.#reportErrors = reportErrors;
    this.#posePasses = new PosePasses(gl);
    this.#frame = gl.createBuffer();
    const data = (unit: number, words: 1 | 4): Resizable<number, DataTexture> =>
      new Resizable(
        byCapacity(TEXELS_ACROSS, this.maxTexels),
        (size) => new DataTexture(gl, unit, size, words),
      );
    const transforms = (): Resizable<number, TransformTexture> =>
      new Resizable(
        byCapacity(TEXELS_ACROSS, PALETTE.capacity),
        (size) => new TransformTexture(gl, POSE_BINDINGS.locals, size / TEXELS_ACROSS),
      );
    this.memberArray = new Resizable(
      byCapacity(256, memberCapacity(this.maxTexels)),
      (size) => new DataTexture(gl, POSE_BINDINGS.members, memberRows(size)),
    );
    this.#models = data(POSE_BINDINGS.models, 4);
    this.#seen = { camera: data(POSE_BINDINGS.seen, 1), shadow: data(POSE_BINDINGS.seen, 1) };
    this.#transforms = { locals: transforms(), palette: transforms() };
  }

  protected demands({ motionRows, listed, paletteEntries }: CrowdTotals): Demand[] {
    return [
      [this.#models, motionRows],
      ...Object.values(this.#seen).map((array): Demand => [array, listed]),
      ...Object.values(this.#transforms).map((array): Demand => [array, paletteEntries]),
    ];
  }

  protected async checked(create: () => void): Promise<void> {
    // Asking for errors waits for the GPU, so it is left until that costs little.
    await gpuFinished(this.gl);
    this.#reportErrors();
    create();
    const errors = takeErrors(this.gl);
    this.#checkContext();
    if (errors.includes('OUT_OF_MEMORY')) throw outOfMemory();
    if (errors.length > 0) throw new RigstageError('gpu', `WebGL2 refused an upload: ${errors.join(', ')}.`);
  }

  #checkContext(): void {
    if (!this.gl.isContextLost()) return;
    this.#reportErrors();
    throw new RigstageError('gpu', 'The GPU was lost. Try again.');
  }

  protected setTable({ places, motionRows, listed, paletteEntries }: CrowdTotals): void {
    this.#textures = {
      members: this.memberArray.take(places),
      models: this.#models.take(motionRows),
      camera: this.#seen.camera.take(listed),
      shadow: this.#seen.shadow.take(listed),
      locals: this.#transforms.locals.take(paletteEntries),
      palette: this.#transforms.palette.take(paletteEntries),
    };
    const old = new Map(this.#cells.map((cells) => [cells.entry.crowd, cells]));
    this.#cells = this.table.entries.map((entry) => cellsFor(entry, old.get(entry.crowd)));
    this.#lists = {};
  }

  #write(texture: DataTexture, firstTexel: number, data: Uint32Array): void {
    texture.write(firstTexel, data);
    this.traffic.uploadedBytes += data.byteLength;
  }

  /** Uploads a uniform block, binds it, and counts it in `traffic`. */
  writeUniforms(binding: number, buffer: WebGLBuffer, floats: Float32Array): void {
    const { gl } = this;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, floats, gl.STREAM_DRAW);
    this.traffic.uploadedBytes += floats.byteLength;
  }

  protected writeMotion(row: number, words: Uint32Array): void {
    this.#write(this.#textures.models, row, words);
  }

  protected writeMembers(row: number, words: Uint32Array): void {
    this.#write(this.#textures.members, row, words);
  }

  protected override placementsChanged({ index }: CrowdEntry, first: number, end: number): void {
    this.#cells[index].edited(first, end);
  }

  /** Uploads the view, and leaves it bound as the shaders' `frame`. Gives the viewer's list, to be filled if need be. */
  #useView(view: FrameData): SeenList {
    view.setTime(this.time);
    this.writeUniforms(POSE_BINDINGS.frame, this.#frame, view.floats);
    this.#viewer = view.isCasting ? 'shadow' : 'camera';
    const texture = this.#textures[this.#viewer];
    return new SeenList((first, members) => this.#write(texture, first, members));
  }

  /** Lists the members in a view. The list is worked out again only when the view or the cells have changed. */
  cull(view: FrameData): DrawList {
    for (const cells of this.#cells) if (cells.update(this.time)) this.#lists = {};
    const seen = this.#useView(view);
    const blended = this.blendOrder(view);
    let list = this.#lists[this.#viewer];
    if (list?.view !== view || list.blended !== blended) list = listDraws(this.#cells, view, blended, seen);
    this.#lists[this.#viewer] = list;
    if (!view.isCasting) this.#drawn = { visible: list.visible, triangles: list.triangles };
    return list;
  }

  /** Fills the palette for the draws of one round of the last list, and gives it. */
  pose({ jobs }: Pick<Round, 'jobs'>): TransformTexture {
    const { members, models, locals, palette } = this.#textures;
    this.gl.bindBufferBase(this.gl.UNIFORM_BUFFER, POSE_BINDINGS.frame, this.#frame);
    for (const texture of [members, models, this.#textures[this.#viewer]]) texture.bind();
    this.#posePasses.run(jobs, locals, palette);
    this.traffic.uploadedBytes += jobs.byteLength;
    return palette;
  }

  protected async readPalette(view: FrameData, entry: CrowdEntry, member: number): Promise<Float32Array> {
    const { jointStride, jointBinds } = entry.crowd.model.motion;
    const seen = this.#useView(view);
    seen.add(entry.firstMember + member);
    seen.finish();
    this.#lists.camera = undefined;
    const job: PoseJob = [0, jointStride, 1, 0, entry.modelStart, jointBinds];
    const rows = this.pose({ jobs: new Uint32Array(job) }).read(jointStride);
    this.#checkContext();
    this.#reportErrors();
    return rows;
  }

  async readDrawn(): Promise<Drawn> {
    return this.#drawn;
  }

  override destroy(): void {
    super.destroy();
    this.#posePasses.destroy();
    this.gl.deleteBuffer(this.#frame);
  }
}
