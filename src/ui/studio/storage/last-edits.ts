// A page that is left has no time to finish a save in IndexedDB. So the edits since the last one, such as a name that
// was being typed, go to localStorage, which is written at once, and the next page takes them up.
import { applyDifference, findDifference } from '../../../project/file/differences.ts';
import type { Project } from '../../../project/project.ts';
import type { Scene } from '../../../project/scenes.ts';
import type { Slot } from './slot.ts';

/** At up to 20 characters each, these fit the 5 million that browsers allow. */
const MAX_VALUES = 200_000;

/** Each stored project and each built-in scene has its own, since several tabs may close at once. */
const keyOf = ({ id, revision, saved }: Slot): string =>
  `rigstage-last-edits ${revision > 0 ? id : saved?.name}`;

export function noteLastEdits(slot: Slot, { project, place }: Scene): void {
  if (!slot.saved || !slot.hasUnsavedWork(project, place.draft ?? [])) return;
  try {
    const difference = findDifference(slot.saved, project, MAX_VALUES);
    localStorage.setItem(keyOf(slot), JSON.stringify({ revision: slot.revision, difference, place }));
  } catch {
    // The edits are too large, or storage is blocked. The browser has asked before leaving them.
  }
}

/** The scene that opens in `slot`, with the edits that the last page made to it and could not save. */
export function withLastEdits(slot: Slot, scene: Scene): Scene {
  try {
    const noted = JSON.parse(localStorage.getItem(keyOf(slot)) ?? 'null');
    localStorage.removeItem(keyOf(slot));
    if (!slot.saved || noted?.revision !== slot.revision) return scene;
    const isEdited = Object.keys(noted.difference.fields).length > 0;
    const project = isEdited ? (applyDifference(scene.project, noted.difference) as Project) : scene.project;
    return { project, place: noted.place };
  } catch {
    return scene;
  }
}
