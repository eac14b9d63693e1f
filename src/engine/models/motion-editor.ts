import { type BoundBox, boundBoxes } from '../../rig/bounds/bound-boxes.ts';
import { sampleBounds } from '../../rig/bounds/bounds.ts';
import type { JointRange } from '../../rig/bounds/joint-ranges.ts';
import type { Rig } from '../../rig/rig.ts';
import { runAtOnce } from '../../rig/threads/time-slice.ts';
import { groundSpeeds } from '../../rig/travel/ground-speed.ts';
import { checkedSphere, checkKeys, cullingBoxes, durationsOf } from '../pack/pack-model.ts';
import { MotionPacker } from '../pack/pack-motion.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import { Palette } from '../pack/palette.ts';
import { everyPair } from './compare-rigs.ts';

/** Rows left free for edited tracks: as many as are in use, within these limits. */
const SPARE_ROWS = { least: 2 ** 12, most: 2 ** 20 };

const countValues = ({ clips }: Rig): number =>
  clips.reduce((sum, { tracks }) => tracks.reduce((sum, { values }) => sum + values.length, sum), 0);

/** Follows edits of one packed model's clips and rest pose. New tracks go in spare rows, after the old. */
export class MotionEditor {
  readonly #model: PackedModel;
  #packer: MotionPacker | undefined;
  /** How many values the rig's tracks had when they were last laid out. */
  #laidOut = 0;
  #boxes: { readonly weights: readonly number[]; readonly all: BoundBox[]; widened?: BoundBox[] } | undefined;

  constructor(model: PackedModel) {
    this.#model = model;
  }

  boxesOf(rig: Rig, ranges: readonly JointRange[]): BoundBox[] {
    const weights = ranges.flatMap(({ weights }) => [...weights.min, ...weights.max]);
    if (!this.#boxes || !everyPair(weights, this.#boxes.weights))
      this.#boxes = { weights, all: boundBoxes(rig, ranges) };
    return this.#boxes.all;
  }

  /** Gives what must change in the model. Unless that includes `motion`, its rows have been rewritten in place. */
  edit(rig: Rig, ranges: readonly JointRange[]): Partial<PackedModel> {
    const model = this.#model;
    const boxes = this.boxesOf(rig, ranges);
    const widened = this.#boxes?.widened ?? cullingBoxes(rig, boxes, ranges);
    if (this.#boxes) this.#boxes.widened = widened;
    const boundingSphere = checkedSphere(rig, widened, ranges);
    const { rest, animated } = runAtOnce(sampleBounds(rig, boxes, true));
    const changes = {
      name: rig.name,
      boundingSphere,
      restBounds: rest,
      bounds: animated,
      durations: durationsOf(rig),
      speeds: groundSpeeds(rig, rest),
      hulls: undefined,
    };
    const values = countValues(rig);
    // A rig that has lost half its keys gives their memory back.
    const packer = 2 * values < this.#laidOut ? undefined : this.#packer;
    const changed = packer?.pack(rig, boundingSphere, rest);
    if (packer?.motion === model.motion && changed && 4 * packer.rows.count <= model.motion.rows.length) {
      for (const [first, end] of changed)
        model.motion.rows.set(packer.rows.words.subarray(4 * first, 4 * end), 4 * first);
      // While nothing draws the model, the list is not emptied; it then needs only the end of the newest rows.
      const [head, tail] = changed;
      return { ...changes, changedRows: [head, [model.changedRows?.[1]?.[0] ?? tail[0], tail[1]]] };
    }
    const fresh = new MotionPacker(rig, new Palette(rig, model.binds));
    fresh.pack(rig, boundingSphere, rest);
    checkKeys(rig, 16 * fresh.rows.count);
    const spare = Math.min(Math.max(fresh.rows.count, SPARE_ROWS.least), SPARE_ROWS.most);
    this.#packer = fresh;
    this.#laidOut = values;
    return { ...changes, motion: fresh.finish(spare), changedRows: [] };
  }
}
