import { FRAME, type FrameData } from '../frame-data.ts';
import type { SheetFinder } from '../impostors/sheets/sheet-finder.ts';
import { MemberInView } from '../members/member-in-view.ts';
import { levelAt } from '../pack/packed-model.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import { Cell, type Cells } from './cells.ts';
import { DepthOrder } from './depth-order.ts';
import type { SeenList } from './seen-list.ts';

/** A crowd's meshes in the list of a view: level by level, nearest first. Its blended parts follow, farthest first. */
export interface MeshList {
  readonly first: number;
  /** How many take the draws of each phase. */
  readonly opaque: number;
  readonly blended: number;
  /** The number of members at each level. */
  readonly counts: readonly number[];
}

/** Impostors in the list of a view, farthest first. Specks take a word each, and others two. */
export interface ImpostorRun {
  readonly first: number;
  readonly count: number;
  readonly specks?: { readonly entry: CrowdEntry; readonly sizeClass: number };
}

/** They keep their memory from frame to frame. */
const [meshes, blended, specks, impostors] = Array.from({ length: 4 }, () => new DepthOrder());

/** How far the box of the cell at `at` reaches from its centre, along the unit vector at `axis` in `view`. */
function reachAlong(view: Float32Array, axis: number, fields: Float32Array, at: number): number {
  return (
    Math.abs(view[axis]) * fields[at + Cell.half] +
    Math.abs(view[axis + 1]) * fields[at + Cell.half + 1] +
    Math.abs(view[axis + 2]) * fields[at + Cell.half + 2]
  );
}

/**
 * Lists the members in one view, crowd by crowd. A cell is taken whole where it can be. Its members are looked at one
 * by one if they must be in exact order, or may be impostors that are larger than specks.
 */
export class CellCuller {
  readonly #view: Float32Array;
  readonly #levelScale: number;
  readonly #seen: SeenList;
  readonly #member: MemberInView;
  readonly #speckRuns: Required<ImpostorRun>[] = [];
  /** The member and the sheet's row of each impostor that is no speck. */
  readonly #found: number[] = [];

  constructor(view: FrameData, time: number, seen: SeenList) {
    this.#view = view.floats;
    this.#levelScale = view.floats[FRAME.levelScale];
    this.#seen = seen;
    this.#member = new MemberInView(view.floats, time);
  }

  addCrowd(cells: Cells, finder: SheetFinder | undefined): MeshList {
    const { entry, fields, count } = cells;
    const { levels } = entry.detail;
    const view = this.#view;
    const counts = levels.map(() => 0);
    const speckCounts: number[] = [];
    const takesPart = this.#levelScale === 1 || entry.crowd.shadows.castShadow;
    const takesCells = cells.areTakenWhole && !finder;
    for (let cell = 0, at = 0; cell < count; cell++, at += Cell.size) {
      const x = fields[at + Cell.centre] - view[FRAME.eye];
      const y = fields[at + Cell.centre + 1] - view[FRAME.eye + 1];
      const z = fields[at + Cell.centre + 2] - view[FRAME.eye + 2];
      const stretch = fields[at + Cell.stretch];
      const radius = stretch * entry.crowd.model.boundingSphere.radius;
      const shown = fields[at + Cell.shown];
      let inside = shown > 0 && takesPart;
      for (let plane = FRAME.planes; inside && plane < FRAME.planes + 24; plane += 4) {
        const clearance = view[plane] * x + view[plane + 1] * y + view[plane + 2] * z + view[plane + 3];
        inside = clearance >= -radius - reachAlong(view, plane, fields, at);
      }
      if (!inside) continue;
      const depth = view[FRAME.forward] * x + view[FRAME.forward + 1] * y + view[FRAME.forward + 2] * z;
      // The cell's nearest and largest member decides how all are drawn.
      const nearest = depth - radius - reachAlong(view, FRAME.forward, fields, at);
      const magnification =
        (stretch * view[FRAME.focalLength]) / (view[FRAME.perspective] ? Math.max(nearest, 0) : 1);
      const sizeClass = finder && cells.size > 1 ? finder.speckClass(magnification) : -1;
      if (finder && sizeClass >= 0 && this.#hasRings(cells, cell, finder, sizeClass, x, y, z)) {
        specks.add(sizeClass, -depth, cell);
        speckCounts[sizeClass] = shown + (speckCounts[sizeClass] ?? 0);
      } else if (takesCells) {
        const level = levelAt(levels, this.#levelScale * magnification);
        meshes.add(level, depth, cell);
        counts[level] += shown;
      } else this.#addMembers(cells, cell, finder, counts);
    }
    return this.#list(cells, takesCells, counts, speckCounts);
  }

  /** `x`, `y` and `z` are the cell's centre, from the eye. */
  #hasRings(
    { fields, clips, variants }: Cells,
    cell: number,
    finder: SheetFinder,
    sizeClass: number,
    x: number,
    y: number,
    z: number,
  ): boolean {
    const view = this.#view;
    const at = Cell.size * cell;
    const skew = fields[at + Cell.skew];
    if (skew === Infinity)
      return finder.hasRings(variants[cell], clips[cell], sizeClass, -Math.PI / 2, Math.PI / 2);
    // The eye's height above the members, and its distance along the ground, each give or take a margin.
    let [height, away, heightMargin, awayMargin] = [-y, Math.sqrt(x * x + z * z), 0, 0];
    if (view[FRAME.perspective]) {
      const offCentre = finder.offCentre * fields[at + Cell.stretch];
      heightMargin = fields[at + Cell.half + 1] + offCentre;
      awayMargin = fields[at + Cell.half] + fields[at + Cell.half + 2] + offCentre;
    } else {
      height = -view[FRAME.forward + 1];
      away = Math.sqrt(Math.max(1 - height * height, 0));
    }
    const [nearest, farthest] = [
      Math.max(away - awayMargin, 1e-30) / skew,
      (away + awayMargin) * skew + 1e-30,
    ];
    const [low, high] = [height - heightMargin, height + heightMargin];
    const lowest = Math.atan(low / (low < 0 ? nearest : farthest));
    return finder.hasRings(
      variants[cell],
      clips[cell],
      sizeClass,
      lowest,
      Math.atan(high / (high > 0 ? nearest : farthest)),
    );
  }

  #addMembers(
    { entry, members, fields, size }: Cells,
    cell: number,
    finder: SheetFinder | undefined,
    counts: number[],
  ): void {
    const seen = this.#member;
    const end = cell * size + fields[Cell.size * cell + Cell.shown];
    for (let place = cell * size; place < end; place++) {
      const member = members[place];
      if (!seen.select(entry.crowd, member)) continue;
      const row = finder?.rowFor(seen);
      if (row) {
        impostors.add(0, -seen.depth, this.#found.length / 2);
        this.#found.push(entry.firstMember + member, row);
        continue;
      }
      const level = levelAt(entry.detail.levels, this.#levelScale * seen.magnification);
      meshes.add(level, seen.depth, member);
      counts[level]++;
      const isFaded = (entry.crowd.appearance?.opacityOf(member) ?? 1) < 1;
      if (entry.hasBlendedParts || isFaded) blended.add(0, -seen.depth, member);
    }
  }

  #list(
    cells: Cells,
    areCells: boolean,
    counts: readonly number[],
    speckCounts: readonly number[],
  ): MeshList {
    const { entry } = cells;
    const seen = this.#seen;
    const first = seen.length;
    if (areCells) seen.addCells(cells, meshes.take(), false);
    else for (const member of meshes.take()) seen.add(entry.firstMember + member);
    const count = seen.length - first;
    for (const member of blended.take()) seen.add(entry.firstMember + member);
    let start = seen.length;
    const list = { first, opaque: count, blended: start - first - count, counts };
    speckCounts.forEach((count, sizeClass) => {
      this.#speckRuns.push({ first: start, count, specks: { entry, sizeClass } });
      start += count;
    });
    // A cell's members run along X and Z, so this puts most of them farthest first.
    seen.addCells(cells, specks.take(), this.#view[FRAME.forward] + this.#view[FRAME.forward + 2] > 0);
    return list;
  }

  /** Ends the list with the impostors that are no specks, in one order for all crowds. Gives the runs, farthest first. */
  finish(): ImpostorRun[] {
    const seen = this.#seen;
    const found = this.#found;
    const runs: ImpostorRun[] = this.#speckRuns.sort((a, b) => a.specks.sizeClass - b.specks.sizeClass);
    if (found.length > 0) runs.push({ first: seen.length, count: found.length / 2 });
    for (const index of impostors.take()) {
      seen.add(found[2 * index]);
      seen.add(found[2 * index + 1]);
    }
    seen.finish();
    return runs;
  }
}
