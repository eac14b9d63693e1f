import type { Rgba } from './color.ts';
import type { Environment } from './environment/environment.ts';

export const SHADINGS = ['phong', 'pbr'] as const;
export type Shading = (typeof SHADINGS)[number];

/** Linear in the distance from the eye: clear up to `near`, and all `color` from `far` on. */
export interface Fog {
  /** It lies over the background. Without it, things fade into the background, even a transparent one. */
  readonly color?: Rgba;
  readonly near: number;
  readonly far: number;
}

/** An endless level plane, which fades into the background. */
export interface Floor {
  readonly color: Rgba;
  readonly height: number;
  /** Units between lines; 0 for none. */
  readonly grid: number;
}

/** What surrounds the crowds, and how they are shaded. It is replaced, never changed in place. */
export interface Scenery {
  /** Whether the first directional light casts them. */
  readonly shadows: boolean;
  readonly fog?: Fog;
  readonly floor?: Floor;
  readonly shading?: Shading;
  /** Multiplies the light before PBR's tone mapping. */
  readonly exposure?: number;
  /** From a file. Without it, PBR has the built-in one, and Phong none. */
  readonly environment?: Environment;
}
