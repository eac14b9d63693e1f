import { Feature } from '../../engine/pack/features.ts';
import type { PackedModel } from '../../engine/pack/packed-model.ts';
import type { Workshop } from '../host-context.ts';

/** What a frame sets memory aside for, beyond what a model took when it was added: keys, palettes, and lists to blend. */
export function needsOf({ motion, batches }: PackedModel): number[] {
  const blended = batches.filter(({ features }) => features & Feature.BLENDED).length;
  return [
    motion.rows.length,
    motion.stride,
    Number(blended > 0) + Number(blended > 0 && blended < batches.length),
  ];
}

/**
 * Call in the turn that changed `model`. If that may take more memory than `needs` did, it gives a promise that
 * resolves when a frame has shown the change, or rejects once the GPU has had no room and it is undone.
 */
export function tryGrowth(
  { scene, shelf, turns, loop }: Workshop,
  model: PackedModel,
  needs: readonly number[],
  undo: () => unknown,
): Promise<void> | undefined {
  if (needsOf(model).every((need, i) => need <= needs[i])) return undefined;
  if (![...scene.crowds.values()].some((crowd) => crowd.model === model && crowd.count > 0)) return undefined;
  // The frame comes after the calls that are waiting, so that it shows them together. Its other faults are not this call's.
  return shelf.onTrial(model, undo, () => turns.start(() => loop.upToDate(), false).catch(() => {}));
}
