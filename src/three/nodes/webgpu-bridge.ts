import { type Camera, Mesh } from 'three';
import { storage } from 'three/tsl';
import { IndirectStorageBufferAttribute, StorageBufferAttribute, type WebGPURenderer } from 'three/webgpu';
import functions from '../../../shaders/three/embedded.wgsl?webgpu&embedded';
import { FrameData } from '../../engine/frame-data.ts';
import type { CrowdEntry } from '../../engine/scene/crowd-table.ts';
import type { DrawList } from '../../engine/webgpu/draw-list.ts';
import { PALETTE_ENTRY_BYTES } from '../../engine/webgpu/tables.ts';
import { WebGpuEngine } from '../../engine/webgpu/webgpu-engine.ts';
import { RigstageError } from '../../rig/error.ts';
import type { BatchDraw, BatchMeshes, Bridge, StartBridge } from '../draw/bridge.ts';
import type { View, Views } from '../draw/views.ts';
import { beforeSubmit } from './before-submit.ts';
import { type AnyNode, createPosedMaterial } from './posed-nodes.ts';

interface Backend {
  readonly device: GPUDevice;
  get(attribute: object): { buffer?: GPUBuffer | { destroy(): void } };
}

const backendOf = ({ backend }: WebGPURenderer): Backend => backend as unknown as Backend;

/**
 * For `WebGPURenderer`. A batch has a mesh for each of its indirect draws. Shadow maps are drawn in the middle of
 * recording the picture, and all views share the engine's buffers, so each is culled only as its pass is submitted.
 */
class WebGpuBridge implements Bridge {
  readonly engine: WebGpuEngine;
  /** The renderer does not outlive its device. */
  readonly isLost = false;
  readonly #renderer: WebGPURenderer;
  readonly #views: Views;
  /** Of the passes that are being recorded, and have drawn the crowd. */
  readonly #recorded = new WeakMap<Camera, View>();
  #posed: View | undefined;

  constructor(renderer: WebGPURenderer, views: Views, engine: WebGpuEngine) {
    this.engine = engine;
    this.#renderer = renderer;
    this.#views = views;
    beforeSubmit(renderer.backend).add(this.#pose);
  }

  readonly #pose = (camera: Camera): void => {
    const { engine } = this;
    const view = this.#recorded.get(camera);
    if (!this.#recorded.delete(camera) || !view || view === this.#posed) return;
    const encoder = engine.device.createCommandEncoder({ label: 'crowd' });
    for (const round of engine.cull(encoder, view.data).rounds) engine.pose(encoder, round);
    engine.device.queue.submit([encoder.finish()]);
    this.#posed = view;
  };

  borrow<Result>(call: () => Result): Result {
    this.#posed = undefined;
    return call();
  }

  get #list(): DrawList {
    return this.engine.listFor(new FrameData());
  }

  resources(): unknown[] {
    const { palette, models } = this.engine.bindings;
    const { buffer, rounds } = this.#list;
    const draws = rounds
      .flatMap(({ opaque, blended }) => [...opaque, ...blended])
      .flatMap(({ draws }) => draws);
    return [palette, models, buffer, ...draws.flatMap((draw) => [draw.buffer, draw.paletteOffset])];
  }

  createMeshes({ crowd: { model } }: CrowdEntry, draw: BatchDraw): BatchMeshes {
    const backend = backendOf(this.#renderer);
    const { geometry } = draw;
    const adopted: object[] = [];
    /** Makes an attribute stand for one of the engine's buffers. */
    const adopt = <Attribute extends object>(attribute: Attribute, buffer: unknown): Attribute => {
      backend.get(attribute).buffer = buffer as GPUBuffer;
      adopted.push(attribute);
      return attribute;
    };
    const readOnly = (attribute: StorageBufferAttribute, type: string): AnyNode =>
      (storage as AnyNode)(attribute, type, 0).toReadOnly();
    const arrayOf = (buffer: unknown, type: string): AnyNode =>
      readOnly(adopt(new StorageBufferAttribute(1, 4), buffer), type);
    const { buffer: list, rounds } = this.#list;
    const { draws } = rounds[0][draw.phase][draw.place];
    const indirects = draws.map(({ buffer }) =>
      adopt(new IndirectStorageBufferAttribute(new Uint32Array(5), 1), buffer),
    );
    const morphs = new StorageBufferAttribute(model.morphs, 4);
    const runs = arrayOf(list, 'uint');
    const copy = createPosedMaterial(this.#renderer, this.#views, draw, {
      functions,
      resources: {
        rigstage_palette: arrayOf(this.engine.bindings.palette, 'mat3x4f'),
        rigstage_models: arrayOf(this.engine.bindings.models, 'uvec4'),
        rigstage_morphs: readOnly(morphs, 'uvec4'),
      },
      firstEntry: (word) => runs.element(word),
      stride: model.motion.stride,
      prepare: (mesh, view, camera) => {
        const index = meshes.indexOf(mesh);
        this.#recorded.set(camera, view);
        geometry.setIndirect(indirects[index], draws[index].offset);
        return draws[index].paletteOffset / 4;
      },
    });
    const meshes: Mesh[] = draws.map(() => new Mesh(geometry, copy.material));
    // three.js skips a geometry without instances, though an indirect draw has its own count.
    geometry.instanceCount = 1;
    return {
      meshes,
      copy,
      dispose(): void {
        // three.js may destroy an attribute's buffer, and these are the engine's.
        for (const attribute of adopted) backend.get(attribute).buffer = { destroy: () => {} };
        for (const object of [copy.material, geometry]) object.dispose();
        backend.get(morphs).buffer?.destroy();
      },
    };
  }

  dispose(): void {
    beforeSubmit(this.#renderer.backend).delete(this.#pose);
    this.engine.destroy();
  }
}

export const startBridge: StartBridge<WebGPURenderer> = async (renderer, views) => {
  const { device } = backendOf(renderer);
  const { maxStorageBufferBindingSize, maxBufferSize, maxStorageBuffersInVertexStage = 8 } = device.limits;
  if (maxStorageBuffersInVertexStage < 4) {
    throw new RigstageError(
      'unsupported',
      'This WebGPU device gives vertex shaders no storage buffers. Make the renderer with { forceWebGL: true }.',
    );
  }
  const capacity = Math.floor(Math.min(maxStorageBufferBindingSize, maxBufferSize) / PALETTE_ENTRY_BYTES);
  return new WebGpuBridge(renderer, views, await WebGpuEngine.create(device, { capacity, alignment: 1 }));
};
