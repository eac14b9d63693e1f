import { packProject } from '../../../project/file/pack.ts';
import type { Project } from '../../../project/project.ts';
import type { Entry, Store } from './store.ts';

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
const randomName = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join('');

/** What the store holds of a project, with the name of the file that each of its arrays came from. */
interface Stored extends Pick<Entry, 'id' | 'revision'> {
  readonly names: ReadonlyMap<object, string>;
}

/** One open project's place in the store. */
export class Slot {
  id: string;
  /** 0 until it is stored. */
  revision: number;
  /** What need not be written: the project as last saved, or a built-in scene as it opened. */
  kept: Project | undefined;
  readonly #names: WeakMap<object, string>;
  /** The name that the project had when it parted ways with another tab's. Until it has another, it is called a copy. */
  #sharedName: string | undefined;

  constructor(kept?: Project, stored?: Stored) {
    this.kept = kept;
    this.id = stored?.id ?? randomName();
    this.revision = stored?.revision ?? 0;
    this.#names = new WeakMap(stored?.names ?? []);
  }

  /** If another tab has saved the project meanwhile, this goes on in a copy, and gives its name. */
  async save(store: Store, project: Project, place: string): Promise<string | undefined> {
    if (project === this.kept && (await store.savePlace(this.id, place))) return undefined;
    const packed = packProject(project, (asset) => {
      if (!this.#names.has(asset)) this.#names.set(asset, randomName());
      return this.#names.get(asset) as string;
    });
    const name = (): string => (project.name === this.#sharedName ? `${project.name} (copy)` : project.name);
    const write = (): Promise<boolean> =>
      store.save(
        { id: this.id, name: name(), revision: this.revision + 1, savedAt: Date.now() },
        packed,
        place,
      );
    const hasParted = !(await write());
    if (hasParted) {
      [this.id, this.revision, this.#sharedName] = [randomName(), 0, project.name];
      await write();
    }
    [this.revision, this.kept] = [this.revision + 1, project];
    return hasParted ? name() : undefined;
  }
}
