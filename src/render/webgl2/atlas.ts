import bindings from '../../../shaders/engine/impostors/filter.wgsl?ibl&bindings';
import { COLUMN_WIDTH } from '../../engine/impostors/atlas-space.ts';
import type { BakeJob } from '../../engine/impostors/bake-job.ts';
import { QUAD_INDICES } from '../../engine/impostors/quads.ts';
import { SAMPLES_SIDE } from '../../engine/impostors/sheets/sheet-layout.ts';
import { RUN_LOCATION } from '../../engine/pack/mesh/vertex-layout.ts';
import type { Destroyable, Dimensions } from '../../engine/resizable.ts';
import { bindTexture } from '../../engine/webgl2/data-texture.ts';
import type { GlTimer } from '../../engine/webgl2/gl-timer.ts';
import {
  type AtlasFormat,
  atlasFeatures,
  BAKE_PROGRAM,
  bakeFeatures,
  FILTER_PROGRAM,
  ImpostorAtlas,
  layersOf,
} from '../impostors/atlas.ts';
import type { DrawContext } from './draw-context.ts';
import { DRAW_BINDINGS, type Programs } from './programs.ts';

/** A texture for each of the atlas's layers, and a framebuffer that draws into them. */
class Layers implements Destroyable {
  readonly #gl: WebGL2RenderingContext;
  readonly #size: Dimensions;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #textures: readonly (readonly [unit: number, texture: WebGLTexture])[];

  /** It is left bound as the target. */
  constructor(gl: WebGL2RenderingContext, size: Dimensions, shape: AtlasFormat) {
    this.#gl = gl;
    this.#size = size;
    this.#framebuffer = gl.createFramebuffer();
    this.bindAsTarget();
    this.#textures = Object.entries(layersOf(shape)).map(([name, channels], index) => {
      const texture = gl.createTexture();
      bindTexture(gl, bindings[name], gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, channels === 1 ? gl.R8 : gl.RGBA8, ...size);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + index, gl.TEXTURE_2D, texture, 0);
      return [bindings[name], texture];
    });
    gl.drawBuffers(this.#textures.map((_, index) => gl.COLOR_ATTACHMENT0 + index));
  }

  bindAsTarget(): void {
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, this.#framebuffer);
    this.#gl.viewport(0, 0, ...this.#size);
  }

  bindToRead(): void {
    for (const [unit, texture] of this.#textures) bindTexture(this.#gl, unit, this.#gl.TEXTURE_2D, texture);
  }

  destroy(): void {
    this.#gl.deleteFramebuffer(this.#framebuffer);
    for (const [, texture] of this.#textures) this.#gl.deleteTexture(texture);
  }
}

export class WebGl2Atlas extends ImpostorAtlas<GlTimer> {
  readonly #gl: WebGL2RenderingContext;
  readonly #context: DrawContext;
  readonly #layers: Layers;
  readonly #samples: Layers;
  readonly #depth: WebGLRenderbuffer;
  readonly #tiles: WebGLBuffer;
  readonly #quads: WebGLVertexArrayObject;
  readonly #quadIndices: WebGLBuffer;

  constructor(context: DrawContext, shape: AtlasFormat) {
    super(context.engine, shape);
    const { gl } = context.engine;
    this.#gl = gl;
    this.#context = context;
    this.#layers = new Layers(gl, [shape.columns * COLUMN_WIDTH, shape.height], shape);
    this.#samples = new Layers(gl, [SAMPLES_SIDE, SAMPLES_SIDE], shape);
    this.#depth = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.#depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, SAMPLES_SIDE, SAMPLES_SIDE);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.#depth);
    this.#tiles = gl.createBuffer();
    this.#quads = gl.createVertexArray();
    this.#quadIndices = gl.createBuffer();
    gl.bindVertexArray(this.#quads);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#quadIndices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, QUAD_INDICES, gl.STATIC_DRAW);
  }

  /** Binds what a draw of impostors reads of it. */
  bind(): void {
    this.#layers.bindToRead();
    this.#gl.bindVertexArray(this.#quads);
  }

  protected bake(job: BakeJob, timer?: GlTimer): void {
    const gl = this.#gl;
    const { engine, models, programs, noMorphs } = this.#context;
    const { model } = job.entry.crowd;
    const { materials, mesh } = models.get(model);
    timer?.begin('bake');
    engine.poseStills(job).bind(DRAW_BINDINGS.palette);

    this.#samples.bindAsTarget();
    gl.depthMask(true);
    gl.clearColor(0, 0, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    mesh.bind();
    (materials.morphs ?? noMorphs).bind();
    gl.vertexAttribI4ui(RUN_LOCATION, 0, model.motion.stride, 0, 0);
    for (const batch of model.batches) {
      const [firstIndex, indexCount] = job.level.ranges[batch.index];
      (programs.get(BAKE_PROGRAM) as Programs).use(bakeFeatures(batch.features, this.shape));
      materials.bind(batch);
      gl.drawElementsInstanced(gl.TRIANGLES, indexCount, gl.UNSIGNED_INT, 4 * firstIndex, job.count);
    }
    gl.invalidateFramebuffer(gl.FRAMEBUFFER, [gl.DEPTH_ATTACHMENT]);

    this.#layers.bindAsTarget();
    this.#samples.bindToRead();
    engine.writeUniforms(bindings.tiles, this.#tiles, job.tiles);
    (programs.get(FILTER_PROGRAM) as Programs).use(atlasFeatures(this.shape));
    gl.bindVertexArray(this.#quads);
    gl.drawElements(gl.TRIANGLES, 6 * job.count, gl.UNSIGNED_INT, 0);
    engine.traffic.drawCalls += model.batches.length + 1;
  }

  destroy(): void {
    const gl = this.#gl;
    for (const layers of [this.#layers, this.#samples]) layers.destroy();
    for (const buffer of [this.#tiles, this.#quadIndices]) gl.deleteBuffer(buffer);
    gl.deleteRenderbuffer(this.#depth);
    gl.deleteVertexArray(this.#quads);
  }
}
