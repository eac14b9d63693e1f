// The calls that may fetch code or take memory. Each checks its arguments and gets its memory before it changes anything.
import { checked } from '../../rig/check/check-value.ts';
import { RigstageError } from '../../rig/error.ts';
import type { Vec3 } from '../../rig/rig.ts';
import type { ChosenMembers } from '../../rig/threads/member-fields.ts';
import type { HeightField, Path, PathOptions } from '../../rig/threads/movement-options.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import type { EngineContext } from '../scene/engine-context.ts';
import { find } from '../scene/scene.ts';
import { Ground } from './ground.ts';
import { Movement, rowsIn } from './movement.ts';
import { toFollowOrder } from './paths/follow-order.ts';
import { renewMember } from './renew-member.ts';

/** The most that WebGPU lets a shader see of one buffer by default, in rows of 16 bytes. */
const MOST_ROWS = 2 ** 23;

/** A method of `MovementCalls`, and its arguments. The first is always the members that it is for. */
export type MovementCall = {
  [Name in keyof MovementCalls]: [Name, ...Parameters<MovementCalls[Name]>];
}[keyof MovementCalls];

/** Makes the change, at a time on the stage's clock. */
type Change = (time: number) => void;

class MovementCalls {
  readonly #context: EngineContext;
  readonly #id: number;
  readonly #crowd: CrowdState;
  readonly #movement: Movement;

  constructor(context: EngineContext, id: number) {
    this.#context = context;
    this.#id = id;
    this.#crowd = find(context.scene.crowds, id);
    const { movement } = this.#crowd;
    this.#movement = movement instanceof Movement ? movement : new Movement(this.#crowd);
  }

  /** The page may have named some members whose memory was then refused. */
  #listOf({ first, count, members }: ChosenMembers, call: string): Uint32Array {
    const list = members ?? new Uint32Array(count).map((_, index) => first + index);
    const missing = list.find((member) => member >= this.#crowd.count);
    if (missing === undefined) return list;
    throw new RigstageError(
      'too-large',
      `${call}: the GPU had no room for member ${missing}. Ask for fewer.`,
    );
  }

  /** Gets the code and the memory for the crowd's movement, with so many more rows, and then has it take the crowd over. */
  async #reserve(what: string, added: number): Promise<Movement> {
    const { model, count, appearance } = this.#crowd;
    const movement = this.#movement;
    if (added <= 0 && this.#crowd.movement) return movement;
    let total = movement.rowsFor(count) + added;
    for (const other of this.#context.scene.crowds.values())
      if (other !== this.#crowd) total += other.movement?.rowsFor(other.count) ?? 0;
    if (total > MOST_ROWS)
      throw new RigstageError(
        'too-large',
        `With ${what}, the stage's movement would take over 128 MiB. Ask for less.`,
      );
    const rowsFor = (members: number): number => movement.rowsFor(members) + added;
    await this.#context.reserve(this.#id, { model, count, appearance, movement: { rowsFor } }, what);
    movement.attach();
    return movement;
  }

  async addMember({ first: member }: ChosenMembers): Promise<Change> {
    if (member >= this.#crowd.count) await this.#context.setCount(this.#id, member + 1);
    return (time) => renewMember(this.#crowd, member, time);
  }

  async follow(
    chosen: ChosenMembers,
    paths: Path | readonly Path[],
    options: PathOptions,
    forward: Vec3,
  ): Promise<Change> {
    const order = checked('follow', () => toFollowOrder(paths, options, chosen.count, forward));
    const members = this.#listOf(chosen, 'follow');
    const movement = await this.#reserve('those paths', this.#movement.rowsToFollow(order, members));
    return (time) => movement.follow(order, members, time);
  }

  async setGround(_: ChosenMembers, field: HeightField | null): Promise<Change> {
    const old = this.#movement.ground;
    const ground = field === null ? undefined : checked('setGround', () => new Ground(field));
    if (!ground && !old) return () => {};
    const movement = await this.#reserve(
      'that height field',
      (ground ? rowsIn(ground) : 0) - (old ? rowsIn(old) : 0),
    );
    return () => movement.setGround(ground);
  }
}

/** `batch` is the call's number among the page's batches of changes. */
export async function applyCall(
  context: EngineContext,
  id: number,
  [name, ...rest]: MovementCall,
  batch: number,
): Promise<void> {
  const { scene, events } = context;
  const calls = new MovementCalls(context, id);
  const change: Change = await Reflect.apply(calls[name], calls, rest);
  events.catchUp();
  events.batch = batch;
  change(scene.clock.read());
  scene.edited();
  events.watch(id);
}
