import type { GpuEngine, PassTimes } from '../engine/gpu-engine.ts';
import type { Destroyable, Dimensions, Shortfall } from '../engine/resizable.ts';
import type { CrowdTable } from '../engine/scene/crowd-table.ts';
import type { Editions } from './editions.ts';
import type { Frame } from './frame.ts';
import type { AtlasFormat, ImpostorAtlas } from './impostors/atlas.ts';
import type { ModelResources } from './model-resources.ts';
import type { Program } from './passes/pass.ts';

/** A worker draws on the first kind, and the page's thread on the second. */
export type Canvas = OffscreenCanvas | HTMLCanvasElement;

export type BackendName = 'webgpu' | 'webgl2';

export interface BackendOptions {
  readonly antialias: boolean;
  readonly rasterizer: 'auto' | 'hardware' | 'compute';
  /** The GPU refused a command. */
  readonly onError: (message: string) => void;
  /** The back end can draw no more: its device or context is gone, or a frame ran out of memory. */
  readonly onLost: (reason: string) => void;
}

/** Draws a frame, and gives the milliseconds of each kind of pass where the device has timers. */
export type TimedDraw = (frame: Frame) => Promise<PassTimes | undefined>;

/** With fewer triangles than this, the fixed costs of a frame would decide a comparison of raster paths. */
export const FEWEST_TRIANGLES = 40_000;

export interface FrameCost {
  /** Milliseconds. */
  readonly time: number;
  readonly triangles: number;
}

/** A choice that a back end makes by timing itself on a frame. */
export interface Tuning {
  /** Those that the choice bears on, in view or not. */
  readonly triangles: number;
  setCrowds(table: CrowdTable, lightFeatures: number): void;
  /** Whether timing this frame could change anything. */
  isDue(frame: Frame): boolean;
  /** The part of the work that can go on while frames are drawn. */
  prepare(): Promise<unknown>;
  /** Needs the GPU to itself, and shows nothing. */
  run(frame: Frame): Promise<void>;
}

/** All that differs between WebGPU and WebGL2. It owns its device, and all its state can be rebuilt from the scene. */
export interface Backend {
  readonly adapter: string;
  /** The longest side of a frame, in pixels. */
  readonly maxSize: number;
  readonly engine: GpuEngine;
  readonly models: Pick<ModelResources<Destroyable, Destroyable>, 'add' | 'setDetail' | 'remove'>;
  readonly tuning?: Tuning;
  readonly atlas: ImpostorAtlas | undefined;
  /** Fetches the code of its atlas, and gives the function that makes one. */
  loadAtlas(): Promise<(shape: AtlasFormat) => ImpostorAtlas>;
  /** Destroys the one that it had. */
  setAtlas(atlas: ImpostorAtlas | undefined): void;
  /** @internal A shader's type is known only to the build. */
  readonly editions: Editions<LinkedShader>;
  /** Fetches the editions of its shaders that these features call for. */
  loadEditions(features: number): Promise<void>;
  /** Fetches a program's shader. */
  load(program: Program): Promise<void>;
  /** Resolves when drawing with a loaded program and these features will cause no wait. */
  compile(program: Program, features: number): Promise<void>;
  /** What its targets lack for frames of this size. */
  shortfalls(size: Dimensions): (Shortfall | undefined)[];
  /** Runs the passes, for the crowds and the time of the engine's last update. */
  draw(frame: Frame): void;
  /**
   * Sends frames to another canvas, until the function that it gives is called. A picture of another size should go
   * there: Firefox freezes if a WebGPU canvas is resized just after a frame (see `LAST_FRAME_WAIT`).
   */
  divert?(canvas: Canvas): () => void;
  /** Loads the code that times passes. */
  loadTimer(): Promise<TimedDraw>;
  /** Resolves when the GPU has done all that was asked so far. */
  finished(): Promise<void>;
  /** Reports errors that the API keeps until asked. It may wait for the GPU, so most frames do not call it. */
  reportErrors(): void;
  dispose(): void;
}

/** Asks for a canvas only once it is likely to work, because a canvas keeps its first kind of context. */
export type StartBackend = (getCanvas: () => Promise<Canvas>, options: BackendOptions) => Promise<Backend>;
