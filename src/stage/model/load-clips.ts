import type { ModelSource } from '../../formats/read-model.ts';
import { outline } from '../../rig/retarget/outline.ts';
import type { Rig } from '../../rig/rig.ts';
import { joinSources } from '../../rig/sources.ts';
import type { StageContext } from '../stage-context.ts';
import type { LoadOptions } from './model-source.ts';

/** What loading clips needs of a model. */
interface Model {
  readonly context: StageContext;
  toRig(): Rig;
  update(rig: Rig): Promise<void>;
  measure(measures: { readonly warnings: readonly string[] }): void;
}

/** The loads that each model has under way. One must end before the next can know which names are taken. */
const underWay = new WeakMap<Model, Promise<unknown>>();

/** @internal Adds a file's clips to a model, after those asked for earlier, and gives the warnings. */
export function loadClips(model: Model, source: ModelSource, options: LoadOptions): Promise<string[]> {
  const { signal } = options;
  const earlier = underWay.get(model);
  const load = new Promise((goOn) => {
    // One that is stopped need not wait to be refused.
    if (signal?.aborted) goOn(undefined);
    signal?.addEventListener('abort', goOn);
    void Promise.resolve(earlier)
      .then(goOn)
      .then(() => signal?.removeEventListener('abort', goOn));
  }).then(() => addClips(model, source, options));
  underWay.set(
    model,
    Promise.allSettled([earlier, load]).then(() => {}),
  );
  return load;
}

async function addClips(model: Model, source: ModelSource, options: LoadOptions): Promise<string[]> {
  const added = await model.context.loaders.readClips(source, outline(model.toRig()), options);
  const { clips, warnings } = added;
  const latest = model.toRig();
  await model.update({ ...latest, clips: [...latest.clips, ...clips], ...joinSources(latest, added) });
  model.measure({ warnings });
  options.onProgress?.(1);
  return warnings;
}
