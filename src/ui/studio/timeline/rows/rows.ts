import { computed, signal } from '@preact/signals';
import { CAMERA, hasSameLanes, type Lane, lanesOf } from '../../../../project/keys/lanes.ts';
import { channelTitle } from '../../../../project/keys/traces.ts';
import { jointTitle } from '../../../../project/names.ts';
import type { ProjectClip } from '../../../../project/project.ts';
import { parentsFirst } from '../../../../rig/hierarchy.ts';
import { IS_TOUCH } from '../../controls/touch.ts';
import type { Studio } from '../../studio.ts';

/** In CSS pixels. */
export const ROW_HEIGHT = IS_TOUCH ? 28 : 20;

export interface SheetRow {
  readonly id: string;
  readonly kind: 'summary' | 'camera' | 'joint' | 'channel';
  readonly name: string;
  readonly lanes: readonly Lane[];
  readonly joint?: number;
}

/** The dope sheet's rows: the camera, then each joint in the outliner's order, with its channels if it is opened. */
export class Rows {
  readonly #studio: Studio;
  readonly opened = signal<ReadonlySet<number>>(new Set());
  readonly #joints = computed(() => this.#studio.project.value.joints);
  readonly #order = computed(() => parentsFirst(this.#joints.value));
  /** A version of the clip with the present channels. Changing keys alone leaves the rows as they are. */
  readonly #clip = computed((): ProjectClip => {
    const clip = this.#studio.clip.value;
    if (!this.#laidOut || !hasSameLanes(clip, this.#laidOut)) this.#laidOut = clip;
    return this.#laidOut;
  });
  #laidOut: ProjectClip | undefined;
  readonly #lanesByJoint = computed(() => {
    const lanes = this.#joints.value.map((): Lane[] => []);
    for (const [lane, { joint }] of this.#clip.value.channels.entries()) lanes[joint].push(lane);
    return lanes;
  });

  readonly summary = computed(
    (): SheetRow => ({
      id: 'all',
      kind: 'summary',
      name: 'All keys',
      lanes: lanesOf(this.#clip.value),
    }),
  );
  readonly list = computed((): SheetRow[] => {
    const { channels, camera } = this.#clip.value;
    const rows: SheetRow[] = [
      { id: 'camera', kind: 'camera', name: 'Camera', lanes: camera ? [CAMERA] : [] },
    ];
    for (const joint of this.#order.value) {
      const lanes = this.#lanesByJoint.value[joint];
      const name = jointTitle(this.#joints.value, joint);
      rows.push({ id: `${joint}`, kind: 'joint', name, lanes, joint });
      if (!this.opened.value.has(joint)) continue;
      for (const [n, lane] of lanes.entries()) {
        rows.push({
          id: `${joint} ${n}`,
          kind: 'channel',
          name: channelTitle(channels[lane]),
          lanes: [lane],
          joint,
        });
      }
    }
    return rows;
  });

  constructor(studio: Studio) {
    this.#studio = studio;
    computed(() => `${studio.opened.value} ${this.#joints.value.length}`).subscribe(() => {
      this.opened.value = new Set();
    });
  }

  lanesOf(joints: readonly number[]): Lane[] {
    return joints.flatMap((joint) => this.#lanesByJoint.value[joint] ?? []);
  }

  /** The lanes of the selected joints, or all if these have none. */
  lanesInHand(): readonly Lane[] {
    const own = this.lanesOf(this.#studio.selection.value);
    return own.length > 0 ? own : this.summary.value.lanes;
  }

  toggleOpen(joint: number): void {
    const opened = new Set(this.opened.value);
    if (!opened.delete(joint)) opened.add(joint);
    this.opened.value = opened;
  }

  /** Selects a joint; with `extend`, all from the first selected to it. Undefined is the camera's row. */
  choose(joint: number | undefined, extend: boolean): void {
    if (joint === undefined) this.#studio.select([]);
    else this.#studio.selectIn(this.#order.value, joint, extend);
  }

  /** Goes to the joint above (-1) or below (1). */
  step(way: -1 | 1, extend: boolean): void {
    const order = this.#order.value;
    const at = order.indexOf(this.#studio.active.value ?? -1) + way;
    if (at < order.length && (at >= 0 || !extend)) this.choose(order[at], extend);
  }
}
