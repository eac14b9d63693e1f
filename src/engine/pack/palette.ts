import { type Bind, rigidBind } from '../../rig/binds.ts';
import { parentsFirst } from '../../rig/hierarchy.ts';
import type { Rig } from '../../rig/rig.ts';

const keyOf = ({ joint, inverse }: Bind): string => `${joint} ${inverse.join()}`;

/** What each entry of a member's palette holds: its tint, its morph weights in fours, then a transform a bind. */
export class Palette {
  /** The rig's joints in the order that the GPU walks them. */
  readonly order: readonly number[];
  /** Each joint's place in `order`. */
  readonly places: number[] = [];
  /** Each joint's first group of morph weights. */
  readonly firstGroups: number[] = [];
  readonly weightGroups: number = 0;
  /** Without repeats, in walking order. */
  readonly binds: readonly Bind[];
  readonly #entries: Map<string, number>;

  /** `used` are the binds that some vertex follows. */
  constructor(rig: Rig, used: readonly Bind[]) {
    this.order = parentsFirst(rig.joints);
    for (const [place, joint] of this.order.entries()) this.places[joint] = place;
    for (const { weights = [] } of rig.joints) {
      this.firstGroups.push(this.weightGroups);
      this.weightGroups += Math.ceil(weights.length / 4);
    }
    const distinct = [...new Map(used.map((bind) => [keyOf(bind), bind]))];
    distinct.sort(([, a], [, b]) => this.places[a.joint] - this.places[b.joint]);
    this.binds = distinct.map(([, bind]) => bind);
    this.#entries = new Map(distinct.map(([key], index) => [key, this.firstBindEntry + index]));
  }

  get firstBindEntry(): number {
    return 1 + this.weightGroups;
  }

  /** A plain bind for each joint, in walking order. */
  get jointBinds(): Bind[] {
    return this.order.map(rigidBind);
  }

  /** A bind that no vertex follows has no entry of its own. */
  entryOf(bind: Bind): number {
    return this.#entries.get(keyOf(bind)) ?? this.firstBindEntry;
  }
}
