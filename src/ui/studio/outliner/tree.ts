import { computed, signal } from '@preact/signals';
import { parentsFirst } from '../../../rig/hierarchy.ts';
import { matchNames } from '../../../rig/retarget/match/match-names.ts';
import { parentTo } from '../rigging/rig-actions.ts';
import type { Studio } from '../studio.ts';

export interface TreeRow {
  readonly joint: number;
  readonly name: string;
  readonly depth: number;
  /** Undefined for a joint with no children. */
  readonly isOpen: boolean | undefined;
}

/** The outliner's rows, and the moves among them. */
export class Tree {
  readonly studio: Studio;
  readonly renaming = signal<number | undefined>(undefined);
  readonly #closed = signal<ReadonlySet<number>>(new Set());
  readonly joints = computed(() => this.studio.project.value.joints);
  readonly rows = computed((): TreeRow[] => {
    const joints = this.joints.value;
    const closed = this.#closed.value;
    const parents = new Set(joints.map(({ parent }) => parent));
    const depths = new Map([[-1, -1]]);
    return parentsFirst(joints).flatMap((joint) => {
      const { name, parent } = joints[joint];
      const above = depths.get(parent);
      if (above === undefined || closed.has(parent)) return [];
      depths.set(joint, above + 1);
      return { joint, name, depth: above + 1, isOpen: parents.has(joint) ? !closed.has(joint) : undefined };
    });
  });

  constructor(studio: Studio) {
    this.studio = studio;
    let last = { opened: studio.opened.peek(), joints: this.joints.peek() };
    computed(() => ({ opened: studio.opened.value, joints: this.joints.value })).subscribe((now) => {
      const before = last;
      last = now;
      if (now.opened === before.opened && now.joints.length === before.joints.length) return;
      // Deleting a joint, or undoing that, gives others new numbers.
      const closed = now.opened === before.opened ? [...this.#closed.peek()] : [];
      const numbers = closed.length > 0 ? matchNames(before.joints, now.joints) : undefined;
      this.#closed.value = new Set(closed.flatMap((joint) => numbers?.get(joint) ?? []));
      this.renaming.value = undefined;
    });
    computed(() => [studio.active.value, this.joints.value] as const).subscribe(([active, joints]) => {
      for (let above = joints[active ?? -1]?.parent ?? -1; above >= 0; above = joints[above].parent) {
        this.setOpen(above, true);
      }
    });
  }

  rowOf(joint: number | undefined): number {
    return this.rows.value.findIndex((row) => row.joint === joint);
  }

  setOpen(joint: number, isOpen: boolean): void {
    if (this.#closed.peek().has(joint) !== isOpen) return;
    const closed = new Set(this.#closed.peek());
    if (!closed.delete(joint)) closed.add(joint);
    this.#closed.value = closed;
  }

  /** Selects the row; with `extend`, all from the first selected to it. */
  goTo(row: number, extend = false): void {
    const rows = this.rows.value;
    if (rows.length === 0) return;
    const order = rows.map(({ joint }) => joint);
    this.studio.selectIn(order, order[Math.min(Math.max(row, 0), order.length - 1)], extend);
  }

  /** Does what a key does in a tree. Returns false for a key that does nothing here. */
  press({ key, shiftKey, altKey }: KeyboardEvent): boolean {
    const at = this.rowOf(this.studio.active.value);
    const row = this.rows.value[at];
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: Infinity }[key];
    if (to !== undefined) this.goTo(to, shiftKey);
    else if (!row || altKey) return false;
    else if (key === 'Enter') this.renaming.value = row.joint;
    else if (key === 'ArrowRight') this.setOpen(row.joint, true);
    else if (key === 'ArrowLeft' && row.isOpen) this.setOpen(row.joint, false);
    else if (key === 'ArrowLeft' && row.depth > 0) this.studio.select([this.joints.value[row.joint].parent]);
    else return false;
    return true;
  }

  /** Parents the selection to the sibling above it, or to its grandparent. */
  shift(way: 'in' | 'out'): void {
    const selection = this.studio.selection.value;
    const joints = this.joints.value;
    const first = this.rows.value.findIndex(({ joint }) => selection.includes(joint));
    const parent = joints[this.rows.value[first]?.joint]?.parent;
    const sibling = this.rows.value.findLast(
      ({ joint }, row) => row < first && joints[joint].parent === parent,
    );
    const target = way === 'in' ? sibling?.joint : joints[parent]?.parent;
    if (target !== undefined) parentTo(this.studio, selection, target);
  }
}
