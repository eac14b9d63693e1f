import { centreOf, longestSide } from '../../../rig/bounds/box.ts';
import { type Level, levelAt, type PackedModel, triangleCount } from '../../pack/packed-model.ts';
import type { CrowdEntry } from '../../scene/crowd-table.ts';
import type { AtlasPlace } from '../atlas-space.ts';
import { SIZE_CLASSES } from '../size-classes.ts';
import { classOfKey, type RestFigure } from './sheet-key.ts';
import type { SheetLayout } from './sheet-layout.ts';

/** One clip of a model, seen from one direction at one size: a picture for each step of time. */
export interface Sheet {
  readonly owner: ModelSheets;
  readonly key: number;
  readonly layout: SheetLayout;
  /** What `layout` was fitted to. */
  readonly hulls: PackedModel['hulls'];
  readonly place: AtlasPlace;
  /** How many of its pictures are in the atlas. */
  baked: number;
  /** Its row in the table, once it is whole. Until then 0. */
  row: number;
}

/** A key that members have had lately. */
export interface Demand {
  readonly owner: ModelSheets;
  readonly key: number;
  /** About how many had it in the last frame, and the most of late, which decays. */
  now: number;
  recent: number;
  /** Made when first needed. Null if no sheet can be made. */
  layout?: SheetLayout | null;
  /** The sheet that is being made for it. */
  pending?: Sheet;
}

/** A triangle costs about as much as so many fragments, on any GPU, to within a small factor. */
export const FRAGMENTS_A_TRIANGLE = 16;

/** A model's sheets, by the variant of its members' appearance. */
export type VariantSheets = Map<number, ModelSheets>;

/** What the cache has and wants of one variant of a model, as its motion is now. */
export class ModelSheets implements RestFigure {
  readonly middle: RestFigure['middle'];
  readonly size: number;
  readonly model: PackedModel;
  /** An edit of the motion replaces these. */
  readonly durations: readonly number[];
  hulls: PackedModel['hulls'];
  readonly variant: number;
  /** How far its morph weights may take it beyond the hulls. */
  readonly margin: number;
  /** A crowd that has such members, and how many all crowds have. */
  entry: CrowdEntry;
  members = 0;
  /** The whole ones, by key. */
  readonly sheets = new Map<number, Sheet>();
  /** The keys of the rings of specks whose sheets are all whole. */
  readonly rings = new Set<number>();
  readonly demands = new Map<number, Demand>();

  constructor(entry: CrowdEntry, variant: number) {
    const { model, appearance } = entry.crowd;
    this.variant = variant;
    this.margin = appearance?.marginOf(appearance.exampleOf(variant)) ?? 0;
    this.middle = centreOf(model.restBounds);
    this.size = longestSide(model.restBounds);
    this.model = model;
    this.durations = model.durations;
    this.hulls = model.hulls;
    this.entry = entry;
  }

  /** The mesh that a figure of a key's size would be drawn with, and that its pictures are made from. */
  levelFor(key: number): Level {
    const { levels } = this.entry.detail;
    return levels[levelAt(levels, (2 * SIZE_CLASSES[classOfKey(key)].texels) / this.size)];
  }

  /** In triangles: what a frame saves on one member, and what one picture costs to make. */
  saving(key: number): number {
    return triangleCount(this.levelFor(key)) - 2;
  }

  pictureCost(key: number, { wide, high, samplesAUnit }: SheetLayout): number {
    const samples = wide * high * samplesAUnit ** 2;
    return triangleCount(this.levelFor(key)) + samples / 2 / FRAGMENTS_A_TRIANGLE;
  }
}
