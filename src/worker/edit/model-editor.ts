import { piecesOf } from '../../engine/models/mesh-pieces.ts';
import { decodePictures, picturesOf } from '../../engine/pack/decode-pictures.ts';
import { packMesh, windingCanChange } from '../../engine/pack/pack-mesh.ts';
import { packInSteps } from '../../engine/pack/pack-model.ts';
import type { PackedModel } from '../../engine/pack/packed-model.ts';
import { Palette } from '../../engine/pack/palette.ts';
import { find } from '../../engine/scene/scene.ts';
import { sampleBounds } from '../../rig/bounds/bounds.ts';
import { type JointRange, jointRanges, outgrows, type Range } from '../../rig/bounds/joint-ranges.ts';
import { ArrayChecker } from '../../rig/check/check-arrays.ts';
import { checkRig } from '../../rig/check/check-rig.ts';
import type { Track } from '../../rig/clip.ts';
import type { Picture } from '../../rig/material.ts';
import type { Bounds, Rig } from '../../rig/rig.ts';
import { RigReceiver, type SharedRig } from '../../rig/share-rig.ts';
import { runSteps } from '../../rig/time-slice.ts';
import type { Workshop } from '../host-context.ts';
import { everyPair, matchClips, sameBody, sameButMaterials } from './compare-rigs.ts';
import { followClips } from './follow-clips.ts';
import { needsOf, tryGrowth } from './growth.ts';
import { MotionEditor } from './motion-editor.ts';
import { replaceModel } from './replace-model.ts';

export interface Updated {
  readonly bounds: Bounds;
  readonly warnings: readonly string[];
}

/** A model, and what its meshes were packed from. */
interface Body {
  readonly model: PackedModel;
  readonly rig: Rig;
  readonly mixesWinding: boolean;
  readonly pictures: ReadonlyMap<Picture, ImageBitmap>;
  readonly motion: MotionEditor;
}

/** Keeps a packed model in step with a changing rig, redoing only what each change touches. */
export class ModelEditor {
  /** What the model shows. */
  rig: Rig | undefined;
  readonly #workshop: Workshop;
  readonly #id: number;
  readonly #receiver = new RigReceiver();
  readonly #checked = new ArrayChecker();
  readonly #trackRanges = new WeakMap<Track, Range>();
  #body: Body | undefined;
  #isEstimated = false;
  /** The frame that will tell whether the GPU has room for the model as it now is. */
  #trial: Promise<void> | undefined;
  #endLoan: (() => void) | undefined;

  constructor(workshop: Workshop, id: number) {
    this.#workshop = workshop;
    this.#id = id;
  }

  /** Takes the rig that the model was packed from. */
  adopt(shared: SharedRig): void {
    const rig = this.#receiver.receive(shared);
    const model = find(this.#workshop.scene.models, this.#id);
    checkRig(rig, this.#checked);
    const sources = picturesOf(rig);
    this.#setBody(
      model,
      rig,
      new Map(model.pictures.map((bitmap, i) => [sources[model.pictureSources[i]], bitmap])),
    );
    this.rig = rig;
  }

  /** Shows the last of the rigs that can be shown. Those before it are only checked. Gives a result for each. */
  async update(shared: readonly SharedRig[]): Promise<Promise<Updated>[]> {
    const [before, needs] = [this.rig, this.#body && needsOf(this.#body.model)];
    const rigs = shared.map((rig) => this.#receiver.receive(rig));
    const refusals = new Map<Rig, unknown>();
    let updated: Updated | undefined;
    for (const rig of rigs.toReversed()) {
      try {
        checkRig(rig, this.#checked);
        updated ??= await this.#show(rig);
      } catch (error) {
        refusals.set(rig, error);
      }
    }
    if (before && needs)
      this.#try(needs, () => this.#workshop.scene.models.has(this.#id) && this.#show(before, true));
    // An update that is undone takes those that came during its trial with it.
    const trial = this.#trial;
    return rigs.map(async (rig) => {
      await trial?.catch((error) => refusals.set(rig, refusals.get(rig) ?? error));
      if (refusals.has(rig)) throw refusals.get(rig);
      return updated as Updated;
    });
  }

  /** Draws a crowd with this model, in place of the one numbered `base`, until `endLoan`. */
  async lend(id: number, base: number): Promise<void> {
    const { scene } = this.#workshop;
    const crowd = find(scene.crowds, id);
    const needs = needsOf(crowd.model);
    const give = (model: number): void => {
      crowd.model = scene.models.get(model) ?? crowd.model;
      scene.repacked();
      this.#workshop.showChange();
    };
    find(scene.models, this.#id);
    give(this.#id);
    this.#endLoan = () => give(base);
    this.#try(needs, () => this.endLoan());
    await this.#trial;
  }

  endLoan(): void {
    this.#endLoan?.();
    this.#endLoan = undefined;
  }

  /** Replaces estimated bounds with those that loading the rig would give. */
  measure(): void {
    if (!this.#isEstimated || !this.#body || !this.rig) return;
    const boxes = this.#body.motion.boxesOf(this.rig, jointRanges(this.rig, this.#trackRanges));
    this.#workshop.shelf.amend(this.#body.model, { bounds: sampleBounds(this.rig, boxes).animated });
    this.#isEstimated = false;
    this.#workshop.showChange();
  }

  #try(needs: readonly number[], undo: () => unknown): void {
    const trial = this.#body && tryGrowth(this.#workshop, this.#body.model, needs, undo);
    if (!trial) return;
    this.#trial = trial;
    const end = (): void => {
      if (this.#trial === trial) this.#trial = undefined;
    };
    trial.then(end, end);
  }

  /** With `isAfresh`, it keeps none of the rows that earlier edits have taken. */
  async #show(rig: Rig, isAfresh = false): Promise<Updated> {
    const { scene, events } = this.#workshop;
    const ranges = jointRanges(rig, this.#trackRanges);
    const durations = this.#body?.model.durations ?? [];
    const warnings: string[] = [];
    const edited = isAfresh ? undefined : this.#editMotion(rig, ranges);
    const repainted =
      !edited && !isAfresh && this.rig && sameButMaterials(this.rig, rig) ? this.#body?.model : undefined;
    const model = edited ?? (await this.#repack(rig, ranges, warnings, repainted));
    const places = matchClips(this.rig?.clips ?? [], rig.clips);
    const kept = model.durations.slice(0, durations.length);
    const isSameCast = places.every((place, clip) => place === clip) && everyPair(durations, kept);
    for (const [id, crowd] of scene.crowds) {
      if (crowd.model !== model) continue;
      if (!isSameCast) followClips(crowd, places, scene.clock.read());
      events.watch(id);
    }
    this.rig = rig;
    this.#isEstimated ||= !repainted;
    this.#workshop.showChange();
    return { bounds: model.bounds, warnings };
  }

  /** Gives nothing if the meshes must be packed again. */
  #editMotion(rig: Rig, ranges: readonly JointRange[]): PackedModel | undefined {
    const { shelf, scene } = this.#workshop;
    const body = this.#body;
    if (!body || !sameBody(body.rig, rig) || (windingCanChange(rig, ranges) && !body.mixesWinding))
      return undefined;
    const { model } = body;
    if (model.detail.levels.length > 1 && outgrows(body.rig.joints, ranges)) return undefined;
    const changes = body.motion.edit(rig, ranges);
    if (changes.motion) shelf.checkRoom({ ...model, ...changes }, model);
    shelf.amend(model, changes);
    if (changes.motion) scene.repacked();
    return model;
  }

  /** Frames go on meanwhile. All but the meshes is taken over from `like`, if that is given. */
  async #repack(
    rig: Rig,
    ranges: readonly JointRange[],
    warnings: string[],
    like?: PackedModel,
  ): Promise<PackedModel> {
    const known = this.#body?.pictures;
    const pictures = await decodePictures(rig, warnings, known);
    try {
      const model = like
        ? {
            ...like,
            ...(await runSteps(packMesh(rig, new Palette(rig, like.binds), ranges, pictures, piecesOf))),
          }
        : await runSteps(packInSteps(rig, pictures, true, piecesOf));
      await replaceModel(this.#workshop, this.#id, model);
      this.#setBody(model, rig, pictures);
      return model;
    } catch (error) {
      for (const [picture, bitmap] of pictures) if (!known?.has(picture)) bitmap.close();
      throw error;
    }
  }

  #setBody(model: PackedModel, rig: Rig, pictures: Body['pictures']): void {
    const mixesWinding = windingCanChange(rig, jointRanges(rig, this.#trackRanges));
    this.#body = { model, rig, mixesWinding, pictures, motion: new MotionEditor(model) };
  }
}
