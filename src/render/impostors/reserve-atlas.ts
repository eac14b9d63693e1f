import { COLUMN_WIDTH } from '../../engine/impostors/atlas-space.ts';
import { SAMPLES_SIDE } from '../../engine/impostors/sheet-layout.ts';
import { FEWEST_MEMBERS } from '../../engine/impostors/table-rows.ts';
import { Feature } from '../../engine/pack/features.ts';
import type { CrowdSize } from '../../engine/scene/crowd-totals.ts';
import type { RigstageError } from '../../rig/error.ts';
import type { Backend } from '../backend.ts';
import { IMPOSTOR_PROGRAM, impostorFeatures } from '../passes/impostors.ts';
import {
  type AtlasFormat,
  atlasFeatures,
  BAKE_PROGRAM,
  bakeFeatures,
  FILTER_PROGRAM,
  layersOf,
} from './atlas.ts';
import { IMPOSTOR_CASTER_PROGRAM } from './caster-program.ts';

/** More than one member could use, unless it shared its sheet with none. */
const TEXELS_A_MEMBER = 50_000;
/** A small atlas has no fewer columns, as long as those can be of this height. */
const [FULL_COLUMNS, LEAST_HEIGHT] = [8, 2048];

export interface AtlasNeeds {
  readonly crowds: readonly CrowdSize[];
  /** From `sharingMembers`. */
  readonly members: number;
  /** Bytes. */
  readonly budget: number;
  readonly lightFeatures: number;
  readonly hasShadows: boolean;
}

function shapeFor({ crowds, members, budget, lightFeatures }: AtlasNeeds, maxSize: number): AtlasFormat {
  const isVaried = crowds.some(({ appearance }) => appearance);
  const hasFinish = Boolean(lightFeatures & Feature.ENVIRONMENT);
  const texelBytes = Object.values(layersOf({ isVaried, hasFinish })).reduce(
    (sum: number, channels) => sum + channels,
    0,
  );
  // The samples have a depth buffer too.
  const samplesBytes = SAMPLES_SIDE ** 2 * (texelBytes + 4);
  // It grows by doubling, because a new atlas starts empty.
  const wanted = TEXELS_A_MEMBER * 2 ** Math.ceil(Math.log2(members));
  const texels = Math.min(wanted, (budget - samplesBytes) / texelBytes);
  const columns = Math.max(
    1,
    Math.min(
      Math.floor(texels / COLUMN_WIDTH / LEAST_HEIGHT),
      FULL_COLUMNS,
      Math.floor(maxSize / COLUMN_WIDTH),
    ),
  );
  return {
    columns,
    height: Math.min(Math.floor(texels / COLUMN_WIDTH / columns), maxSize),
    isVaried,
    hasFinish,
  };
}

/** Gives a back end the shaders and the atlas that some crowds call for. Without the memory, it keeps what it has. */
export async function reserveAtlas(backend: Backend, needs: AtlasNeeds): Promise<void> {
  const shape = shapeFor(needs, backend.maxSize);
  if (backend.atlas?.shape.hasFinish !== shape.hasFinish) backend.setAtlas(undefined);
  if (shape.height < 1) return;
  const batches = new Set(
    needs.crowds.flatMap(({ model, count }) => (count >= FEWEST_MEMBERS ? model.batches : [])),
  );
  const features = [...new Set([...batches].map(({ features }) => features))];
  const variants = [
    ...features.map((features) => [BAKE_PROGRAM, bakeFeatures(features, shape)] as const),
    [FILTER_PROGRAM, atlasFeatures(shape)] as const,
    [
      IMPOSTOR_PROGRAM,
      impostorFeatures(
        features.reduce((all, some) => all | some, atlasFeatures(shape)),
        needs.lightFeatures,
      ),
    ] as const,
    ...(needs.hasShadows ? [[IMPOSTOR_CASTER_PROGRAM, atlasFeatures(shape) & Feature.VARIED] as const] : []),
  ];
  const [create] = await Promise.all([
    backend.loadAtlas(),
    backend.load(BAKE_PROGRAM),
    ...variants.map(([program, features]) =>
      backend.load(program).then(() => backend.compile(program, features)),
    ),
  ]);
  const old = backend.atlas?.shape;
  if (old && (old.isVaried || !shape.isVaried) && old.columns * old.height >= shape.columns * shape.height)
    return;
  try {
    const [atlas] = await backend.engine.allocate(() => [create(shape)]);
    backend.setAtlas(atlas);
  } catch (error) {
    if ((error as RigstageError).code !== 'too-large') throw error;
  }
}
