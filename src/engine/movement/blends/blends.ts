import { clipTime } from '../../../rig/clip.ts';
import { GOLDEN_FRACTION } from '../../members/crowd-clips.ts';
import type { CrowdState } from '../../members/crowd-state.ts';
import {
  ANIMATION_WORDS,
  Animation,
  BLEND,
  clipOf,
  freeLayer,
  LAYERS,
  LOOPS,
  TARGET,
  targetLayer,
  weightOf,
  withWeight,
} from '../../members/layers.ts';
import { PLACEMENT_WORDS, Placement } from '../../members/placement/placement-records.ts';
import type { Records } from '../../members/records.ts';
import { resized } from '../../members/resized.ts';
import type { Trajectories } from '../paths/trajectories.ts';
import { createRows } from '../rows.ts';
import { IN_PLACE, type ShownClip } from '../shown-clips.ts';
import { type BlendClips, BlendSpace } from './blend-space.ts';
import { BlendStates, EASE_SECONDS, NEVER, STATE_WORDS, State } from './blend-states.ts';

/** Laps a second. A shader's loops must end, whatever the speed. */
const FASTEST = 1e6;

const keyOf = ({ clips, thresholds, isSpeed }: BlendClips): string => `${clips} ${thresholds} ${isSpeed}`;

/** The blend that each of a crowd's members has last been given. Its animation record says whether that shows. */
export class Blends {
  /** It has no records until a member blends. */
  readonly states = new BlendStates();
  /** The spaces, after an empty row that stands for none. */
  rows: Records = createRows(1);
  readonly #crowd: CrowdState;
  readonly #trajectories: Trajectories;
  /** By their rows. */
  #spaces = new Map<number, BlendSpace>();
  /** The value that each member was given, or NaN for its own speed. */
  #wanted = new Float32Array();

  constructor(crowd: CrowdState, trajectories: Trajectories) {
    this.#crowd = crowd;
    this.#trajectories = trajectories;
  }

  resize(count: number): void {
    this.#wanted = resized(this.#wanted, count);
    this.states.resize(count);
  }

  find(blend: BlendClips): BlendSpace | undefined {
    return [...this.#spaces.values()].find((space) => keyOf(space) === keyOf(blend));
  }

  /** Gives the space of those clips, which it makes if it has none. */
  spaceFor(blend: BlendClips): BlendSpace {
    const known = this.find(blend);
    if (known) return known;
    const { count } = this.rows;
    const space = new BlendSpace(blend, count, this.#crowd.model.durations);
    this.#spaces.set(count, space);
    this.rows.resize(count + 1 + blend.clips.length);
    space.write(this.rows);
    return space;
  }

  /** Follows a change of the model. `places` has the new index of each old clip, if they have moved. */
  followModel(places?: readonly number[]): void {
    this.rows = createRows(this.rows.count);
    for (const [row, old] of this.#spaces) {
      const clips = places ? old.clips.map((clip) => places[clip] ?? -1) : old.clips;
      const space = new BlendSpace({ ...old, clips }, row, this.#crowd.model.durations);
      this.#spaces.set(row, space);
      space.write(this.rows);
    }
  }

  spaceAt(row: number): BlendSpace | undefined {
    return this.#spaces.get(row);
  }

  spaceOf(member: number): BlendSpace | undefined {
    return this.#spaces.get(this.states.words[member * STATE_WORDS + State.clips]);
  }

  /** The one or two clips on either side of a member's value. */
  clipsOf(member: number, time: number): ShownClip[] {
    const space = this.spaceOf(member);
    if (!space) return [];
    const place = space.placeOf(this.states.valueAt(member, time));
    const phase = clipTime(1, this.states.phaseAt(member, time), true);
    return [...new Set([Math.floor(place), Math.ceil(place)])].map((index) => ({
      clip: space.clips[index],
      time: phase * space.durations[index],
      weight: 1 - Math.abs(place - index),
      isInPlace: true,
    }));
  }

  impostorClipOf(member: number, time: number): number {
    const space = this.spaceOf(member);
    return space ? space.impostorClipAt(space.placeOf(this.states.valueAt(member, time))) : -1;
  }

  /** Adds all that impostors may show of a member's blend between two times. Gives the time from which it is steady. */
  addImpostorClips(clips: number[], member: number, from: number, until: number): number {
    const space = this.spaceOf(member);
    if (!space) return -Infinity;
    const { states } = this;
    const [ramp, stop, stopped] = states.turningPoints(member);
    const first = states.valueAt(member, from);
    const last = states.valueAt(member, until);
    const between = ramp > from && ramp < until ? states.valueAt(member, ramp) : first;
    // The GPU may round a value on a border the other way.
    const most = 2 * space.placeOf(Math.max(first, between, last)) + 0.501;
    for (
      let half = Math.round(2 * space.placeOf(Math.min(first, between, last)) - 1e-3);
      half <= most;
      half++
    )
      for (let side = half % 2; side >= -(half % 2); side -= 2) {
        const clip = space.impostorClipAt(half / 2 + 1e-6 * side);
        if (!clips.includes(clip)) clips.push(clip);
      }
    return stop < Infinity ? stopped : ramp;
  }

  /** The layer of a member's record, which must be up to date, in which its blend shows. Otherwise -1. */
  #layerOf(member: number): number {
    const { records } = this.#crowd.clips;
    const at = member * ANIMATION_WORDS;
    for (let layer = at; layer < at + LAYERS; layer++) {
      const word = records.words[layer + Animation.layers];
      if (clipOf(word) === BLEND && (word & TARGET || weightOf(word) > 0)) return layer;
    }
    return -1;
  }

  /** A member has one blend, so to fade from it to another it first shows that one's clips as plain ones. */
  #takeApart(member: number, layer: number, time: number): void {
    const { records } = this.#crowd.clips;
    const weight = weightOf(records.words[layer + Animation.layers]);
    for (const [index, part] of this.clipsOf(member, time).entries()) {
      const slot = index === 0 ? layer : freeLayer(records, member * ANIMATION_WORDS);
      records.words[slot + Animation.layers] = withWeight(
        (part.clip + 1) | LOOPS | IN_PLACE,
        Math.round(weight * part.weight),
      );
      records.floats[slot + Animation.times] = part.time;
    }
  }

  /** In step with the member's present clip, if that is among the blend's. Otherwise as any loop would start. */
  #startingPhase(member: number, space: BlendSpace, time: number): number {
    const { clips } = this.#crowd;
    const layer = targetLayer(clips.records, member * ANIMATION_WORDS);
    const clip = clipOf(clips.records.words[layer + Animation.layers]);
    if (clip === BLEND) return this.states.phaseAt(member, time);
    const offset = clips.offsetOf(member);
    const index = space.clips.indexOf(clip);
    if (index >= 0) return clips.records.floats[layer + Animation.times] / space.durations[index] || 0;
    return offset === undefined
      ? member * GOLDEN_FRACTION
      : offset / space.durations[space.clips.length - 1] || 0;
  }

  /** Gives a member a blend, which its record, brought up to `time`, is then to play. A member that `isNew` plays it already. */
  start(member: number, space: BlendSpace, value: number, fade: number, time: number, isNew = false): void {
    const layer = this.#layerOf(member);
    this.#wanted[member] = value;
    if (isNew) this.#write(member, space, time, 0, member * GOLDEN_FRACTION);
    else if (layer >= 0 && this.spaceOf(member) === space) this.#write(member, space, time, fade);
    else {
      const phase = this.#startingPhase(member, space, time);
      if (layer >= 0) this.#takeApart(member, layer, time);
      this.#write(member, space, time, 0, Number.isFinite(phase) ? phase : 0);
    }
  }

  /** Follows a change of a member's trajectory, which it eases into, or of its scale or its pace. */
  follow(member: number, time: number, hasTrajectoryChanged: boolean): void {
    const space = this.spaceOf(member);
    if (!space) return;
    const eases = hasTrajectoryChanged && Number.isNaN(this.#wanted[member]);
    this.#write(
      member,
      space,
      time,
      eases ? EASE_SECONDS : Math.max(this.states.turningPoints(member)[0] - time, 0),
    );
  }

  /** Moves a member's playhead to so many seconds into the clip that weighs most or, with `isRelative`, by as many. */
  seek(member: number, seconds: number, isRelative: boolean, time: number): void {
    const space = this.spaceOf(member);
    if (!space) return;
    this.follow(member, time, false);
    const laps = seconds / space.durations[Math.round(space.placeOf(this.states.valueAt(member, time)))];
    const at = member * STATE_WORDS + State.phase;
    if (Number.isFinite(laps))
      this.states.floats[at] = clipTime(1, laps + (isRelative ? this.states.floats[at] : 0), true);
  }

  #write(
    member: number,
    space: BlendSpace,
    time: number,
    ramp: number,
    phase = this.states.phaseAt(member, time),
  ): void {
    const { states } = this;
    const { placement, clips } = this.#crowd;
    const at = member * STATE_WORDS;
    const scaleAt = member * PLACEMENT_WORDS + Placement.scale;
    // A larger member takes longer strides.
    const scale = space.isSpeed
      ? (Math.abs(placement.floats[scaleAt]) + Math.abs(placement.floats[scaleAt + 2])) / 2 || 1
      : 1;
    const isOwn = Number.isNaN(this.#wanted[member]);
    const left = isOwn ? this.#trajectories.arrivalOf(member) - time : Infinity;
    const goal = Math.min(
      (isOwn ? (left > 0 ? this.#trajectories.speedOf(member) : 0) : this.#wanted[member]) / scale,
      NEVER,
    );
    const stop = left > 0 ? Math.min(left, NEVER) : NEVER;
    const now = ramp > 0 ? states.valueAt(member, time) : goal;
    // A trajectory may be over before the member has got into its stride.
    const values = [now, stop < ramp ? now + ((goal - now) * stop) / ramp : goal, isOwn ? 0 : goal];
    const pace = clips.records.floats[member * ANIMATION_WORDS + Animation.speed];
    states.words[at + State.clips] = space.row;
    states.floats[at + State.phase] = clipTime(1, phase, true);
    states.setMoment(at, time);
    for (const [index, value] of values.entries()) {
      states.floats[at + State.values + index] = value;
      states.floats[at + State.rates + index] = Math.min(
        Math.max(pace * space.rateAt(value), -FASTEST),
        FASTEST,
      );
    }
    states.floats[at + State.ramp] = Math.min(ramp, stop);
    states.floats[at + State.stop] = stop;
    states.touch(member, 1);
  }
}
