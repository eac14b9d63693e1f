import type { Bind } from '../../rig/binds.ts';
import type { Sphere } from '../../rig/bounds/bounding-sphere.ts';
import type { Slots, Texture } from '../../rig/material.ts';
import type { Bounds, Rig } from '../../rig/rig.ts';
import type { Rgb } from '../../view/color.ts';
import type { DecodedPicture } from './decode-pictures.ts';

export interface BatchTexture extends Required<Pick<Texture, 'wrap' | 'magnify' | 'minify' | 'mipmaps'>> {
  /** An index into the model's `pictures`. */
  readonly picture: number;
}

/** Everything but the vertices' own colour that decides how a triangle is drawn. */
export interface BatchMaterial {
  /** Bits of `Feature`. */
  readonly features: number;
  /** `Material` in shaders/engine/material.wgsl. */
  readonly material: readonly number[];
  readonly textures: Slots<BatchTexture>;
  /** The number of the material that another renderer draws it with. */
  readonly external?: number;
}

/** The triangles of all the parts that share a material: one draw for a whole crowd. */
export interface Batch extends BatchMaterial {
  /** Its place among the model's batches. */
  readonly index: number;
}

export interface Level {
  /** Pixels for one unit of the model, up to which the level may be shown. */
  readonly largestScale: number;
  /** The same, up to which it suits the compute rasteriser. 0 for never. */
  readonly smallScale: number;
  /** Where each batch's triangles are in the indices. */
  readonly ranges: readonly (readonly [firstIndex: number, indexCount: number])[];
}

/** A model's triangles, at one level of detail or several, from the nearest to the farthest. */
export interface Detail {
  readonly vertices: Uint32Array<ArrayBuffer>;
  readonly indices: Uint32Array<ArrayBuffer>;
  readonly levels: readonly Level[];
  /** The levels and their clusters, for shaders/engine/webgpu/detail.wgsl. */
  readonly rows: Uint32Array<ArrayBuffer>;
}

/** What to transfer when a detail is sent to another thread. */
export function buffersOf({ vertices, indices, rows }: Detail): ArrayBuffer[] {
  return [vertices.buffer, indices.buffer, rows.buffer];
}

/** A rig's hierarchy and curves for shaders/engine/model.wgsl. */
export interface PackedMotion {
  readonly rows: Uint32Array<ArrayBuffer>;
  /** The address of the table of binds that vertices use. */
  readonly meshBinds: number;
  /** The address of a table with one plain bind for each joint, for reading a pose back. */
  readonly jointBinds: number;
  /** The rig's index of each joint in that table. */
  readonly jointOrder: readonly number[];
  /** The palette entry of the first bind. */
  readonly firstBindEntry: number;
  /** Palette entries that a member needs while it is posed for drawing, and for reading back. */
  readonly stride: number;
  readonly jointStride: number;
}

/** What impostors are fitted to. */
export interface Hull {
  /** Of the figure's convex hull over all of a clip's time: xyz each. */
  readonly points: Float32Array;
  /** The mean of its outer vertices, in units a second. */
  readonly speed: number;
}

/** What it takes to recolour or hide one of the rig's parts, in single members. */
export interface PackedPart {
  readonly name: string;
  readonly material: string;
  readonly color: Rgb;
  readonly hasVertexColors: boolean;
  readonly glows: boolean;
}

/** A morph target of one part. */
export interface PackedTarget {
  readonly name: string;
  /** Its place among the palette's weights. */
  readonly weight: number;
  /** About the farthest that it moves a vertex, in the model's units. */
  readonly offset: number;
}

/**
 * A rig as flat arrays, ready for either back end. Its buffers and pictures move between threads uncopied.
 * An edit of clips or of the rest pose keeps the object, and replaces its motion, durations, bounds and sphere.
 */
export interface PackedModel {
  readonly name: string;
  readonly motion: PackedMotion;
  /** The rows of `motion` that an edit has rewritten since the GPU had them. */
  changedRows?: [first: number, end: number][];
  /** What the palette's transforms are made of, from `motion.firstBindEntry` on. */
  readonly binds: readonly Bind[];
  /** At first the model as it is. More levels may replace that later. */
  detail: Detail;
  /** Rows for `morphs` in shaders/engine/mesh/skin.wgsl. */
  readonly morphs: Uint32Array<ArrayBuffer>;
  readonly batches: readonly Batch[];
  readonly parts: readonly PackedPart[];
  readonly targets: readonly PackedTarget[];
  readonly pictures: readonly DecodedPicture[];
  /** The place of each picture among the rig's, of which some may not have been decoded. */
  readonly pictureSources: readonly number[];
  /** Of each clip, in seconds. */
  readonly durations: readonly number[];
  /** Of each clip over the ground, in units a second. */
  readonly speeds: readonly number[];
  /** What it was packed from, once the host has been told. */
  rig?: Rig;
  readonly restBounds: Bounds;
  readonly bounds: Bounds;
  readonly boundingSphere: Sphere;
  /** Of the rest pose, and then of each clip. They come later, and go with an edit of the motion. */
  hulls?: readonly Hull[];
}

/** The index of the coarsest level that may be shown at so many pixels for one unit. */
export function levelAt(levels: readonly Level[], magnification: number): number {
  let level = levels.length - 1;
  while (level > 0 && magnification > levels[level].largestScale) level--;
  return level;
}

export function triangleCount({ ranges }: Level): number {
  return ranges.reduce((sum, [, indexCount]) => sum + indexCount / 3, 0);
}
