import type { Box } from '../../rig/bounds/box.ts';
import type { Rig } from '../../rig/rig.ts';
import { applyLayer } from '../../rig/sample/layer-pose.ts';
import { type JointPose, samplePose, type WeightedClip } from '../../rig/sample/sample-pose.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import { ANIMATION_WORDS, BLEND } from '../members/layers.ts';
import type { MovementSize, Mover } from '../members/mover.ts';
import type { Extremes } from '../members/placement/extremes.ts';
import { PLACEMENT_WORDS } from '../members/placement/placement-records.ts';
import type { Records } from '../members/records.ts';
import { Blends } from './blends/blends.ts';
import { Trajectories } from './paths/trajectories.ts';
import { JointLayers } from './playback/joint-layers.ts';
import { ClipTable } from './root-motion/clip-table.ts';
import { applyTravel, paceOf, rootTravelOf, travelBack } from './root-motion/root-motion.ts';
import { rowsIn } from './rows.ts';
import { type ShownClip, shownClips } from './shown-clips.ts';

/**
 * Seconds. Members that their clips move are measured again so often: at least, and for each of them, so that it costs a
 * second the same at any count.
 */
const HORIZON = { least: 2, each: 1 / 2000 };

const place = new Float64Array(4);

/** Some records, and the field of `Block` in shaders/engine/movement/block.wgsl that has their row. */
export type Section = readonly [field: string, records: Records | undefined, index?: number];

/** What moves a crowd besides its plain records. This is the CPU twin of shaders/engine/movement/resolve.wgsl. */
export class MovementState implements MovementSize, Mover {
  readonly crowd: CrowdState;
  readonly trajectories: Trajectories;
  readonly blends: Blends;
  readonly layers: JointLayers;
  /** Whether the members' animation records are resolved too. */
  resolvesClips = false;
  #table: ClipTable | undefined;
  #keepsTable = false;
  #model: readonly [durations: unknown, rig: unknown] | undefined;

  constructor(crowd: CrowdState) {
    this.crowd = crowd;
    this.trajectories = new Trajectories(crowd);
    this.blends = new Blends(crowd, this.trajectories);
    this.layers = new JointLayers(crowd);
  }

  /** For the model as it is now, which an update or an attachment may have changed. Nothing unless it `resolvesClips`. */
  get table(): ClipTable | undefined {
    const { model } = this.crowd;
    if (
      !this.resolvesClips ||
      this.#keepsTable ||
      (model.durations === this.#model?.[0] && model.rig === this.#model[1])
    )
      return this.#table;
    this.#model = [model.durations, model.rig];
    this.#table = ClipTable.of(model);
    this.blends.followModel();
    this.layers.followModel();
    return this.#table;
  }

  /** Runs `job` with the table of the model as it was before an update. */
  protected withLastTable(job: () => void): void {
    this.#keepsTable = true;
    job();
    this.#keepsTable = false;
  }

  get hasLayers(): boolean {
    return this.layers.all.length > 0;
  }

  /** None for a crowd that needs no resolving. */
  get sections(): Section[] {
    const { table, crowd, trajectories, blends, layers } = this;
    if (!crowd.placement.mover) return [];
    return [
      ['placements', crowd.placement],
      ['routes', trajectories.routes.records],
      ['points', trajectories.routes.points],
      ['ground', trajectories.ground],
      ['animations', table && crowd.clips.records],
      ['clips', table?.rows],
      ['blends', blends.states],
      ['blendClips', blends.rows],
      ['layerTable', layers.table],
      ...layers.all.map(({ clips }, index): Section => ['layers', clips.records, index]),
    ];
  }

  rowsFor(count: number): number {
    const ofMembers = ['placements', 'routes', 'animations', 'blends', 'layers'];
    return this.sections.reduce(
      (sum, [field, records]) =>
        sum + (records?.count ? rowsIn(records, ofMembers.includes(field) ? count : undefined) : 0),
      0,
    );
  }

  #shown(member: number, time: number): ShownClip[] {
    return shownClips(this.crowd.clips.records, this.crowd.model.durations, member, time, this.blends);
  }

  /** Where a member is at `time`, with its own y. Tells whether its clips have moved it. */
  travel(member: number, time: number, out: Float64Array): boolean {
    const { table, crowd, trajectories } = this;
    trajectories.sample(member, time, out);
    if (!table?.hasTravel) return false;
    const travel = rootTravelOf(crowd.clips.records, table, member, trajectories.arrivalOf(member), time);
    applyTravel(crowd.placement, member, out, travel);
    return travel.some(Boolean);
  }

  locate(member: number, time: number, out: Float64Array, isDrawn = false): Float64Array {
    const { table, crowd, trajectories } = this;
    this.travel(member, time, out);
    if (trajectories.ground) out[1] = trajectories.ground.heightAt(out[0], out[2]);
    if (isDrawn && table?.hasTravel)
      applyTravel(crowd.placement, member, out, travelBack(table, this.#shown(member, time)));
    return out;
  }

  /** The most units a second that a member's clips move it from `time` on, if they move or turn it. */
  #paceOf(member: number, time: number): number | undefined {
    const { table, crowd } = this;
    const pace = table?.hasTravel ? paceOf(crowd.clips.records, table, member, time) : undefined;
    return pace && pace * crowd.placement.stretch(member * PLACEMENT_WORDS);
  }

  addPlaces(places: Extremes, member: number, time: number): boolean {
    const { crowd, trajectories } = this;
    const { ground } = trajectories;
    const arrival = trajectories.arrivalOf(member);
    const pace = this.#paceOf(member, time);
    const [x, y, z] = this.locate(member, time, place);
    // The ground may take it to any of its heights.
    const add = (_: number, toX: number, toY: number, toZ: number): void => {
      places.add(member, toX, ground?.lowest ?? toY, toZ);
      if (ground) places.add(member, toX, ground.highest, toZ);
    };
    places.add(member, x, y, z);
    if (time < arrival) trajectories.addAhead({ add }, member, time);
    if (pace && arrival < Infinity) {
      const from = Math.max(time, arrival, -crowd.clips.records.elapsed(member * ANIMATION_WORDS, 0));
      const seconds = Math.max(HORIZON.least, HORIZON.each * crowd.count);
      const reach = (pace * seconds) / 2;
      const rise = crowd.placement.isTilted(member * PLACEMENT_WORDS) ? reach : 0;
      this.locate(member, from + seconds / 2, place);
      for (const side of [-1, 1])
        add(member, place[0] + side * reach, place[1] + side * rise, place[2] + side * reach);
      crowd.extent.until = Math.min(crowd.extent.until, from + seconds);
    }
    return (
      Boolean(this.table?.hasTravel) ||
      (arrival > -Infinity && crowd.placement.elapsed(member * PLACEMENT_WORDS, time) > 0)
    );
  }

  sweep(box: Box, clips: number[], member: number, from: number, until: number, margin: number): number {
    const { table, crowd, trajectories } = this;
    const arrival = trajectories.arrivalOf(member);
    const pace = this.#paceOf(member, from);
    const speed = Math.max(from < arrival ? trajectories.speedOf(member) : 0, pace ?? 0);
    const reach = (speed * (until - from)) / 2;
    const around = margin + (table?.reach ?? 0) * crowd.placement.stretch(member * PLACEMENT_WORDS);
    const level = reach + around;
    const upright = reach * (trajectories.ground?.slope ?? 1) + around;
    this.locate(member, (from + until) / 2, place);
    box
      .add(place[0] - level, place[1] - upright, place[2] - level)
      .add(place[0] + level, place[1] + upright, place[2] + level);
    const blend = table ? clips.indexOf(BLEND) : -1;
    if (blend >= 0) clips.splice(blend, 1);
    const steady = blend >= 0 ? this.blends.addImpostorClips(clips, member, from, until) : -Infinity;
    return pace === undefined ? Math.max(arrival, steady) : Infinity;
  }

  impostorClip(member: number, clip: number, time: number, isSpeck: boolean): number | undefined {
    if (!this.table) return clip;
    if (!isSpeck && this.layers.cover(member, time)) return undefined;
    return clip === BLEND ? this.blends.impostorClipOf(member, time) : clip;
  }

  pose(rig: Rig, member: number, time: number): JointPose[] | undefined {
    if (!this.table) return undefined;
    const weighted = (shown: ShownClip): WeightedClip => ({
      ...shown,
      clip: rig.clips[shown.clip] ?? { name: '', duration: 0, tracks: [] },
    });
    const pose = samplePose(rig, this.#shown(member, time).map(weighted));
    for (const { clips, joints, isAdditive } of this.layers.all) {
      const shown = shownClips(clips.records, this.crowd.model.durations, member, time).filter(
        ({ clip }) => clip >= 0,
      );
      applyLayer(rig, pose, { joints, isAdditive, clips: shown.map(weighted) });
    }
    return pose;
  }
}
