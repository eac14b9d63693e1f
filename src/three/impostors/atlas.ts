import {
  BufferAttribute,
  Color,
  DoubleSide,
  GLSL3,
  InstancedBufferGeometry,
  Mesh,
  OrthographicCamera,
  RawShaderMaterial,
  Scene,
  Sphere,
  type Texture,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import filter from '../../../shaders/engine/impostors/filter.wgsl?webgl2';
import { FRAME } from '../../engine/frame-data.ts';
import { type AtlasShape, COLUMN_WIDTH } from '../../engine/impostors/atlas-space.ts';
import type { BakeJob } from '../../engine/impostors/bake-job.ts';
import { QUAD_INDICES } from '../../engine/impostors/quads.ts';
import { SAMPLES_SIDE } from '../../engine/impostors/sheets/sheet-layout.ts';
import type { BatchDraw } from '../draw/bridge.ts';
import type { MaterialCopy } from '../draw/material-copy.ts';
import type { BorrowedEngine } from '../webgl/borrowed-engine.ts';
import { EYE_LOCATION, RUN_LOCATION } from '../webgl/patch-shader.ts';
import { withUniformBlock } from './uniform-block.ts';

const LAYERS = ['colorAtlas', 'shapeAtlas', 'depthAtlas'];
export const TEXEL_BYTES = 4 * LAYERS.length;

/** Its shader makes up the corners. */
export function createQuads(): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry().setIndex(new BufferAttribute(QUAD_INDICES, 1));
  return Object.assign(geometry, { boundingSphere: new Sphere(undefined, 0), instanceCount: 1 });
}

const unculled = <Kind extends Mesh>(mesh: Kind): Kind => Object.assign(mesh, { frustumCulled: false });

/** The impostors' pictures, which three.js draws with the crowd's own materials. */
export class ThreeAtlas {
  /** By their names in shaders/three/impostor.wgsl's callers. */
  readonly textures: Record<string, Texture>;
  readonly #renderer: WebGLRenderer;
  readonly #engine: BorrowedEngine;
  readonly #layers: WebGLRenderTarget;
  readonly #samples = new WebGLRenderTarget(SAMPLES_SIDE, SAMPLES_SIDE, { count: LAYERS.length });
  readonly #filter: Mesh<InstancedBufferGeometry, RawShaderMaterial>;
  readonly #tiles: WebGLBuffer;

  constructor(renderer: WebGLRenderer, engine: BorrowedEngine, { columns, height }: AtlasShape) {
    this.#renderer = renderer;
    this.#engine = engine;
    this.#layers = new WebGLRenderTarget(columns * COLUMN_WIDTH, height, {
      count: LAYERS.length,
      depthBuffer: false,
    });
    this.#tiles = engine.gl.createBuffer();
    this.textures = Object.fromEntries(
      LAYERS.map((name, i) => [`rigstage_${name}`, this.#layers.textures[i]]),
    );
    const samples = LAYERS.map((name, i) => [
      `_group_0_binding_${filter.bindings[name]}_fs`,
      { value: this.#samples.textures[i] },
    ]);
    const material = new RawShaderMaterial({
      vertexShader: filter.stages.vertex,
      fragmentShader: filter.stages.fragment,
      uniforms: Object.fromEntries(samples),
      glslVersion: GLSL3,
      side: DoubleSide,
      depthTest: false,
    });
    this.#filter = unculled(new Mesh(createQuads(), material));
  }

  /** Draws each job's stills with `batches`, and filters them into the atlas. The renderer is left as it was. */
  bake(jobs: readonly BakeJob[], batches: readonly (readonly [BatchDraw, MaterialCopy])[]): void {
    const renderer = this.#renderer;
    const target = [
      renderer.getRenderTarget(),
      renderer.getActiveCubeFace(),
      renderer.getActiveMipmapLevel(),
    ] as const;
    const [color, alpha] = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    const { autoClear, clippingPlanes } = renderer;
    const isImmersive = renderer.xr.enabled;
    Object.assign(renderer, { autoClear: false, clippingPlanes: [] });
    renderer.xr.enabled = false;
    renderer.setClearColor(0, 0);
    for (const [, copy] of batches) copy.update();
    for (const job of jobs) this.#bakeJob(job, batches);
    Object.assign(renderer, { autoClear, clippingPlanes });
    renderer.xr.enabled = isImmersive;
    renderer.setRenderTarget(...target);
    renderer.setClearColor(color, alpha);
  }

  #bakeJob(job: BakeJob, batches: readonly (readonly [BatchDraw, MaterialCopy])[]): void {
    const renderer = this.#renderer;
    const { gl } = this.#engine;
    const half = SAMPLES_SIDE / 2;
    const camera = new OrthographicCamera(-half, half, half, -half, 0, 2 * job.view.floats[FRAME.eye + 2]);
    const stills = new Scene();
    // The atlas has its top row first.
    stills.scale.y = -1;
    for (const [{ geometry, batch }, { material }] of batches) {
      geometry.setDrawRange(...job.level.ranges[batch.index]);
      geometry.instanceCount = job.count;
      stills.add(unculled(new Mesh(geometry, material)));
    }
    this.#engine.poseForBaking(job);
    gl.vertexAttrib3f(EYE_LOCATION, 0, 0, 0);
    gl.vertexAttrib2f(RUN_LOCATION, 0, job.entry.crowd.model.motion.stride);
    renderer.setRenderTarget(this.#samples);
    renderer.state.buffers.color.setMask(true);
    renderer.state.buffers.depth.setMask(true);
    renderer.clear();
    renderer.render(stills, camera);
    for (const [{ geometry }] of batches) geometry.instanceCount = 0;

    this.#filter.geometry.setDrawRange(0, 6 * job.count);
    renderer.setRenderTarget(this.#layers);
    withUniformBlock(gl, this.#tiles, () => {
      gl.bufferData(gl.UNIFORM_BUFFER, job.tiles, gl.STREAM_DRAW);
      renderer.render(this.#filter, camera);
    });
  }

  dispose(): void {
    for (const object of [this.#layers, this.#samples, this.#filter.geometry, this.#filter.material])
      object.dispose();
    this.#engine.gl.deleteBuffer(this.#tiles);
  }
}
