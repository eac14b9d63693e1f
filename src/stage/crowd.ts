import { checkChoice, checkIndex, checkNumber, checkObject, refuse } from '../rig/check-value.ts';
import { RigstageError } from '../rig/error.ts';
import { checkCount, checked, toFloats } from './arguments.ts';
import type { Connection } from './connection.ts';
import { type MemberValues, toMemberArrays } from './member-values.ts';
import { Model } from './model.ts';

export interface CrowdOptions extends MemberValues {
  /** By default 1, or as many as `positions` has. */
  readonly count?: number;
  /** A name or an index. By default the first clip. */
  readonly clip?: string | number;
  /** True by default. Otherwise a clip holds its last pose. */
  readonly loop?: boolean;
  /** Seconds into a clip at which each member starts it. By default they are spread out, member 0 at 0. */
  readonly timeOffsets?: ArrayLike<number>;
}

export interface PlayOptions {
  /** Seconds of cross-fade from whatever shows now. 0 by default. */
  readonly fade?: number;
  /** By default as the crowd was added. */
  readonly loop?: boolean;
}

export interface GlideOptions {
  readonly seconds: number;
  /** The member that the first goal is for. 0 by default. */
  readonly first?: number;
}

function clipIndex({ name, clips }: Model, clip: string | number): number {
  const index = typeof clip === 'number' ? clip : clips.findIndex(({ name }) => name === clip);
  const names = clips.slice(0, 20).map(({ name }, index) => (name ? JSON.stringify(name) : index));
  if (!clips[index])
    refuse(
      'clip',
      `one that ${name} has (${names.join(', ') || 'it has none'}${clips.length > 20 ? ', …' : ''})`,
      clip,
    );
  return index;
}

/** Members that share a model, each with its own place and time. From `stage.addCrowd`. */
export class Crowd {
  readonly model: Model;
  readonly #connection: Connection;
  readonly #id: number;
  readonly #loop: boolean;
  #count = 0;

  private constructor(connection: Connection, model: Model, count: number, loop: boolean) {
    connection.addMembers(count);
    this.model = model;
    this.#connection = connection;
    this.#id = connection.newId();
    this.#loop = loop;
    this.#count = count;
    model.crowds.add(this);
  }

  /** @internal */
  static async add(connection: Connection, model: Model, options: CrowdOptions): Promise<Crowd> {
    const setup = checked('addCrowd', () => {
      if (!(model instanceof Model))
        refuse('model', 'what `await stage.load(…)` or `await stage.addModel(…)` gave', model);
      checkObject(options, 'options');
      const {
        positions,
        timeOffsets,
        clip,
        loop = true,
        count = positions?.length !== undefined ? Math.ceil(positions.length / 3) : 1,
      } = options;
      checkCount(count, 'count');
      checkChoice(loop, 'loop', [true, false]);
      const arrays = {
        ...toMemberArrays(options, count),
        timeOffsets: timeOffsets === undefined ? undefined : toFloats(timeOffsets, 'timeOffsets', 1, count),
      };
      for (const [name, size] of [
        ['positions', 3],
        ['timeOffsets', 1],
      ] as const) {
        const length = arrays[name]?.length ?? size * count;
        if (length !== size * count)
          refuse(`${name}.length`, `${size * count} (${size} for each member)`, length);
      }
      const first = model.clips.length > 0 ? 0 : -1;
      return { ...arrays, count, loop, clip: clip === undefined ? first : clipIndex(model, clip) };
    });
    const modelId = model.idOn(connection);
    const crowd = new Crowd(connection, model, setup.count, setup.loop);
    try {
      await connection.link.call((engine) => engine.addCrowd(crowd.#id, modelId, setup));
    } catch (error) {
      crowd.remove();
      throw error;
    }
    return crowd;
  }

  get count(): number {
    return this.#count;
  }

  #check<Result>(call: string, check: () => Result): Result {
    if (!this.model.crowds.has(this))
      throw new RigstageError('disposed', `${call}: this crowd has been removed. Add another.`);
    return checked(call, check);
  }

  /** Starts a clip on every member. A clip that still shows goes on from where it is. */
  play(clip: string | number, options: PlayOptions = {}): void {
    const { fade, ...playback } = this.#check('play', () => {
      checkObject(options, 'options');
      const { fade = 0, loop = this.#loop } = options;
      checkNumber(fade, 'fade', 0);
      checkChoice(loop, 'loop', [true, false]);
      return { fade, loop, clip: clipIndex(this.model, clip) };
    });
    this.#connection.send((engine) => engine.playClip(this.#id, playback, fade));
  }

  /** Keeps the members that remain. New ones take free places on the grid, and join in the clip. */
  async setCount(count: number): Promise<void> {
    this.#check('setCount', () => checkCount(count, 'count'));
    this.#connection.addMembers(count - this.#count);
    this.#count = count;
    await this.#connection.link.call((engine) => engine.setCount(this.#id, count));
  }

  /** Changes members from `first` on, as many as each array covers. */
  set(values: MemberValues, first = 0): void {
    const arrays = this.#check('set', () => toMemberArrays(values, this.#countFrom(first)));
    this.#connection.send((engine) => engine.setMembers(this.#id, arrays, first));
  }

  /** Moves members to `goals` (xyz each) in straight lines. The GPU does it, with no further uploads. */
  glide(goals: ArrayLike<number>, options: GlideOptions): void {
    const floats = this.#check('glide', () => {
      checkObject(options, 'options');
      checkNumber(options.seconds, 'seconds', 0);
      return toFloats(goals, 'goals', 3, this.#countFrom(options.first ?? 0));
    });
    this.#connection.send((engine) => engine.glide(this.#id, floats, options.seconds, options.first ?? 0));
  }

  #countFrom(first: number): number {
    checkCount(first, 'first');
    checkNumber(first, 'first', 0, this.#count);
    return this.#count - first;
  }

  /** A column-major world matrix for each of `model.joints`, as the GPU computes it now, in view or not. */
  async readPose(member = 0): Promise<Float32Array> {
    this.#check('readPose', () => checkIndex(member, 'member', this.#count, 'members'));
    return this.#connection.link.call((engine) => engine.readPose(this.#id, member));
  }

  /** Takes the crowd off the stage. Its model stays. */
  remove(): void {
    if (!this.model.crowds.delete(this)) return;
    this.#connection.addMembers(-this.#count);
    this.#count = 0;
    if (!this.#connection.link.ended) this.#connection.send((engine) => engine.removeCrowd(this.#id));
  }
}
