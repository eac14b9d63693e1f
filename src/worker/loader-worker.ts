// The second worker: reads, decodes and packs models, so that neither the page nor the frame loop waits.
// It keeps nothing between calls, so it can be ended at any time.
import { transfer } from 'comlink';
import type { LodResult, LodSource } from '../engine/models/lod-jobs.ts';
import { decodePictures } from '../engine/pack/decode-pictures.ts';
import { packModel } from '../engine/pack/pack-model.ts';
import { buffersOf, type PackedModel } from '../engine/pack/packed-model.ts';
import type { ModelSource, Read } from '../formats/read-model.ts';
import type { ReadOptions } from '../formats/read-options.ts';
import { checkRig } from '../rig/check/check-rig.ts';
import type { Rig } from '../rig/rig.ts';
import type { Transfer } from '../rig/threads/transfer.ts';
import type { Environment, EnvironmentOptions } from '../view/environment/environment.ts';
import { exposeCalls } from './expose.ts';

export interface PreparedModel extends Transfer<PackedModel> {
  readonly rig: Rig;
  readonly warnings: readonly string[];
}

/** How far the load with that number has got. */
export interface LoadProgress {
  readonly load: number;
  readonly fraction: number;
}

/** Reading's share of a load. Packing and uploading take the rest. */
const READING = 0.9;
const LEAST_STEP = 0.01;

async function prepare(rig: Rig, warnings: string[]): Promise<PreparedModel> {
  const value = packModel(rig, await decodePictures(rig, warnings));
  const { motion, morphs, detail, pictures } = value;
  const transferables = [
    motion.rows.buffer,
    morphs.buffer,
    ...buffersOf(detail),
    ...pictures.filter(({ close }) => close),
  ];
  return transfer({ value, transferables, rig, warnings }, transferables);
}

type Options = Pick<ReadOptions, 'onto' | 'poses' | 'joints'>;

async function read(load: number, source: ModelSource, options: Options): Promise<Read> {
  const { readSource } = await import('../formats/read-model.ts');
  let told = 0;
  const onProgress = (fraction: number): void => {
    if (fraction < told + LEAST_STEP) return;
    told = fraction;
    self.postMessage({ load, fraction: READING * fraction } satisfies LoadProgress);
  };
  return readSource(source, { ...options, onProgress });
}

const calls = {
  async load(load: number, source: ModelSource, options: Options): Promise<PreparedModel> {
    const { rig, warnings } = await read(load, source, options);
    return prepare(rig, warnings);
  },

  /** Gives only what is new, since the page has the rest. */
  async readClips(
    load: number,
    source: ModelSource,
    options: Options & { onto: Rig },
  ): Promise<Pick<Rig, 'clips' | 'sources'> & Pick<Read, 'warnings'>> {
    const { rig, warnings } = await read(load, source, options);
    const clips = rig.clips.slice(options.onto.clips.length);
    const buffers = clips.flatMap(({ tracks }) => tracks.map(({ values }) => values.buffer));
    return transfer({ clips, sources: rig.sources, warnings }, [...new Set(buffers)]);
  },

  build(rig: Rig): Promise<PreparedModel> {
    checkRig(rig);
    return prepare(rig, []);
  },

  async readEnvironment(source: string | File, options: EnvironmentOptions): Promise<Transfer<Environment>> {
    const { readEnvironment } = await import('../formats/hdr/read-environment.ts');
    const value = await readEnvironment(source, options);
    const transferables = [...value.radiance.levels, ...(value.panorama?.levels ?? [])].map(
      ({ buffer }) => buffer,
    );
    return transfer({ value, transferables }, transferables);
  },

  /** Clusters for a model and, with `simplify`, detail levels and the hulls that impostors are fitted to. */
  async buildLevels(rig: Rig, source: LodSource, simplify: boolean): Promise<Transfer<LodResult>> {
    const [{ buildDetail }, { measureHulls }] = await Promise.all([
      import('../engine/detail/build-detail.ts'),
      import('../engine/detail/hulls.ts'),
    ]);
    const hulls = simplify ? measureHulls(rig, source) : undefined;
    const detail = source.hasLevels ? undefined : await buildDetail(rig, source, simplify);
    const transferables = detail ? buffersOf(detail) : [];
    return transfer({ value: { detail, hulls }, transferables }, transferables);
  },
};

export type LoaderCalls = typeof calls;

exposeCalls(calls);
