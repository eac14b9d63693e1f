import { quatd, vec3d } from 'wgpu-matrix';
import type { Sphere } from '../../rig/bounds/bounding-sphere.ts';
import { Box } from '../../rig/bounds/box.ts';
import { GOLDEN_FRACTION } from '../members/crowd-clips.ts';
import { ANIMATION_WORDS, Animation, clipOf, LAYERS, TARGET, weightOf } from '../members/layers.ts';
import { PLACEMENT_WORDS, Placement } from '../members/placement/placement-records.ts';
import { progress } from '../members/records.ts';
import { resized } from '../members/resized.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import { sortByPlace } from './sort-by-place.ts';

/** A crowd is sorted into at most this many cells, so that culling it takes the same time at any count. */
const MOST_CELLS = 2048;
/** Members that are added later fill cells of their own, up to this many. */
const MOST_ADDED_CELLS = 256;
/**
 * Where each field of a cell starts. The box holds the centres of its members' spheres. `skew` is the most by which
 * a member's scale can multiply the tangent of a pitch, or divide it: Infinity if one is not upright.
 */
export const Cell = { centre: 0, half: 3, stretch: 6, shown: 7, sortedGirth: 8, skew: 9, size: 10 } as const;
/** Each box holds at least so many seconds of its members' glides. */
const WINDOW = 0.5;
/** Members are sorted again when this share of the cells has grown to twice its girth. */
const MOST_SWOLLEN = 0.25;

const AT_REST = [-1];
const UNVARIED = [0];

const rotation = quatd.create();
const offset = vec3d.create();
const located = new Float64Array(4);

/** A crowd's members in small groups of neighbours, which WebGL2 culls and orders in their place. */
export class Cells {
  entry: CrowdEntry;
  count = 0;
  /** Members a cell. */
  readonly size: number;
  fields = new Float32Array();
  /** Cell by cell, and in each cell the visible ones first. */
  members: Uint32Array = new Uint32Array();
  /** For each cell of several members, the clips that they show, and their variants. */
  readonly clips: number[][] = [];
  readonly variants: number[][] = [];
  /** The first and the last time for which each cell's box holds. */
  #windows = new Float64Array();
  /** When the last glide or fade ends. */
  #lastArrival = -Infinity;
  #time = 0;
  /** The model's sphere, as the cells were fitted to it. */
  #boundingSphere: Sphere | undefined;
  #sorted = false;
  readonly #stale = new Set<number>();
  #allStale = true;
  /** Made when some members, but not all, are first edited. */
  #cellOf: Uint16Array | undefined;

  constructor(entry: CrowdEntry) {
    this.entry = entry;
    this.size = Math.ceil(entry.count / MOST_CELLS);
    this.#addMembers();
  }

  /** Sorting costs more than uploading, so the cells stay for a later table's entry, unless its count is too different. */
  follow(entry: CrowdEntry): this | undefined {
    const most = this.size * (MOST_CELLS + MOST_ADDED_CELLS);
    if (entry.count < this.entry.count || entry.count > most) return undefined;
    this.entry = entry;
    if (entry.count > this.members.length) this.#addMembers();
    return this;
  }

  #addMembers(): void {
    const [first, end] = [this.members.length, this.entry.count];
    this.count = Math.ceil(end / this.size);
    this.fields = resized(this.fields, Cell.size * this.count);
    this.#windows = resized(this.#windows, 2 * this.count);
    this.members = resized(this.members, end);
    for (let member = first; member < end; member++) this.members[member] = member;
    this.#cellOf = undefined;
    this.edited(first, end);
  }

  /** Notes an edit of the members from `first` to before `end`. */
  edited(first: number, end: number): void {
    this.#allStale ||= 2 * (end - first) > this.entry.count;
    if (this.#allStale) return;
    if (this.size > 1 && !this.#cellOf) {
      this.#cellOf = new Uint16Array(this.members.length);
      for (let place = 0; place < this.members.length; place++)
        this.#cellOf[this.members[place]] = place / this.size;
    }
    for (let member = first; member < end; member++) this.#stale.add(this.#cellOf?.[member] ?? member);
  }

  /** Whether meshes may be listed a cell at a time. Blended members must be in exact order. */
  get areTakenWhole(): boolean {
    return this.entry.blended.length === 0;
  }

  /** Fits the cells to the members as they are at `time`, and tells whether a list of them is out of date. */
  update(time: number): boolean {
    const stale = this.#stale;
    const haveMoved = time !== this.#time && Math.min(time, this.#time) < this.#lastArrival;
    this.#time = time;
    for (let cell = 0; this.#lastArrival > -Infinity && cell < this.count; cell++)
      if (time < this.#windows[2 * cell] || time > this.#windows[2 * cell + 1]) stale.add(cell);
    const { model } = this.entry.crowd;
    this.#allStale ||= model.boundingSphere !== this.#boundingSphere;
    this.#boundingSphere = model.boundingSphere;
    // Members that are looked at one by one are listed for one time alone.
    if (!this.#allStale && stale.size === 0) return haveMoved && !this.areTakenWhole;

    if (this.size > 1 && !this.#sorted) this.#sort(time);
    else {
      if (this.#allStale) this.#fitAll();
      else for (const cell of stale) this.#fit(cell);
      if (this.size > 1 && this.#areSwollen()) this.#sort(time);
    }
    this.#allStale = false;
    stale.clear();
    return true;
  }

  #girth(cell: number): number {
    const { fields } = this;
    const at = Cell.size * cell;
    const box = fields[at + Cell.half] + fields[at + Cell.half + 1] + fields[at + Cell.half + 2];
    return box + fields[at + Cell.stretch] * this.entry.crowd.model.boundingSphere.radius;
  }

  #areSwollen(): boolean {
    let swollen = 0;
    for (let cell = 0; cell < this.count; cell++)
      if (this.#girth(cell) > 2 * this.fields[Cell.size * cell + Cell.sortedGirth]) swollen++;
    return swollen > MOST_SWOLLEN * this.count;
  }

  #sort(time: number): void {
    const { placement: records } = this.entry.crowd;
    const places = new Float32Array(3 * this.entry.count);
    for (let member = 0; member < this.entry.count; member++) {
      records.locate(member, time, located);
      for (let axis = 0; axis < 3; axis++) places[3 * member + axis] = located[axis];
    }
    this.members = sortByPlace(places);
    this.#sorted = true;
    this.#cellOf = undefined;
    this.#fitAll();
    for (let cell = 0; cell < this.count; cell++)
      this.fields[Cell.size * cell + Cell.sortedGirth] = this.#girth(cell);
  }

  #fitAll(): void {
    this.#lastArrival = -Infinity;
    for (let cell = 0; cell < this.count; cell++) this.#fit(cell);
  }

  /** Grows `box` to hold a gliding or turning member's path through the window, whichever way it faces. Gives its arrival. */
  #addGlide(box: Box, at: number, sway: number, until: number): number {
    const { placement: records } = this.entry.crowd;
    const seconds = records.floats[at + Placement.glide];
    const elapsed = records.elapsed(at, this.#time);
    for (let end = 0; end < 2; end++) {
      const glided = progress(elapsed + end * (until - this.#time), seconds);
      const x = records.coordinate(at, 0, glided);
      const y = records.coordinate(at, 1, glided);
      const z = records.coordinate(at, 2, glided);
      box.add(x - sway, y - sway, z - sway).add(x + sway, y + sway, z + sway);
    }
    return this.#time - elapsed + seconds;
  }

  /** Adds the clips that a member shows in the window. Gives the time at which its fade ends. */
  #addClips(clips: number[], member: number): number {
    const { records } = this.entry.crowd.clips;
    const at = member * ANIMATION_WORDS;
    const fade = records.floats[at + Animation.fade];
    const end = fade > 0 ? fade - records.elapsed(at, 0) : -Infinity;
    for (let layer = at; layer < at + LAYERS; layer++) {
      const word = records.words[layer + Animation.layers];
      const shows = word & TARGET || (end > this.#time && weightOf(word) > 0);
      if (shows && !clips.includes(clipOf(word))) clips.push(clipOf(word));
    }
    return end;
  }

  #fit(cell: number): void {
    const { members, fields } = this;
    const { placement: records, model, appearance } = this.entry.crowd;
    const { floats, mover } = records;
    const { centre } = model.boundingSphere;
    const offCentre = Math.hypot(centre[0], centre[1], centre[2]);
    const box = new Box();
    // A wider cell can afford a longer window. Their lengths differ, so that each frame refits only a few cells.
    const seconds = WINDOW * Math.max(1, Math.sqrt(this.size) / 3) * (1 + ((cell * GOLDEN_FRACTION) % 1));
    const until = this.#time + seconds;
    const start = cell * this.size;
    const end = Math.min(start + this.size, members.length);
    let next = start;
    let stretch = 0;
    let skew = 1;
    let arrival = -Infinity;
    const plays = this.size > 1 && this.entry.crowd.clips.records.count > 0;
    const clips = plays ? [] : AT_REST;
    const variants = appearance && new Set<number>();
    for (let place = start; place < end; place++) {
      const member = members[place];
      const at = member * PLACEMENT_WORDS;
      if (!records.isVisible(at)) continue;
      members[place] = members[next];
      members[next++] = member;
      stretch = Math.max(stretch, records.stretch(at));
      skew = Math.max(skew, records.skew(at));
      if (appearance) variants?.add(appearance.variantOf(member));
      if (plays) arrival = Math.max(arrival, this.#addClips(clips, member));
      if (mover || records.isMoving(at)) {
        const sway = offCentre * records.stretch(at);
        arrival = Math.max(
          arrival,
          mover?.sweep(box, clips, member, this.#time, until, sway) ?? this.#addGlide(box, at, sway, until),
        );
        continue;
      }
      for (let axis = 0; axis < 3; axis++) offset[axis] = centre[axis] * floats[at + Placement.scale + axis];
      if (records.isTurned(at)) vec3d.transformQuat(offset, records.readRotation(at, rotation), offset);
      const goal = at + Placement.goal;
      box.add(floats[goal] + offset[0], floats[goal + 1] + offset[1], floats[goal + 2] + offset[2]);
    }
    const at = Cell.size * cell;
    for (let axis = 0; next > start && axis < 3; axis++) {
      fields[at + Cell.centre + axis] = (box.max[axis] + box.min[axis]) / 2;
      fields[at + Cell.half + axis] = (box.max[axis] - box.min[axis]) / 2;
    }
    fields[at + Cell.stretch] = stretch;
    fields[at + Cell.skew] = skew;
    fields[at + Cell.shown] = next - start;
    // Neighbours mostly show the same clips, and then share one list.
    const neighbours = this.clips[cell - 1];
    const isSame = neighbours?.length === clips.length && clips.every((clip) => neighbours.includes(clip));
    this.clips[cell] = isSame ? neighbours : clips;
    this.variants[cell] = variants ? [...variants] : UNVARIED;
    this.#windows[2 * cell] = Math.min(this.#time, arrival);
    this.#windows[2 * cell + 1] = arrival > this.#time ? until : Infinity;
    this.#lastArrival = Math.max(this.#lastArrival, arrival);
  }
}
