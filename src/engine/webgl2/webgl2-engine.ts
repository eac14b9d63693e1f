import { RigstageError } from '../../rig/error.ts';
import type { PaletteShape } from '../chunks.ts';
import type { FrameData } from '../frame-data.ts';
import {
  type Demand,
  type Drawn,
  GpuEngine,
  type MovementPass,
  outOfMemory,
  type Stills,
} from '../gpu-engine.ts';
import { MOST_STILLS, TABLE_ROWS } from '../impostors/table-rows.ts';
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

/** As in shaders/engine/impostors/sheet.wgsl. */
const SHEETS_BINDING = 24;

/** Each has its own list of the members in view, which lasts for as long as its view does. */
type Viewer = 'camera' | 'shadow';

/**
 * Culls on the CPU by cell, and poses in fragment passes, for instanced draws. Each call sets the bindings and
 * switches that it depends on, and restores none. It expects no pixel buffer to be bound, and no row length to be set.
 */
export class WebGl2Engine extends GpuEngine {
  readonly gl: WebGL2RenderingContext;
  /** The most that a data texture can have. */
  readonly maxTexels: number;
  readonly paletteShape: PaletteShape;
  /** Takes the place of the plain passes while some crowd has layers. */
  layeredPoses: Pick<PosePasses, 'run'> | undefined;
  protected readonly memberArray: Resizable<number, DataTexture>;
  readonly #models: Resizable<number, DataTexture>;
  readonly #seen: Record<Viewer, Resizable<number, DataTexture>>;
  readonly #transforms: Record<'locals' | 'palette', Resizable<number, TransformTexture>>;
  readonly #reportErrors: () => void;
  readonly #posePasses: PosePasses;
  readonly #frame: WebGLBuffer;
  readonly #sheets: DataTexture;
  /** What `poseStills` binds in place of the crowds'. */
  readonly #stills: Record<'members' | 'seen', DataTexture>;
  #textures!: Record<'members' | 'models' | Viewer, DataTexture> &
    Record<'locals' | 'palette', TransformTexture>;
  #cells: readonly Cells[] = [];
  #lists: Partial<Record<Viewer, DrawList>> = {};
  #viewer: Viewer = 'camera';
  #drawn: Drawn = { visible: 0, impostors: 0, computeRasterized: 0, triangles: 0 };

  /** The engine calls `reportErrors` for the errors that are not its own, which that must take from the context. */
  constructor(
    gl: WebGL2RenderingContext,
    reportErrors: () => void = () => takeErrors(gl),
    paletteShape = PALETTE,
  ) {
    super();
    this.paletteShape = paletteShape;
    this.gl = gl;
    this.maxTexels = TEXELS_ACROSS * gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.#reportErrors = reportErrors;
    this.#posePasses = new PosePasses(gl);
    this.#frame = gl.createBuffer();
    this.#sheets = new DataTexture(gl, SHEETS_BINDING, TABLE_ROWS);
    this.#stills = {
      members: new DataTexture(gl, POSE_BINDINGS.members, memberRows(MOST_STILLS)),
      seen: new DataTexture(gl, POSE_BINDINGS.seen, MOST_STILLS, 1),
    };
    this.#stills.seen.write(
      0,
      new Uint32Array(MOST_STILLS).map((_, still) => still),
    );
    const data = (unit: number, words: 1 | 4): Resizable<number, DataTexture> =>
      new Resizable(
        byCapacity(TEXELS_ACROSS, this.maxTexels),
        (size) => new DataTexture(gl, unit, size, words),
      );
    const transforms = (): Resizable<number, TransformTexture> =>
      new Resizable(
        byCapacity(TEXELS_ACROSS, paletteShape.capacity),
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

  protected demands({ motionRows, members, paletteEntries }: CrowdTotals): Demand[] {
    return [
      [this.#models, motionRows],
      ...Object.values(this.#seen).map((array): Demand => [array, 2 * members]),
      ...Object.values(this.#transforms).map((array): Demand => [array, paletteEntries]),
    ];
  }

  protected async loadMovement(): Promise<MovementPass> {
    const { WebGl2ResolvePass } = await import('../movement/webgl2-pass.ts');
    return this.compile(() => new WebGl2ResolvePass(this));
  }

  /** Makes a pass whose code has just been fetched. That changes bindings outside any call, so a borrower overrides it. */
  compile<Made>(create: () => Made): Made {
    return create();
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

  protected setTable({ places, motionRows, members, paletteEntries }: CrowdTotals): void {
    this.#textures = {
      members: this.memberArray.take(places),
      models: this.#models.take(motionRows),
      camera: this.#seen.camera.take(2 * members),
      shadow: this.#seen.shadow.take(2 * members),
      locals: this.#transforms.locals.take(paletteEntries),
      palette: this.#transforms.palette.take(paletteEntries),
    };
    const old = new Map(this.#cells.map((cells) => [cells.entry.crowd, cells]));
    this.#cells = this.table.entries.map((entry) => old.get(entry.crowd)?.follow(entry) ?? new Cells(entry));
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

  writeSheets(row: number, words: Uint32Array): void {
    this.#write(this.#sheets, row, words);
  }

  protected override membersChanged({ index }: CrowdEntry, first: number, end: number): void {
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

  /** Lists the members in a view. Without impostors, the list lasts until the view or the cells change. */
  cull(view: FrameData): DrawList {
    const impostors = this.impostors?.hasSheets ? this.impostors : undefined;
    for (const cells of this.#cells) if (cells.update(this.time)) this.#lists = {};
    const seen = this.#useView(view);
    const blended = this.blendOrder(view);
    let list = this.#lists[this.#viewer];
    if (list?.view !== view || list.blended !== blended || impostors)
      list = listDraws(this.#cells, view, blended, seen, this.time, impostors, this.paletteShape);
    this.#lists[this.#viewer] = impostors ? undefined : list;
    if (!view.isCasting) this.#drawn = list.drawn;
    return list;
  }

  /** What holds the rows of the models, until the next table. */
  get models(): WebGLTexture {
    return this.#textures.models.texture;
  }

  /** What else the quads of the camera's impostors read, until the next table. */
  get impostorInputs(): Record<'members' | 'impostors' | 'sheets', WebGLTexture> & { frame: WebGLBuffer } {
    const { members, camera } = this.#textures;
    return {
      members: members.texture,
      impostors: camera.texture,
      sheets: this.#sheets.texture,
      frame: this.#frame,
    };
  }

  /** What `pose` fills, until the next table. */
  get palette(): WebGLTexture {
    return this.#textures.palette.texture;
  }

  /** Binds the view, the members, their models, the last list and the sheets, for a shader that reads them. */
  bindArrays(): void {
    const { members, models } = this.#textures;
    this.gl.bindBufferBase(this.gl.UNIFORM_BUFFER, POSE_BINDINGS.frame, this.#frame);
    for (const texture of [members, models, this.#textures[this.#viewer], this.#sheets]) texture.bind();
  }

  /** Fills the palette for the draws of one round of the last list, and gives it. */
  pose({ jobs }: Pick<Round, 'jobs'>): TransformTexture {
    this.bindArrays();
    return this.#runPosePasses(jobs);
  }

  /** Fills the palette from its start, and gives it. Their view is left bound as the shaders' `frame`. */
  poseStills({ entry, view, count, members }: Stills): TransformTexture {
    const { stride, meshBinds } = entry.crowd.model.motion;
    this.writeUniforms(POSE_BINDINGS.frame, this.#frame, view.floats);
    this.#write(this.#stills.members, 0, members);
    for (const texture of [this.#textures.models, this.#stills.seen]) texture.bind();
    return this.#runPosePasses(
      new Uint32Array([0, stride, count, 0, entry.modelStart, meshBinds] satisfies PoseJob),
    );
  }

  #runPosePasses(jobs: Uint32Array): TransformTexture {
    const { locals, palette } = this.#textures;
    (this.layeredPoses ?? this.#posePasses).run(jobs, locals, palette);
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
    for (const object of [this.#posePasses, this.#sheets, ...Object.values(this.#stills)]) object.destroy();
    this.gl.deleteBuffer(this.#frame);
  }
}
