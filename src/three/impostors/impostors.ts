import { type Camera, Mesh, type Object3D, type Scene, type Texture, type WebGLRenderer } from 'three';
import type { AtlasShape } from '../../engine/impostors/atlas-space.ts';
import { fitAtlas } from '../../engine/impostors/fit-atlas.ts';
import { ImpostorCache } from '../../engine/impostors/impostor-cache.ts';
import { QUADS_AN_INSTANCE } from '../../engine/impostors/table-rows.ts';
import { everyPair } from '../../engine/models/compare-rigs.ts';
import { Feature } from '../../engine/pack/features.ts';
import type { CrowdEntry } from '../../engine/scene/crowd-table.ts';
import type { BatchDraw, CrowdImpostors } from '../draw/bridge.ts';
import type { MaterialCopy } from '../draw/material-copy.ts';
import type { View } from '../draw/views.ts';
import { type BorrowedEngine, standIn } from '../webgl/borrowed-engine.ts';
import { EYE_LOCATION, RUN_LOCATION } from '../webgl/patch-shader.ts';
import { createQuads, TEXEL_BYTES, ThreeAtlas } from './atlas.ts';
import { bakedState, canBake, createBakeMaterial } from './bake-material.ts';
import { createQuadMaterial } from './quad-material.ts';
import { withUniformBlock } from './uniform-block.ts';

export interface ImpostorContext {
  readonly renderer: WebGLRenderer;
  readonly engine: BorrowedEngine;
  /** Each of the crowd's draws, with what its shader reads. */
  readonly batches: ReadonlyMap<BatchDraw, Record<string, Texture>>;
  /** Tells the renderer that a texture stands for one of the engine's. */
  adopt(texture: Texture, source: WebGLTexture): void;
  viewOf(camera: Camera, mesh: Mesh): View;
}

/** Draws a crowd's small members as impostors. Its pictures are made between frames, for the views of the last one. */
export class Impostors implements CrowdImpostors {
  readonly #context: ImpostorContext;
  /** The last view of each camera that has drawn the crowd since the pictures were last made. */
  #views = new Map<Camera, View>();
  #lastViews: readonly View[] = [];
  #shape: AtlasShape | undefined;
  #atlas: ThreeAtlas | undefined;
  #cache: ImpostorCache | undefined;
  #bakers: (readonly [BatchDraw, MaterialCopy])[] = [];
  #quads: { readonly mesh: Mesh; readonly copy: MaterialCopy } | undefined;
  /** What the pictures were made from. */
  #baked: readonly unknown[] = [];

  constructor(context: ImpostorContext) {
    this.#context = context;
  }

  saw(camera: Camera, view: View): void {
    this.#views.set(camera, view);
  }

  fill(parent: Object3D, entry: CrowdEntry, budget: number, isComplete: boolean): void {
    const { renderer, engine, batches } = this.#context;
    const draws = [...batches.keys()].filter(({ batch }) => !(batch.features & Feature.FADED));
    const materials = draws.map(({ listed }) => listed.material);
    const isVaried = Boolean(entry.crowd.appearance);
    const shape = {
      ...fitAtlas(entry.count, budget, TEXEL_BYTES, renderer.capabilities.maxTextureSize),
      isVaried,
    };
    if (shape.height < 1 || !materials.every(canBake)) {
      this.dispose();
      return;
    }
    if (!this.#atlas || JSON.stringify(shape) !== JSON.stringify(this.#shape)) {
      this.dispose();
      this.#atlas = new ThreeAtlas(renderer, engine, shape);
      this.#shape = shape;
    }
    if (!this.#quads) this.#createMaterials(parent, entry, draws, this.#atlas);
    const baked = materials.flatMap(bakedState);
    if (!this.#cache || !everyPair(baked, this.#baked)) this.#cache = new ImpostorCache(engine, shape);
    this.#baked = baked;
    if (this.#views.size > 0) this.#lastViews = [...this.#views.values()];
    this.#views = new Map();
    const jobs = this.#cache.plan(
      this.#lastViews.map(({ data }) => data),
      isComplete,
    );
    if (jobs.length > 0) this.#atlas.bake(jobs, this.#bakers);
    engine.cache = this.#cache;
  }

  #createMaterials(
    parent: Object3D,
    entry: CrowdEntry,
    draws: readonly BatchDraw[],
    atlas: ThreeAtlas,
  ): void {
    const { renderer, engine, batches, adopt, viewOf } = this.#context;
    this.#bakers = draws.map((draw) => [draw, createBakeMaterial(draw, batches.get(draw) ?? {})]);
    const { frame, ...inputs } = engine.impostorInputs;
    const textures = { ...atlas.textures };
    for (const [name, source] of Object.entries({ ...inputs, models: engine.models })) {
      textures[`rigstage_${name}`] = standIn();
      adopt(textures[`rigstage_${name}`], source);
    }
    // The lit material with the most triangles lights them all.
    const weightOf = ({ batch }: BatchDraw): number =>
      batch.features & Feature.UNLIT ? 0 : entry.detail.levels[0].ranges[batch.index][1];
    const main = draws.reduce((most, draw) => (weightOf(draw) > weightOf(most) ? draw : most));
    const copy = createQuadMaterial(main.listed.material, main.batch.features & Feature.VARIED, textures);
    const geometry = Object.assign(createQuads(), { instanceCount: 0 });
    const mesh = Object.assign(new Mesh(geometry, copy.material), {
      frustumCulled: false,
      raycast: () => {},
    });
    mesh.onAfterRender = (drawer, scene: Scene, camera, _geometry, material): void => {
      if (drawer !== renderer || material !== copy.material) return;
      const { gl } = engine;
      const view = viewOf(camera, mesh);
      gl.vertexAttrib3f(EYE_LOCATION, view.eye.x, view.eye.y, view.eye.z);
      for (const { first, count, specks } of engine.listView(view).impostorRuns) {
        const quads = Math.min(count, QUADS_AN_INSTANCE);
        gl.vertexAttribI4ui(
          RUN_LOCATION,
          first,
          count,
          specks ? specks.entry.modelStart + 1 : 0,
          specks?.sizeClass ?? 0,
        );
        geometry.setDrawRange(0, 6 * quads);
        geometry.instanceCount = Math.ceil(count / quads);
        withUniformBlock(gl, frame, () =>
          renderer.renderBufferDirect(camera, scene, geometry, material, mesh, null as never),
        );
      }
      geometry.instanceCount = 0;
    };
    this.#quads = { mesh, copy };
    parent.add(mesh);
    mesh.matrixWorld.copy(parent.matrixWorld);
  }

  /** The quads come before the crowd's own blended parts, which are nearer. */
  copySettings({ receiveShadow, renderOrder, layers }: Object3D): void {
    if (!this.#quads) return;
    this.#quads.copy.update();
    Object.assign(this.#quads.mesh, { receiveShadow, renderOrder: renderOrder - 0.5, layers });
  }

  /** Call when the crowd's draws are replaced. Its members are meshes until the next `fill`. */
  pause(): void {
    this.#context.engine.cache = undefined;
    for (const [, { material }] of this.#bakers.splice(0)) material.dispose();
    this.#quads?.mesh.removeFromParent().geometry.dispose();
    this.#quads?.copy.material.dispose();
    this.#quads = undefined;
  }

  dispose(): void {
    this.pause();
    this.#atlas?.dispose();
    this.#atlas = this.#cache = undefined;
  }
}
