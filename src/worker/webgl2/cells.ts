import { quatd, vec3d } from 'wgpu-matrix';
import { Box, centreOf, sizeOf } from '../../rig/box.ts';
import type { Frame } from '../backend.ts';
import { FRAME } from '../frame-data.ts';
import { Field, MEMBER_WORDS, progress } from '../scene/member-records.ts';
import type { Troupe } from '../scene/roster.ts';

/** A crowd has at most this many cells, so that culling it takes the same time at any count. */
const MOST_CELLS = 2048;
/** A sort key is a float64 that holds a rank times this, plus an index. */
const INDICES = 2 ** 20;
const DEPTHS = 2 ** 29;
/** Centre, half of the size, and a radius around that box. */
const CELL_FLOATS = 7;

/** Puts two zero bits between each of ten. */
function spreadBits(value: number): number {
  let bits = (value | (value << 16)) & 0x030000ff;
  bits = (bits | (bits << 8)) & 0x0300f00f;
  bits = (bits | (bits << 4)) & 0x030c30c3;
  return (bits | (bits << 2)) & 0x09249249;
}

/** Sorts members along a Z-order curve, on which neighbours in the list are neighbours in space. */
function sortByPlace(members: Uint32Array, floats: Float32Array): void {
  const box = new Box();
  for (const member of members) {
    const at = member * MEMBER_WORDS + Field.position;
    box.add(floats[at], floats[at + 1], floats[at + 2]);
  }
  const steps = 1023 / (Math.max(...sizeOf(box)) || 1);
  const keys = new Float64Array(members).map((member) => {
    let code = 0;
    for (let axis = 0; axis < 3; axis++) {
      code |=
        spreadBits((floats[member * MEMBER_WORDS + Field.position + axis] - box.min[axis]) * steps) << axis;
    }
    return code * INDICES + member;
  });
  members.set(keys.sort().map((key) => key % INDICES));
}

const rotation = quatd.create();
const offset = vec3d.create();

/** A crowd's visible members in small groups of neighbours, which WebGL2 culls and orders in their place. */
export class Cells {
  /** Whether the order of the members changes by itself. */
  readonly drifting: boolean = false;
  readonly #placements: number;
  readonly #troupe: Troupe;
  /** Indices among all the stage's members, cell by cell. */
  readonly #members: Uint32Array;
  readonly #size: number;
  readonly #bounds: Float64Array;
  readonly #keys: Float64Array;

  constructor(troupe: Troupe) {
    const { records, model } = troupe.crowd;
    const { floats } = records;
    const members = Uint32Array.from({ length: troupe.count }, (_, member) => member).filter((member) =>
      records.isVisible(member * MEMBER_WORDS),
    );
    // Blended members must be in exact order, so each is a cell.
    const size = troupe.blended.length > 0 ? 1 : Math.ceil(members.length / MOST_CELLS) || 1;
    if (size > 1) sortByPlace(members, floats);
    this.#troupe = troupe;
    this.#placements = troupe.crowd.placements;
    this.#size = size;
    this.#keys = new Float64Array(Math.ceil(members.length / size));
    this.#bounds = new Float64Array(CELL_FLOATS * this.#keys.length);
    for (let cell = 0; cell < this.#keys.length; cell++) {
      const box = new Box();
      let stretch = 0;
      for (const member of members.subarray(cell * size, (cell + 1) * size)) {
        const at = member * MEMBER_WORDS;
        for (let axis = 0; axis < 3; axis++)
          offset[axis] = model.reach.centre[axis] * floats[at + Field.scale + axis];
        if (records.isTurned(at)) vec3d.transformQuat(offset, records.readRotation(at, rotation), offset);
        for (const from of [at + Field.position, at + Field.goal]) {
          box.add(floats[from] + offset[0], floats[from + 1] + offset[1], floats[from + 2] + offset[2]);
        }
        stretch = Math.max(stretch, records.stretch(at));
        this.drifting ||= troupe.blended.length > 0 && floats[at + Field.glide] > 0;
      }
      this.#bounds.set(
        [...centreOf(box), ...sizeOf(box).map((side) => side / 2), stretch * model.reach.radius],
        CELL_FLOATS * cell,
      );
    }
    this.#members = members.map((member) => troupe.firstMember + member);
  }

  /** Whether the cells still hold after an edit. Any edit restarts a glide from where it has got to. */
  get outlastsEdit(): boolean {
    return !this.drifting && this.#placements === this.#troupe.crowd.placements;
  }

  /** How much deeper than the middle of its glide a cell's one member is. */
  #drift(cell: number, { time, data }: Frame): number {
    const { records } = this.#troupe.crowd;
    const at = (this.#members[cell] - this.#troupe.firstMember) * MEMBER_WORDS;
    const glided = progress(records.elapsed(at, time), records.floats[at + Field.glide]);
    let depth = 0;
    for (let axis = 0; axis < 3; axis++) {
      depth +=
        data.floats[FRAME.forward + axis] *
        (records.coordinate(at, axis, glided) - records.coordinate(at, axis, 0.5));
    }
    return depth;
  }

  /** Lists the members of the cells in view in `seen` from `first` on, level by level and nearest first. Gives the number at each level. */
  cull(frame: Frame, seen: Uint32Array, first: number): number[] {
    const { crowd, detail } = this.#troupe;
    const view = frame.data.floats;
    const bounds = this.#bounds;
    const keys = this.#keys;
    // The far plane's last term is its distance from the eye.
    const depthSteps = DEPTHS / 4 / view[FRAME.planes + 23];
    let found = 0;
    for (let cell = 0, at = 0; cell < keys.length; cell++, at += CELL_FLOATS) {
      const x = bounds[at] - view[FRAME.eye];
      const y = bounds[at + 1] - view[FRAME.eye + 1];
      const z = bounds[at + 2] - view[FRAME.eye + 2];
      let inside = true;
      for (let plane = FRAME.planes; inside && plane < FRAME.planes + 24; plane += 4) {
        const reach =
          Math.abs(view[plane]) * bounds[at + 3] +
          Math.abs(view[plane + 1]) * bounds[at + 4] +
          Math.abs(view[plane + 2]) * bounds[at + 5] +
          bounds[at + 6];
        inside = view[plane] * x + view[plane + 1] * y + view[plane + 2] * z + view[plane + 3] >= -reach;
      }
      if (!inside) continue;
      const depth =
        view[FRAME.forward] * x +
        view[FRAME.forward + 1] * y +
        view[FRAME.forward + 2] * z +
        (this.drifting ? this.#drift(cell, frame) : 0);
      // The cell's nearest and largest member decides its level.
      const nearest =
        depth -
        bounds[at + 6] -
        Math.abs(view[FRAME.forward]) * bounds[at + 3] -
        Math.abs(view[FRAME.forward + 1]) * bounds[at + 4] -
        Math.abs(view[FRAME.forward + 2]) * bounds[at + 5];
      const stretch = bounds[at + 6] / crowd.model.reach.radius;
      const magnification =
        (stretch * view[FRAME.focalLength]) / (view[FRAME.perspective] ? Math.max(nearest, 0) : 1);
      let level = detail.levels.length - 1;
      while (level > 0 && magnification > detail.levels[level].largestScale) level--;
      const rank = Math.floor(Math.min(Math.max(depth * depthSteps + DEPTHS / 2, 0), DEPTHS - 1));
      keys[found++] = (level * DEPTHS + rank) * INDICES + cell;
    }
    const members = this.#members;
    const counts = detail.levels.map(() => 0);
    let next = first;
    for (const key of keys.subarray(0, found).sort()) {
      const start = (key - Math.floor(key / INDICES) * INDICES) * this.#size;
      const end = Math.min(start + this.#size, members.length);
      for (let index = start; index < end; index++) seen[next++] = members[index];
      counts[Math.floor(key / INDICES / DEPTHS)] += end - start;
    }
    return counts;
  }
}
