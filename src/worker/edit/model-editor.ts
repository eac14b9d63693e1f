import { sampleBounds } from '../../rig/bounds.ts';
import { ArrayChecker } from '../../rig/check-arrays.ts';
import { checkRig } from '../../rig/check-rig.ts';
import type { Track } from '../../rig/clip.ts';
import { type JointRange, jointRanges, outgrows, type Range } from '../../rig/joint-ranges.ts';
import type { Picture } from '../../rig/material.ts';
import type { Bounds, Rig } from '../../rig/rig.ts';
import { RigReceiver, type SharedRig } from '../../rig/share-rig.ts';
import { decodePictures, picturesOf } from '../pack/decode-pictures.ts';
import { windingCanChange } from '../pack/pack-mesh.ts';
import { packModel } from '../pack/pack-model.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import type { CrowdEvents } from '../scene/crowd-events.ts';
import { find, type Scene } from '../scene/scene.ts';
import type { Shelf } from '../shelf.ts';
import { everyPair, matchClips, sameBody } from './compare-rigs.ts';
import { MotionEditor } from './motion-editor.ts';

export interface Workshop {
  readonly scene: Scene;
  readonly shelf: Shelf;
  readonly events: CrowdEvents;
}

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

  /** Shows the last of the rigs that can be shown. Those before it are only checked. */
  async update(shared: readonly SharedRig[]): Promise<PromiseSettledResult<Updated>[]> {
    const results: PromiseSettledResult<Updated>[] = [];
    let value: Updated | undefined;
    for (const rig of shared.map((rig) => this.#receiver.receive(rig)).reverse()) {
      try {
        checkRig(rig, this.#checked);
        value ??= await this.#show(rig);
        results.push({ status: 'fulfilled', value });
      } catch (reason) {
        results.push({ status: 'rejected', reason });
      }
    }
    return results.reverse();
  }

  /** Replaces estimated bounds with those that loading the rig would give. Tells whether it had to. */
  measure(): boolean {
    if (!this.#isEstimated || !this.#body || !this.rig) return false;
    const boxes = this.#body.motion.boxesOf(this.rig, jointRanges(this.rig, this.#trackRanges));
    this.#workshop.shelf.amend(this.#body.model, { bounds: sampleBounds(this.rig, boxes).animated });
    this.#isEstimated = false;
    return true;
  }

  async #show(rig: Rig): Promise<Updated> {
    const { scene, events } = this.#workshop;
    const ranges = jointRanges(rig, this.#trackRanges);
    const durations = this.#body?.model.durations ?? [];
    const warnings: string[] = [];
    const model = this.#editMotion(rig, ranges) ?? (await this.#repack(rig, warnings));
    const places = matchClips(this.rig?.clips ?? [], rig.clips);
    const kept = model.durations.slice(0, durations.length);
    const isSameCast = places.every((place, clip) => place === clip) && everyPair(durations, kept);
    for (const [id, crowd] of scene.crowds) {
      if (crowd.model !== model) continue;
      if (!isSameCast) crowd.followClips(places, scene.clock.read());
      events.watch(id);
    }
    this.rig = rig;
    this.#isEstimated = true;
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

  async #repack(rig: Rig, warnings: string[]): Promise<PackedModel> {
    const known = this.#body?.pictures;
    const pictures = await decodePictures(rig, warnings, known);
    try {
      const model = packModel(rig, pictures, true);
      await this.#workshop.shelf.put(this.#id, model);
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
