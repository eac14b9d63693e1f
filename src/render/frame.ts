import type { FrameData } from '../engine/frame-data.ts';
import type { Dimensions } from '../engine/resizable.ts';
import type { Rgba } from '../view/color.ts';

/** The sizes of a frame's targets, in pixels. Without shadows the map is one texel, since shaders bind it all the same. */
export interface TargetSizes {
  readonly size: Dimensions;
  readonly shadowMapSize: Dimensions;
}

/** A frame's shadows, fog and floor. */
export interface SceneryFrame {
  /** `Scenery` in shaders/render/scenery.wgsl. */
  readonly floats: Float32Array<ArrayBuffer>;
  /** The view of the light that casts shadows, if one does. */
  readonly shadow?: FrameData;
  /** The features that draw the floor, if there is one. */
  readonly floor?: number;
}

/** What to draw, besides the engine's crowds. It is the same object until something other than the time changes. */
export interface Frame extends TargetSizes {
  readonly view: FrameData;
  readonly background: Rgba;
  /** The features that the lights, their shadows and the fog call for. */
  readonly lightFeatures: number;
  /** Every feature that some batch of some crowd has. */
  readonly batchFeatures: number;
  /** Uniform blocks, by their names in the shaders. A block keeps its size from frame to frame. */
  readonly uniforms: Readonly<Record<string, Float32Array<ArrayBuffer>>>;
  readonly scenery: Omit<SceneryFrame, 'floats'>;
}
