// The second worker: reads, decodes and packs models, so that neither the page nor the frame loop waits.
import { transfer } from 'comlink';
import type { ModelSource } from '../formats/read-model.ts';
import { checkRig } from '../rig/check-rig.ts';
import type { Rig } from '../rig/rig.ts';
import { exposeCalls } from './expose.ts';
import { decodePictures } from './pack/decode-pictures.ts';
import { packModel } from './pack/pack-model.ts';
import type { PackedModel } from './pack/packed-model.ts';

export interface PreparedModel {
  readonly rig: Rig;
  readonly packed: PackedModel;
  readonly warnings: readonly string[];
  /** What to transfer when `packed` is sent on. */
  readonly transferables: Transferable[];
}

async function prepare(rig: Rig, warnings: string[]): Promise<PreparedModel> {
  const packed = packModel(rig, await decodePictures(rig, warnings));
  const arrays = [packed.motion.rows, packed.vertices, packed.indices, packed.morphs];
  const transferables = [...arrays.map((array) => array.buffer), ...packed.pictures];
  return transfer({ rig, packed, warnings, transferables }, transferables);
}

const calls = {
  async load(source: ModelSource): Promise<PreparedModel> {
    const { readModel } = await import('../formats/read-model.ts');
    const { rig, warnings } = await readModel(source);
    return prepare(rig, warnings);
  },

  build(rig: Rig): Promise<PreparedModel> {
    checkRig(rig);
    return prepare(rig, []);
  },
};

export type LoaderCalls = typeof calls;

exposeCalls(calls);
