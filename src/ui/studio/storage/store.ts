import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import type { EditorState } from '../../../project/editor-state.ts';
import { blobInSteps, blobOf, type Numbers, STEP } from '../../../project/file/asset-blob.ts';
import type { Packed } from '../../../project/file/pack.ts';

export interface Entry {
  readonly id: string;
  readonly name: string;
  /** Counts the changes of the project and of its unkeyed pose, so that a tab can tell that another has made one. */
  readonly revision: number;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  /** A deleted project stays whole for a while, so that it can be restored. */
  readonly deletedAt?: number;
  /** An entry of version 1 has it in `places`, which a tab of that version writes whatever the revision. */
  readonly place?: EditorState;
}

/** The revision of a project that a tab works from. It is 0 for one that is not stored yet. */
export type Base = Pick<Entry, 'id' | 'revision'>;

/**
 * Whether the stored project still has the base revision. Nothing is written over a project unless its base is
 * `'current'`.
 */
export type BaseState = 'current' | 'changed' | 'deleted';

/** Returns the fields of an entry to write, from the entry that is stored. */
type EntryChange<Fields> = (stored: Entry | undefined) => Fields;

/** Arrays are stored only where Blobs cannot be. They are copied in one task, which a large one makes long. */
type StoredAsset = Blob | Numbers[];

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  documents: { key: string; value: string };
  places: { key: string; value: string };
  assets: { key: [project: string, name: string]; value: StoredAsset };
}

const STORES = ['entries', 'documents', 'places', 'assets'] as const;
type Writing = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

/** The most that one task hands to the database, so that the page stays quick. */
const BATCH = { bytes: STEP, files: 12 };

export const DAYS_TO_RESTORE = 30;
const DAY = 86_400_000;

const assetsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** A view would be stored with the whole of its buffer. */
const copiesOf = (pieces: readonly Numbers[]): Numbers[] => pieces.map((piece) => piece.slice());

const toBlob = (asset: StoredAsset): Blob => (asset instanceof Blob ? asset : blobOf(asset));

function stateOf({ revision }: Base, stored: Entry | undefined): BaseState {
  if (!stored) return revision === 0 ? 'current' : 'deleted';
  if (stored.deletedAt !== undefined) return 'deleted';
  return stored.revision === revision ? 'current' : 'changed';
}

/** The projects in this browser. */
export class Store {
  #opening: Promise<IDBPDatabase<Schema>> | undefined;
  #takesBlobs = true;
  readonly #tabs = new BroadcastChannel('rigstage-projects');

  async #open(): Promise<IDBPDatabase<Schema>> {
    const forget = (): void => {
      this.#opening = undefined;
    };
    this.#opening ??= openDB<Schema>('rigstage', 1, {
      upgrade(database) {
        for (const name of STORES) database.createObjectStore(name);
      },
      blocking: (_, __, event) => {
        (event.target as IDBDatabase).close();
        forget();
      },
      terminated: forget,
    });
    this.#opening.catch(forget);
    return this.#opening;
  }

  /** Does all of `work`, or none. */
  async #write<Result>(work: (transaction: Writing) => Promise<Result>): Promise<Result> {
    const transaction = (await this.#open()).transaction(STORES, 'readwrite');
    const abort = (error: unknown): never => {
      // A request that fails aborts by itself; a call that throws would let the rest commit.
      if (transaction.error) throw transaction.error;
      transaction.abort();
      throw error;
    };
    return (await Promise.all([work(transaction).catch(abort), transaction.done]))[0];
  }

  /** Is called with the id of each project that another tab changes, deletes or restores. */
  watch(hear: (id: string) => void): void {
    this.#tabs.addEventListener('message', ({ data }) => hear(data));
  }

  /** The newest first, with those that are deleted. */
  async list(): Promise<Entry[]> {
    return (await (await this.#open()).getAll('entries')).sort((a, b) => b.savedAt - a.savedAt);
  }

  async load(id: string) {
    const transaction = (await this.#open()).transaction(STORES);
    const [entry, json, oldPlace, keys, assets] = await Promise.all([
      transaction.objectStore('entries').get(id),
      transaction.objectStore('documents').get(id),
      transaction.objectStore('places').get(id),
      transaction.objectStore('assets').getAllKeys(assetsOf(id)),
      transaction.objectStore('assets').getAll(assetsOf(id)),
    ]);
    if (!entry || !json) return undefined;
    const place = entry.place ? JSON.stringify(entry.place) : oldPlace;
    return { ...entry, json, place, assets: new Map(keys.map(([, name], i) => [name, toBlob(assets[i])])) };
  }

  /**
   * Writes new assets ahead of the document that names them, a few at a time. Until then nothing refers to them.
   * Returns the last few, which go with the document.
   */
  async #sendAhead(id: string, assets: Packed['assets']): Promise<Map<string, StoredAsset>> {
    const database = await this.#open();
    const held = new Set((await database.getAllKeys('assets', assetsOf(id))).map(([, name]) => name));
    let [batch, bytes]: [[string, StoredAsset][], number] = [[], 0];
    for (const [name, pieces] of assets) {
      if (held.has(name)) continue;
      batch.push([name, this.#takesBlobs ? await blobInSteps(pieces) : copiesOf(pieces)]);
      for (const piece of pieces) bytes += piece.byteLength;
      if (bytes < BATCH.bytes && batch.length < BATCH.files) continue;
      const { store, done } = database.transaction('assets', 'readwrite');
      await Promise.all([done, ...batch.map(async ([path, value]) => store.put(value, [id, path]))]);
      [batch, bytes] = [[], 0];
    }
    return new Map(batch);
  }

  /**
   * Changes an entry, and whatever `writeMore` does, if the base is current. Other tabs are notified of a new revision.
   */
  async #update(
    base: Base,
    change: EntryChange<Partial<Entry>>,
    writeMore?: (transaction: Writing) => Promise<unknown>,
  ): Promise<BaseState> {
    let { revision } = base;
    const state = await this.#write(async (transaction) => {
      const entries = transaction.objectStore('entries');
      const stored = await entries.get(base.id);
      const state = stateOf(base, stored);
      if (state !== 'current') return state;
      const entry = { ...stored, id: base.id, ...change(stored) } as Entry;
      revision = entry.revision;
      await writeMore?.(transaction);
      await entries.put(entry, base.id);
      return state;
    });
    if (revision !== base.revision) this.#tabs.postMessage(base.id);
    return state;
  }

  /** For a project that is stored, and whose document is as it was. */
  saveEntry(base: Base, change: EntryChange<Partial<Entry>>): Promise<BaseState> {
    return this.#update(base, change);
  }

  /** Replaces a project whole, or not at all. */
  async save(base: Base, change: EntryChange<Omit<Entry, 'id'>>, packed: Packed): Promise<BaseState> {
    try {
      return await this.#replace(base, change, packed);
    } catch (error) {
      // This is how WebKit refuses a Blob in a private window.
      if (!this.#takesBlobs || (error as Error).name !== 'UnknownError') throw error;
      this.#takesBlobs = false;
      return this.#replace(base, change, packed);
    }
  }

  async #replace(
    base: Base,
    change: EntryChange<Omit<Entry, 'id'>>,
    { json, assets }: Packed,
  ): Promise<BaseState> {
    const { id } = base;
    const early = stateOf(base, await (await this.#open()).get('entries', id));
    if (early !== 'current') return early;
    const last = await this.#sendAhead(id, assets);
    return this.#update(base, change, async (transaction) => {
      const store = transaction.objectStore('assets');
      const keys = await store.getAllKeys(assetsOf(id));
      const held = new Set(keys.map(([, name]) => name));
      await Promise.all([
        ...[...assets]
          .filter(([name]) => !held.has(name))
          .map(async ([name, pieces]) => store.put(last.get(name) ?? copiesOf(pieces), [id, name])),
        ...keys.filter(([, name]) => !assets.has(name)).map((key) => store.delete(key)),
      ]);
      await transaction.objectStore('documents').put(json, id);
    });
  }

  /** Deletes a project, or restores it. */
  async setDeleted(id: string, isDeleted: boolean): Promise<void> {
    await this.#write(async (transaction) => {
      const entries = transaction.objectStore('entries');
      const entry = await entries.get(id);
      if (entry) await entries.put({ ...entry, deletedAt: isDeleted ? Date.now() : undefined }, id);
    });
    this.#tabs.postMessage(id);
  }

  /**
   * Erases the projects that `isDue` picks among the deleted ones: by default, those deleted long ago. It also frees the
   * assets of first saves that failed or were cut short. One that is still under way writes again whatever it then lacks.
   */
  sweep(isDue = ({ deletedAt = 0 }: Entry) => deletedAt < Date.now() - DAYS_TO_RESTORE * DAY): Promise<void> {
    return this.#write(async (transaction) => {
      const entries = await transaction.objectStore('entries').getAll();
      const erased = new Set(entries.filter((entry) => entry.deletedAt !== undefined && isDue(entry)));
      const ids = entries.filter((entry) => !erased.has(entry)).map(({ id }) => id);
      const gaps = [...ids, []].map((next, n) => IDBKeyRange.bound(n > 0 ? [ids[n - 1], []] : [], [next]));
      await Promise.all([
        ...[...erased].flatMap(({ id }) =>
          (['entries', 'documents', 'places'] as const).map((name) =>
            transaction.objectStore(name).delete(id),
          ),
        ),
        ...gaps.map((gap) => transaction.objectStore('assets').delete(gap)),
      ]);
    });
  }
}
