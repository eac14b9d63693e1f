import { fitAtlas } from '../../engine/impostors/fit-atlas.ts';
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
  const layers = Object.values(layersOf({ isVaried, hasFinish }));
  const texelBytes = layers.reduce((sum: number, channels) => sum + channels, 0);
  return { ...fitAtlas(members, budget, texelBytes, maxSize), isVaried, hasFinish };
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
