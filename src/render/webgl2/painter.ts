import { type FrameData, SCENERY_BYTES } from '../../engine/frame-data.ts';
import { isBlended } from '../../engine/pack/features.ts';
import type { PackedModel } from '../../engine/pack/packed-model.ts';
import { RUN_LOCATION } from '../../engine/pack/vertex-layout.ts';
import { DataTexture } from '../../engine/webgl2/data-texture.ts';
import type { PosedRound, Run } from '../../engine/webgl2/gl-roster.ts';
import type { GlTimer } from '../../engine/webgl2/gl-timer.ts';
import { type PoseJob, PosePasses } from '../../engine/webgl2/pose-passes.ts';
import type { Frame, Traffic } from '../backend.ts';
import { DRAW_BINDINGS, DrawPrograms } from './draw-programs.ts';
import type { GlModel } from './gl-model.ts';
import type { GlScenery } from './gl-scenery.ts';
import { GlTarget } from './gl-target.ts';

/** Issues the passes that pose and draw planned rounds. */
export class Painter {
  readonly gl: WebGL2RenderingContext;
  readonly traffic: Traffic;
  readonly target: GlTarget;
  readonly programs: DrawPrograms;
  readonly noMorphs: DataTexture;
  readonly models = new Map<PackedModel, GlModel>();
  readonly sceneryUniforms: WebGLBuffer;
  scenery: GlScenery | undefined;
  readonly #pose: PosePasses;
  readonly #frame: WebGLBuffer;

  constructor(gl: WebGL2RenderingContext, antialias: boolean, traffic: Traffic) {
    this.gl = gl;
    this.traffic = traffic;
    this.target = new GlTarget(gl, antialias);
    this.programs = new DrawPrograms(gl);
    this.noMorphs = new DataTexture(gl, DRAW_BINDINGS.morphs, 0);
    this.#pose = new PosePasses(gl, DRAW_BINDINGS.palette);
    this.#frame = gl.createBuffer();
    this.sceneryUniforms = gl.createBuffer();
    this.writeUniforms(DRAW_BINDINGS.scenery, this.sceneryUniforms, new Float32Array(SCENERY_BYTES / 4));
  }

  writeUniforms(binding: number, buffer: WebGLBuffer, floats: Float32Array): void {
    const gl = this.gl;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, floats, gl.STREAM_DRAW);
    this.traffic.uploadedBytes += floats.byteLength;
  }

  writeFrame({ floats }: FrameData): void {
    this.writeUniforms(DRAW_BINDINGS.frame, this.#frame, floats);
  }

  poseRound({ jobs, entries }: PosedRound, timer?: GlTimer): void {
    timer?.begin('pose');
    this.#pose.run(jobs, entries);
    this.traffic.uploadedBytes += jobs.byteLength;
  }

  bindRun({ chunk, model, firstEntry, stride }: Run): GlModel {
    const bound = this.models.get(model) as GlModel;
    bound.bind(chunk.troupe.detail, this.noMorphs);
    this.gl.vertexAttribI4ui(RUN_LOCATION, firstEntry, stride, 0, 0);
    return bound;
  }

  drawRuns(runs: readonly Run[], programs: Pick<DrawPrograms, 'use'>): void {
    let features = -1;
    for (const run of runs) {
      const model = this.bindRun(run);
      for (const batch of run.chunk.batches) {
        model.bindLook(batch);
        if (batch.features !== features) programs.use(batch.features);
        features = batch.features;
        model.draw(batch, run.level, run.count);
        this.traffic.drawCalls++;
      }
    }
  }

  /** Draws the frame's floor, if whether it is blended is as `blended` says. */
  #drawFloor({ scenery }: Frame, blended: boolean): void {
    if (scenery?.floor === undefined || isBlended(scenery.floor) !== blended) return;
    this.scenery?.drawFloor(scenery.floor);
    this.traffic.drawCalls++;
  }

  /** Makes the picture the target of drawing. A frame's first call clears it, and draws an opaque floor. */
  #bindTarget(frame: Frame, first: boolean): void {
    this.target.bind(frame, first);
    if (first) this.#drawFloor(frame, false);
  }

  drawRounds(frame: Frame, rounds: readonly PosedRound[], timer?: GlTimer): void {
    this.writeFrame(frame.data);
    let isBlank = true;
    let isBlending = false;
    for (const round of rounds) {
      this.poseRound(round, timer);
      const { runs } = round;
      timer?.begin('draw');
      this.#bindTarget(frame, isBlank);
      this.drawRuns(
        runs.filter(({ chunk }) => !chunk.blended),
        this.programs,
      );
      const blended = runs.filter(({ chunk }) => chunk.blended);
      if (blended.length > 0 && !isBlending) this.#drawFloor(frame, true);
      this.drawRuns(blended, this.programs);
      isBlending ||= blended.length > 0;
      isBlank = false;
    }
    if (isBlank) this.#bindTarget(frame, true);
    if (!isBlending) this.#drawFloor(frame, true);
  }

  /** Runs one job, which fills `entries` of the palette, and leaves that bound for reading. */
  poseOne(data: FrameData, job: PoseJob, entries: number): void {
    this.writeFrame(data);
    this.#pose.run(new Uint32Array(job), entries);
  }
}
