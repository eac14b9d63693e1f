import { batch, signal } from '@preact/signals';
import { writeProject } from '../../../project/file/write-project.ts';
import type { Project } from '../../../project/project.ts';
import { messageOf } from '../../../rig/error.ts';
import { download } from '../../download.ts';
import type { Studio } from '../studio.ts';
import { setAddress } from './address.ts';
import { noteLastEdits } from './last-edits.ts';
import { SaveTimer } from './save-timer.ts';
import { Slot } from './slot.ts';
import type { Store } from './store.ts';

const NOT_SAVED = 'Your work is not being saved';

/** Keeps the open project in the browser's store, and offers a file when it cannot. */
export class Autosave {
  /** `'untouched'` is a built-in scene with no edits, which is not stored. */
  readonly status = signal<'untouched' | 'saving' | 'saved' | 'failed'>('untouched');
  readonly #studio: Studio;
  readonly #store: Store;
  readonly #timer = new SaveTimer(() => void this.flush());
  #slot: Slot;
  #downloaded: Project | undefined;
  #queue: Promise<void> = Promise.resolve();

  constructor(studio: Studio, store: Store) {
    this.#studio = studio;
    this.#store = store;
    this.#slot = new Slot(studio.project.value);
    studio.project.subscribe(() => this.#schedule());
    studio.workplace.subscribe(() => studio.playing.peek() || this.#schedule());
    studio.playing.subscribe(() => this.#schedule());
    document.addEventListener('visibilitychange', () => document.hidden && this.flush());
    addEventListener('pagehide', () =>
      noteLastEdits(this.#slot, { project: studio.project.peek(), place: studio.workplace.peek() }),
    );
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
    return this.#isChanged && this.#studio.project.peek() !== this.#downloaded;
  }

  get #isChanged(): boolean {
    const { project, draft } = this.#studio;
    // A stored project's draft is saved with its workplace.
    return project.peek() !== this.#slot.kept || (this.#slot.revision === 0 && draft.peek().length > 0);
  }

  /** Saves from now on into another slot, whose project `open` opens. */
  turnTo(slot: Slot, open: () => void): void {
    this.#slot = slot;
    batch(() => {
      open();
      this.#tellStatus();
    });
  }

  /** Resolves when all that was done before has been saved, or has failed to be. */
  flush(): Promise<void> {
    this.#queue = this.#queue.then(() => this.#save().catch((error) => this.#tellFailure(error)));
    return this.#queue;
  }

  /** Saves the open project as a `.rigstage` file. */
  async download(): Promise<void> {
    const { workplace, notices } = this.#studio;
    const project = this.#studio.project.peek();
    const name = `${project.name}.rigstage`;
    await notices.run(
      { busy: `Saving ${name}…`, failed: `Could not save ${name}` },
      async (signal, onProgress) => {
        download(
          await writeProject(project, workplace.peek(), { signal, onProgress }),
          project.name,
          'rigstage',
        );
        this.#downloaded = project;
      },
    );
  }

  #schedule(): void {
    if (this.#isChanged && this.status.peek() !== 'failed') this.status.value = 'saving';
    this.#timer.schedule(this.#queue);
  }

  async #save(): Promise<void> {
    const [slot, project] = [this.#slot, this.#studio.project.peek()];
    if (!this.#isChanged) this.#tellStatus();
    if (this.isUntouched) return;
    this.#timer.noteSave();
    const copy = await slot.save(this.#store, project, JSON.stringify(this.#studio.workplace.peek()));
    if (copy !== undefined) {
      const line = `This tab goes on in a copy, "${copy}", so nothing is lost. Both are under File, Projects.`;
      this.#studio.notices.warn(`Another tab has changed ${project.name}`, [line]);
    }
    if (slot !== this.#slot) return;
    if (slot.revision === 1) setAddress({ project: slot.id });
    this.#tellStatus();
  }

  #tellStatus(): void {
    this.status.value = this.#isChanged ? 'saving' : this.isUntouched ? 'untouched' : 'saved';
    this.#studio.notices.dismiss(NOT_SAVED);
  }

  #tellFailure(error: unknown): void {
    if (!this.#isChanged || this.status.peek() === 'failed') return;
    this.status.value = 'failed';
    const cause =
      (error as Error).name === 'QuotaExceededError'
        ? "This browser's storage is full. Delete old projects under File, Projects, or free some disk space."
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
