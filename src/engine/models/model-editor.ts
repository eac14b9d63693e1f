import { sampleBounds } from '../../rig/bounds/bounds.ts';
import { type JointRange, jointRanges, outgrows, type Range } from '../../rig/bounds/joint-ranges.ts';
import { ArrayChecker } from '../../rig/check/check-arrays.ts';
import { checkRig } from '../../rig/check/check-rig.ts';
import type { Track } from '../../rig/clip.ts';
import type { Picture } from '../../rig/material.ts';
import type { Bounds, Rig } from '../../rig/rig.ts';
import { RigReceiver, type SharedRig } from '../../rig/threads/share-rig.ts';
import { runSteps } from '../../rig/threads/time-slice.ts';
import { type DecodedPicture, decodePictures, picturesOf } from '../pack/decode-pictures.ts';
import { packMesh, windingCanChange } from '../pack/mesh/pack-mesh.ts';
import { packInSteps } from '../pack/pack-model.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import { Palette } from '../pack/palette.ts';
import type { EngineContext } from '../scene/engine-context.ts';
import { find } from '../scene/scene.ts';
import { everyPair, matchClips, sameBody, sameButMaterials } from './compare-rigs.ts';
import { piecesOf } from './mesh-pieces.ts';
import { MotionEditor } from './motion-editor.ts';

export interface Updated {
  readonly bounds: Bounds;
  readonly warnings: readonly string[];
  readonly speeds: readonly number[];
}

/** A model, and what its meshes were packed from. */
interface Body {
  readonly model: PackedModel;
  readonly rig: Rig;
  readonly mixesWinding: boolean;
  readonly pictures: ReadonlyMap<Picture, DecodedPicture>;
  readonly motion: MotionEditor;
}

/** Keeps a packed model in step with a changing rig, redoing only what each change touches. */
export class ModelEditor {
  /** What the model shows. */
  rig: Rig | undefined;
  readonly #context: EngineContext;
  readonly #id: number;
  readonly #receiver = new RigReceiver();
  readonly #checked = new ArrayChecker();
  readonly #trackRanges = new WeakMap<Track, Range>();
  #body: Body | undefined;
  #isEstimated = false;

  constructor(context: EngineContext, id: number) {
    this.#context = context;
    this.#id = id;
  }

  /** Takes the rig that the model was packed from. */
  adopt(shared: SharedRig): void {
    const rig = this.#receiver.receive(shared);
    const model = find(this.#context.scene.models, this.#id);
    checkRig(rig, this.#checked);
    const sources = picturesOf(rig);
    this.#setBody(
      model,
      rig,
      new Map(model.pictures.map((bitmap, i) => [sources[model.pictureSources[i]], bitmap])),
    );
    this.rig = model.rig = rig;
  }

  /** Shows the last of the rigs that can be shown. Those before it are only checked. Gives a result for each. */
  async update(shared: readonly SharedRig[]): Promise<Promise<Updated>[]> {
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
    return rigs.map(async (rig) => {
      if (refusals.has(rig)) throw refusals.get(rig);
      return updated as Updated;
    });
  }

  /** Replaces estimated bounds with those that loading the rig would give. */
  async measure(): Promise<void> {
    if (!this.#isEstimated || !this.#body || !this.rig) return;
    const boxes = this.#body.motion.boxesOf(this.rig, jointRanges(this.rig, this.#trackRanges));
    const { animated } = await runSteps(sampleBounds(this.rig, boxes));
    await this.#context.store.amend(this.#body.model, { bounds: animated });
    this.#isEstimated = false;
    this.#context.onChange();
  }

  async #show(rig: Rig): Promise<Updated> {
    const { scene, events } = this.#context;
    const ranges = jointRanges(rig, this.#trackRanges);
    const durations = this.#body?.model.durations ?? [];
    const warnings: string[] = [];
    const edited = await this.#editMotion(rig, ranges);
    const repainted = !edited && this.rig && sameButMaterials(this.rig, rig) ? this.#body?.model : undefined;
    const model = edited ?? (await this.#repack(rig, ranges, warnings, repainted));
    const places = matchClips(this.rig?.clips ?? [], rig.clips);
    const kept = model.durations.slice(0, durations.length);
    const keepsClips = places.every((place, clip) => place === clip) && everyPair(durations, kept);
    this.rig = model.rig = rig;
    for (const [id, crowd] of scene.crowds) {
      if (crowd.model !== model) continue;
      if (!keepsClips) (crowd.movement ?? crowd.clips).renumber(places, scene.clock.read());
      events.watch(id);
    }
    this.#isEstimated ||= !repainted;
    this.#context.onChange();
    return { bounds: model.bounds, warnings, speeds: model.speeds };
  }

  /** Gives nothing if the meshes must be packed again. */
  async #editMotion(rig: Rig, ranges: readonly JointRange[]): Promise<PackedModel | undefined> {
    const body = this.#body;
    if (!body || !sameBody(body.rig, rig) || (windingCanChange(rig, ranges) && !body.mixesWinding))
      return undefined;
    const { model } = body;
    if (model.detail.levels.length > 1 && outgrows(body.rig.joints, ranges)) return undefined;
    await this.#context.store.amend(model, body.motion.edit(rig, ranges));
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
      await this.#context.store.replace(this.#id, model);
      this.#setBody(model, rig, pictures);
      return model;
    } catch (error) {
      for (const [picture, bitmap] of pictures) if (!known?.has(picture)) bitmap.close?.();
      throw error;
    }
  }

  #setBody(model: PackedModel, rig: Rig, pictures: Body['pictures']): void {
    const mixesWinding = windingCanChange(rig, jointRanges(rig, this.#trackRanges));
    this.#body = { model, rig, mixesWinding, pictures, motion: new MotionEditor(model) };
  }
}
