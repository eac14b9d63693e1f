import { checked, checkFields, checkIndex, checkObject } from '../../rig/check/check-value.ts';
import { RigstageError } from '../../rig/error.ts';
import type { Placement } from '../../rig/graft.ts';
import { FIELD_NAMES } from '../../rig/member-fields.ts';
import type { Connection } from '../connection/connection.ts';
import { Listeners } from '../listeners.ts';
import { checkModel, type Model } from '../model/model.ts';
import { checkCount } from '../options/arguments.ts';
import type { Attachment, Attachments } from './attachments.ts';
import {
  type CrowdOptions,
  type GlideOptions,
  indexIn,
  type PlayOptions,
  toCrowdSetup,
  toGlide,
  toPlayOrder,
} from './crowd-options.ts';
import {
  copyChanges,
  copyValues,
  type MemberChanges,
  type MemberRange,
  type MemberValues,
  toRange,
} from './member-values.ts';

/** Each gives the members' numbers, in order. */
export interface CrowdEvents {
  /** They have reached the goals of their glides. */
  arrive: Uint32Array;
  /** Their clips, which do not loop, have ended. */
  end: Uint32Array;
}

/** Members that share a model, each with its own place and time. From `stage.addCrowd`. */
export class Crowd {
  readonly model: Model;
  /** @internal */
  readonly listeners = new Listeners<CrowdEvents>('arrive', 'end');
  /** @internal */
  attachments: Attachments | undefined;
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
    connection.crowds.set(this.#id, this);
    model.crowds.add(this);
  }

  /** @internal */
  static async add(connection: Connection, model: Model, options: CrowdOptions): Promise<Crowd> {
    const setup = checked('addCrowd', () => toCrowdSetup(checkModel(model, connection).toRig(), options));
    const crowd = new Crowd(connection, model, setup.count, setup.loop);
    try {
      await connection.refiner.admit(model, setup.count, (engine) =>
        engine.addCrowd(crowd.#id, model.id, setup),
      );
    } catch (error) {
      crowd.remove();
      throw error;
    }
    connection.refiner.start(model);
    return crowd;
  }

  get count(): number {
    return this.#count;
  }

  #check<Result>(call: string, check: () => Result): Result {
    this.#connection.check();
    if (!this.model.crowds.has(this))
      throw new RigstageError('disposed', `${call}: this crowd has been removed. Add another.`);
    return checked(call, check);
  }

  /** Starts a clip, or with null the rest pose, on all members or a range. A clip that still shows goes on from where it is. */
  play(clip: string | number | null, options: PlayOptions = {}): void {
    const crowd = { count: this.#count, loop: this.#loop };
    const order = this.#check('play', () => toPlayOrder(this.model.toRig(), clip, options, crowd));
    this.#connection.post('playClip', this.#id, order);
  }

  /** Keeps the members that remain. New ones take free places on the grid, and join in the clip. */
  async setCount(count: number): Promise<void> {
    this.#check('setCount', () => checkCount(count, 'count'));
    this.#connection.addMembers(count - this.#count);
    this.#count = count;
    await this.#connection.refiner.admit(this.model, count, (engine) => engine.setCount(this.#id, count));
  }

  /** Changes members from `first` on, as many as each array covers. */
  set(values: MemberValues, first = 0): void {
    this.#check('set', () => {
      checkFields(values, 'the values', FIELD_NAMES);
      const { count: most } = toRange({ first }, this.#count);
      this.#connection.postEdits((outbox) =>
        copyValues(values, most, this.model.toRig().clips.length, (field, count) =>
          outbox.reserve(this.#id, field, first, count, false),
        ),
      );
    });
  }

  /** Changes one member. */
  setMember(member: number, changes: MemberChanges): void {
    this.#check('setMember', () => {
      checkIndex(member, 'member', this.#count, 'members');
      this.#fill(changes, { first: member, count: 1 });
    });
  }

  /** Gives all members, or a range of them, the same values. */
  setAll(changes: MemberChanges, range: MemberRange = {}): void {
    this.#check('setAll', () => this.#fill(changes, toRange(range, this.#count)));
  }

  #fill(changes: MemberChanges, { first, count }: Required<MemberRange>): void {
    this.#connection.postEdits((outbox) =>
      copyChanges(
        changes,
        (clip) => indexIn(this.model.toRig(), 'clips', clip),
        (field) => outbox.reserve(this.#id, field, first, count, true),
      ),
    );
  }

  /** Moves members to `goals` (xyz each) in straight lines. The GPU does it, with no further uploads. */
  glide(goals: ArrayLike<number>, options: GlideOptions): void {
    this.#connection.post(
      'glide',
      this.#id,
      ...this.#check('glide', () => toGlide(goals, options, this.#count, this.model)),
    );
  }

  /** Where all members, or a range of them, are now: xyz each. */
  async readPositions(range: MemberRange = {}): Promise<Float32Array> {
    const { first, count } = this.#check('readPositions', () => toRange(range, this.#count));
    return this.#connection.call((engine) => engine.readPositions(this.#id, first, count));
  }

  /** A column-major world matrix for each of `model.joints`, as the GPU computes it now, in view or not. */
  async readPose(member = 0): Promise<Float32Array> {
    this.#check('readPose', () => checkIndex(member, 'member', this.#count, 'members'));
    const length = 16 * this.model.toRig().joints.length;
    return (await this.#connection.call((engine) => engine.readPose(this.#id, member))).slice(0, length);
  }

  /** Hangs another model from a joint, by name or index, of every member. It shows once this resolves. */
  async attach(model: Model, joint: string | number, placement: Placement = {}): Promise<Attachment> {
    this.#check('attach', () => checkObject(placement, 'placement'));
    // structuredClone would refuse the proxies of a reactive framework.
    const place = Object.fromEntries(
      Object.entries(placement).map(([name, value]) => [name, Array.isArray(value) ? [...value] : value]),
    );
    const { Attachments } = await import('./attachments.ts');
    return this.#check('attach', () => {
      checkModel(model, this.#connection);
      const index = indexIn(this.model.toRig(), 'joints', joint);
      this.attachments ??= new Attachments(this.#connection, this.#id, this.model);
      return this.attachments.add(model, index, place);
    });
  }

  /** Gives the function that removes the listener. */
  on<Name extends keyof CrowdEvents>(name: Name, listener: (members: CrowdEvents[Name]) => void): () => void {
    return this.#check('on', () => this.listeners.add(name, listener));
  }

  /** Takes the crowd off the stage. Its model stays. */
  remove(): void {
    if (!this.model.crowds.delete(this)) return;
    this.#connection.crowds.delete(this.#id);
    this.#connection.addMembers(-this.#count);
    this.#count = 0;
    if (!this.#connection.link.ended) this.#connection.post('removeCrowd', this.#id);
    this.attachments?.clear();
  }
}
