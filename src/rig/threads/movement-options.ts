// What the calls that move a crowd take. The page passes these on as they are, and src/engine/movement checks them.

/** Points in order, xyz each. */
export type Path = ArrayLike<number>;

/** Give `seconds` or `speed`. Each array has a value for each of the members, in their order. */
export interface PathOptions {
  /** Units a second along the path. */
  readonly speed?: number | ArrayLike<number>;
  /** How long every member takes to the end, or for one lap. */
  readonly seconds?: number;
  /** Of the arcs that round the corners, where there is room. By default half of each member's longest side. */
  readonly radius?: number;
  /** Whether members go from the last point to the first, and round again for good. False by default. */
  readonly loop?: boolean;
  /** Whether members turn about Y so that the model's `forward` points along the path. True by default. */
  readonly face?: boolean;
  /** How far to the right of the path each member keeps. */
  readonly offsets?: ArrayLike<number>;
  /** Puts each member so far along the path at once. Without these, each goes to the first point from where it is. */
  readonly distances?: ArrayLike<number>;
}

/** Heights on a regular grid. Between its points they are bilinear, and beyond its edges they stay as at the edge. */
export interface HeightField {
  /** Row after row, from the least z to the greatest. A row runs from the least x to the greatest. */
  readonly heights: ArrayLike<number>;
  /** How many heights make a row. By default the grid is square. */
  readonly columns?: number;
  /** Where the first height is. */
  readonly min: readonly [x: number, z: number];
  /** Where the last is. */
  readonly max: readonly [x: number, z: number];
}

/** What becomes of the way that a clip takes its root: it stays as in the file, is taken out, or moves the member. */
export type RootMotion = 'keep' | 'inPlace' | 'move';

/** Each array has a number for each clip, in rising order, but for `value`. */
export interface BlendSettings {
  /** One for all members, or one for each. `'speed'`, the default, is the speed of each one's glide or path. */
  readonly value?: 'speed' | number | ArrayLike<number>;
  /** In the model's units a second. By default those of `model.clips`. */
  readonly speeds?: ArrayLike<number>;
  /** In place of speeds: the value at which each clip shows alone. The clips then keep their own pace. */
  readonly thresholds?: ArrayLike<number>;
  /** Seconds of cross-fade or, for members that show these clips already, in which they reach the value. 0 by default. */
  readonly fade?: number;
}
