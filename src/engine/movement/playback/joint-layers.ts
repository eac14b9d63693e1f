import structs from '../../../../shaders/engine/movement/joint_layers.wgsl?layout';
import type { Rig } from '../../../rig/rig.ts';
import { CrowdClips } from '../../members/crowd-clips.ts';
import type { CrowdState } from '../../members/crowd-state.ts';
import { ANIMATION_WORDS, Animation, clipOf, LAYERS, TARGET, weightOf } from '../../members/layers.ts';
import type { Records } from '../../members/records.ts';
import { createRows } from '../rows.ts';
import { OneShots } from './one-shots.ts';

/** As `Block` in shaders/engine/movement/block.wgsl has room for. */
export const MOST_LAYERS = 8;

/** Clips for each member, and those that they go back to. */
export interface Player {
  readonly clips: CrowdClips;
  readonly oneShots: OneShots;
}

/** In its clips, the rest pose stands for what lies beneath. */
export interface JointLayer extends Player {
  /** The highest joint that it covers, by its index and its name. -1 covers all. */
  joint: number;
  name: string;
  readonly isAdditive: boolean;
  /** All that it covers, in depth-first order. */
  joints: readonly number[];
}

/** When a layer last shows in a member, or Infinity. */
function endOf({ clips: { records } }: Player, member: number): number {
  const at = member * ANIMATION_WORDS;
  let end = -Infinity;
  for (let slot = at; slot < at + LAYERS; slot++) {
    const word = records.words[slot + Animation.layers];
    if (clipOf(word) < 0) continue;
    if (word & TARGET) return Infinity;
    if (weightOf(word) > 0) end = records.floats[at + Animation.fade] - records.elapsed(at, 0);
  }
  return end;
}

/** What a crowd's members play from a joint down, over their own clips. */
export class JointLayers {
  /** In the order that they apply: larger ones first, and additive ones last. */
  all: JointLayer[] = [];
  /** As shaders/engine/movement/joint_layers.wgsl reads it. */
  table: Records | undefined;
  readonly #crowd: CrowdState;

  constructor(crowd: CrowdState) {
    this.#crowd = crowd;
  }

  find(joint: number, isAdditive: boolean): JointLayer | undefined {
    return this.all.find((layer) => layer.joint === joint && layer.isAdditive === isAdditive);
  }

  /** Those that some member shows at `time` or later. */
  inUse(time: number): JointLayer[] {
    return this.all.filter((layer) => {
      for (let member = 0; member < this.#crowd.count; member++) if (endOf(layer, member) > time) return true;
      return layer.oneShots.due.next < Infinity;
    });
  }

  /** The new layer takes the place of any that are out of use, and has the members' speeds and time offsets. */
  add(joint: number, isAdditive: boolean, time: number): JointLayer {
    const crowd = this.#crowd;
    const clips = new CrowdClips(crowd, { clip: -1, loop: true }, time);
    const { floats } = crowd.clips.records;
    clips.join(0, {
      speeds: new Float32Array(crowd.count).map(
        (_, member) => floats[member * ANIMATION_WORDS + Animation.speed],
      ),
    });
    for (let member = 0; member < crowd.count; member++) {
      const offset = crowd.clips.offsetOf(member);
      if (offset !== undefined)
        clips.set(
          'timeOffsets',
          { first: member, count: 1, values: Float32Array.of(offset), stride: 0 },
          time,
        );
    }
    const name = crowd.model.rig?.joints[joint]?.name ?? '';
    const layer = { clips, oneShots: new OneShots(clips), joint, name, isAdditive, joints: [] };
    this.all = [...this.inUse(time), layer];
    this.followModel();
    return layer;
  }

  /** Finds each layer's joint again, by its name or else its index, and lays out the table. */
  followModel(): void {
    const { rig, motion } = this.#crowd.model;
    if (!rig || this.all.length === 0) return;
    const order = motion.jointOrder;
    for (const layer of this.all) {
      const named = rig.joints.findIndex(({ name }) => name === layer.name);
      if (layer.joint >= 0 && rig.joints[layer.joint]?.name !== layer.name && named >= 0) layer.joint = named;
      const covered = new Set([layer.joint]);
      for (const joint of order) if (covered.has(rig.joints[joint].parent)) covered.add(joint);
      layer.joints = order.filter((joint) => covered.has(joint));
    }
    this.all.sort((a, b) => Number(a.isAdditive) - Number(b.isAdditive) || b.joints.length - a.joints.length);
    this.table = this.#layOut(rig, order);
  }

  #layOut(rig: Rig, order: readonly number[]): Records {
    const { offsets: Layer } = structs.Layer;
    const groups = rig.joints.flatMap(({ weights = [] }, joint) =>
      weights.length > 0 ? Array(Math.ceil(weights.length / 4)).fill(order.indexOf(joint)) : [],
    );
    const table = createRows(1 + this.all.length + Math.ceil(groups.length / 4));
    table.words[0] = this.all.length;
    for (const [index, { joints, isAdditive }] of this.all.entries()) {
      const [at, first] = [4 * (index + 1), Math.max(order.indexOf(joints[0]), 0)];
      table.words[at + Layer.firstJoint] = first;
      table.words[at + Layer.endJoint] = first + joints.length;
      table.words[at + Layer.isAdditive] = Number(isAdditive);
    }
    table.words.set(groups, 4 * (1 + this.all.length));
    return table;
  }

  /** Whether any shows in a member. */
  cover(member: number, time: number): boolean {
    return this.all.some((layer) => endOf(layer, member) > time);
  }
}
