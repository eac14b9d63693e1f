import { quatd } from 'wgpu-matrix';
import tileStructs from '../../../shaders/engine/impostors/tiles.wgsl?layout';
import memberStructs from '../../../shaders/engine/member.wgsl?layout';
import { DEFAULT_CAMERA, dot } from '../../view/camera.ts';
import { FrameData } from '../frame-data.ts';
import type { Stills } from '../gpu-engine.ts';
import { ANIMATION_WORDS, Animation, TARGET } from '../members/layers.ts';
import { LooksRecords } from '../members/looks.ts';
import { firstRow, memberRows, placesFor, streamHeader } from '../members/member-array.ts';
import {
  Flag,
  PLACEMENT_WORDS,
  Placement,
  PlacementRecords,
} from '../members/placement/placement-records.ts';
import { TimedRecords } from '../members/records.ts';
import type { Level } from '../pack/packed-model.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import { type AtlasShape, COLUMN_WIDTH } from './atlas-space.ts';
import { durationOfClip, partsOfClip } from './halfway-clips.ts';
import type { Sheet } from './sheets/sheet.ts';
import { classOfKey, clipOfKey, directionOfKey } from './sheets/sheet-key.ts';
import { GUTTER, SAMPLES_SIDE } from './sheets/sheet-layout.ts';
import { SIZE_CLASSES } from './size-classes.ts';
import { MOST_STILLS } from './table-rows.ts';

const LOOKS = memberStructs.Looks;
const TILES = tileStructs.Tiles.offsets;

/**
 * Pictures of one model, clip and size class that are made together. Each is a still member, turned and placed so that
 * one orthographic view shows them side by side. The ordinary shaders can then pose and skin them.
 */
export class BakeJob implements Stills {
  readonly entry: CrowdEntry;
  readonly level: Level;
  readonly view = new FrameData();
  count = 0;
  readonly #first: Sheet;
  readonly #mostPictures: number;
  readonly #placement = new PlacementRecords();
  readonly #animation = new TimedRecords(memberStructs.Animation);
  readonly #looks = new LooksRecords();
  /** `Tiles` in shaders/engine/impostors/tiles.wgsl. */
  readonly tiles = new Float32Array(tileStructs.Tiles.words);
  /** Where the next picture goes among the samples, and where its row ends. */
  #x = 0;
  #y = 0;
  #rowEnd = 0;

  constructor(first: Sheet, atlas: AtlasShape, paletteEntries: number) {
    const { owner, key, layout } = first;
    const { samples } = SIZE_CLASSES[classOfKey(key)];
    this.entry = owner.entry;
    this.level = owner.levelFor(key);
    this.#first = first;
    this.#mostPictures = Math.min(MOST_STILLS, Math.floor(paletteEntries / owner.model.motion.stride));
    this.#placement.resize(this.#mostPictures);
    this.#animation.resize(this.#mostPictures);
    this.#looks.resize(this.#mostPictures);
    const { appearance } = owner.entry.crowd;
    const record = appearance?.rowOf(appearance.exampleOf(owner.variant)) ?? 0;
    for (let still = 0; still < this.#mostPictures; still++)
      this.#looks.words[still * LOOKS.words + LOOKS.offsets.appearance] = record;
    this.tiles.set([atlas.columns * COLUMN_WIDTH, atlas.height], TILES.atlasSize);
    this.tiles[TILES.samplesSide] = SAMPLES_SIDE;
    this.tiles[TILES.taps] = samples / 2;
    const depth = layout.depthRadius * layout.samplesAUnit;
    const [eye, target] = [[0, 0, depth] as const, [0, 0, 0] as const];
    const lens = { projection: 'orthographic', height: SAMPLES_SIDE, near: 0, far: 2 * depth } as const;
    this.view.setView({ ...DEFAULT_CAMERA, ...lens, eye, target }, 1, [SAMPLES_SIDE, SAMPLES_SIDE]);
  }

  /** Adds the sheet's next picture, unless the job is full or for another kind of sheet. */
  add(sheet: Sheet): boolean {
    const { owner, key, layout, place, baked: step } = sheet;
    const first = this.#first;
    const isAlike = owner === first.owner && key >> 15 === first.key >> 15 && sheet.hulls === first.hulls;
    if (!isAlike || this.count === this.#mostPictures) return false;
    const { width, height, picturesARow, stepsASecond, samplesAUnit } = layout;
    const drawn = [layout.wide * samplesAUnit, layout.high * samplesAUnit];
    const [wide, high] = drawn.map((side) => side + 2 * GUTTER);
    if (this.#x + wide > SAMPLES_SIDE) [this.#x, this.#y] = [0, this.#rowEnd];
    if (this.#y + high > SAMPLES_SIDE) return false;
    const [left, top] = [
      place.x + width * (step % picturesARow),
      place.y + height * Math.floor(step / picturesARow),
    ];
    this.tiles.set(
      [this.#x + GUTTER, this.#y + GUTTER, left, top, ...drawn, width, height],
      TILES.rectangles + 8 * this.count,
    );
    this.#place(sheet, this.#x + (wide - SAMPLES_SIDE) / 2, (SAMPLES_SIDE - high) / 2 - this.#y);
    this.#pose(clipOfKey(key), step / stepsASecond);
    this.#x += wide;
    this.#rowEnd = Math.max(this.#rowEnd, this.#y + high);
    this.count++;
    return true;
  }

  /** The parts of a halfway clip weigh the same, and are in step. */
  #pose(clip: number, time: number): void {
    const { durations } = this.#first.owner;
    const phase = time / (durationOfClip(durations, clip) || 1);
    partsOfClip(durations, clip).forEach((part, layer) => {
      const at = this.count * ANIMATION_WORDS + layer;
      this.#animation.words[at + Animation.layers] = (part + 1) | TARGET;
      this.#animation.floats[at + Animation.times] = phase * (durations[part] ?? 0);
    });
  }

  /** Turns the next still to the sheet's direction, and puts its middle at a point of the view. */
  #place({ key, layout }: Sheet, x: number, y: number): void {
    const records = this.#placement;
    const at = this.count * PLACEMENT_WORDS;
    const { right, up, toward, middle, samplesAUnit: scale } = layout;
    const { pitch, yaw } = directionOfKey(key);
    const position = [right, up, toward].map((axis, i) => [x, y, 0][i] - scale * dot(middle, axis));
    records.setFloats(at + Placement.position, position, 0);
    records.setFloats(at + Placement.goal, position, 0);
    records.setFloats(at + Placement.scale, [scale, scale, scale], 0);
    records.setRotation(at, quatd.fromEuler(pitch, -yaw, 0, 'xyz'), 0);
    records.words[at + Placement.state] = Flag.HAS_ANIMATION | Flag.HAS_LOOKS;
  }

  get members(): Uint32Array<ArrayBuffer> {
    const places = placesFor(this.count);
    const header = streamHeader(places);
    const words = new Uint32Array(4 * memberRows(places));
    words.set(header);
    for (const [stream, records] of [
      ['placement', this.#placement],
      ['animation', this.#animation],
      ['looks', this.#looks],
    ] as const)
      words.set(
        records.words.subarray(0, this.count * records.layout.words),
        4 * firstRow(header, stream, 0),
      );
    return words;
  }
}
