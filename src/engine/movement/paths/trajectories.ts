import { longestSide } from '../../../rig/bounds/box.ts';
import type { CrowdState } from '../../members/crowd-state.ts';
import type { Extremes } from '../../members/placement/extremes.ts';
import { advancePlacement, faceGoal, turnBy } from '../../members/placement/placement.ts';
import { PLACEMENT_WORDS, Placement } from '../../members/placement/placement-records.ts';
import type { Ground } from '../ground.ts';
import { rowsIn } from '../rows.ts';
import type { FollowOrder } from './follow-order.ts';
import { EXTRA_POINTS, planRoute } from './plan-route.ts';
import { Routes } from './routes.ts';

const place = new Float64Array(4);

/** A crowd's glides and paths, as one kind of thing, and the ground that they go over. */
export class Trajectories {
  readonly routes = new Routes();
  ground: Ground | undefined;
  readonly #crowd: CrowdState;

  constructor(crowd: CrowdState) {
    this.#crowd = crowd;
  }

  /** As `PlacementRecords.sample`, for a member that may be on a path. It gives the member's own y. */
  sample(member: number, time: number, out: Float64Array): Float64Array {
    const { placement } = this.#crowd;
    const at = member * PLACEMENT_WORDS;
    placement.sample(at, time, out);
    if (this.routes.lengthOf(member) > 0) this.routes.sample(member, placement.elapsed(at, time), out);
    return out;
  }

  /** -Infinity for a member that is on no trajectory, and Infinity for one that goes round for good. */
  arrivalOf(member: number): number {
    const { placement } = this.#crowd;
    const at = member * PLACEMENT_WORDS;
    const seconds =
      this.routes.lengthOf(member) > 0
        ? this.routes.durationOf(member)
        : placement.floats[at + Placement.glide];
    return seconds > 0 ? seconds - placement.elapsed(at, 0) : -Infinity;
  }

  /** Until it arrives. */
  speedOf(member: number): number {
    if (this.routes.lengthOf(member) > 0) return this.routes.speedOf(member);
    const { floats } = this.#crowd.placement;
    const at = member * PLACEMENT_WORDS;
    let squares = 0;
    for (let axis = 0; axis < 3; axis++)
      squares += (floats[at + Placement.goal + axis] - floats[at + Placement.position + axis]) ** 2;
    return floats[at + Placement.glide] && Math.sqrt(squares) / floats[at + Placement.glide];
  }

  /** Adds points that, with the member's position, hold the rest of its trajectory. */
  addAhead(places: Pick<Extremes, 'add'>, member: number, time: number): void {
    const { placement } = this.#crowd;
    const at = member * PLACEMENT_WORDS;
    const { floats } = placement;
    const goal = at + Placement.goal;
    if (this.routes.lengthOf(member) > 0) this.routes.addPoints(places, member, placement.elapsed(at, time));
    else places.add(member, floats[goal], floats[goal + 1], floats[goal + 2]);
  }

  /** Ends a member's trajectory, and puts it at a place such as `sample` gives. */
  stopAt(member: number, where: Float64Array): void {
    const { placement } = this.#crowd;
    const at = member * PLACEMENT_WORDS;
    this.routes.clear(member);
    placement.setFloats(at + Placement.position, where, 0);
    placement.setFloats(at + Placement.goal, where, 0);
    if (where[3] !== 0) turnBy(placement, at, where[3]);
    placement.floats[at + Placement.turn] = placement.floats[at + Placement.glide] = 0;
    placement.touch(member, 1);
  }

  /** Takes a member off its path, and leaves it where it is at `time`, facing as it does. */
  leaveRoute(member: number, time: number): void {
    if (this.routes.lengthOf(member) > 0) this.stopAt(member, this.sample(member, time, place));
  }

  /** At most how many points these members' routes will have. */
  #pointsOf(order: FollowOrder, members: Uint32Array): number {
    return members.reduce((sum, _, index) => sum + order.pathOf(index).length / 3 + EXTRA_POINTS, 0);
  }

  /** The rows that `follow` would add. */
  rowsToFollow(order: FollowOrder, members: Uint32Array): number {
    const { routes } = this;
    const crowd = this.#crowd;
    const replaced = [...new Set(members)].reduce((sum, member) => sum + routes.lengthOf(member), 0);
    const points = routes.capacityFor(this.#pointsOf(order, members), replaced) - routes.points.count;
    return points + rowsIn(routes.records, crowd.count - routes.records.count);
  }

  follow(order: FollowOrder, members: Uint32Array, time: number): void {
    const { routes } = this;
    const crowd = this.#crowd;
    if (routes.records.count < crowd.count) routes.resize(crowd.count);
    for (const member of members) this.leaveRoute(member, time);
    routes.makeRoom(this.#pointsOf(order, members));
    for (const [index, member] of members.entries()) this.#startRoute(order, index, member, time);
    crowd.placementEdits++;
  }

  #startRoute(order: FollowOrder, index: number, member: number, time: number): void {
    const { routes } = this;
    const crowd = this.#crowd;
    const { placement } = crowd;
    const { floats } = placement;
    const at = member * PLACEMENT_WORDS;
    this.leaveRoute(member, time);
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
}
