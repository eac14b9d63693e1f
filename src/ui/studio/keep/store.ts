import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { blobInSteps, blobOf, STEP } from '../../../project/file/asset-blob.ts';
import type { Packed } from '../../../project/file/pack.ts';

export interface Entry {
  readonly id: string;
  readonly name: string;
  /** Counts the saves, so that a tab can tell that another has written. */
  readonly revision: number;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
}

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  documents: { key: string; value: string };
  places: { key: string; value: string };
  assets: { key: [project: string, name: string]; value: Blob };
}

const STORES = ['entries', 'documents', 'places', 'assets'] as const;
/** The most that one task hands to the database, so that the page stays quick. */
const BATCH = { bytes: STEP, files: 12 };

const assetsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** The projects in this browser. */
export class Store {
  #opening: Promise<IDBPDatabase<Schema>> | undefined;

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

  /** The newest first. */
  async list(): Promise<Entry[]> {
    return (await (await this.#open()).getAll('entries')).sort((a, b) => b.savedAt - a.savedAt);
  }

  async load(id: string) {
    const transaction = (await this.#open()).transaction(STORES);
    const [entry, json, place, keys, blobs] = await Promise.all([
      transaction.objectStore('entries').get(id),
      transaction.objectStore('documents').get(id),
      transaction.objectStore('places').get(id),
      transaction.objectStore('assets').getAllKeys(assetsOf(id)),
      transaction.objectStore('assets').getAll(assetsOf(id)),
    ]);
    if (!entry || !json) return undefined;
    return { ...entry, json, place, assets: new Map(keys.map(([, name], i) => [name, blobs[i]])) };
  }

  /**
   * Writes new assets ahead of the document that names them, a few at a time. Until then nothing refers to them.
   * Gives the last few, which go with the document.
   */
  async #sendAhead(id: string, assets: Packed['assets']): Promise<Map<string, Blob>> {
    const database = await this.#open();
    const held = new Set((await database.getAllKeys('assets', assetsOf(id))).map(([, name]) => name));
    let [batch, bytes]: [[string, Blob][], number] = [[], 0];
    for (const [name, pieces] of assets) {
      if (held.has(name)) continue;
      const blob = await blobInSteps(pieces);
      batch.push([name, blob]);
      bytes += blob.size;
      if (bytes < BATCH.bytes && batch.length < BATCH.files) continue;
      const { store, done } = database.transaction('assets', 'readwrite');
      await Promise.all([done, ...batch.map(async ([path, value]) => store.put(value, [id, path]))]);
      [batch, bytes] = [[], 0];
    }
    return new Map(batch);
  }

  /**
   * Replaces a project whole, or not at all. Gives false, and leaves it be, if what is stored is not the
   * revision before `entry`'s: another tab has saved it since.
   */
  async save(entry: Entry, { json, assets }: Packed, place: string): Promise<boolean> {
    const { id } = entry;
    const last = await this.#sendAhead(id, assets);
    const transaction = (await this.#open()).transaction(STORES, 'readwrite');
    const store = transaction.objectStore('assets');
    const put = async (name: (typeof STORES)[number], value: string | Entry) =>
      transaction.objectStore(name).put(value, id);
    const write = async (): Promise<boolean> => {
      const [stored, keys] = await Promise.all([
        transaction.objectStore('entries').get(id),
        store.getAllKeys(assetsOf(id)),
      ]);
      if (stored && stored.revision !== entry.revision - 1) return false;
      const held = new Set(keys.map(([, name]) => name));
      await Promise.all([
        ...[...assets]
          .filter(([name]) => !held.has(name))
          .map(async ([name, pieces]) => store.put(last.get(name) ?? blobOf(pieces), [id, name])),
        put('documents', json),
        put('places', place),
        put('entries', entry),
        ...keys.filter(([, name]) => !assets.has(name)).map((key) => store.delete(key)),
      ]);
      return true;
    };
    const abort = (error: unknown): never => {
      // A request that fails aborts by itself; a call that throws would let the rest commit.
      if (transaction.error) throw transaction.error;
      transaction.abort();
      throw error;
    };
    return (await Promise.all([write().catch(abort), transaction.done]))[0];
  }

  /** Gives false if the project is no longer there. */
  async savePlace(id: string, place: string): Promise<boolean> {
    const database = await this.#open();
    const isThere = (await database.count('entries', id)) > 0;
    if (isThere) await database.put('places', place, id);
    return isThere;
  }

  /**
   * Frees the assets of first saves that failed or were cut short, which no entry leads to.
   * A first save that is still under way writes again whatever it then lacks.
   */
  async sweep(): Promise<void> {
    const transaction = (await this.#open()).transaction(['entries', 'assets'], 'readwrite');
    const ids = await transaction.objectStore('entries').getAllKeys();
    const gaps = [...ids, []].map((next, n) => IDBKeyRange.bound(n > 0 ? [ids[n - 1], []] : [], [next]));
    await Promise.all([
      ...gaps.map((gap) => transaction.objectStore('assets').delete(gap)),
      transaction.done,
    ]);
  }

  async remove(id: string): Promise<void> {
    const transaction = (await this.#open()).transaction(STORES, 'readwrite');
    const deletions = STORES.map((name) =>
      transaction.objectStore(name).delete(name === 'assets' ? assetsOf(id) : id),
    );
    await Promise.all([...deletions, transaction.done]);
  }
}
