import type { EditorState } from '../../../project/editor-state.ts';
import { packProject } from '../../../project/file/pack.ts';
import { copyName } from '../../../project/names.ts';
import type { Project } from '../../../project/project.ts';
import type { Settings } from '../../../project/settings.ts';
import type { Base, BaseState, Entry, Store } from './store.ts';

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
const randomName = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join('');

/** What the store holds of a project, with the name of the file that each of its arrays came from. */
interface Stored extends Base {
  readonly names: ReadonlyMap<object, string>;
  readonly place: Partial<EditorState>;
}

type Draft = EditorState['draft'];

/** Why work went into a copy, and the copy's name. */
export interface Copy {
  readonly cause: BaseState;
  readonly name: string;
}

/**
 * One open project's place in the store. The project and its unkeyed pose never overwrite another tab's changes: they
 * are saved as a copy instead. The rest of the editor state is written only while no other tab has changed the project.
 */
export class Slot {
  id: string;
  /** 0 until it is stored. */
  revision: number;
  state: BaseState = 'current';
  /** What need not be written: the project as last saved, or a built-in scene as it opened. */
  saved: Project | undefined;
  #savedPlace: Partial<EditorState>;
  /** The last unkeyed pose that was made in this tab, as opposed to opened. */
  #ownDraft: Draft | undefined;
  readonly #names: WeakMap<object, string>;
  /** The name that the project had when it was split off from another tab's, and the one that stands for it in the store. */
  #copied: { readonly sharedName: string; readonly name: string } | undefined;

  constructor(saved?: Project, stored?: Stored) {
    this.saved = saved;
    this.id = stored?.id ?? randomName();
    this.revision = stored?.revision ?? 0;
    this.#savedPlace = stored?.place ?? {};
    this.#names = new WeakMap(stored?.names ?? []);
  }

  /** Whether there is work that the store lacks. A pose made here counts again once another tab has saved over it. */
  hasUnsavedWork(project: Project, draft: Draft): boolean {
    if (project !== this.saved) return true;
    if (draft.length === 0) return false;
    return draft !== this.#savedPlace.draft || (this.state === 'changed' && draft === this.#ownDraft);
  }

  /** Returns the copy, if one was needed. */
  async save(store: Store, project: Project, place: EditorState): Promise<Copy | undefined> {
    const cause = await this.#write(store, project, place);
    this.state = cause;
    if (cause === 'current' || !this.hasUnsavedWork(project, place.draft)) return undefined;
    const name = copyName(project.name, new Set((await store.list()).map((entry) => entry.name)));
    this.detach();
    this.#copied = { sharedName: project.name, name };
    await this.#write(store, project, place);
    return { cause, name };
  }

  /** Makes the next save that of a new project. */
  detach(): void {
    [this.id, this.revision, this.state, this.saved] = [randomName(), 0, 'current', undefined];
  }

  #nameOf({ name }: Project): string {
    return name === this.#copied?.sharedName ? this.#copied.name : name;
  }

  readonly #nameAsset = (asset: object): string => {
    if (!this.#names.has(asset)) this.#names.set(asset, randomName());
    return this.#names.get(asset) as string;
  };

  /** Of the settings, only those that were changed in this tab replace the stored ones. */
  #merge(place: EditorState, stored: Entry | undefined): EditorState {
    const changed = Object.entries(place.settings ?? {}).filter(
      ([name, value]) => value !== this.#savedPlace.settings?.[name as keyof Settings],
    );
    return {
      ...place,
      settings: { ...place.settings, ...stored?.place?.settings, ...Object.fromEntries(changed) },
    };
  }

  async #write(store: Store, project: Project, place: EditorState): Promise<BaseState> {
    const base = { id: this.id, revision: this.revision };
    const { draft: savedDraft = [] } = this.#savedPlace;
    const isNewDocument = project !== this.saved || base.revision === 0;
    const isNewDraft = place.draft !== savedDraft && place.draft.length + savedDraft.length > 0;
    const revision = base.revision + Number(isNewDocument || isNewDraft);
    const change = (stored: Entry | undefined) => ({
      name: this.#nameOf(project),
      revision,
      savedAt: stored?.revision === revision ? stored.savedAt : Date.now(),
      place: this.#merge(place, stored),
    });
    const state = await (isNewDocument
      ? store.save(base, change, packProject(project, this.#nameAsset))
      : store.saveEntry(base, change));
    if (state !== 'current') return state;
    if (isNewDraft) this.#ownDraft = place.draft;
    [this.revision, this.saved, this.#savedPlace] = [revision, project, place];
    return state;
  }
}
