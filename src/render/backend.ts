import type { FrameData } from '../engine/frame-data.ts';
import type { PackedModel } from '../engine/pack/packed-model.ts';
import type { CrowdEntry, CrowdTable } from '../engine/scene/crowd-table.ts';
import { RigstageError } from '../rig/error.ts';
import type { Rgba } from '../view/color.ts';

/** A worker draws on the first kind, and the page's thread on the second. */
export type Canvas = OffscreenCanvas | HTMLCanvasElement;

export type BackendName = 'webgpu' | 'webgl2';

/** The reason for a loss that a smaller scene would mend. */
export const NO_MEMORY = 'it ran out of memory';

export const noRoomFor = ({ name }: PackedModel): RigstageError =>
  new RigstageError('too-large', `The GPU has no room for ${name}. Dispose of other models, or simplify it.`);

export interface BackendOptions {
  readonly antialias: boolean;
  readonly rasterizer: 'auto' | 'hardware' | 'compute';
  /** The GPU refused a command. */
  readonly onError: (message: string) => void;
  /** The back end can draw no more: its device or context is gone, or has run out of memory. */
  readonly onLost: (reason: string) => void;
}

/** The stage as the camera sees it, or as the light that casts shadows does. */
export interface Sight {
  readonly data: FrameData;
  /** Changes whenever the camera or the size does. */
  readonly view: object;
}

/** A frame's shadows, fog and floor. The same object for as long as they stay the same. */
export interface SceneryFrame {
  /** `Scenery` in shaders/render/scenery.wgsl. */
  readonly floats: Float32Array<ArrayBuffer>;
  readonly shadow: Sight | undefined;
  /** The features that draw the floor, if there is one. */
  readonly floor: number | undefined;
}

/** A frame to draw. */
export interface Frame extends Sight {
  readonly time: number;
  readonly scenery: SceneryFrame | undefined;
  readonly width: number;
  readonly height: number;
  readonly background: Rgba;
  /** The troupes with blended parts, in the order to draw them. The same array while that order holds. */
  readonly blended: readonly CrowdEntry[];
}

/** Running totals of what a back end has asked of the GPU. */
export interface Traffic {
  drawCalls: number;
  uploadedBytes: number;
}

export type PassTimes = Readonly<Record<string, number>>;

/** Draws a frame, and gives the milliseconds of each kind of pass where the device has timers. */
export type TimedDraw = (frame: Frame) => Promise<PassTimes | undefined>;

/** Poses one member, in view or not. Gives three rows of four for each joint, in walking order. */
export type ReadPose = (data: FrameData, troupe: CrowdEntry, member: number) => Promise<Float32Array>;

/** What the last frame drew. */
export interface Drawn {
  readonly visible: number;
  readonly triangles: number;
}

/** With fewer triangles than this, the fixed costs of a frame would decide a trial. */
export const FEWEST_TRIANGLES = 40_000;

export interface TrialResult {
  /** Milliseconds. */
  readonly time: number;
  readonly triangles: number;
}

/** A choice that a back end makes by timing itself on a frame. */
export interface Tuning {
  /** Those that the choice bears on, in view or not. */
  readonly triangles: number;
  /** Whether timing this frame could change anything. */
  isDue(frame: Frame): boolean;
  /** The part of the work that can go on while frames are drawn. */
  prepare(): Promise<unknown>;
  /** Needs the GPU to itself, and shows nothing. */
  run(frame: Frame): Promise<void>;
}

/** All that differs between WebGPU and WebGL2. Arguments are already checked, and all its state can be rebuilt. */
export interface Backend {
  readonly adapter: string;
  /** The longest side of a frame, in pixels. */
  readonly maxSize: number;
  readonly traffic: Traffic;
  readonly tuning?: Tuning;
  /** Uploads a model at once, and resolves when drawing with these sets of features will cause no wait. */
  addModel(model: PackedModel, variants: readonly number[]): Promise<void>;
  /** Loads the code for shadows and the floor. No frame has scenery before this resolves. */
  loadScenery(): Promise<void>;
  removeModel(model: PackedModel): void;
  /** Makes room for the roster's members, and uploads its models' motion. Room of the same size keeps its records. */
  setRoster(roster: CrowdTable): void;
  /** Uploads rows of a model's motion that have changed in place. `row` counts among all the roster's models. */
  writeMotion(row: number, words: Uint32Array<ArrayBuffer>): void;
  /** Uploads the records of a troupe's members from `first` to before `end`. */
  writeMembers(troupe: CrowdEntry, first: number, end: number): void;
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
  loadPoseReader(): Promise<ReadPose>;
  readDrawn(): Promise<Drawn>;
  /** Reports errors that the API keeps until asked. It may wait for the GPU, so most frames do not call it. */
  reportErrors(): void;
  dispose(): void;
}

/** Asks for a canvas only once it is likely to work, because a canvas keeps its first kind of context. */
export type StartBackend = (getCanvas: () => Promise<Canvas>, options: BackendOptions) => Promise<Backend>;
