// The second worker: reads, decodes and packs models, so that neither the page nor the frame loop waits.
import { transfer } from 'comlink';
import type { ModelSource } from '../formats/read-model.ts';
import { checkRig } from '../rig/check-rig.ts';
import type { Rig } from '../rig/rig.ts';
import type { DetailSource } from './detail/build-detail.ts';
import { exposeCalls } from './expose.ts';
import { decodePictures } from './pack/decode-pictures.ts';
import { packModel } from './pack/pack-model.ts';
import type { Detail, PackedModel } from './pack/packed-model.ts';

export interface PreparedModel {
  readonly rig: Rig;
  readonly packed: PackedModel;
  readonly warnings: readonly string[];
  /** What to transfer when `packed` is sent on. */
  readonly transferables: Transferable[];
}

/** What detail levels are made from, kept from when a model is prepared until it is refined. */
const unrefined = new Map<number, { rig: Rig; model: DetailSource }>();

async function prepare(id: number, rig: Rig, warnings: string[]): Promise<PreparedModel> {
  const packed = packModel(rig, await decodePictures(rig, warnings));
  const { detail, batches, binds, motion, restBounds } = packed;
  unrefined.set(id, { rig, model: { detail: structuredClone(detail), batches, binds, motion, restBounds } });
  const arrays = [motion.rows, detail.vertices, detail.indices, detail.rows, packed.morphs];
  const transferables = [...arrays.map((array) => array.buffer), ...packed.pictures];
  return transfer({ rig, packed, warnings, transferables }, transferables);
}

const calls = {
  async load(id: number, source: ModelSource): Promise<PreparedModel> {
    const { readModel } = await import('../formats/read-model.ts');
    const { rig, warnings } = await readModel(source);
    return prepare(id, rig, warnings);
  },

  build(id: number, rig: Rig): Promise<PreparedModel> {
    checkRig(rig);
    return prepare(id, rig, []);
  },

  /** Clusters for a prepared model and, with `simplify`, detail levels. Nothing for a model that gains none. */
  async refine(id: number, simplify: boolean): Promise<Detail | undefined> {
    const source = unrefined.get(id);
    unrefined.delete(id);
    if (!source) return undefined;
    const { buildDetail } = await import('./detail/build-detail.ts');
    const detail = await buildDetail(source.rig, source.model, simplify);
    return detail && transfer(detail, [detail.vertices.buffer, detail.indices.buffer, detail.rows.buffer]);
  },
};

export type LoaderCalls = typeof calls;

exposeCalls(calls);
