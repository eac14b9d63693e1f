import { checkReading } from '../../rig/check/check-reading.ts';
import {
  checkArray,
  checked,
  checkFields,
  checkIndex,
  checkObject,
  refuse,
} from '../../rig/check/check-value.ts';
import { RigstageError } from '../../rig/error.ts';
import { createMaterial, type Material } from '../../rig/material.ts';
import { once } from '../../rig/memoize.ts';
import { anatomyOf } from '../../rig/retarget/anatomy.ts';
import type { Humanoid } from '../../rig/retarget/roles.ts';
import type { Bounds, Rig, Vec3 } from '../../rig/rig.ts';
import { RigSender } from '../../rig/share-rig.ts';
import type { Color, Rgb } from '../../view/color.ts';
import type { Connection } from '../connection/connection.ts';
import type { Attachments } from '../crowd/attachments.ts';
import { toRgb, toRgba } from '../options/colors.ts';
import { type LoadOptions, type Source, toModelSource } from './model-source.ts';

/** What a model knows of itself besides its rig. */
interface Measures {
  readonly bounds: Bounds;
  readonly warnings: readonly string[];
}

/** Calls that wait on one promise go on in order, which those that each make an `import()` do not. */
const importClipLoading = once(() => import('./load-clips.ts'));

const COLORS = ['color', 'specular', 'emissive'] as const;

/** Some fields of a material, whose colours may be CSS colours. */
export type MaterialChanges = Partial<
  Omit<Material, (typeof COLORS)[number]> & Record<(typeof COLORS)[number], Color>
>;

/** A figure that is ready to be drawn, from `stage.load` or `stage.addModel`. */
export class Model {
  /** @internal Its number in the worker. */
  readonly id: number;
  /** @internal */
  readonly connection: Connection;
  /** @internal Its crowds, which go when it does. */
  readonly crowds = new Set<{ remove(): void }>();
  /** @internal Those that it is attached in, or carries. */
  readonly attachments = new Set<Attachments>();
  /** @internal */
  isDisposed = false;
  /** @internal The caller's rig, of which the model has a copy, so that an update can be made of either. */
  original: Rig | undefined;
  #measures: Measures = { bounds: { min: [0, 0, 0], max: [0, 0, 0] }, warnings: [] };
  /** The latest rig, and the latest that the worker has taken. */
  #rig: Rig;
  #accepted: Rig;
  #lists: Partial<Pick<Model, 'joints' | 'clips'>> = {};
  #sender: RigSender | undefined;

  /** @internal Without `measures`, the worker does not have it yet: its first update makes it. */
  constructor(connection: Connection, rig: Rig, measures?: Measures) {
    this.id = connection.newId();
    this.connection = connection;
    this.#rig = this.#accepted = rig;
    if (measures) this.#measures = measures;
    else this.#sender = new RigSender();
  }

  get name(): string {
    return this.#rig.name;
  }

  /** Every node of the file, in its order. `parent` is an index, or -1 for a root. */
  get joints(): readonly { readonly name: string; readonly parent: number }[] {
    const joints = this.#lists.joints ?? this.#rig.joints.map(({ name, parent }) => ({ name, parent }));
    this.#lists = { ...this.#lists, joints };
    return joints;
  }

  /** In the file's order. `duration` is in seconds. */
  get clips(): readonly { readonly name: string; readonly duration: number }[] {
    const clips = this.#lists.clips ?? this.#rig.clips.map(({ name, duration }) => ({ name, duration }));
    this.#lists = { ...this.#lists, clips };
    return clips;
  }

  /** A box, in the file's units, that holds the figure at rest and through all its clips. */
  get bounds(): Bounds {
    return this.#measures.bounds;
  }

  /** Indices into `joints` by VRM's role names, such as `hips` and `leftUpperArm`, or `null` if it is no humanoid. */
  get humanoid(): Humanoid | null {
    return anatomyOf(this.#rig).humanoid;
  }

  /** The unit vector that the figure faces. */
  get forward(): Vec3 {
    return anatomyOf(this.#rig).forward;
  }

  /** What was repaired or left out. */
  get warnings(): readonly string[] {
    return this.#measures.warnings;
  }

  /** The model as plain data. Do not change it in place: give `update` a changed copy. */
  toRig(): Rig {
    return this.#rig;
  }

  /**
   * Makes the model that rig. Only objects that the last one did not have are sent, so keep those that are
   * unchanged. Crowds keep their members, clips and time.
   */
  async update(rig: Rig): Promise<void> {
    this.#check('update', () => {
      checkObject(rig, 'rig');
      for (const list of ['joints', 'parts', 'clips'] as const) checkArray(rig[list], `rig.${list}`);
    });
    const shared = this.share().send(rig);
    const updated = this.connection.call((engine) => engine.updateModel(this.id, shared));
    this.#rig = rig;
    this.#lists = {};
    const followed = [...this.attachments].map(async (attachments) => attachments.follow(updated));
    // Its own refusal comes first, since it names the cause best.
    await Promise.allSettled([updated, ...followed]);
    try {
      this.measure(await updated);
      await Promise.all(followed);
    } catch (error) {
      // The crowds that it is attached in may have had no room for what the worker took, or the reverse.
      if (this.#rig === rig && rig !== this.#accepted) await this.update(this.#accepted).catch(() => {});
      throw error;
    }
    this.#accepted = rig;
    this.connection.refiner.restart(this);
  }

  /** Changes the fields given, in the material of every part, or of those with these indices in `toRig().parts`. */
  async setMaterial(changes: MaterialChanges, parts?: number | readonly number[]): Promise<void> {
    const rig = this.#rig;
    const chosen = new Set(parts === undefined ? rig.parts.keys() : [parts].flat());
    const fields = { ...changes };
    this.#check('setMaterial', () => {
      checkFields(changes, 'the changes', [
        ...Object.keys(createMaterial()),
        'name',
        'texture',
        'emissiveTexture',
        'transmission',
      ]);
      for (const part of chosen) checkIndex(part, 'a part', rig.parts.length, 'parts');
      if (typeof fields.color === 'string') {
        const [red, green, blue, alpha] = toRgba(fields.color, 'color');
        fields.color = [red, green, blue];
        if (alpha < 1) [fields.opacity, fields.alpha] = [fields.opacity ?? alpha, fields.alpha ?? 'blend'];
      }
      for (const name of COLORS) {
        const color = fields[name];
        if (typeof color === 'string') fields[name] = toRgb(color, name);
        else if (Array.isArray(color)) fields[name] = [...(color as Rgb)];
      }
    });
    await this.update({
      ...rig,
      parts: rig.parts.map((part, index) =>
        chosen.has(index)
          ? { ...part, material: { ...part.material, ...(fields as Partial<Material>) } }
          : part,
      ),
    });
  }

  /** Adds the clips of a glTF, FBX, BVH or pose text file, retargeted to this model. Gives its warnings. */
  async loadClips(source: Source, options: LoadOptions = {}): Promise<string[]> {
    const files = this.#check('loadClips', () => {
      checkReading(options);
      return toModelSource(source);
    });
    const { loadClips } = await importClipLoading();
    return loadClips(this, files, options);
  }

  /** Removes the model's crowds, detaches it from others, and frees its memory. */
  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    for (const crowd of this.crowds) crowd.remove();
    for (const attachments of [...this.attachments]) attachments.drop(this);
    this.connection.refiner.forget(this);
    this.connection.send((engine) => engine.removeModel(this.id));
  }

  /** @internal Another model on the same stage, which its first update makes. */
  derive(rig: Rig): Model {
    return new Model(this.connection, rig);
  }

  /** @internal Sends the rig to the worker that draws, the first time that it is needed there. */
  share(): RigSender {
    if (this.#sender) return this.#sender;
    this.#sender = new RigSender();
    const shared = this.#sender.send(this.#rig, this.original);
    this.original = undefined;
    this.connection.send((engine) => engine.shareRig(this.id, shared));
    return this.#sender;
  }

  /** @internal */
  measure({ bounds = this.bounds, warnings = [] }: Partial<Measures>): void {
    this.#measures = { bounds, warnings: [...new Set([...this.warnings, ...warnings])] };
  }

  #check<Result>(call: string, check: () => Result): Result {
    checkModel(this, this.connection);
    return checked(call, check);
  }
}

/** @internal Throws unless it is a model that this connection's stage can use. */
export function checkModel(model: Model, connection: Connection): Model {
  if (!(model instanceof Model))
    refuse('model', 'what `await stage.load(…)` or `await stage.addModel(…)` gave', model);
  if (model.connection !== connection)
    throw new RigstageError(
      'invalid-argument',
      `${model.name} is another stage's. Use stage.addModel(model.toRig()).`,
    );
  if (model.isDisposed)
    throw new RigstageError('disposed', `${model.name} has been disposed of. Load it again.`);
  return model;
}
