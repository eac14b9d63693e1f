import type { PackedModel } from '../../engine/pack/packed-model.ts';
import { type CrowdEntry, CrowdTable } from '../../engine/scene/crowd-table.ts';
import { GlRoster } from '../../engine/webgl2/gl-roster.ts';
import type { GlTimer } from '../../engine/webgl2/gl-timer.ts';
import { gpuFinished } from '../../engine/webgl2/poll-while.ts';
import {
  type Backend,
  type BackendOptions,
  type Drawn,
  type Frame,
  NO_MEMORY,
  noRoomFor,
  type ReadPose,
  type TimedDraw,
  type Traffic,
} from '../backend.ts';
import { GlModel } from './gl-model.ts';
import { Painter } from './painter.ts';

/** Culls on the CPU by cell, poses in fragment passes, then draws instances. */
export class WebGl2Backend implements Backend {
  readonly adapter: string;
  readonly maxSize: number;
  readonly traffic: Traffic = { drawCalls: 0, uploadedBytes: 0 };
  roster: GlRoster;
  readonly painter: Painter;
  readonly #gl: WebGL2RenderingContext;
  readonly #options: BackendOptions;
  #drawn: Drawn = { visible: 0, triangles: 0 };

  constructor(gl: WebGL2RenderingContext, options: BackendOptions) {
    // Firefox gives the real name here, and warns about the extension.
    const renderer: string = gl.getParameter(gl.RENDERER);
    const unmasked = renderer === 'WebKit WebGL' && gl.getExtension('WEBGL_debug_renderer_info');
    this.adapter = unmasked ? gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL) : renderer;
    this.maxSize = Math.min(gl.getParameter(gl.MAX_RENDERBUFFER_SIZE), 8192);
    this.#gl = gl;
    this.#options = options;
    this.painter = new Painter(gl, options.antialias, this.traffic);
    this.roster = new GlRoster(gl, new CrowdTable([]), this.traffic);
  }

  async loadScenery(): Promise<void> {
    const { GlScenery } = await import('./gl-scenery.ts');
    this.painter.scenery ??= new GlScenery(this.painter);
  }

  async addModel(model: PackedModel, variants: readonly number[]): Promise<void> {
    const gl = this.#gl;
    this.painter.models.set(model, new GlModel(gl, model));
    await Promise.all(variants.map((features) => this.painter.programs.prepare(features)));
    // Asking for errors waits for the GPU, so it is left until that costs little.
    await this.finished();
    if (this.takeErrors().length > 0) throw noRoomFor(model);
  }

  removeModel(model: PackedModel): void {
    this.painter.models.get(model)?.destroy();
    this.painter.models.delete(model);
  }

  setRoster(roster: CrowdTable): void {
    this.roster = new GlRoster(this.#gl, roster, this.traffic, this.roster);
    // New levels go up now, in view or not, since only a frame with a new roster is checked for a lack of memory.
    for (const { crowd, detail } of roster.entries)
      this.painter.models.get(crowd.model)?.bind(detail, this.painter.noMorphs);
  }

  writeMotion(row: number, words: Uint32Array): void {
    this.roster.writeMotion(row, words);
  }

  writeMembers(troupe: CrowdEntry, first: number, end: number): void {
    this.roster.writeMembers(troupe, first, end);
  }

  draw(frame: Frame, timer?: GlTimer): void {
    const painter = this.painter;
    this.roster.update(frame.time);
    if (frame.scenery) painter.scenery?.prepare(frame, frame.scenery, this.roster, timer);
    const { rounds, visible, triangles } = this.roster.plan('camera', frame, frame.blended);
    this.#drawn = { visible, triangles };
    painter.drawRounds(frame, rounds, timer);
    timer?.begin('draw');
    painter.target.present(frame);
  }

  async loadTimer(): Promise<TimedDraw> {
    const { GlTimer } = await import('../../engine/webgl2/gl-timer.ts');
    const extension = this.#gl.getExtension('EXT_disjoint_timer_query_webgl2');
    return async (frame) => {
      const timer = extension ? new GlTimer(this.#gl, extension) : undefined;
      this.draw(frame, timer);
      return timer?.read();
    };
  }

  async finished(): Promise<void> {
    await gpuFinished(this.#gl);
  }

  async loadPoseReader(): Promise<ReadPose> {
    const { readPose } = await import('./read-pose.ts');
    return (...wanted) => readPose(this, ...wanted);
  }

  async readDrawn(): Promise<Drawn> {
    return this.#drawn;
  }

  /** None from a lost context, which is reported at once: its event comes later. */
  takeErrors(): number[] {
    const gl = this.#gl;
    const errors: number[] = [];
    for (let error = gl.getError(); error; error = gl.getError()) errors.push(error);
    if (!gl.isContextLost()) return errors;
    this.#options.onLost('the context was lost');
    return [];
  }

  reportErrors(): void {
    const errors = this.takeErrors();
    // A texture that is larger than the device allows is an invalid value.
    if (errors.includes(this.#gl.OUT_OF_MEMORY) || errors.includes(this.#gl.INVALID_VALUE))
      this.#options.onLost(NO_MEMORY);
    else if (errors.length > 0) this.#options.onError(`error ${errors}`);
  }

  dispose(): void {
    if (!this.#gl.isContextLost()) this.#gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
