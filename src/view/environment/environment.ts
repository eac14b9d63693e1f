import type { Rgb } from '../color.ts';

/** A texture of RGB9E5 words, top row first. */
export interface HdrTexture {
  readonly width: number;
  readonly height: number;
  /** 6 for a cube, whose levels each hold +X, -X, +Y, -Y, +Z and -Z in turn. */
  readonly faces: 1 | 6;
  readonly levels: readonly Uint32Array<ArrayBuffer>[];
}

/** Light from all around, ready for either back end. It is never changed. */
export interface Environment {
  /** A cube, whose levels are blurred for ever rougher surfaces. */
  readonly radiance: HdrTexture;
  /** Of the radiance over all directions, in linear light. */
  readonly mean: Rgb;
  /** Only if it is to show as the background. */
  readonly panorama?: HdrTexture;
}

export interface EnvironmentOptions {
  /** Whether it shows in place of the background colour. False by default. */
  readonly background?: boolean;
  /** Multiplies its light. 1 by default. */
  readonly intensity?: number;
}
