import type { Phase } from '../../engine/chunks.ts';
import type { FrameData } from '../../engine/frame-data.ts';
import { QUADS_AN_INSTANCE } from '../../engine/impostors/table-rows.ts';
import { RUN_LOCATION } from '../../engine/pack/mesh/vertex-layout.ts';
import type { DrawList, Round } from '../../engine/webgl2/draw-list.ts';
import type { GlTimer } from '../../engine/webgl2/gl-timer.ts';
import type { Frame } from '../frame.ts';
import type { Encoder, Program, Specialise } from '../passes/pass.ts';
import type { WebGl2Atlas } from './atlas.ts';
import type { DrawContext } from './draw-context.ts';
import type { LoadedEditions } from './editions/loaded.ts';
import { DRAW_BINDINGS, type Programs } from './programs.ts';
import type { Targets } from './targets.ts';

export interface EncoderContext extends DrawContext {
  readonly targets: Targets;
  readonly editions: LoadedEditions;
  readonly atlas: WebGl2Atlas | undefined;
}

/** Issues the commands of one frame. */
export class WebGl2Encoder implements Encoder {
  readonly #gl: WebGL2RenderingContext;
  readonly #context: EncoderContext;
  readonly #frame: Frame;
  readonly #timer: GlTimer | undefined;
  /** Undefined while the target is the picture. */
  #cascade: number | undefined;
  #list!: DrawList;
  #posed: Round | undefined;

  constructor(context: EncoderContext, frame: Frame, timer?: GlTimer) {
    this.#gl = context.engine.gl;
    this.#context = context;
    this.#frame = frame;
    this.#timer = timer;
  }

  begin(view: FrameData, cascade?: number): void {
    const gl = this.#gl;
    this.#cascade = cascade;
    this.#list = this.#context.engine.cull(view);
    // Posing comes before the clear, so that a tiled GPU need not store the target in between.
    this.#beginRound(this.#list.rounds.at(0));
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
    this.#timer?.begin(this.#cascade === undefined ? 'draw' : 'shadow');
    if (this.#cascade === undefined) this.#context.targets.bind(this.#frame);
    else this.#context.editions.full?.bindCascade(this.#cascade);
  }

  drawMembers(phase: Phase, program: Program, specialise: Specialise): void {
    const gl = this.#gl;
    const { engine, models, noMorphs } = this.#context;
    const programs = this.#context.programs.get(program) as Programs;
    for (const round of this.#list.rounds.filter((round) => round[phase].length > 0)) {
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
          const wanted = specialise(batch.features, entry.crowd);
          if (wanted !== features) programs.use(wanted);
          features = wanted;
          materials.bind(batch);
          gl.drawElementsInstanced(gl.TRIANGLES, indexCount, gl.UNSIGNED_INT, 4 * firstIndex, count);
          engine.traffic.drawCalls++;
        }
      }
    }
  }

  bakeImpostors(): void {
    this.#context.atlas?.fill(this.#frame, false, this.#timer);
  }

  drawImpostors(program: Program, features: number): void {
    const gl = this.#gl;
    const { engine, atlas, programs } = this.#context;
    const { impostorRuns } = this.#list;
    if (!atlas || impostorRuns.length === 0) return;
    engine.bindArrays();
    atlas.bind();
    (programs.get(program) as Programs).use(features);
    for (const { first, count, specks } of impostorRuns) {
      const quads = Math.min(count, QUADS_AN_INSTANCE);
      gl.vertexAttribI4ui(0, first, count, specks ? specks.entry.modelStart + 1 : 0, specks?.sizeClass ?? 0);
      gl.drawElementsInstanced(gl.TRIANGLES, 6 * quads, gl.UNSIGNED_INT, 0, Math.ceil(count / quads));
      engine.traffic.drawCalls++;
    }
  }

  drawScreen(program: Program, features: number): void {
    const programs = this.#context.programs.get(program);
    if (!programs) return;
    programs.use(features);
    this.#gl.bindVertexArray(null);
    this.#gl.drawArrays(this.#gl.TRIANGLES, 0, 3);
    this.#context.engine.traffic.drawCalls++;
  }

  end(): void {
    if (this.#cascade === undefined) this.#context.targets.present(this.#frame);
  }
}
