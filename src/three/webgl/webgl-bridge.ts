import {
  type Camera,
  type Material,
  Mesh,
  type Scene,
  type Texture,
  Vector4,
  type WebGLRenderer,
} from 'three';
import type { CrowdEntry } from '../../engine/scene/crowd-table.ts';
import type { BatchDraw, BatchMeshes, Bridge, StartBridge } from '../draw/bridge.ts';
import { MaterialCopy } from '../draw/material-copy.ts';
import type { View, Views } from '../draw/views.ts';
import type { Impostors } from '../impostors/impostors.ts';
import { BorrowedEngine, createTextures } from './borrowed-engine.ts';
import { EYE_LOCATION, patchesFor, RUN_LOCATION } from './patch-shader.ts';
import { preserveState } from './preserve-state.ts';

const viewport = new Vector4();

/** For `WebGLRenderer`. Its own draw of a mesh has no instances, and a draw for each level in view follows that. */
class WebGlBridge implements Bridge {
  readonly engine: BorrowedEngine;
  readonly #renderer: WebGLRenderer;
  readonly #views: Views;
  readonly #batches = new Map<BatchDraw, Record<string, Texture>>();
  #impostors: Impostors | undefined;

  constructor(renderer: WebGLRenderer, views: Views) {
    this.engine = BorrowedEngine.create(renderer.getContext() as WebGL2RenderingContext);
    this.#renderer = renderer;
    this.#views = views;
  }

  get isLost(): boolean {
    return this.engine.gl.isContextLost();
  }

  borrow<Result>(call: () => Result): Result {
    return preserveState(this.engine.gl, call);
  }

  resources(): unknown[] {
    return [this.engine.palette, this.engine.models, ...Object.values(this.engine.impostorInputs)];
  }

  #propertiesOf(object: object): Record<string, unknown> {
    return this.#renderer.properties.get(object) as Record<string, unknown>;
  }

  readonly #adopt = (texture: Texture, source: WebGLTexture): void => {
    this.#propertiesOf(texture).__webglTexture = source;
  };

  readonly #viewOf = (camera: Camera, { matrixWorld }: Mesh, isShadow = false): View => {
    // It is empty until the renderer is first given a size or a target.
    this.#renderer.getCurrentViewport(viewport);
    const height = viewport.width > 0 ? viewport.height : this.engine.gl.drawingBufferHeight;
    const view = this.#views.of(camera, matrixWorld, height, isShadow);
    if (!isShadow) this.#impostors?.saw(camera, view);
    return view;
  };

  async loadImpostors(): Promise<Impostors> {
    const { Impostors } = await import('../impostors/impostors.ts');
    const { engine } = this;
    this.#impostors ??= new Impostors({
      renderer: this.#renderer,
      engine,
      batches: this.#batches,
      adopt: this.#adopt,
      viewOf: this.#viewOf,
    });
    return this.#impostors;
  }

  createMeshes({ crowd }: CrowdEntry, batchDraw: BatchDraw): BatchMeshes {
    const { phase, batch, listed, geometry, isTinted } = batchDraw;
    const { engine } = this;
    const { gl } = engine;
    const renderer = this.#renderer;
    const textures = createTextures(engine, crowd.model, this.#adopt);
    this.#batches.set(batchDraw, textures);
    const copyOf = (source: Material, own?: typeof listed): MaterialCopy =>
      new MaterialCopy(
        source,
        patchesFor(
          source,
          batch.features,
          { isTinted: isTinted && Boolean(own), hasNormals: listed.hasNormals },
          textures,
        ),
        batch.features,
        own,
      );
    const copy = copyOf(listed.material, listed);
    /** Of the materials that shadows and other passes draw it with. */
    const others = new Map<Material, MaterialCopy>();
    const mesh = new Mesh(geometry, copy.material);

    const materialFor = (given: Material): Material => {
      if (given === copy.material) return given;
      const other = others.get(given) ?? copyOf(given);
      others.set(given, other);
      other.update();
      // A point light's shadow is measured from it.
      this.#propertiesOf(other.material).light = this.#propertiesOf(given).light;
      return other.material;
    };
    const draw = (camera: Camera, scene: Scene | null, given: Material): void => {
      if ('isRawShaderMaterial' in given) return;
      const view = this.#viewOf(camera, mesh, !scene);
      const material = materialFor(given);
      gl.vertexAttrib3f(EYE_LOCATION, view.eye.x, view.eye.y, view.eye.z);
      for (const { level, count, firstEntry } of engine.listView(view).rounds[0]?.[phase] ?? []) {
        gl.vertexAttrib2f(RUN_LOCATION, firstEntry, crowd.model.motion.stride);
        geometry.setDrawRange(...level.ranges[batch.index]);
        geometry.instanceCount = count;
        renderer.renderBufferDirect(camera, scene as Scene, geometry, material, mesh, null as never);
      }
      geometry.instanceCount = 0;
    };
    mesh.onAfterRender = (drawer, scene, camera, _geometry, material): void => {
      if (drawer === renderer) draw(camera, scene, material);
    };
    mesh.onAfterShadow = (drawer, _object, _camera, shadowCamera, _geometry, material): void => {
      if (drawer === renderer) draw(shadowCamera, null, material);
    };
    return {
      meshes: [mesh],
      copy,
      dispose: (): void => {
        this.#batches.delete(batchDraw);
        this.#impostors?.pause();
        for (const { material } of [copy, ...others.values()]) material.dispose();
        for (const object of [geometry, ...Object.values(textures)]) object.dispose();
      },
    };
  }

  dispose(): void {
    this.engine.destroy();
  }
}

export const startBridge: StartBridge<WebGLRenderer> = async (renderer, views) =>
  new WebGlBridge(renderer, views);
