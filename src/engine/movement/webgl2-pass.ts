import shader from '../../../shaders/engine/webgl2/resolve.wgsl?webgl2';
import type { Traffic } from '../gpu-engine.ts';
import { byCapacity, Resizable } from '../resizable.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import { bindTexture, DataTexture, TEXELS_ACROSS } from '../webgl2/data-texture.ts';
import { PosePasses } from '../webgl2/pose-passes.ts';
import { compileProgram, finishProgram, writeWholeTexels } from '../webgl2/programs.ts';
import { ResolvePass } from './resolve-pass.ts';

/** What the pass needs of its engine. */
interface Engine {
  readonly gl: WebGL2RenderingContext;
  readonly maxTexels: number;
  readonly traffic: Traffic;
  layeredPoses: Pick<PosePasses, 'run'> | undefined;
  compile<Made>(create: () => Made): Made;
  writeUniforms(binding: number, buffer: WebGLBuffer, floats: Float32Array): void;
}

/** Resolves by drawing into the members' texture. */
export class WebGl2ResolvePass extends ResolvePass<DataTexture, DataTexture> {
  protected readonly array: Resizable<number, DataTexture>;
  readonly #engine: Engine;
  readonly #programs = new Map<number, WebGLProgram>();
  readonly #frame: WebGLBuffer;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #noAttributes: WebGLVertexArrayObject;
  #layers: { readonly passes: PosePasses; readonly unit: number } | undefined;

  constructor(engine: Engine) {
    super();
    const { gl } = engine;
    this.#engine = engine;
    this.#frame = gl.createBuffer();
    this.#framebuffer = gl.createFramebuffer();
    this.#noAttributes = gl.createVertexArray();
    this.array = new Resizable(
      byCapacity(TEXELS_ACROSS, engine.maxTexels),
      (rows) => new DataTexture(gl, shader.bindings.members, rows),
    );
  }

  protected async loadLayers(): Promise<void> {
    const { default: layered } = await import('../../../shaders/engine/webgl2/pose.wgsl?layered&webgl2');
    this.#layers ??= {
      passes: this.#engine.compile(() => new PosePasses(this.#engine.gl, layered)),
      unit: layered.bindings.movements,
    };
  }

  protected poseLayers(storage: DataTexture | undefined): void {
    const { gl } = this.#engine;
    const layers = this.#layers;
    this.#engine.layeredPoses = storage &&
      layers && {
        run(...job) {
          bindTexture(gl, layers.unit, gl.TEXTURE_2D, storage.texture);
          layers.passes.run(...job);
        },
      };
  }

  protected write(storage: DataTexture, row: number, words: Uint32Array): void {
    storage.write(row, words);
    this.#engine.traffic.uploadedBytes += words.byteLength;
  }

  protected run(
    storage: DataTexture,
    members: DataTexture,
    entries: readonly CrowdEntry[],
    rows: number,
    variants: readonly number[],
  ): void {
    const { gl } = this.#engine;
    const attach = (texture: WebGLTexture | null): void =>
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    this.#engine.writeUniforms(shader.bindings.frame, this.#frame, this.view.floats);
    storage.bind();
    gl.bindVertexArray(this.#noAttributes);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    attach(members.texture);
    writeWholeTexels(gl, TEXELS_ACROSS, Math.ceil(rows / TEXELS_ACROSS));
    for (const variant of variants) {
      const program =
        this.#programs.get(variant) ?? finishProgram(gl, compileProgram(gl, shader, 'fragment', variant));
      this.#programs.set(variant, program);
      gl.useProgram(program);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, entries.length);
    }
    // A texture that stayed attached would outlive its deletion.
    attach(null);
    members.bind();
  }

  override destroy(): void {
    const { gl } = this.#engine;
    super.destroy();
    this.#layers?.passes.destroy();
    for (const program of this.#programs.values()) gl.deleteProgram(program);
    gl.deleteBuffer(this.#frame);
    gl.deleteFramebuffer(this.#framebuffer);
    gl.deleteVertexArray(this.#noAttributes);
  }
}
