// The calls that may fetch code or take memory. Each checks its arguments and gets its memory before it changes anything.
import { checked } from '../../rig/check/check-value.ts';
import { RigstageError } from '../../rig/error.ts';
import type { Vec3 } from '../../rig/rig.ts';
import { type ChosenMembers, forEachRun } from '../../rig/threads/member-fields.ts';
import type {
  BlendSettings,
  HeightField,
  Path,
  PathOptions,
  RootMotion,
} from '../../rig/threads/movement-options.ts';
import type { PlayOrder } from '../members/crowd-clips.ts';
import type { CrowdEvents } from '../members/crowd-events.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import { BLEND } from '../members/layers.ts';
import type { CrowdSize } from '../scene/crowd-totals.ts';
import { find, type Scene } from '../scene/scene.ts';
import { toBlendOrder } from './blends/blend-order.ts';
import { Ground } from './ground.ts';
import { Movement, type PlayStyle } from './movement.ts';
import { toFollowOrder } from './paths/follow-order.ts';
import { MOST_LAYERS } from './playback/joint-layers.ts';
import { renewMember } from './renew-member.ts';
import { ClipTable } from './root-motion/clip-table.ts';
import { rowsIn } from './rows.ts';

/** The most that WebGPU lets a shader see of one buffer by default, in rows of 16 bytes, less some for headers. */
const MOST_ROWS = 2 ** 23 - 2 ** 14;
/** More than the table of a crowd's layers takes, unless its model has thousands of morph targets. */
const LAYER_TABLE_ROWS = 64;

/** What the calls need of the engine's context. */
interface Context {
  readonly scene: Scene;
  readonly events: CrowdEvents;
  reserve(id: number, crowd: CrowdSize, what: string): Promise<void>;
  setCount(id: number, count: number, arePlaced: boolean): Promise<void>;
}

/** A method of `MovementCalls`, and its arguments. The first is always the members that it is for. */
export type MovementCall = {
  [Name in keyof MovementCalls]: [Name, ...Parameters<MovementCalls[Name]>];
}[keyof MovementCalls];

/** Makes the change, at a time on the stage's clock. */
type Change = (time: number) => void;

interface Needs {
  /** Completes "no room for". */
  readonly what: string;
  readonly resolved: 'placement' | 'clips';
  /** Besides the copies of the plain records that are resolved. */
  readonly rows?: number;
  readonly layers?: boolean;
}

const movementOf = (crowd: CrowdState, { clock }: Scene): Movement =>
  crowd.movement instanceof Movement ? crowd.movement : new Movement(crowd, clock);

/** Gets the code and the memory that a movement needs for a change, and then has it take its crowd over. */
async function reserve(
  context: Context,
  id: number,
  movement: Movement,
  { what, resolved, rows = 0, layers = false }: Needs,
): Promise<void> {
  const { crowd } = movement;
  const { model, count, appearance, placement, clips } = crowd;
  let added = rows + (placement.mover ? 0 : 1 + rowsIn(placement));
  if (resolved === 'clips' && !movement.resolvesClips)
    added += rowsIn(clips.records, count) + rowsIn(ClipTable.of(model).rows);
  if (added > 0) {
    let total = movement.rowsFor(count) + added;
    for (const other of context.scene.crowds.values())
      if (other !== crowd) total += other.movement?.rowsFor(other.count) ?? 0;
    if (total > MOST_ROWS)
      throw new RigstageError(
        'too-large',
        `With ${what}, the stage's movement would take over 128 MiB. Ask for less.`,
      );
    const size = {
      rowsFor: (members: number) => movement.rowsFor(members) + added,
      hasLayers: layers || movement.hasLayers,
    };
    await context.reserve(id, { model, count, appearance, movement: size }, what);
  }
  movement.attach(resolved);
}

class MovementCalls {
  readonly #context: Context;
  readonly #id: number;
  readonly #crowd: CrowdState;
  readonly #movement: Movement;

  constructor(context: Context, id: number) {
    this.#context = context;
    this.#id = id;
    this.#crowd = find(context.scene.crowds, id);
    this.#movement = movementOf(this.#crowd, context.scene);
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

  #reserve(needs: Needs): Promise<void> {
    return reserve(this.#context, this.#id, this.#movement, needs);
  }

  async addMember({ first: member }: ChosenMembers, isPlaced: boolean): Promise<Change> {
    if (member >= this.#crowd.count) await this.#context.setCount(this.#id, member + 1, isPlaced);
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
    await this.#reserve({
      what: 'those paths',
      resolved: 'placement',
      rows: this.#movement.trajectories.rowsToFollow(order, members),
    });
    return (time) => this.#movement.follow(order, members, time);
  }

  async setGround(_: ChosenMembers, field: HeightField | null): Promise<Change> {
    const old = this.#movement.trajectories.ground;
    const ground = field === null ? undefined : checked('setGround', () => new Ground(field));
    if (!ground && !old) return () => {};
    await this.#reserve({
      what: 'that height field',
      resolved: 'placement',
      rows: (ground ? rowsIn(ground) : 0) - (old ? rowsIn(old) : 0),
    });
    return () => this.#movement.setGround(ground);
  }

  /** `own` is the crowd's model without attachments: one that hangs below the feet would hide how fast they go. */
  async blend(
    chosen: ChosenMembers,
    clips: readonly number[],
    options: BlendSettings,
    own: number,
  ): Promise<Change> {
    const { model, count } = this.#crowd;
    const { blends } = this.#movement;
    const { speeds } = find(this.#context.scene.models, own);
    const order = checked('blend', () => toBlendOrder(clips, options, chosen.count, speeds));
    if (model.durations.length > BLEND)
      throw new RigstageError(
        'too-large',
        `blend: ${model.name} has the most clips that a model may. Remove one.`,
      );
    this.#listOf(chosen, 'blend');
    const rows =
      rowsIn(blends.states, count - blends.states.count) + (blends.find(order) ? 0 : 1 + clips.length);
    await this.#reserve({ what: 'that blend', resolved: 'clips', rows });
    return (time) =>
      forEachRun(chosen, (first, count, index) => this.#movement.blend(order, { first, count }, index, time));
  }

  async play(order: PlayOrder, style: PlayStyle): Promise<Change> {
    const movement = this.#movement;
    const { layer, additive = false, rootMotion = 'keep' } = style;
    if (layer !== undefined && order.clip >= 0 && !movement.layers.find(layer, additive)) {
      if (movement.layers.inUse(this.#context.scene.clock.read()).length >= MOST_LAYERS)
        throw new RigstageError(
          'too-large',
          `play: a crowd may have ${MOST_LAYERS} layers in use. End one with play(null, { from }).`,
        );
      const rows = rowsIn(this.#crowd.clips.records, this.#crowd.count) + LAYER_TABLE_ROWS;
      await this.#reserve({ what: 'another layer', resolved: 'clips', rows, layers: true });
    } else if (rootMotion !== 'keep') await this.#reserve({ what: 'root motion', resolved: 'clips' });
    else movement.attach('nothing');
    return (time) =>
      forEachRun(order, (first, count) => movement.play({ ...order, first, count }, time, style));
  }

  async setMarkers(_: ChosenMembers, id: number, clip: number, times: readonly number[]): Promise<Change> {
    this.#movement.attach('nothing');
    return (time) => this.#movement.setMarkers(id, clip, times, time);
  }
}

/** `batch` is the call's number among the page's batches of changes. */
export async function applyCall(
  context: Context,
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

/** For a crowd that is about to join the scene under `id`. */
export async function startRootMotion(
  context: Context,
  id: number,
  crowd: CrowdState,
  rootMotion: RootMotion,
): Promise<void> {
  const movement = movementOf(crowd, context.scene);
  await reserve(context, id, movement, { what: 'root motion', resolved: 'clips' });
  movement.startRootMotion(rootMotion);
}
