import { RigstageError } from '../../rig/error.ts';
import {
  type Backend,
  type BackendOptions,
  type Drawn,
  type Frame,
  NO_MEMORY,
  noRoomFor,
  type SceneryFrame,
  type TimedDraw,
  type Traffic,
} from '../backend.ts';
import { type FrameData, SCENERY_BYTES } from '../frame-data.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import { RUN_LOCATION } from '../pack/vertex-layout.ts';
import { Roster, type Troupe } from '../scene/roster.ts';
import { DataTexture } from './data-texture.ts';
import { DRAW_BINDINGS, DrawPrograms } from './draw-programs.ts';
import { GlModel } from './gl-model.ts';
import { GlRoster, type PosedRound } from './gl-roster.ts';
import type { GlScenery } from './gl-scenery.ts';
import { GlTarget } from './gl-target.ts';
import type { GlTimer } from './gl-timer.ts';
import { pollWhile } from './poll-while.ts';
import { PosePasses } from './pose-passes.ts';

/** Culls on the CPU by cell, poses in fragment passes, then draws instances. */
export class WebGl2Backend implements Backend {
  readonly adapter: string;
  readonly maxSize: number;
  readonly traffic: Traffic = { drawCalls: 0, uploadedBytes: 0 };
  readonly #gl: WebGL2RenderingContext;
  readonly #options: BackendOptions;
  readonly #target: GlTarget;
  readonly #programs: DrawPrograms;
  readonly #pose: PosePasses;
  readonly #frame: WebGLBuffer;
  readonly #sceneryUniforms: WebGLBuffer;
  readonly #noMorphs: DataTexture;
  readonly #models = new Map<PackedModel, GlModel>();
  #roster: GlRoster;
  #scenery: GlScenery | undefined;
  #writtenScenery: SceneryFrame | undefined;
  #drawn: Drawn = { visible: 0, triangles: 0 };

  constructor(gl: WebGL2RenderingContext, options: BackendOptions) {
    // Firefox gives the real name here, and warns about the extension.
    const renderer: string = gl.getParameter(gl.RENDERER);
    const unmasked = renderer === 'WebKit WebGL' && gl.getExtension('WEBGL_debug_renderer_info');
    this.adapter = unmasked ? gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL) : renderer;
    this.maxSize = Math.min(gl.getParameter(gl.MAX_RENDERBUFFER_SIZE), 8192);
    this.#gl = gl;
    this.#options = options;
    this.#target = new GlTarget(gl, options.antialias);
    this.#programs = new DrawPrograms(gl);
    this.#pose = new PosePasses(gl, DRAW_BINDINGS.palette);
    this.#noMorphs = new DataTexture(gl, DRAW_BINDINGS.morphs, 0);
    this.#roster = new GlRoster(gl, new Roster([]), this.traffic);
    this.#frame = gl.createBuffer();
    this.#sceneryUniforms = gl.createBuffer();
    this.#writeUniforms(DRAW_BINDINGS.scenery, this.#sceneryUniforms, new Float32Array(SCENERY_BYTES / 4));
  }

  async loadScenery(): Promise<void> {
    const { GlScenery } = await import('./gl-scenery.ts');
    this.#scenery ??= new GlScenery(this.#gl);
  }

  async addModel(model: PackedModel, variants: readonly number[]): Promise<void> {
    const gl = this.#gl;
    this.#models.set(model, new GlModel(gl, model));
    await Promise.all(variants.map((features) => this.#programs.prepare(features)));
    // Asking for errors waits for the GPU, so it is left until that costs little.
    await this.finished();
    if (this.#takeErrors().length > 0) throw noRoomFor(model);
  }

  removeModel(model: PackedModel): void {
    this.#models.get(model)?.destroy();
    this.#models.delete(model);
  }

  setRoster(roster: Roster): void {
    this.#roster = new GlRoster(this.#gl, roster, this.traffic, this.#roster);
    // New levels go up now, in view or not, since only a frame with a new roster is checked for a lack of memory.
    for (const { crowd, detail } of roster.troupes)
      this.#models.get(crowd.model)?.bind(detail, this.#noMorphs);
  }

  writeMotion(row: number, words: Uint32Array): void {
    this.#roster.writeMotion(row, words);
  }

  writeMembers(troupe: Troupe, first: number, end: number): void {
    this.#roster.writeMembers(troupe, first, end);
  }

  #writeUniforms(binding: number, buffer: WebGLBuffer, floats: Float32Array): void {
    const gl = this.#gl;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, floats, gl.STREAM_DRAW);
    this.traffic.uploadedBytes += floats.byteLength;
  }

  #writeFrame({ floats }: FrameData): void {
    this.#writeUniforms(DRAW_BINDINGS.frame, this.#frame, floats);
  }

  #poseRound({ jobs, entries }: PosedRound, timer?: GlTimer): void {
    timer?.begin('pose');
    this.#pose.run(jobs, entries);
    this.traffic.uploadedBytes += jobs.byteLength;
  }

  #drawRound({ runs }: PosedRound, programs: Pick<DrawPrograms, 'use'>): void {
    let features = -1;
    for (const { chunk, level, count, firstEntry } of runs) {
      const { troupe, batches } = chunk;
      const model = this.#models.get(troupe.crowd.model) as GlModel;
      model.bind(troupe.detail, this.#noMorphs);
      this.#gl.vertexAttribI4ui(RUN_LOCATION, firstEntry, troupe.crowd.model.motion.stride, 0, 0);
      for (const batch of batches) {
        if (batch.features !== features) programs.use(batch.features);
        features = batch.features;
        model.draw(batch, level, count);
      }
      this.traffic.drawCalls += batches.length;
    }
  }

  #prepareScenery({ blended }: Frame, scenery: SceneryFrame, timer?: GlTimer): void {
    if (scenery !== this.#writtenScenery)
      this.#writeUniforms(DRAW_BINDINGS.scenery, this.#sceneryUniforms, scenery.floats);
    this.#writtenScenery = scenery;
    const casters = this.#scenery;
    if (!scenery.shadow || !casters) return;
    this.#writeFrame(scenery.shadow.data);
    timer?.begin('shadow');
    casters.bindMap(true);
    for (const round of this.#roster.plan('light', scenery.shadow, blended).rounds) {
      this.#poseRound(round, timer);
      timer?.begin('shadow');
      casters.bindMap(false);
      this.#drawRound(round, casters);
    }
    casters.finishMap();
  }

  /** Makes the picture the target of drawing. A frame's first call clears it, and draws the floor. */
  #bindTarget(frame: Frame, first: boolean): void {
    this.#target.bind(frame, first);
    if (!first || frame.scenery?.floor === undefined) return;
    this.#scenery?.drawFloor(frame.scenery.floor);
    this.traffic.drawCalls++;
  }

  draw(frame: Frame, timer?: GlTimer): void {
    this.#roster.update(frame.time);
    if (frame.scenery) this.#prepareScenery(frame, frame.scenery, timer);
    const { rounds, visible, triangles } = this.#roster.plan('camera', frame, frame.blended);
    this.#drawn = { visible, triangles };
    this.#writeFrame(frame.data);
    if (rounds.length === 0) this.#bindTarget(frame, true);
    rounds.forEach((round, index) => {
      this.#poseRound(round, timer);
      timer?.begin('draw');
      this.#bindTarget(frame, index === 0);
      this.#drawRound(round, this.#programs);
    });
    timer?.begin('draw');
    this.#target.present(frame);
  }

  async loadTimer(): Promise<TimedDraw> {
    const { GlTimer } = await import('./gl-timer.ts');
    const extension = this.#gl.getExtension('EXT_disjoint_timer_query_webgl2');
    return async (frame) => {
      const timer = extension ? new GlTimer(this.#gl, extension) : undefined;
      this.draw(frame, timer);
      return timer?.read();
    };
  }

  async finished(): Promise<void> {
    const gl = this.#gl;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!fence) return;
    gl.flush();
    await pollWhile(() => gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED);
    gl.deleteSync(fence);
  }

  async readPose(data: FrameData, troupe: Troupe, member: number): Promise<Float32Array> {
    const { jointStride, firstBindEntry } = troupe.crowd.model.motion;
    this.#writeFrame(data);
    this.#pose.run(new Uint32Array(this.#roster.singleOut(troupe, member)), jointStride);
    const rows = this.#pose.palette.read(jointStride);
    if (this.#gl.isContextLost())
      throw new RigstageError('gpu', 'The GPU was lost while a pose was being read. Try again.');
    this.reportErrors();
    return rows.subarray(12 * firstBindEntry);
  }

  async readDrawn(): Promise<Drawn> {
    return this.#drawn;
  }

  /** None from a lost context, which is reported at once: its event comes later. */
  #takeErrors(): number[] {
    const gl = this.#gl;
    const errors: number[] = [];
    for (let error = gl.getError(); error; error = gl.getError()) errors.push(error);
    if (!gl.isContextLost()) return errors;
    this.#options.onLost('the context was lost');
    return [];
  }

  reportErrors(): void {
    const errors = this.#takeErrors();
    // A texture that is larger than the device allows is an invalid value.
    if (errors.includes(this.#gl.OUT_OF_MEMORY) || errors.includes(this.#gl.INVALID_VALUE))
      this.#options.onLost(NO_MEMORY);
    else if (errors.length > 0) this.#options.onError(`error ${errors}`);
  }

  dispose(): void {
    if (!this.#gl.isContextLost()) this.#gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
