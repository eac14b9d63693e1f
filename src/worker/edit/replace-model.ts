import type { PackedModel } from '../../engine/pack/packed-model.ts';
import type { Workshop } from '../host-context.ts';

/** Puts a model under `id`, within one turn. Any model there before shows until this one can, and its crowds stay. */
export async function replaceModel(
  { scene, shelf }: Workshop,
  id: number,
  model: PackedModel,
): Promise<void> {
  const old = scene.models.get(id);
  shelf.checkRoom(model, old);
  await shelf.upload(model);
  shelf.remove(id, model.pictures);
  shelf.enter(id, model);
  for (const crowd of scene.crowds.values()) if (crowd.model === old) crowd.model = model;
  scene.repacked();
}
