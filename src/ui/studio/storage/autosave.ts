import { batch, signal } from '@preact/signals';
import { writeProject } from '../../../project/file/write-project.ts';
import type { Scene } from '../../../project/scenes.ts';
import { messageOf } from '../../../rig/error.ts';
import { download } from '../../files/download.ts';
import type { Studio } from '../studio.ts';
import { setAddress } from './address.ts';
import { noteLastEdits } from './last-edits.ts';
import { SaveTimer } from './save-timer.ts';
import { type Copy, Slot } from './slot.ts';
import type { Store } from './store.ts';

const NOT_SAVED = 'Your work is not being saved';

/** Keeps the open project in the browser's store, and offers a file when it cannot. */
export class Autosave {
  /**
   * `'untouched'` is a built-in scene with no edits, which is not stored. `'changed'` and `'deleted'` are what
   * another tab has done to the project, while this one has nothing to save.
   */
  readonly status = signal<'untouched' | 'saving' | 'saved' | 'failed' | 'changed' | 'deleted'>('untouched');
  /** Whether the browser has promised not to clear the store. Undefined until it has answered. */
  readonly isPersistent = signal<boolean | undefined>(undefined);
  readonly #studio: Studio;
  readonly #store: Store;
  readonly #timer = new SaveTimer(() => void this.flush());
  #slot: Slot;
  #downloaded: Scene | undefined;
  #hasAskedToPersist = false;
  #queue: Promise<void> = Promise.resolve();

  constructor(studio: Studio, store: Store) {
    this.#studio = studio;
    this.#store = store;
    this.#slot = new Slot(studio.project.value);
    studio.project.subscribe(() => this.#schedule());
    studio.editorState.subscribe(() => studio.playing.peek() || this.#schedule());
    studio.playing.subscribe(() => this.#schedule());
    // A save also finds out what has become of the project. A tab that was frozen or cached may have missed the
    // notification.
    store.watch((id) => id === this.id && this.flush());
    document.addEventListener('visibilitychange', () => this.flush());
    addEventListener('pagehide', () => {
      // After a failure the user has been told, and has chosen to leave the work.
      if (this.status.peek() === 'failed') return;
      noteLastEdits(this.#slot, { project: studio.project.peek(), place: studio.editorState.peek() });
    });
    addEventListener('beforeunload', (event) => {
      void this.flush();
      if (this.isAtRisk) event.preventDefault();
    });
  }

  get id(): string {
    return this.#slot.id;
  }

  get isUntouched(): boolean {
    return this.#slot.revision === 0 && !this.#isChanged;
  }

  /** Whether there are edits that neither the store nor a file holds. */
  get isAtRisk(): boolean {
    return this.#isChanged && !this.#isDownloaded;
  }

  get #isDownloaded(): boolean {
    const [project, draft] = [this.#studio.project.peek(), this.#studio.draft.peek()];
    return (
      project === this.#downloaded?.project && (draft.length === 0 || draft === this.#downloaded.place.draft)
    );
  }

  get #isChanged(): boolean {
    return this.#slot.hasUnsavedWork(this.#studio.project.peek(), this.#studio.draft.peek());
  }

  /** Saves from now on into another slot, whose project `open` opens. */
  switchTo(slot: Slot, open: () => void): void {
    this.#slot = slot;
    batch(() => {
      open();
      this.#updateStatus();
    });
  }

  /** Resolves when all that was done before has been saved, or has failed to be. */
  flush(): Promise<void> {
    this.#queue = this.#queue.then(() => this.#save().catch((error) => this.#reportFailure(error)));
    return this.#queue;
  }

  /** Brings back the open project, which has been deleted: as it was stored or, if that is erased, as it shows. */
  async restore(): Promise<void> {
    const slot = this.#slot;
    // A store that cannot be used is reported when there is something to save.
    await this.#store.setDeleted(slot.id, false).catch(() => {});
    await this.flush();
    if (slot.state !== 'deleted') return;
    slot.detach();
    await this.flush();
  }

  /** Saves the open project as a `.rigstage` file. */
  async download(): Promise<void> {
    const { editorState, notices } = this.#studio;
    const [project, place] = [this.#studio.project.peek(), editorState.peek()];
    const name = `${project.name}.rigstage`;
    await notices.run(
      { busy: `Saving ${name}…`, failed: `Could not save ${name}` },
      async (signal, onProgress) => {
        download(await writeProject(project, place, { signal, onProgress }), project.name, 'rigstage');
        this.#downloaded = { project, place };
      },
    );
  }

  #schedule(): void {
    if (this.#isChanged && this.status.peek() !== 'failed') this.status.value = 'saving';
    this.#timer.schedule(this.#queue);
  }

  async #save(): Promise<void> {
    const [slot, project] = [this.#slot, this.#studio.project.peek()];
    if (!this.#isChanged) this.#updateStatus();
    if (this.isUntouched) return;
    this.#timer.noteSave();
    const [isWork, isFirst] = [this.#isChanged, slot.revision === 0];
    const copy = await slot.save(this.#store, project, this.#studio.editorState.peek());
    if (copy) this.#reportCopy(project.name, copy);
    if (isWork) void this.#askToPersist();
    if (slot !== this.#slot) return;
    if (copy || isFirst) setAddress({ project: slot.id });
    this.#updateStatus();
  }

  /** Once a visit, and only when there is work to lose, since some browsers put the question to the user. */
  async #askToPersist(): Promise<void> {
    if (this.#hasAskedToPersist) return;
    this.#hasAskedToPersist = true;
    // A page served over plain HTTP has no `storage`.
    this.isPersistent.value = (await navigator.storage?.persist().catch(() => false)) ?? false;
  }

  #reportCopy(name: string, copy: Copy): void {
    this.#studio.notices.warn(`Another tab has ${copy.cause} ${name}`, [
      `This tab goes on in a copy, "${copy.name}", so nothing is lost. See File, Projects.`,
    ]);
  }

  #updateStatus(): void {
    const { state } = this.#slot;
    const settled = this.isUntouched ? 'untouched' : state === 'current' ? 'saved' : state;
    this.status.value = this.#isChanged ? 'saving' : settled;
    this.#studio.notices.dismiss(NOT_SAVED);
  }

  #reportFailure(error: unknown): void {
    if (!this.#isChanged || this.status.peek() === 'failed') return;
    this.status.value = 'failed';
    const cause =
      (error as Error).name === 'QuotaExceededError'
        ? "This browser's storage is full. Delete and erase old projects under File, Projects, or free some disk space."
        : `This browser blocks its storage (${messageOf(error)}). Allow this site to keep data.`;
    const action = { name: 'Download the project', run: () => void this.download() };
    this.#studio.notices.show({
      kind: 'error',
      title: NOT_SAVED,
      lines: [cause, 'Until then, download it to keep it.'],
      action,
    });
  }
}
