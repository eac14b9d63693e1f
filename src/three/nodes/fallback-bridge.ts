import { Mesh } from 'three';
import { ivec2, textureLoad } from 'three/tsl';
import type { WebGPURenderer } from 'three/webgpu';
import functions from '../../../shaders/three/embedded.wgsl?webgl2&embedded';
import type { CrowdEntry } from '../../engine/scene/crowd-table.ts';
import type { BatchDraw, BatchMeshes, Bridge, StartBridge } from '../draw/bridge.ts';
import type { Views } from '../draw/views.ts';
import { BorrowedEngine, createTextures } from '../webgl/borrowed-engine.ts';
import { preserveState } from '../webgl/preserve-state.ts';
import { createPosedMaterial } from './posed-nodes.ts';

/** For `WebGPURenderer` where it falls back to WebGL2. A batch has a mesh for each level that may be in view. */
class FallbackBridge implements Bridge {
  readonly engine: BorrowedEngine;
  readonly #renderer: WebGPURenderer;
  readonly #views: Views;

  constructor(renderer: WebGPURenderer, views: Views) {
    this.engine = BorrowedEngine.create(renderer.getContext() as unknown as WebGL2RenderingContext);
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
    return [this.engine.palette, this.engine.models];
  }

  createMeshes({ crowd: { model }, detail }: CrowdEntry, draw: BatchDraw): BatchMeshes {
    const { phase, batch, geometry } = draw;
    const textures = createTextures(this.engine, model, (texture, sourceTexture) =>
      Object.assign(texture, { isExternalTexture: true, sourceTexture }),
    );
    const copy = createPosedMaterial(this.#renderer, this.#views, draw, {
      functions,
      resources: Object.fromEntries(
        Object.entries(textures).map(([name, texture]) => [name, textureLoad(texture, ivec2(0))]),
      ),
      firstEntry: (number) => number,
      stride: model.motion.stride,
      prepare: (mesh, view) => {
        const instances = this.engine.listView(view).rounds[0]?.[phase][meshes.indexOf(mesh)];
        if (instances) geometry.setDrawRange(...instances.level.ranges[batch.index]);
        geometry.instanceCount = instances?.count ?? 0;
        return instances?.firstEntry ?? 0;
      },
    });
    const length = phase === 'opaque' ? detail.levels.length : 1;
    const meshes: Mesh[] = Array.from({ length }, () => new Mesh(geometry, copy.material));
    return {
      meshes,
      copy,
      dispose(): void {
        for (const object of [copy.material, geometry, ...Object.values(textures)]) object.dispose();
      },
    };
  }

  dispose(): void {
    this.engine.destroy();
  }
}

export const startBridge: StartBridge<WebGPURenderer> = async (renderer, views) =>
  new FallbackBridge(renderer, views);
