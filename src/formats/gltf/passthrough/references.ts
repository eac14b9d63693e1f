// Moves an entry from one glTF document to another, with the entries that it refers to by index.
import { RigstageError } from '../../../rig/error.ts';
import { isObject, type JsonObject } from '../file/json.ts';

/** Where a file has each of the lists that a kept entry may refer to. `GltfData` has them at its top. */
export const LIST_PATHS = {
  textures: ['textures'],
  samplers: ['samplers'],
  images: ['images'],
  cameras: ['cameras'],
  lights: ['extensions', 'KHR_lights_punctual', 'lights'],
  packets: ['extensions', 'KHR_xmp_json_ld', 'packets'],
} as const;

export type List = keyof typeof LIST_PATHS;

/** Levels of JSON: far more than real files have, and far less than would overflow the stack. */
const DEEPEST = 500;

/** The list that a field is an index into, if any. `owner` is the key, or the list, that holds the field's object. */
function findList(owner: string, key: string): List | undefined {
  if (key === 'index') return 'textures';
  if (key === 'source' && /^textures$|_texture_/.test(owner)) return 'images';
  if (key === 'sampler' && owner === 'textures') return 'samplers';
  if (key === 'camera' && owner === 'nodes') return 'cameras';
  if (key === 'light' && owner === 'KHR_lights_punctual') return 'lights';
  if (key === 'packet' && owner === 'KHR_xmp_json_ld') return 'packets';
  if (key === 'texture' && owner === 'meta') return 'textures';
  return key === 'thumbnailImage' && owner === 'meta' ? 'images' : undefined;
}

/** Whether an object that had this reference means nothing without it. */
const isEssential = (owner: string, key: string): boolean =>
  ['index', 'light', 'packet'].includes(key) || (key === 'source' && owner !== 'textures');

/**
 * Puts an entry, which had `index` in its old document, in the new one. Returns its new index, unless it is left out.
 */
export type AddEntry = (list: List, entry: JsonObject, index: number) => number | undefined;

/**
 * Returns a function that copies an entry of the list `owner`. `lists` are those of the old document, and `add` gets
 * each of their entries that is referred to, once. Nulls, and references that lead nowhere, are left out.
 */
export function entryCopier(
  lists: Partial<Record<List, unknown>>,
  add: AddEntry,
): (entry: JsonObject, owner: string) => JsonObject {
  const moved = new Map<string, number | undefined>();
  const follow = (list: List, index: unknown, depth: number): number | undefined => {
    if (typeof index !== 'number') return undefined;
    const id = `${list} ${index}`;
    if (moved.has(id)) return moved.get(id);
    // An entry that leads back to itself finds nothing.
    moved.set(id, undefined);
    const stated = Object(lists[list])[index];
    const entry = list === 'packets' ? stated : copy(stated, list, depth);
    if (isObject(entry)) moved.set(id, add(list, entry, index));
    return moved.get(id);
  };

  const copy = (value: unknown, owner: string, depth: number): unknown => {
    if (depth > DEEPEST)
      throw new RigstageError(
        'too-large',
        `its JSON is nested more than ${DEEPEST} levels deep. Export it again.`,
      );
    if (Array.isArray(value)) return value.map((item) => copy(item, owner, depth + 1));
    if (!isObject(value)) return value;
    const fields: Record<string, unknown> = {};
    for (const key of Object.keys(value)) {
      const item = value[key];
      const list = findList(owner, key);
      if (!list && (item === undefined || item === null)) continue;
      const field =
        key === 'extras' ? item : list ? follow(list, item, depth + 1) : copy(item, key, depth + 1);
      if (field !== undefined) fields[key] = field;
      else if (isEssential(owner, key)) return undefined;
    }
    return owner === 'extensions' && Object.keys(fields).length === 0 ? undefined : fields;
  };
  return (entry, owner) => (copy(entry, owner, 0) ?? {}) as JsonObject;
}
