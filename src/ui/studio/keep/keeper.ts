import { prepare } from '../../../project/prepare.ts';
import { SCENES, type Scene, type SceneName } from '../../../project/scenes.ts';
import { readApart } from '../files/read-apart.ts';
import type { Studio } from '../studio.ts';
import { setAddress } from './address.ts';
import { Autosave } from './autosave.ts';
import { withLastEdits } from './last-edits.ts';
import { Slot } from './slot.ts';
import { Store } from './store.ts';

/** Changes projects without losing any. */
export class Keeper {
  readonly studio: Studio;
  readonly store = new Store();
  readonly autosave: Autosave;

  constructor(studio: Studio) {
    this.studio = studio;
    this.autosave = new Autosave(studio, this.store);
  }

  /** Gives false if the user would rather stay with work that cannot be saved. */
  async #change(scene: Scene, slot: Slot): Promise<boolean> {
    const { project, place } = withLastEdits(slot, scene);
    const { studio, autosave } = this;
    await prepare(project, place.clip);
    do {
      await autosave.flush();
      studio.backlog.finish();
    } while (autosave.status.peek() === 'saving');
    const question = `${studio.project.peek().name} could not be saved in this browser. Leave it, and lose the changes?`;
    if (autosave.isAtRisk && !confirm(question)) return false;
    // A store that cannot be used is reported when there is something to save.
    this.store.sweep().catch(() => {});
    autosave.turnTo(slot, () => studio.open(project, place));
    return true;
  }

  /** Opens what came from a file, as a new project. */
  begin(scene: Scene): Promise<boolean> {
    return this.#change(scene, new Slot());
  }

  /** A built-in scene is stored only once it is edited. */
  async beginBuiltIn(scene: Scene): Promise<boolean> {
    const isOpen = await this.#change(scene, new Slot(scene.project));
    if (isOpen) this.studio.playing.value = this.studio.clip.peek().channels.length > 0;
    return isOpen;
  }

  /** Opens a built-in scene, and names it in the page's address. */
  async beginNamed(scene: SceneName): Promise<boolean> {
    const isOpen = await this.beginBuiltIn(SCENES[scene]());
    if (isOpen) setAddress({ scene });
    return isOpen;
  }

  /** Opens a project of the store. Gives false, and says why, if it cannot. */
  async reopen(id: string): Promise<boolean> {
    const titles = { busy: 'Opening the project…', failed: 'Could not open the saved project' };
    const isOpen = await this.studio.notices.run(titles, async (...watch) => {
      await this.autosave.flush();
      const stored = await this.store.load(id);
      if (!stored)
        throw new Error(
          'This browser does not have it. Open its .rigstage file, or the browser that made it.',
        );
      const { project, place, names } = await readApart('stored', stored, ...watch);
      const named = { ...project, name: stored.name };
      return this.#change(
        { project: named, place },
        new Slot(named, { id, revision: stored.revision, names }),
      );
    });
    if (isOpen) setAddress({ project: id });
    return isOpen ?? false;
  }
}
