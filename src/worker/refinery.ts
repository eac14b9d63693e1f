import { transfer } from 'comlink';
import type { DetailSource } from '../engine/detail/build-detail.ts';
import { buffersOf, type Detail, type PackedModel } from '../engine/pack/packed-model.ts';
import type { Bounds } from '../rig/rig.ts';
import type { Parcel } from './expose.ts';
import type { Workshop } from './host-context.ts';

export interface Finished {
  readonly bounds: Bounds;
  readonly source?: Parcel<DetailSource> & { readonly ticket: number };
}

/** Hands out what a model's detail levels are made of, and takes the levels when another worker has made them. */
export class Refinery {
  readonly #workshop: Workshop;
  /** Ties levels that are being made to the packing that they are for. */
  readonly #tickets = new WeakMap<PackedModel, number>();
  #lastTicket = 0;

  constructor(workshop: Workshop) {
    this.#workshop = workshop;
  }

  /** It gives a `source` only the first time that it is asked about a packing. */
  start(id: number): Finished | undefined {
    const model = this.#workshop.scene.models.get(id);
    if (!model) return undefined;
    const { batches, binds, restBounds, bounds } = model;
    if (this.#tickets.has(model)) return { bounds };
    const ticket = ++this.#lastTicket;
    this.#tickets.set(model, ticket);
    const detail = structuredClone(model.detail);
    const motion = { ...model.motion, rows: new Uint32Array() };
    const transferables = buffersOf(detail);
    const value = { detail, batches, binds, restBounds, motion };
    return transfer({ bounds, source: { ticket, value, transferables } }, transferables);
  }

  /** Gives a model its levels, unless it has gone or been packed again meanwhile, or there is no room. */
  finish(id: number, ticket: number, detail: Detail): void {
    const { scene, shelf } = this.#workshop;
    const model = scene.models.get(id);
    if (!model || this.#tickets.get(model) !== ticket || !shelf.hasRoomFor(detail.rows.length)) return;
    scene.untriedLevels.set(detail, model.detail);
    shelf.amend(model, { detail });
  }
}
