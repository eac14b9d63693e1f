import { REVISION, type WebGLRenderer } from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import type { GpuEngine } from '../engine/gpu-engine.ts';
import type { Allocator, GpuMemory } from '../engine/models/model-store.ts';
import type { PackedModel } from '../engine/pack/packed-model.ts';
import type { CrowdTable } from '../engine/scene/crowd-table.ts';
import { type CrowdSize, totalsOf, withModel } from '../engine/scene/crowd-totals.ts';
import type { Scene } from '../engine/scene/scene.ts';
import { RigstageError } from '../rig/error.ts';
import type { Bridge } from './draw/bridge.ts';
import { Views } from './draw/views.ts';

export type ThreeRenderer = WebGLRenderer | WebGPURenderer;

/** In r182 its materials take one another's nodes, and its WebGL2 back end cannot borrow a texture. */
const OLDEST_WEBGPU_RENDERER = 188;

/** Each kind's code is fetched only for that kind. */
async function startBridge(renderer: ThreeRenderer, views: Views): Promise<Bridge> {
  if (!('backend' in renderer)) return (await import('./webgl/webgl-bridge.ts')).startBridge(renderer, views);
  if (Number.parseInt(REVISION, 10) < OLDEST_WEBGPU_RENDERER) {
    throw new RigstageError(
      'unsupported',
      `A crowd needs three.js r${OLDEST_WEBGPU_RENDERER} for WebGPURenderer, and this is r${REVISION}. Update it, or use WebGLRenderer.`,
    );
  }
  await renderer.init();
  const isWebGpu = 'isWebGPUBackend' in renderer.backend;
  const module = await (isWebGpu ? import('./nodes/webgpu-bridge.ts') : import('./nodes/fallback-bridge.ts'));
  return module.startBridge(renderer, views);
}

/** three.js draws a view in one pass, so all of a crowd's poses must fit in the palette together. */
function checkPoses({ paletteShape }: GpuEngine, crowd: CrowdSize): void {
  const { capacity } = paletteShape;
  const { paletteEntries } = totalsOf([crowd], { ...paletteShape, capacity: Number.MAX_SAFE_INTEGER });
  if (paletteEntries <= capacity) return;
  const most = Math.floor((0.99 * crowd.count * capacity) / paletteEntries).toLocaleString('en');
  throw new RigstageError(
    'too-large',
    `One crowd mesh of ${crowd.model.name} can have ${most} members. Make several.`,
  );
}

export interface GpuListeners {
  /** What was made on the context must be dropped now: once it is back, deleting that is an error. */
  readonly onLost: () => void;
  readonly onError: (error: unknown) => void;
}

/** The engine on a renderer's GPU. When a lost context comes back, so does the engine. */
export class RendererGpu implements Allocator, GpuMemory {
  readonly views = new Views();
  /** Undefined until it has started, and while the context is lost. */
  bridge: Bridge | undefined;
  readonly #renderer: ThreeRenderer;
  readonly #scene: Scene;
  readonly #ended = new AbortController();
  #started: Promise<Bridge>;

  constructor(renderer: ThreeRenderer, scene: Scene, { onLost, onError }: GpuListeners) {
    this.#renderer = renderer;
    this.#scene = scene;
    this.#started = this.#start();
    const options = { signal: this.#ended.signal };
    const restart = (): void => {
      this.bridge = undefined;
      onLost();
      this.#started = new Promise((restored) =>
        renderer.domElement.addEventListener('webglcontextrestored', restored, { ...options, once: true }),
      ).then(() => this.#start());
      this.#started.catch(onError);
    };
    renderer.domElement.addEventListener('webglcontextlost', restart, options);
  }

  async #start(): Promise<Bridge> {
    const bridge = await startBridge(this.#renderer, this.views);
    await bridge.engine.reserve([...this.#scene.crowds.values()]);
    if (this.#ended.signal.aborted) bridge.dispose();
    else this.bridge = bridge;
    return bridge;
  }

  /** Resolves when there is a GPU to draw with. */
  get ready(): Promise<Bridge> {
    return this.#started;
  }

  async allocate(what: string, job: (gpu: GpuMemory) => Promise<void>): Promise<void> {
    const bridge = await this.#started;
    try {
      await job(this);
    } catch (error) {
      if (!bridge.isLost) throw error;
      // The event that tells of the loss comes in a later task.
      await new Promise((resolve) => setTimeout(resolve));
      await this.allocate(what, job);
    }
  }

  /** three.js uploads the meshes, when it first draws them. */
  async addModel({ name, batches }: PackedModel): Promise<void> {
    if (batches.every(({ external }) => external !== undefined)) return;
    throw new RigstageError(
      'unsupported',
      `${name} has a new material, which three.js does not know. Give each part a material of model.toRig(), or make another crowd mesh.`,
    );
  }

  free(): void {}

  setDetail: GpuMemory['setDetail'] = (model, detail) => {
    const crowds = withModel(this.#scene.crowds.values(), model, { ...model, detail });
    return this.reserve({ crowds });
  };

  async reserve({ crowds }: { readonly crowds: readonly CrowdSize[] }): Promise<void> {
    const { engine } = await this.#started;
    for (const crowd of crowds) checkPoses(engine, crowd);
    await engine.reserve(crowds);
  }

  /** Uploads what has changed. Nothing while there is no GPU. */
  update(): CrowdTable | undefined {
    const { bridge } = this;
    this.views.forget();
    return bridge && !bridge.isLost ? bridge.borrow(() => bridge.engine.update(this.#scene)) : undefined;
  }

  dispose(): void {
    this.#ended.abort();
    this.bridge?.dispose();
    this.bridge = undefined;
  }
}
