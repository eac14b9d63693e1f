import { type Box, longestSide } from '../../rig/bounds/box.ts';
import type { MemberField } from '../../rig/threads/member-fields.ts';
import type { PlayOrder } from '../members/crowd-clips.ts';
import type { CrowdEdits, CrowdState, GlideOrder } from '../members/crowd-state.ts';
import type { Extremes } from '../members/extremes.ts';
import type { MovementSize, Mover } from '../members/mover.ts';
import { advancePlacement, faceGoal, turnBy } from '../members/placement.ts';
import { PLACEMENT_WORDS, Placement } from '../members/placement-records.ts';
import type { MemberRun, Records } from '../members/records.ts';
import type { Ground } from './ground.ts';
import type { FollowOrder } from './paths/follow-order.ts';
import { EXTRA_POINTS, planRoute } from './paths/plan-route.ts';
import { Routes } from './paths/routes.ts';

const place = new Float64Array(4);

/** Of 16 bytes. */
export const rowsIn = ({ layout, count }: Records, records = count): number =>
  Math.ceil((records * layout.words) / 4);

/**
 * What moves a crowd besides its plain records, and the CPU twin of shaders/engine/movement/resolve.wgsl. The crowd's
 * edits pass through it, so that each starts from what is on screen.
 */
export class Movement implements CrowdEdits, MovementSize, Mover {
  readonly crowd: CrowdState;
  readonly routes = new Routes();
  ground: Ground | undefined;

  constructor(crowd: CrowdState) {
    this.crowd = crowd;
  }

  /** Takes the crowd over, unless it has already. */
  attach(): void {
    const { crowd } = this;
    if (crowd.movement) return;
    crowd.movement = crowd.placement.mover = this;
    crowd.measure();
  }

  /** By the fields of `Block` in shaders/engine/movement/block.wgsl. */
  get sections(): Record<string, Records | undefined> {
    const { crowd, routes, ground } = this;
    return { placements: crowd.placement, routes: routes.records, points: routes.points, ground };
  }

  rowsFor(count: number): number {
    const { crowd, routes, ground } = this;
    const ofMembers = rowsIn(crowd.placement, count) + rowsIn(routes.records, routes.records.count && count);
    return ofMembers + rowsIn(routes.points) + (ground ? rowsIn(ground) : 0);
  }

  /** As `locate`, but with the member's own y. */
  #travel(member: number, time: number, out: Float64Array): Float64Array {
    const { placement } = this.crowd;
    const at = member * PLACEMENT_WORDS;
    placement.sample(at, time, out);
    if (this.routes.lengthOf(member) > 0) this.routes.sample(member, placement.elapsed(at, time), out);
    return out;
  }

  locate(member: number, time: number, out: Float64Array): Float64Array {
    this.#travel(member, time, out);
    if (this.ground) out[1] = this.ground.heightAt(out[0], out[2]);
    return out;
  }

  /** When the member's glide or path ends, and its speed until then. */
  #journey(member: number): [arrival: number, speed: number] {
    const { crowd, routes } = this;
    const { floats } = crowd.placement;
    const at = member * PLACEMENT_WORDS;
    const start = -crowd.placement.elapsed(at, 0);
    if (routes.lengthOf(member) > 0) return [start + routes.durationOf(member), routes.speedOf(member)];
    const seconds = floats[at + Placement.glide];
    if (seconds === 0) return [-Infinity, 0];
    let squares = 0;
    for (let axis = 0; axis < 3; axis++)
      squares += (floats[at + Placement.goal + axis] - floats[at + Placement.position + axis]) ** 2;
    return [start + seconds, Math.sqrt(squares) / seconds];
  }

  addPlaces(places: Extremes, member: number, time: number): boolean {
    const { crowd, routes, ground } = this;
    const { floats } = crowd.placement;
    const at = member * PLACEMENT_WORDS;
    const elapsed = crowd.placement.elapsed(at, time);
    const [arrival] = this.#journey(member);
    const [x, y, z] = this.locate(member, time, place);
    places.add(member, x, y, z);
    if (time < arrival) {
      const ahead: Pick<Extremes, 'add'> = ground
        ? { add: (_, toX, __, toZ) => places.add(member, toX, y, toZ) }
        : places;
      const goal = at + Placement.goal;
      if (routes.lengthOf(member) > 0) routes.addPoints(ahead, member, elapsed);
      else ahead.add(member, floats[goal], floats[goal + 1], floats[goal + 2]);
      if (ground) for (const height of [ground.lowest, ground.highest]) places.add(member, x, height, z);
    }
    return arrival > -Infinity && elapsed > 0;
  }

  sweep(box: Box, member: number, from: number, until: number, margin: number): number {
    const [arrival, speed] = this.#journey(member);
    const reach = from < arrival ? (speed * (until - from)) / 2 : 0;
    const [x, y, z] = this.locate(member, (from + until) / 2, place);
    const level = reach + margin;
    const upright = reach * (this.ground?.slope ?? 1) + margin;
    box.add(x - level, y - upright, z - level).add(x + level, y + upright, z + level);
    return arrival;
  }

  /** Takes a member off its path, and leaves it where it is at `time`, facing as it does. */
  #leaveRoute(member: number, time: number): void {
    if (this.routes.lengthOf(member) === 0) return;
    const { placement } = this.crowd;
    const at = member * PLACEMENT_WORDS;
    this.#travel(member, time, place);
    this.routes.clear(member);
    placement.setFloats(at + Placement.position, place, 0);
    placement.setFloats(at + Placement.goal, place, 0);
    turnBy(placement, at, place[3]);
    placement.floats[at + Placement.turn] = 0;
  }

  /** One past the last of some members that the crowd has. */
  #endOf(first: number, count: number): number {
    return Math.min(first + count, this.crowd.count);
  }

  setCount(count: number): void {
    this.crowd.setCount(count);
    if (this.routes.records.count > 0) this.routes.resize(count);
  }

  play(order: PlayOrder, time: number): void {
    this.crowd.play(order, time);
  }

  set(field: MemberField, run: MemberRun, time: number): void {
    const { crowd } = this;
    const end = this.#endOf(run.first, run.count);
    const turns = field === 'rotations' || field === 'eulers' || field === 'headings';
    for (let member = run.first; member < end && (turns || field === 'positions'); member++) {
      if (turns) this.routes.stopFacing(member);
      else this.#leaveRoute(member, time);
    }
    crowd.set(field, run, time);
    if (field === 'positions' && this.ground)
      crowd.extent.includePlaces(crowd.placement, run.first, end - run.first);
  }

  glide(goals: Float32Array, order: GlideOrder, time: number): void {
    const { crowd } = this;
    const { first } = order;
    const end = this.#endOf(first, goals.length / 3);
    for (let member = first; member < end; member++) {
      this.#leaveRoute(member, time);
      // On the ground, a goal's y must not lengthen the glide.
      if (this.ground) goals[3 * (member - first) + 1] = this.#travel(member, time, place)[1];
    }
    crowd.glide(goals, order, time);
  }

  /** At most how many points these members' routes will have. */
  #pointsOf(order: FollowOrder, members: Uint32Array): number {
    return members.reduce((sum, _, index) => sum + order.pathOf(index).length / 3 + EXTRA_POINTS, 0);
  }

  /** The rows that `follow` would add. */
  rowsToFollow(order: FollowOrder, members: Uint32Array): number {
    const { crowd, routes } = this;
    const replaced = [...new Set(members)].reduce((sum, member) => sum + routes.lengthOf(member), 0);
    const points = routes.capacityFor(this.#pointsOf(order, members), replaced) - routes.points.count;
    return points + rowsIn(routes.records, crowd.count - routes.records.count);
  }

  follow(order: FollowOrder, members: Uint32Array, time: number): void {
    const { crowd, routes } = this;
    if (routes.records.count < crowd.count) routes.resize(crowd.count);
    for (const member of members) this.#leaveRoute(member, time);
    routes.makeRoom(this.#pointsOf(order, members));
    for (const [index, member] of members.entries()) this.#startRoute(order, index, member, time);
    crowd.placementEdits++;
  }

  #startRoute(order: FollowOrder, index: number, member: number, time: number): void {
    const { crowd, routes } = this;
    const { placement } = crowd;
    const { floats } = placement;
    const at = member * PLACEMENT_WORDS;
    this.#leaveRoute(member, time);
    advancePlacement(placement, at, time);
    const [x, y, z] = floats.subarray(at + Placement.position, at + Placement.position + 3);
    const size = longestSide(crowd.model.restBounds) * placement.stretch(at);
    const plan = planRoute(order, {
      index,
      position: [x, y, z],
      size,
      isGrounded: this.ground !== undefined,
    });
    let seconds = 0;
    if (plan.end > 0) {
      const heading = (routes.set(member, plan) * Math.PI) / 180;
      seconds = routes.durationOf(member);
      // It turns as for a glide that sets off the same way. One that is put on its path is turned at once.
      placement.setFloats(at + Placement.position, [0, 0, 0], 0);
      placement.setFloats(at + Placement.goal, [Math.sin(heading), 0, Math.cos(heading)], 0);
      floats[at + Placement.glide] = order.distances ? 0 : seconds;
      if (order.face) faceGoal(placement, at, order.face);
    }
    for (const field of [Placement.position, Placement.goal])
      placement.setFloats(at + field, plan.points, plan.points.length - 4);
    floats[at + Placement.glide] = 0;
    placement.touch(member, 1);
    crowd.due.arrive.set(member, time + seconds);
    crowd.extent.includePlaces(placement, member, 1);
  }

  setGround(ground: Ground | undefined): void {
    const { crowd } = this;
    this.ground = ground;
    crowd.placement.touch(0, crowd.count);
    crowd.measure();
  }
}
