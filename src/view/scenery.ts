import type { Rgba } from './color.ts';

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

/** What surrounds the crowds. It is replaced, never changed in place. */
export interface Scenery {
  /** Whether the first directional light casts them. */
  readonly shadows: boolean;
  readonly fog?: Fog;
  readonly floor?: Floor;
}
