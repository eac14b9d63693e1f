import { transfer } from 'comlink';
import type { ModelSource } from '../../formats/read-model.ts';
import { checkReading } from '../../rig/check/check-reading.ts';
import {
  checkArray,
  checked,
  checkFields,
  checkIndex,
  checkObject,
  refuse,
} from '../../rig/check/check-value.ts';
import type { Clip } from '../../rig/clip.ts';
import { RigstageError } from '../../rig/error.ts';
import { createMaterial, type Material, SLOT_NAMES } from '../../rig/material.ts';
import { once } from '../../rig/memoize.ts';
import { materialName, partNames, targetNames } from '../../rig/part-names.ts';
import { anatomyOf } from '../../rig/retarget/anatomy.ts';
import type { Humanoid } from '../../rig/retarget/roles.ts';
import type { Bounds, Rig, Vec3 } from '../../rig/rig.ts';
import { RigSender, withOwnLists } from '../../rig/threads/share-rig.ts';
import type { Color, Rgb } from '../../view/color.ts';
import { toRgb, toRgba } from '../options/colors.ts';
import type { PreparedModel } from '../protocol.ts';
import type { StageContext } from '../stage-context.ts';
import { aborted } from './loader-pool.ts';
import { type LoadOptions, type Source, toModelSource } from './model-source.ts';

/** What a model knows of itself besides its rig. */
interface Measures {
  readonly bounds: Bounds;
  readonly warnings: readonly string[];
}

/** A crowd's attachments, as a model that takes part in them sees them. */
interface Dependant {
  /** The model has been updated. The host has taken that once `updated` resolves. */
  follow(updated: Promise<unknown>): Promise<void>;
  /** The model has been disposed of. */
  drop(model: Model): void;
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
  /** @internal Its number in the host. */
  readonly id: number;
  /** @internal */
  readonly context: StageContext;
  /** @internal Its crowds, which go when it does. */
  readonly crowds = new Set<{ remove(): void }>();
  /** @internal Those that it is attached in, or carries. */
  readonly attachments = new Set<Dependant>();
  /** @internal */
  isDisposed = false;
  /** The caller's rig, of which the model has a copy, so that an update can be made of either. */
  #original: Rig | undefined;
  #measures: Measures = { bounds: { min: [0, 0, 0], max: [0, 0, 0] }, warnings: [] };
  /** The latest rig, and the latest that the host has taken. */
  #rig: Rig;
  #accepted: Rig;
  #lists: Partial<Pick<Model, 'joints' | 'clips' | 'parts'>> = {};
  readonly #speeds = new WeakMap<Clip, number>();
  #sender: RigSender | undefined;

  /** @internal Without `measures`, the host does not have it yet: its first update makes it. */
  constructor(context: StageContext, rig: Rig, measures?: Measures) {
    this.id = context.connection.newId();
    this.context = context;
    this.#rig = this.#accepted = rig;
    if (measures) this.#measures = measures;
    else this.#sender = new RigSender();
  }

  /** @internal Resolves as soon as the model can be drawn. */
  static async load(context: StageContext, source: ModelSource, options: LoadOptions): Promise<Model> {
    const model = await Model.#add(context, await context.loaders.load(source, options));
    if (options.signal?.aborted) {
      model.dispose();
      throw aborted(options.signal);
    }
    options.onProgress?.(1);
    return model;
  }

  /** @internal */
  static async fromRig(context: StageContext, rig: Rig): Promise<Model> {
    return Model.#add(context, await context.loaders.build(rig), rig);
  }

  static async #add(context: StageContext, prepared: PreparedModel, original?: Rig): Promise<Model> {
    const { value, transferables, rig, warnings } = prepared;
    const model = new Model(context, rig, { bounds: value.bounds, warnings });
    for (const measured of [rig, original]) model.#noteSpeeds(measured, value.speeds);
    model.#original = original && withOwnLists(original);
    await context.connection.call((host) => host.addModel(model.id, transfer(value, transferables)));
    context.lod.add(model);
    return model;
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

  /** In the file's order. `duration` is in seconds, and `speed` is the units a second that it goes over the ground. */
  get clips(): readonly { readonly name: string; readonly duration: number; readonly speed: number }[] {
    const clips =
      this.#lists.clips ??
      this.#rig.clips.map((clip) => ({
        name: clip.name,
        duration: clip.duration,
        speed: this.#speeds.get(clip) ?? 0,
      }));
    this.#lists = { ...this.#lists, clips };
    return clips;
  }

  /** In the order of `toRig().parts`, each with the names of its material and its morph targets. `joint` is an index. */
  get parts(): readonly {
    readonly name: string;
    readonly joint: number;
    readonly material: string;
    readonly morphs: readonly string[];
  }[] {
    const parts =
      this.#lists.parts ??
      partNames(this.#rig).map((name, index) => {
        const part = this.#rig.parts[index];
        return { name, joint: part.joint, material: materialName(part), morphs: targetNames(part) };
      });
    this.#lists = { ...this.#lists, parts };
    return parts;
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
    const updated = this.context.connection.call((host) => host.updateModel(this.id, shared));
    this.#rig = rig;
    this.#lists = {};
    const followed = [...this.attachments].map(async (attachments) => attachments.follow(updated));
    // Its own refusal comes first, since it names the cause best.
    await Promise.allSettled([updated, ...followed]);
    try {
      this.measure(await updated);
      if (this.#rig === rig) this.#noteSpeeds(rig, (await updated).speeds);
      await Promise.all(followed);
    } catch (error) {
      // The crowds that it is attached in may have had no room for what the host took, or the reverse.
      if (this.#rig === rig && rig !== this.#accepted) await this.update(this.#accepted).catch(() => {});
      throw error;
    }
    this.#accepted = rig;
    this.context.lod.restart(this);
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
        ...SLOT_NAMES,
        'transmission',
        'metallic',
        'roughness',
        'normalScale',
        'occlusionStrength',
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
    this.context.lod.forget(this);
    this.context.connection.send((host) => host.removeModel(this.id));
  }

  /** @internal Another model on the same stage, which its first update makes. */
  derive(rig: Rig): Model {
    return new Model(this.context, rig);
  }

  /** @internal Sends the rig to the host, the first time that it is needed there. */
  share(): RigSender {
    if (this.#sender) return this.#sender;
    this.#sender = new RigSender();
    const shared = this.#sender.send(this.#rig, this.#original);
    this.#original = undefined;
    this.context.connection.send((host) => host.shareRig(this.id, shared));
    return this.#sender;
  }

  /** @internal */
  measure({ bounds = this.bounds, warnings = [] }: Partial<Measures>): void {
    this.#measures = { bounds, warnings: [...new Set([...this.warnings, ...warnings])] };
  }

  #noteSpeeds(rig: Rig | undefined, speeds: readonly number[]): void {
    for (const [index, clip] of rig?.clips.entries() ?? []) this.#speeds.set(clip, speeds[index]);
    this.#lists = { ...this.#lists, clips: undefined };
  }

  #check<Result>(call: string, check: () => Result): Result {
    checkModel(this, this.context);
    return checked(call, check);
  }
}

/** @internal Throws unless it is a model that this stage can use. */
export function checkModel(model: Model, context: StageContext): Model {
  if (!(model instanceof Model))
    refuse('model', 'what `await stage.load(…)` or `await stage.addModel(…)` gave', model);
  if (model.context !== context)
    throw new RigstageError(
      'invalid-argument',
      `${model.name} is another stage's. Use stage.addModel(model.toRig()).`,
    );
  if (model.isDisposed)
    throw new RigstageError('disposed', `${model.name} has been disposed of. Load it again.`);
  return model;
}
