import {
  checkArray,
  checked,
  checkFields,
  checkIndex,
  checkNumber,
  checkObject,
} from '../../rig/check/check-value.ts';
import { RigstageError } from '../../rig/error.ts';
import { type ChosenMembers, FIELD_NAMES } from '../../rig/threads/member-fields.ts';
import type { BlendSettings, HeightField, Path, PathOptions } from '../../rig/threads/movement-options.ts';
import type { Connection } from '../connection/connection.ts';
import { checkModel, type Model } from '../model/model.ts';
import { checkCount, countIn, plainCopy } from '../options/arguments.ts';
import type { CrowdEvent, MovementCall } from '../protocol.ts';
import type { StageContext } from '../stage-context.ts';
import {
  APPEARANCE_VALUES,
  type ColumnValues,
  toColumnChanges,
  toColumnValues,
} from './appearance-values.ts';
import type { Attachment, Attachments, AttachOptions } from './attachments.ts';
import { CrowdColumns } from './crowd-columns.ts';
import type { CrowdList } from './crowd-list.ts';
import { type CrowdEvents, CrowdListeners } from './crowd-listeners.ts';
import {
  type CrowdOptions,
  type GlideOptions,
  indexIn,
  type PlayOptions,
  toCrowdSetup,
  toGlide,
  toPlayOrder,
  toShadowing,
} from './crowd-options.ts';
import {
  copyChanges,
  copyValues,
  type MemberChanges,
  type MemberRange,
  type MemberSelection,
  type MemberValues,
  toChosen,
  toRange,
} from './member-values.ts';

export interface BlendOptions extends BlendSettings, MemberSelection {}
export interface FollowOptions extends PathOptions, MemberSelection {}

/** Members that share a model, each with its own place and time. From `stage.addCrowd`. */
export class Crowd {
  readonly model: Model;
  /** The numbers below `count` that are free. */
  readonly #removed = new Set<number>();
  /** @internal */
  readonly listeners = new CrowdListeners(this.#removed);
  /** @internal */
  attachments: Attachments | undefined;
  readonly #connection: Connection;
  readonly #crowds: CrowdList<Crowd>;
  readonly #id: number;
  readonly #loop: boolean;
  readonly #columns: CrowdColumns;
  #count: number;
  /** The count that the host has, to which `count` returns if the last call of `setCount` is refused. */
  #acceptedCount: number;
  #countCalls = 0;
  #shadows = toShadowing({});

  private constructor(crowds: CrowdList<Crowd>, model: Model, count: number, loop: boolean) {
    crowds.addMembers(count);
    this.model = model;
    this.#connection = model.context.connection;
    this.#crowds = crowds;
    this.#id = this.#connection.newId();
    this.#loop = loop;
    this.#columns = new CrowdColumns(this.#id);
    this.#count = this.#acceptedCount = count;
    crowds.set(this.#id, this);
    model.crowds.add(this);
  }

  /** @internal */
  static async add(
    context: StageContext,
    crowds: CrowdList<Crowd>,
    model: Model,
    options: CrowdOptions,
  ): Promise<Crowd> {
    const setup = checked('addCrowd', () => toCrowdSetup(checkModel(model, context).toRig(), options));
    if (setup.rootMotion) model.share();
    const crowd = new Crowd(crowds, model, setup.count, setup.loop);
    crowd.#shadows = toShadowing(options);
    try {
      for (const [column] of setup.columns ?? []) crowd.#columns.numberOf(column);
      await context.connection.call((host) => host.addCrowd(crowd.#id, model.id, setup));
    } catch (error) {
      crowd.remove();
      throw error;
    }
    context.lod.start(model);
    return crowd;
  }

  get count(): number {
    return this.#count;
  }

  get castShadow(): boolean {
    return this.#shadows.castShadow;
  }

  set castShadow(castShadow: boolean) {
    this.#setShadows({ castShadow });
  }

  get receiveShadow(): boolean {
    return this.#shadows.receiveShadow;
  }

  set receiveShadow(receiveShadow: boolean) {
    this.#setShadows({ receiveShadow });
  }

  #setShadows(changes: CrowdOptions): void {
    this.#shadows = this.#check('crowd', () => toShadowing({ ...this.#shadows, ...changes }));
    this.#connection.post('setShadowing', this.#id, this.#shadows);
  }

  #check<Result>(call: string, check: () => Result): Result {
    this.#connection.check();
    if (!this.model.crowds.has(this))
      throw new RigstageError('disposed', `${call}: this crowd has been removed. Add another.`);
    return checked(call, check);
  }

  /** Starts a clip, or with null the rest pose, on all members or some. A clip that still shows goes on from where it is. */
  play(clip: string | number | null, options: PlayOptions = {}): void {
    const crowd = { count: this.#count, loop: this.#loop };
    const [order, style] = this.#check('play', () => toPlayOrder(this.model.toRig(), clip, options, crowd));
    if (!style) this.#connection.post('playClip', this.#id, order);
    else {
      if (style.rootMotion || style.layer !== undefined) this.model.share();
      this.#send(['play', order, style], ...(style.layer === undefined ? (['end'] as const) : []));
    }
  }

  /** Plays clips in step, blended by one number for each member. By default that is its speed, so that feet do not slide. */
  async blend(clips: readonly (string | number)[], options: BlendOptions = {}): Promise<void> {
    const call = this.#check('blend', (): MovementCall => {
      checkArray(clips, 'clips');
      const indices = Array.from(clips, (clip) => indexIn(this.model.toRig(), 'clips', clip));
      return ['blend', this.#choose(options), indices, options, this.model.id];
    });
    this.model.share();
    await this.#move(call, 'end');
  }

  /** Calls the listener with the members that pass any of these times in a clip. Gives the function that removes it. */
  onMarker(
    clip: string | number,
    times: ArrayLike<number>,
    listener: (members: Uint32Array) => void,
  ): () => void {
    const [id, none] = [this.#connection.newId(), { first: 0, count: 0 }];
    this.#check('onMarker', () => {
      const index = indexIn(this.model.toRig(), 'clips', clip);
      const { duration } = this.model.toRig().clips[index];
      countIn(times, 'times', 1, Infinity);
      const seconds = Array.from(times, (time) => checkNumber(time, 'each of times', 0, duration));
      this.listeners.addMarker(id, listener);
      this.#send(['setMarkers', none, id, index, seconds]);
    });
    return () => {
      if (this.listeners.markers.delete(id) && this.model.crowds.has(this))
        this.#send(['setMarkers', none, id, 0, []]);
    };
  }

  /** The host checks the other options. */
  #choose(options: MemberSelection): ChosenMembers {
    return toChosen(options, this.#count, Object.keys(options ?? {}));
  }

  /** Keeps the members that remain. New ones take free places on the grid, and join in the clip. */
  async setCount(count: number): Promise<void> {
    this.#check('setCount', () => checkCount(count, 'count'));
    await this.#resize(count, () => this.#connection.call((host) => host.setCount(this.#id, count)));
  }

  /** Throws at once if the stage would have too many. */
  #resize(count: number, tellHost: () => Promise<void>): Promise<void> {
    this.#setCount(count);
    for (const member of this.#removed) if (member >= count) this.#removed.delete(member);
    const call = ++this.#countCalls;
    return tellHost()
      .then(() => {
        this.#acceptedCount = count;
      })
      .finally(() => call === this.#countCalls && this.#setCount(Math.min(this.#count, this.#acceptedCount)));
  }

  #setCount(count: number): void {
    this.#crowds.addMembers(count - this.#count);
    this.#count = count;
  }

  /** Gives the new member's number: one that `removeMember` has freed, or else the next, by which `count` grows. */
  async addMember(changes: MemberChanges = {}): Promise<number> {
    this.#check('addMember', () => this.#fill(changes, { first: 0, count: 0 }));
    const [first = this.#count] = this.#removed;
    const chosen = { first, count: 1 };
    const renew = (): Promise<void> =>
      this.#move(['addMember', chosen, changes.position !== undefined], 'arrive', 'end');
    const added = this.#removed.delete(first) ? renew() : this.#resize(first + 1, renew);
    this.#fill({ ...changes, visible: changes.visible ?? true }, chosen);
    await added;
    return first;
  }

  /** Takes one member away. The others keep their numbers, so `count` stays as it is. */
  removeMember(member: number): void {
    this.#check('removeMember', () => checkIndex(member, 'member', this.#count, 'members'));
    this.#removed.add(member);
    this.#connection.post('removeMember', this.#id, member);
  }

  /** Whether there is a member of that number, which has not been removed. */
  hasMember(member: number): boolean {
    return Number.isInteger(member) && member >= 0 && member < this.#count && !this.#removed.has(member);
  }

  /** `replaced` are the events that the call's members will no longer have. */
  #move(call: MovementCall, ...replaced: (keyof CrowdEvents)[]): Promise<void> {
    return this.#connection.move(
      this.#id,
      plainCopy(call),
      replaced.map((name) => [this.#id, name, call[1]]),
    );
  }

  #send(call: MovementCall, ...replaced: (keyof CrowdEvents)[]): void {
    this.#move(call, ...replaced).catch((error) => this.#connection.report(error));
  }

  /** Changes members from `first` on, as many as each array covers. */
  set(values: MemberValues, first = 0): void {
    this.#check('set', () => {
      checkFields(values, 'the values', [...FIELD_NAMES, ...APPEARANCE_VALUES]);
      const { count: most } = toRange({ first }, this.#count);
      const columns = toColumnValues(this.model.toRig(), values, most);
      this.#connection.postEdits((batch) => {
        copyValues(values, most, this.model.toRig().clips.length, (field, count) =>
          batch.reserve(this.#id, field, { first, count }, false),
        );
        for (const [column, floats] of columns) {
          const number = this.#columns.numberOf(column, batch);
          batch.reserve(this.#id, number, { first, count: floats.length }, false).set(floats);
        }
      });
    });
  }

  /** Changes one member. */
  setMember(member: number, changes: MemberChanges): void {
    this.#check('setMember', () => {
      checkIndex(member, 'member', this.#count, 'members');
      this.#fill(changes, { first: member, count: 1 });
    });
  }

  /** Gives all members, or some of them, the same values. */
  setAll(changes: MemberChanges, selection: MemberSelection = {}): void {
    this.#check('setAll', () => this.#fill(changes, toChosen(selection, this.#count)));
  }

  /** `extra` are values of columns that no name in `changes` can reach. */
  #fill(changes: MemberChanges, chosen: ChosenMembers, ...extra: ColumnValues[]): void {
    checkObject(changes, 'the changes');
    const columns = [...toColumnChanges(this.model.toRig(), changes), ...extra];
    this.#connection.postEdits((batch) => {
      copyChanges(
        changes,
        (clip) => indexIn(this.model.toRig(), 'clips', clip),
        (field) => batch.reserve(this.#id, field, chosen, true),
      );
      for (const [column, floats] of columns)
        batch.reserve(this.#id, this.#columns.numberOf(column, batch), chosen, true).set(floats);
    }, chosen.members);
  }

  /** Moves members to `goals` (xyz each) in straight lines. The GPU does it, with no further uploads. */
  glide(goals: ArrayLike<number>, options: GlideOptions): void {
    this.#connection.post(
      'glide',
      this.#id,
      ...this.#check('glide', () => toGlide(goals, options, this.#count, this.model)),
    );
  }

  /** Sends members along one path, or along one each, with rounded corners. The GPU does it, with no further uploads. */
  async follow(paths: Path | readonly Path[], options: FollowOptions): Promise<void> {
    const chosen = this.#check('follow', () => this.#choose(options));
    await this.#move(['follow', chosen, paths, options, this.model.forward], 'arrive');
  }

  /** Makes all members stand on a height field, whatever their y. With null they have their own y again. */
  async setGround(field: HeightField | null): Promise<void> {
    await this.#move(['setGround', this.#check('setGround', () => toRange({}, this.#count)), field]);
  }

  /** Where all members, or a range of them, are now: xyz each. */
  async readPositions(range: MemberRange = {}): Promise<Float32Array> {
    const { first, count } = this.#check('readPositions', () => toRange(range, this.#count));
    return this.#connection.call((host) => host.readPositions(this.#id, first, count));
  }

  /** A column-major world matrix for each of `model.joints`, as the GPU computes it now, in view or not. */
  async readPose(member = 0): Promise<Float32Array> {
    this.#check('readPose', () => checkIndex(member, 'member', this.#count, 'members'));
    const length = 16 * this.model.toRig().joints.length;
    return (await this.#connection.call((host) => host.readPose(this.#id, member))).slice(0, length);
  }

  /** Hangs another model from a joint, by name or index, of every member or of some. It shows once this resolves. */
  async attach(model: Model, joint: string | number, options: AttachOptions = {}): Promise<Attachment> {
    this.#check('attach', () => checkObject(options, 'placement'));
    const { members, ...placement } = plainCopy(options);
    const { Attachments } = await import('./attachments.ts');
    return this.#check('attach', () => {
      checkModel(model, this.model.context);
      const index = indexIn(this.model.toRig(), 'joints', joint);
      this.attachments ??= new Attachments(this.#connection, this.#id, this, (column, chosen) =>
        this.#check('setVisible', () => this.#fill({}, chosen, column)),
      );
      return this.attachments.add(model, index, placement, members);
    });
  }

  /** Gives the function that removes the listener. */
  on<Name extends keyof CrowdEvents>(name: Name, listener: (members: CrowdEvents[Name]) => void): () => void {
    return this.#check('on', () => this.listeners.add(name, listener));
  }

  /** Takes the crowd off the stage. Its model stays. */
  remove(): void {
    if (!this.model.crowds.delete(this)) return;
    this.#crowds.delete(this.#id);
    this.#setCount(0);
    if (!this.#connection.link.ended) this.#connection.post('removeCrowd', this.#id);
    this.attachments?.clear();
  }
}

/** @internal Passes a host's event on to its crowd's listeners. */
export function tellEvent(event: CrowdEvent, crowds: CrowdList<Crowd>, connection: Connection): void {
  const crowd = crowds.get(event.crowd);
  const members = crowd && connection.membersOf(event, crowd.count);
  if (members?.length) crowd?.listeners.emit(event.name, members);
}
