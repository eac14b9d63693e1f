import { checkFields } from '../../../project/file/check-project.ts';
import type { Unpacked } from '../../../project/file/unpack.ts';
import { prepare } from '../../../project/prepare.ts';
import { SCENES, type Scene, type SceneName } from '../../../project/scenes.ts';
import { runFileJob } from '../files/run-file-job.ts';
import type { Studio } from '../studio.ts';
import { setAddress } from './address.ts';
import { Autosave } from './autosave.ts';
import { withLastEdits } from './last-edits.ts';
import { Slot } from './slot.ts';
import { type Entry, Store } from './store.ts';

/** Changes projects without losing any. */
export class ProjectSwitcher {
  readonly studio: Studio;
  readonly store = new Store();
  readonly autosave: Autosave;

  constructor(studio: Studio) {
    this.studio = studio;
    this.autosave = new Autosave(studio, this.store);
  }

  /** Returns false if the project is beyond what can be saved, or the user would rather stay with work that is not. */
  async #change(scene: Scene & Partial<Pick<Unpacked, 'warnings'>>, slot: Slot): Promise<boolean> {
    const { project, place } = withLastEdits(slot, scene);
    const { studio, autosave } = this;
    try {
      checkFields(project);
    } catch (error) {
      studio.notices.fail(`Could not open ${project.name}`, error);
      return false;
    }
    await prepare(project, place.clip);
    do {
      await autosave.flush();
      studio.deferred.finish();
    } while (autosave.status.peek() === 'saving');
    const question = `${studio.project.peek().name} could not be saved in this browser. Leave it, and lose the changes?`;
    if (autosave.isAtRisk && !confirm(question)) return false;
    // A store that cannot be used is reported when there is something to save.
    this.store.sweep().catch(() => {});
    autosave.switchTo(slot, () => studio.open(project, place));
    if (scene.warnings?.length) studio.warn(`${project.name} opened with warnings`, scene.warnings);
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

  /** Opens a project of the store. Returns false, and says why, if it cannot. */
  async reopen(id: string): Promise<boolean> {
    const titles = { busy: 'Opening the project…', failed: 'Could not open the saved project' };
    const isOpen = await this.studio.notices.run(titles, async (...watch) => {
      await this.autosave.flush();
      const stored = await this.store.load(id);
      if (!stored)
        throw new Error(
          'This browser does not have it. Open its .rigstage file, or the browser that made it.',
        );
      if (stored.deletedAt !== undefined) return this.#offerToRestore(stored);
      const { project, place, names, warnings } = await runFileJob('stored', stored, ...watch);
      const named = { ...project, name: stored.name };
      return this.#change(
        { project: named, place, warnings },
        new Slot(named, { id, revision: stored.revision, names, place }),
      );
    });
    if (isOpen) setAddress({ project: id });
    return isOpen ?? false;
  }

  #offerToRestore({ id, name }: Pick<Entry, 'id' | 'name'>): false {
    const { notices } = this.studio;
    const run = (): void =>
      void this.store.setDeleted(id, false).then(
        () => this.reopen(id),
        (error) => notices.fail(`Could not restore ${name}`, error),
      );
    notices.show({
      kind: 'warning',
      title: `${name} has been deleted`,
      lines: [],
      action: { name: 'Restore it', run },
    });
    return false;
  }
}
