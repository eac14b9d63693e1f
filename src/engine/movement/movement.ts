import { forEachRun, type MemberField } from '../../rig/threads/member-fields.ts';
import type { RootMotion } from '../../rig/threads/movement-options.ts';
import type { PlayOrder } from '../members/crowd-clips.ts';
import type { CrowdEdits, CrowdState, GlideOrder } from '../members/crowd-state.ts';
import { ANIMATION_WORDS, advanceLayers, BLEND } from '../members/layers.ts';
import type { EventName, MovementEvents } from '../members/mover.ts';
import type { MemberRun } from '../members/records.ts';
import type { Clock } from '../scene/clock.ts';
import type { BlendOrder } from './blends/blend-order.ts';
import type { BlendSpace } from './blends/blend-space.ts';
import type { Ground } from './ground.ts';
import { MovementState } from './movement-state.ts';
import type { FollowOrder } from './paths/follow-order.ts';
import type { Player } from './playback/joint-layers.ts';
import { type MarkedCrowd, Markers } from './playback/markers.ts';
import { OneShots } from './playback/one-shots.ts';
import { setRootMotion } from './root-motion/root-motion.ts';

/** What a call of `play` asks for beyond a plain clip. */
export interface PlayStyle {
  readonly rootMotion?: RootMotion;
  readonly oneShot?: boolean;
  /** The joint from which it plays, or -1 for all. Without one, it is the member's own clip. */
  readonly layer?: number;
  readonly additive?: boolean;
}

type Run = Pick<MemberRun, 'first' | 'count'>;

const ROTATIONS: readonly MemberField[] = ['rotations', 'eulers', 'headings'];
const place = new Float64Array(4);

/** Takes a moving crowd's edits, so that each starts from what is on screen, and sees to all that must follow it. */
export class Movement extends MovementState implements CrowdEdits, MovementEvents, MarkedCrowd {
  readonly #clock: Clock;
  readonly #own: Player;
  readonly #markers = new Map<number, Markers>();
  /** What `play` does unless it is told otherwise. */
  #rootMotion: RootMotion = 'keep';
  /** How members that are added later join in the clip, or the blend, that all were last given. */
  #joining: { rootMotion: RootMotion; row?: number; value?: number } = { rootMotion: 'keep' };
  #lastTime = -Infinity;

  constructor(crowd: CrowdState, clock: Clock) {
    super(crowd);
    this.#clock = clock;
    this.#own = { clips: crowd.clips, oneShots: new OneShots(crowd.clips) };
  }

  get count(): number {
    return this.crowd.count;
  }

  get durations(): readonly number[] {
    return this.crowd.model.durations;
  }

  get players(): Player[] {
    return [this.#own, ...this.layers.all];
  }

  /** Takes the crowd over, and from now on has so much of it resolved, at least. */
  attach(resolved: 'nothing' | 'placement' | 'clips'): void {
    const { crowd } = this;
    crowd.movement = this;
    this.resolvesClips ||= resolved === 'clips';
    if (this.resolvesClips) crowd.clips.advance(0, 0, 0);
    if (resolved === 'nothing' || crowd.placement.mover) return;
    crowd.placement.mover = this;
    crowd.placement.touch(0, crowd.count);
    crowd.measure();
  }

  /** Those of a run's members that the crowd has. */
  #present({ first, count }: Run): Run {
    return { first, count: Math.max(0, Math.min(count, this.count - first)) };
  }

  /** Before an edit: writes how far members' clips have moved them into their placements, and starts them afresh from there. */
  #settle({ first, count }: Run, time: number): void {
    const { table } = this;
    if (!table?.hasTravel) return;
    const { records } = this.crowd.clips;
    for (let member = first; member < first + count; member++) {
      if (this.travel(member, time, place)) this.trajectories.stopAt(member, place);
      advanceLayers(records, member * ANIMATION_WORDS, time, table.durations);
    }
    records.touch(first, count);
  }

  /** After an edit. */
  #settled({ first, count }: Run, time: number, isStarting = false): void {
    const { crowd } = this;
    const oneShots = this.players.map(({ oneShots }) => oneShots);
    for (let member = first; member < first + count; member++) {
      for (const each of oneShots) each.schedule(member, time);
      for (const markers of this.#markers.values()) markers.schedule(member, time, isStarting);
    }
    if (!this.table?.hasTravel) return;
    crowd.placementEdits++;
    crowd.extent.includePlaces(crowd.placement, first, count);
  }

  #followBlends({ first, count }: Run, time: number, hasTrajectoryChanged: boolean): void {
    for (let member = first; member < first + count && this.blends.states.count > 0; member++)
      this.blends.follow(member, time, hasTrajectoryChanged);
  }

  /** For a crowd that has only just been made. */
  startRootMotion(rootMotion: RootMotion): void {
    this.#joining.rootMotion = this.#rootMotion = rootMotion;
    for (let member = 0; member < this.count; member++)
      setRootMotion(this.crowd.clips.records, member, rootMotion);
    this.crowd.measure();
  }

  setCount(count: number, arePlaced: boolean): void {
    const { crowd, trajectories, blends } = this;
    const [first, time] = [this.count, this.#clock.read()];
    for (let member = count; member < first; member++) {
      for (const { oneShots } of this.players) oneShots.forget(member);
      for (const { due } of this.#markers.values()) due.set(member, Infinity);
    }
    if (trajectories.routes.records.count > 0) trajectories.routes.resize(count);
    if (blends.rows.count > 1) blends.resize(count);
    // The crowd measures its members, so all must have their records by then.
    const { mover } = crowd.placement;
    crowd.placement.mover = undefined;
    crowd.setCount(count, arePlaced);
    crowd.placement.mover = mover;
    for (const { clips } of this.layers.all) clips.join(first, {});
    if (this.resolvesClips)
      for (const { clips } of this.players) clips.advance(first, Math.max(count - first, 0), time);
    for (let member = first; member < count; member++) this.#join(member, time);
    crowd.measure(count > first ? first : 0);
    this.#settled(this.#present({ first, count }), time);
  }

  /** Completes the record of a member that has just taken up what all were last given. */
  #join(member: number, time: number): void {
    const { rootMotion, row = 0, value = Number.NaN } = this.#joining;
    const space = this.crowd.clips.playing.clip === BLEND && this.blends.spaceAt(row);
    if (space) this.blends.start(member, space, value, 0, time, true);
    if (this.resolvesClips) setRootMotion(this.crowd.clips.records, member, rootMotion);
  }

  /** For a member that is as new, and has been given the clip that all last were. */
  renew(member: number, time: number): void {
    this.#join(member, time);
    for (const layer of this.layers.all)
      this.#play(
        layer,
        { ...layer.clips.playing, first: member, count: 1, fade: 0, time: undefined },
        {},
        time,
      );
    this.#settled({ first: member, count: 1 }, time);
  }

  play(order: PlayOrder, time: number, style: PlayStyle = {}): void {
    const { layer: joint, additive = false, rootMotion = this.#rootMotion } = style;
    const { layers } = this;
    let player: Player | undefined = this.#own;
    if (joint !== undefined)
      player =
        layers.find(joint, additive) ?? (order.clip < 0 ? undefined : layers.add(joint, additive, time));
    if (!player) return;
    const { playing } = player.clips;
    this.#play(player, { ...order, ...this.#present(order) }, { ...style, rootMotion }, time);
    // Members that are added later do not join in a one-shot.
    if (style.oneShot) player.clips.playing = playing;
    else if (player === this.#own && playing !== player.clips.playing)
      this.#joining = { ...this.#joining, rootMotion };
  }

  #play(
    { clips, oneShots }: Player,
    order: PlayOrder,
    { rootMotion, oneShot }: PlayStyle,
    time: number,
  ): void {
    const { first, count } = order;
    const isOwn = clips === this.crowd.clips;
    if (isOwn) this.#settle(order, time);
    if (oneShot) clips.advance(first, count, time);
    for (let member = first; member < first + count; member++) {
      if (oneShot) oneShots.remember(member, order.fade, time);
      else oneShots.forget(member);
    }
    clips.play(order, time);
    for (let member = first; member < first + count && isOwn && this.resolvesClips; member++)
      setRootMotion(clips.records, member, rootMotion ?? 'keep');
    this.#settled(order, time, true);
  }

  /** `index` is the place of the run's first member among those of the order. */
  blend(order: BlendOrder, run: Run, index: number, time: number): void {
    const { crowd, blends } = this;
    const space: BlendSpace = blends.spaceFor(order);
    if (blends.states.count < this.count) blends.resize(this.count);
    this.#settle(run, time);
    crowd.clips.advance(run.first, run.count, time);
    for (let each = 0; each < run.count; each++)
      blends.start(run.first + each, space, order.valueFor(index + each), order.fade, time);
    this.play({ ...run, clip: BLEND, loop: true, fade: order.fade, time: undefined }, time, {
      rootMotion: 'keep',
    });
    if (run.count === this.count)
      this.#joining = { rootMotion: 'keep', row: space.row, value: order.valueFor(index) };
  }

  set(field: MemberField, given: MemberRun, time: number): void {
    const { crowd, trajectories, blends } = this;
    if (field === 'tints' || field === 'visible') {
      crowd.set(field, given, time);
      return;
    }
    const run = { ...given, ...this.#present(given) };
    const { first, count, values, stride } = run;
    const { playing } = crowd.clips;
    const turns = ROTATIONS.includes(field);
    this.#settle(run, time);
    for (let member = first; member < first + count; member++) {
      const value = values[(member - first) * stride];
      if (turns) trajectories.routes.stopFacing(member);
      else if (field === 'positions') trajectories.leaveRoute(member, time);
      else if (field === 'clips') this.#own.oneShots.forget(member);
      else if (field === 'times') blends.seek(member, value, false, time);
      else if (field === 'timeOffsets')
        blends.seek(member, value - (crowd.clips.offsetOf(member) ?? 0), true, time);
    }
    crowd.set(field, run, time);
    if (field === 'speeds' || field === 'timeOffsets')
      for (const { clips } of this.layers.all) clips.set(field, run, time);
    if (field === 'positions' || field === 'speeds' || field === 'scales')
      this.#followBlends(run, time, field === 'positions');
    if (field === 'positions' && trajectories.ground)
      crowd.extent.includePlaces(crowd.placement, first, count);
    for (let member = first; member < first + count && field === 'clips' && this.resolvesClips; member++)
      setRootMotion(crowd.clips.records, member, this.#rootMotion);
    if (playing !== crowd.clips.playing) this.#joining = { rootMotion: this.#rootMotion };
    this.#settled(run, time, field === 'clips');
  }

  glide(goals: Float32Array, order: GlideOrder, time: number): void {
    const { trajectories } = this;
    const run = this.#present({ first: order.first, count: goals.length / 3 });
    this.#settle(run, time);
    for (let index = 0; index < run.count; index++) {
      trajectories.leaveRoute(run.first + index, time);
      // On the ground, a goal's y must not lengthen the glide.
      if (trajectories.ground) goals[3 * index + 1] = trajectories.sample(run.first + index, time, place)[1];
    }
    this.crowd.glide(goals, order, time);
    this.#followBlends(run, time, true);
    this.#settled(run, time);
  }

  follow(order: FollowOrder, members: Uint32Array, time: number): void {
    const chosen = { first: 0, count: members.length, members };
    forEachRun(chosen, (first, count) => this.#settle({ first, count }, time));
    this.trajectories.follow(order, members, time);
    forEachRun(chosen, (first, count) => {
      this.#followBlends({ first, count }, time, !order.distances);
      this.#settled({ first, count }, time);
    });
  }

  setGround(ground: Ground | undefined): void {
    const { crowd } = this;
    this.trajectories.ground = ground;
    crowd.placement.touch(0, crowd.count);
    crowd.measure();
  }

  /** With no times, it removes the markers of that number. */
  setMarkers(id: number, clip: number, times: readonly number[], time: number): void {
    const markers = new Markers(this, clip, times);
    this.#markers.delete(id);
    if (times.length === 0) return;
    this.#markers.set(id, markers);
    markers.scheduleAll(time);
    this.#lastTime = time;
  }

  renumber(given: readonly number[], time: number): void {
    const places = [...given];
    places[BLEND] ??= BLEND;
    // Members keep the way that they have come, by the clips as they were.
    this.withLastTable(() => this.#settle({ first: 0, count: this.count }, time));
    for (const { clips, oneShots } of this.players) {
      clips.renumber(places, time);
      oneShots.renumber(places, time);
    }
    this.blends.followModel(places);
    for (const markers of this.#markers.values()) markers.clip = places[markers.clip] ?? -1;
    this.#followBlends({ first: 0, count: this.count }, time, false);
    this.#settled({ first: 0, count: this.count }, time);
  }

  get nextDue(): number {
    const layerEnds = this.layers.all.map(({ clips }) => clips.ends);
    const dues = [
      ...layerEnds,
      ...[...this.#markers.values(), ...this.players.map(({ oneShots }) => oneShots)].map(({ due }) => due),
    ];
    return Math.min(...dues.map(({ next }) => next));
  }

  catchUp(time: number, tell: (name: EventName, members: Uint32Array) => void): boolean {
    if (time < this.#lastTime) for (const markers of this.#markers.values()) markers.scheduleAll(time);
    this.#lastTime = time;
    const tellMarkers = (): void => {
      for (const [id, markers] of this.#markers) tell(id, markers.take(time));
    };
    tellMarkers();
    for (const { clips } of this.layers.all) tell('end', clips.ends.take(time));
    let hasResumed = false;
    for (const player of this.players) {
      const { playing } = player.clips;
      if (
        player.oneShots.resume(time, (order, rootMotion, end) =>
          this.#play(player, order, { rootMotion }, end),
        )
      )
        hasResumed = true;
      player.clips.playing = playing;
    }
    if (hasResumed) tellMarkers();
    return hasResumed;
  }
}
