import type { Phase } from '../../engine/chunks.ts';
import type { FrameData } from '../../engine/frame-data.ts';
import { RUN_LOCATION } from '../../engine/pack/vertex-layout.ts';
import type { DataTexture } from '../../engine/webgl2/data-texture.ts';
import type { Round } from '../../engine/webgl2/draw-list.ts';
import type { GlTimer } from '../../engine/webgl2/gl-timer.ts';
import type { WebGl2Engine } from '../../engine/webgl2/webgl2-engine.ts';
import type { Frame } from '../frame.ts';
import type { ModelResources } from '../model-resources.ts';
import type { Encoder, Program, Target } from '../passes/pass.ts';
import type { Materials } from './materials.ts';
import type { Mesh } from './mesh.ts';
import { DRAW_BINDINGS, type Programs } from './programs.ts';
import type { Targets } from './targets.ts';

export interface EncoderContext {
  readonly engine: WebGl2Engine;
  readonly targets: Targets;
  readonly models: ModelResources<Materials, Mesh>;
  readonly programs: ReadonlyMap<Program, Programs>;
  /** Stands in for a model that has no morph targets. */
  readonly noMorphs: DataTexture;
}

/** Issues the commands of one frame. */
export class WebGl2Encoder implements Encoder {
  readonly #gl: WebGL2RenderingContext;
  readonly #context: EncoderContext;
  readonly #frame: Frame;
  readonly #timer: GlTimer | undefined;
  #target!: Target;
  #rounds!: readonly Round[];
  #posed: Round | undefined;

  constructor(context: EncoderContext, frame: Frame, timer?: GlTimer) {
    this.#gl = context.engine.gl;
    this.#context = context;
    this.#frame = frame;
    this.#timer = timer;
  }

  isLoaded(program: Program): boolean {
    return this.#context.programs.has(program);
  }

  begin(target: Target, view: FrameData): void {
    const gl = this.#gl;
    this.#target = target;
    this.#rounds = this.#context.engine.cull(view).rounds;
    // Posing comes before the clear, so that a tiled GPU need not store the target in between.
    this.#beginRound(this.#rounds.at(0));
    gl.depthMask(true);
    gl.clearColor(...this.#frame.background);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  #beginRound(round: Round | undefined): void {
    if (round) {
      this.#timer?.begin('pose');
      this.#context.engine.pose(round).bind(DRAW_BINDINGS.palette);
    }
    this.#posed = round;
    this.#timer?.begin(this.#target === 'picture' ? 'draw' : 'shadow');
    this.#context.targets.bind(this.#target, this.#frame);
  }

  drawMembers(phase: Phase, program: Program, specialise: (features: number) => number): void {
    const gl = this.#gl;
    const { engine, models, noMorphs } = this.#context;
    const programs = this.#context.programs.get(program) as Programs;
    for (const round of this.#rounds.filter((round) => round[phase].length > 0)) {
      if (round !== this.#posed) this.#beginRound(round);
      let features = -1;
      for (const { entry, level, count, firstEntry } of round[phase]) {
        const { model } = entry.crowd;
        const { materials, mesh } = models.get(model);
        mesh.bind();
        (materials.morphs ?? noMorphs).bind();
        gl.vertexAttribI4ui(RUN_LOCATION, firstEntry, model.motion.stride, 0, 0);
        for (const batch of entry[phase]) {
          const [firstIndex, indexCount] = level.ranges[batch.index];
          if (batch.features !== features) programs.use(specialise(batch.features));
          features = batch.features;
          materials.bind(batch);
          gl.drawElementsInstanced(gl.TRIANGLES, indexCount, gl.UNSIGNED_INT, 4 * firstIndex, count);
          engine.traffic.drawCalls++;
        }
      }
    }
  }

  drawScreen(program: Program, features: number): void {
    this.#context.programs.get(program)?.use(features);
    this.#gl.bindVertexArray(null);
    this.#gl.drawArrays(this.#gl.TRIANGLES, 0, 3);
    this.#context.engine.traffic.drawCalls++;
  }

  end(): void {
    if (this.#target === 'picture') this.#context.targets.present(this.#frame);
  }
}
