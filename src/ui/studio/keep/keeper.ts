import { batch, signal } from '@preact/signals';
import { packProject } from '../../../project/file/pack.ts';
import { writeProject } from '../../../project/file/write-project.ts';
import { prepare } from '../../../project/prepare.ts';
import type { Project } from '../../../project/project.ts';
import type { Scene } from '../../../project/scenes.ts';
import { messageOf } from '../../../rig/error.ts';
import { download } from '../../download.ts';
import { readApart } from '../files/read-apart.ts';
import type { Studio } from '../studio.ts';
import { setAddress } from './address.ts';
import { Store } from './store.ts';

/** Milliseconds from one save to the next while edits keep coming. The first is saved at once. A drag is saved when it ends, or has stood still for as long. */
const PAUSE = 400;
const NOT_SAVED = 'Your work is not being saved';

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
const randomName = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join('');

/** The open project's place in the store. */
interface Slot {
  id: string;
  /** 0 until it is stored. */
  revision: number;
  /** What need not be written: the project as last saved, or a built-in scene as it opened. */
  kept?: Project;
  /** Ends the name of a project that had to part ways with another tab's. */
  suffix?: string;
}

/** Keeps the open project in the browser's store, and changes projects without losing any. */
export class Keeper {
  readonly studio: Studio;
  readonly store = new Store();
  /** `'untouched'` is a built-in scene with no edits, which is not stored. */
  readonly status = signal<'untouched' | 'saving' | 'saved' | 'failed'>('untouched');
  readonly #names = new WeakMap<object, string>();
  #slot: Slot;
  #downloaded: Project | undefined;
  #queue: Promise<void> = Promise.resolve();
  #isDue = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastSave = 0;
  #lastDrag = 0;

  constructor(studio: Studio) {
    this.studio = studio;
    this.#slot = { id: randomName(), revision: 0, kept: studio.project.value };
    studio.project.subscribe(() => this.#schedule());
    studio.workplace.subscribe(() => studio.playing.peek() || this.#schedule());
    studio.playing.subscribe(() => this.#schedule());
    const watchDrag = ({ buttons }: PointerEvent): void => {
      this.#lastDrag = buttons ? performance.now() : 0;
      if (this.#timer !== undefined) this.#wait();
    };
    for (const type of ['pointermove', 'pointerup'] as const)
      addEventListener(type, watchDrag, { capture: true });
    document.addEventListener('visibilitychange', () => document.hidden && this.flush());
    addEventListener('beforeunload', (event) => {
      void this.flush();
      if (this.#isAtRisk) event.preventDefault();
    });
  }

  get id(): string {
    return this.#slot.id;
  }

  get isUntouched(): boolean {
    return this.#slot.revision === 0 && !this.#isChanged;
  }

  get #isChanged(): boolean {
    return this.studio.project.peek() !== this.#slot.kept;
  }

  get #isAtRisk(): boolean {
    return this.#isChanged && this.studio.project.peek() !== this.#downloaded;
  }

  #schedule(): void {
    if (this.#isChanged && this.status.peek() !== 'failed') this.status.value = 'saving';
    if (this.#isDue) return;
    this.#isDue = true;
    void this.#queue.then(() => this.#wait());
  }

  #wait(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => {
        [this.#isDue, this.#timer] = [false, undefined];
        void this.flush();
      },
      Math.max(this.#lastSave, this.#lastDrag) + PAUSE - performance.now(),
    );
  }

  /** Resolves when all that was done before has been saved, or has failed to be. */
  flush(): Promise<void> {
    this.#queue = this.#queue.then(() => this.#save().catch((error) => this.#tellFailure(error)));
    return this.#queue;
  }

  async #save(): Promise<void> {
    const slot = this.#slot;
    const project = this.studio.project.peek();
    const place = JSON.stringify(this.studio.workplace.peek());
    if (project === slot.kept) {
      this.status.value = slot.revision > 0 ? 'saved' : 'untouched';
      this.studio.notices.dismiss(NOT_SAVED);
      if (slot.revision === 0) return;
    }
    this.#lastSave = performance.now();
    if (project === slot.kept && (await this.store.savePlace(slot.id, place))) return;
    const packed = packProject(project, (asset) => {
      if (!this.#names.has(asset)) this.#names.set(asset, randomName());
      return this.#names.get(asset) as string;
    });
    const entry = () => ({
      id: slot.id,
      name: project.name + (slot.suffix ?? ''),
      revision: slot.revision + 1,
      savedAt: Date.now(),
    });
    if (!(await this.store.save(entry(), packed, place))) {
      Object.assign(slot, { id: randomName(), revision: 0, suffix: ' (copy)' });
      await this.store.save(entry(), packed, place);
      const line = `This tab goes on in a copy, "${entry().name}", so nothing is lost. Both are under File, Projects.`;
      this.studio.notices.warn(`Another tab has changed ${project.name}`, [line]);
    }
    Object.assign(slot, { revision: slot.revision + 1, kept: project });
    if (slot !== this.#slot) return;
    if (slot.revision === 1) setAddress({ project: slot.id });
    this.status.value = this.#isChanged ? 'saving' : 'saved';
    this.studio.notices.dismiss(NOT_SAVED);
  }

  #tellFailure(error: unknown): void {
    if (!this.#isChanged || this.status.peek() === 'failed') return;
    this.status.value = 'failed';
    const cause =
      (error as Error).name === 'QuotaExceededError'
        ? "This browser's storage is full. Delete old projects under File, Projects, or free some disk space."
        : `This browser blocks its storage (${messageOf(error)}). Allow this site to keep data.`;
    const action = { name: 'Download the project', run: () => void this.download() };
    this.studio.notices.show({
      kind: 'error',
      title: NOT_SAVED,
      lines: [cause, 'Until then, download it to keep it.'],
      action,
    });
  }

  /** Saves the open project as a `.rigstage` file. */
  async download(): Promise<void> {
    const {
      project: { value: project },
      workplace,
      notices,
    } = this.studio;
    const name = `${project.name}.rigstage`;
    await notices.run(
      { busy: `Saving ${name}…`, failed: `Could not save ${name}` },
      async (signal, onProgress) => {
        download(await writeProject(project, workplace.peek(), { signal, onProgress }), name);
        this.#downloaded = project;
      },
    );
  }

  /** Gives false if the user would rather stay with work that cannot be saved. */
  async #change({ project, place }: Scene, slot: Partial<Slot>): Promise<boolean> {
    await prepare(project, place.clip);
    do await this.flush();
    while (this.status.peek() === 'saving');
    const question = `${this.studio.project.peek().name} could not be saved in this browser. Leave it, and lose the changes?`;
    if (this.#isAtRisk && !confirm(question)) return false;
    this.#slot = { id: randomName(), revision: 0, ...slot };
    batch(() => {
      this.status.value = slot.revision ? 'saved' : 'untouched';
      this.studio.notices.dismiss(NOT_SAVED);
      this.studio.open(project, place);
    });
    return true;
  }

  /** Opens what came from a file, as a new project. */
  begin(scene: Scene): Promise<boolean> {
    return this.#change(scene, {});
  }

  /** A built-in scene is stored only once it is edited. */
  async beginBuiltIn(scene: Scene): Promise<boolean> {
    const isOpen = await this.#change(scene, { kept: scene.project });
    if (isOpen) this.studio.playing.value = this.studio.clip.peek().channels.length > 0;
    return isOpen;
  }

  /** Opens a project of the store. Gives false, and says why, if it cannot. */
  async reopen(id: string): Promise<boolean> {
    const titles = { busy: 'Opening the project…', failed: 'Could not open the saved project' };
    const isOpen = await this.studio.notices.run(titles, async (...watch) => {
      await this.flush();
      const stored = await this.store.load(id);
      if (!stored)
        throw new Error(
          'This browser does not have it. Open its .rigstage file, or the browser that made it.',
        );
      const { project, place, names } = await readApart('stored', stored, ...watch);
      for (const [asset, name] of names) this.#names.set(asset, name);
      const named = { ...project, name: stored.name };
      return this.#change({ project: named, place }, { id, revision: stored.revision, kept: named });
    });
    if (isOpen) setAddress({ project: id });
    return isOpen ?? false;
  }
}
