import type { FrameData } from '../engine/frame-data.ts';
import type { Dimensions } from '../engine/resizable.ts';
import type { Rgba } from '../view/color.ts';
import type { Encoder } from './passes/pass.ts';

/** A pass of scenery, which knows all that it needs of its frame. */
export type SceneryPass = (gpu: Encoder) => void;

export interface FrameScenery {
  /** The views of the light that casts shadows, nearest first. */
  readonly cascades: readonly FrameData[];
  readonly passes: Partial<Record<'shadows' | 'opaqueFloor' | 'panorama' | 'blendedFloor', SceneryPass>>;
}

export const NO_SCENERY: FrameScenery = { cascades: [], passes: {} };

/** What to draw, besides the engine's crowds. It is the same object until something other than the time changes. */
export interface Frame {
  /** In pixels. */
  readonly size: Dimensions;
  /** Whether the shadow map has its full size. */
  readonly hasShadows: boolean;
  readonly view: FrameData;
  readonly background: Rgba;
  /** The features that the lights, their shadows, the fog and the shading call for. */
  readonly lightFeatures: number;
  /** Every feature that some batch of some crowd has. */
  readonly batchFeatures: number;
  /** Uniform blocks, by their names in the shaders. A block keeps its size from frame to frame. */
  readonly uniforms: Readonly<Record<string, Float32Array<ArrayBuffer>>>;
  readonly scenery: FrameScenery;
}

export type Pass = (gpu: Encoder, frame: Frame) => void;
