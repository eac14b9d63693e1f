import { Feature } from '../../engine/pack/features.ts';
import type { CrowdTable } from '../../engine/scene/crowd-table.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import type { Workshop } from '../host-context.ts';

/** What decides how much of the GPU's memory a frame takes, besides the models. */
export interface Load {
  readonly roster: CrowdTable;
  readonly size: Scene['size'];
}

/** What was given up, of the things that the page keeps its own copy of. */
export interface Retreat {
  readonly counts: readonly (readonly [crowd: number, count: number])[];
  readonly shadows: boolean;
}

/**
 * Undoes whatever has grown since the GPU bore `borne`, and tells the page. False if nothing has.
 * Only a back end that is starting uploads the levels of models with no crowd, so those go only if it `cannotStart`.
 */
export async function retreat(
  { scene, shelf, notify }: Workshop,
  borne: Load,
  cannotStart = false,
): Promise<boolean> {
  // Their own calls tell of these.
  const undos = [...shelf.undos].reverse();
  shelf.undos.clear();
  for (const undo of undos) await undo();
  const undone: string[] = [];
  const inUse = [...scene.crowds.values()].map(({ model }) => model);
  for (const model of cannotStart ? scene.models.values() : inUse) {
    const detail = scene.untriedLevels.get(model.detail);
    if (!detail) continue;
    shelf.amend(model, { detail });
    undone[0] = `${model.name} gets no detail levels`;
  }
  const before = new Map(borne.roster.entries.map(({ crowd, count }) => [crowd, count]));
  const counts: [number, number][] = [];
  const shadows = Boolean(scene.refresh().lights & ~borne.roster.lights & Feature.SHADOWED);
  for (const [id, crowd] of scene.crowds) {
    const count = before.get(crowd) ?? 0;
    if (crowd.count <= count) continue;
    const [kept, wanted] = [count, crowd.count].map((number) => number.toLocaleString('en'));
    if (counts.length === 0) undone.push(`a crowd of ${crowd.model.name} stays at ${kept}, not ${wanted}`);
    counts.push([id, count]);
    crowd.setCount(count);
  }
  if (counts.length > 1) undone.push(`other crowds (${counts.length - 1}) are cut back too`);
  if (counts.length > 0) scene.crowdsChanged();
  scene.goBackTo(borne.roster);
  if (shadows) {
    scene.scenery = { ...scene.scenery, shadows: false };
    scene.edited();
    undone.push('shadows stay off');
  }
  const [width, height] = scene.size;
  const shrink = Math.sqrt((borne.size[0] * borne.size[1]) / (width * height));
  if (shrink < 1) {
    scene.size = [Math.floor(width * shrink) || 1, Math.floor(height * shrink) || 1];
    undone.push(`the view has ${scene.size.join(' by ')} pixels, not ${width} by ${height}`);
  }
  if (undone.length === 0) return undos.length > 0;
  const message = `The GPU ran out of memory, so ${undone.join(', and ')}. Dispose of other models, or ask for less.`;
  notify({ notice: 'retreat', counts, shadows });
  notify({ notice: 'error', failure: { code: 'too-large', message } });
  return true;
}
