import type { ModelSource } from '../formats/read-model.ts';
import type { Model } from './model.ts';
import type { LoadOptions } from './model-source.ts';

/** @internal Adds a file's clips to a model, and gives the warnings. */
export async function loadClips(model: Model, source: ModelSource, options: LoadOptions): Promise<string[]> {
  const { name, joints, clips } = model.toRig();
  // Reading needs only the joints, and the names that are taken.
  const onto = { name, joints, parts: [], clips: clips.map((clip) => ({ ...clip, tracks: [] })) };
  const { rig, warnings } = await model.connection.loader.readClips(source, onto, options);
  const latest = model.toRig();
  await model.update({ ...latest, clips: [...latest.clips, ...rig.clips.slice(clips.length)] });
  model.measure({ warnings });
  options.onProgress?.(1);
  return warnings;
}
