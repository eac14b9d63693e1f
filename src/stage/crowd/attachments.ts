import { checkChoice, checked } from '../../rig/check/check-value.ts';
import { graft, type Placement } from '../../rig/graft.ts';
import type { Material } from '../../rig/material.ts';
import { memoize, once } from '../../rig/memoize.ts';
import type { Joint, Mesh, Rig } from '../../rig/rig.ts';
import type { ChosenMembers, Column } from '../../rig/threads/member-fields.ts';
import type { Connection } from '../connection/connection.ts';
import type { Model } from '../model/model.ts';
import type { ColumnValues } from './appearance-values.ts';
import { toChosen } from './member-values.ts';

export interface AttachOptions extends Placement {
  /** The members that carry it. By default all do, and so do those that are added later. */
  readonly members?: ArrayLike<number>;
}

/** A model that hangs from a joint of a crowd's members. From `crowd.attach`. */
export interface Attachment {
  readonly model: Model;
  /** An index into the joints of the crowd's model. */
  readonly joint: number;
  /** Shows or hides it on some members, or on all that there are. Once it is off, this does nothing. */
  setVisible(visible: boolean, members?: ArrayLike<number>): void;
  /** Takes it off. That also happens when its model is disposed of, or an update removes its joint. */
  detach(): void;
}

interface Entry extends Attachment {
  /** -1 while an update that removes the joint may yet be refused. */
  joint: number;
  /** The joint as it last was, by which it is found again after an update. */
  holder: Joint;
  readonly placement: Placement;
  /** What all its parts are called in the joined model. */
  readonly name: string;
  /** Its last graft, until one of the models is updated. */
  last?: { readonly onto: Rig; readonly joined: Rig };
}

/** Gives some members one value in a column. */
type SetColumn = (column: ColumnValues, members: ChosenMembers) => void;

/** No file has a name that starts so. */
const PRIVATE = '\0';

const privately = memoize((material: Material): Material => ({ ...material, name: PRIVATE }));

const withoutNames = memoize(
  (mesh: Mesh): Mesh => ({
    ...mesh,
    name: undefined,
    targets: mesh.targets?.map((target) => ({ ...target, name: PRIVATE })),
  }),
);

/** A rig that is all one part by name, and does not answer to the names of the model that carries it. */
const asOnePart = (rig: Rig, name: string): Rig => ({
  ...rig,
  joints: rig.joints.map((joint) => ({ ...joint, name })),
  parts: rig.parts.map((part) => ({
    ...part,
    mesh: withoutNames(part.mesh),
    material: privately(part.material),
  })),
});

/** What has not changed keeps its objects, so that another attachment costs only its own. */
function graftOnto(onto: Rig, entry: Entry): Rig {
  if (entry.last?.onto !== onto)
    entry.last = {
      onto,
      joined: graft(onto, entry.joint, asOnePart(entry.model.toRig(), entry.name), entry.placement),
    };
  return entry.last.joined;
}

/** @internal A crowd's attachments. While it has any, it is drawn with a model of its own, in which all are joined. */
export class Attachments {
  /** That model. */
  joined: Model | undefined;
  readonly #connection: Connection;
  readonly #crowd: number;
  readonly #base: Model;
  readonly #members: { readonly count: number };
  readonly #setColumn: SetColumn;
  /** The names whose columns have been written to. */
  readonly #written = new Set<string>();
  #entries: readonly Entry[] = [];
  /** Has the crowd drawn with the joined model, unless it is already. */
  #assign: (() => Promise<void>) | undefined;

  constructor(
    connection: Connection,
    id: number,
    crowd: { readonly model: Model; readonly count: number },
    setColumn: SetColumn,
  ) {
    this.#connection = connection;
    this.#crowd = id;
    this.#base = crowd.model;
    this.#members = crowd;
    this.#setColumn = setColumn;
  }

  /** Throws at once if the placement is wrong. */
  add(model: Model, joint: number, placement: Placement, members?: ArrayLike<number>): Promise<Attachment> {
    const rig = this.#base.toRig();
    graft(rig, joint, model.toRig(), placement);
    const column = this.#freeColumn(Boolean(members));
    if (members !== undefined) this.#setVisible(column, true, members);
    const detach = (): void => this.#detach((other) => other === entry);
    const entry: Entry = {
      model,
      joint,
      holder: rig.joints[joint],
      placement,
      name: column.name,
      setVisible: (visible, members) => {
        // Once it is off, its column may be another's.
        if (this.#entries.includes(entry))
          checked('setVisible', () => this.#setVisible(column, visible, members));
      },
      detach,
    };
    return this.#show([...this.#entries, entry]).then(
      () => entry,
      (error) => {
        detach();
        throw error;
      },
    );
  }

  /** A crowd keeps its columns for good, so those of attachments that have come off serve again. */
  #freeColumn(isHiddenAtFirst: boolean): Column {
    const nameOf = (slot: number): string => `${PRIVATE}${isHiddenAtFirst} ${slot}`;
    let slot = 0;
    while (this.#entries.some(({ name }) => name === nameOf(slot))) slot++;
    const column = { kind: 'parts', name: nameOf(slot), isHiddenAtFirst } as const;
    if (this.#written.has(column.name)) this.#setVisible(column, !isHiddenAtFirst, undefined);
    return column;
  }

  #setVisible(column: Column, visible: boolean, members: ArrayLike<number> | undefined): void {
    checkChoice(visible, 'visible', [true, false]);
    this.#setColumn([column, Float32Array.of(Number(visible))], toChosen({ members }, this.#members.count));
    this.#written.add(column.name);
  }

  /** Follows an update of one of the models, which the host has taken once `updated` resolves. */
  follow(updated: Promise<unknown>): Promise<void> {
    const { joints } = this.#base.toRig();
    for (const entry of this.#entries) {
      entry.last = undefined;
      const { holder, joint } = entry;
      const isSame = ({ name }: Joint): boolean => name === holder.name;
      entry.joint = joints.indexOf(holder);
      if (entry.joint < 0)
        entry.joint = joints[joint] && isSame(joints[joint]) ? joint : joints.findIndex(isSame);
      entry.holder = joints[entry.joint] ?? holder;
    }
    const loose = new Set(this.#entries.filter(({ joint }) => joint < 0));
    updated.then(
      () => this.#detach((entry) => loose.has(entry) && entry.joint < 0),
      () => {},
    );
    return this.#show(this.#entries);
  }

  /** Detaches a model wherever it hangs. */
  drop(model: Model): void {
    this.#detach((entry) => entry.model === model);
  }

  clear(): void {
    this.#detach(() => true);
  }

  /** Gives a function that finds the attachment that a joint of the joined model, as it is now, belongs to. */
  locator(): (joint: number) => Attachment | undefined {
    const own = this.#base.toRig().joints.length;
    let end = own;
    // Each attachment brings its joints, and one that holds its placement.
    const ends = this.#held.map((entry) => {
      end += entry.model.toRig().joints.length + 1;
      return { entry, end };
    });
    return (joint) => (joint < own ? undefined : ends.find(({ end }) => joint < end)?.entry);
  }

  get #held(): Entry[] {
    return this.#entries.filter(({ joint }) => joint >= 0);
  }

  #detach(isLeaving: (entry: Entry) => boolean): void {
    if (!this.#entries.some(isLeaving)) return;
    this.#show(this.#entries.filter((entry) => !isLeaving(entry))).catch((error) =>
      this.#connection.report(error),
    );
  }

  async #show(entries: readonly Entry[]): Promise<void> {
    const base = this.#base;
    for (const { model } of [{ model: base }, ...this.#entries]) model.attachments.delete(this);
    this.#entries = entries;
    for (const { model } of entries) for (const user of [base, model]) user.attachments.add(this);
    if (entries.length === 0) {
      const { joined } = this;
      this.joined = this.#assign = undefined;
      return joined?.dispose();
    }
    // Even if an update has left none of them a joint, the crowd must follow that update's clips.
    const rig = this.#held.reduce(graftOnto, base.toRig());
    this.joined ??= base.derive(rig);
    const { id } = this.joined;
    this.#assign ??= once(() => this.#connection.call((host) => host.assignModel(id, this.#crowd, base.id)));
    for (const result of await Promise.allSettled([this.joined.update(rig), this.#assign()]))
      if (result.status === 'rejected') throw result.reason;
  }
}
