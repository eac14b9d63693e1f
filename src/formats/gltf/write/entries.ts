import { RigstageError } from '../../../rig/error.ts';
import type { GltfData } from '../../../rig/gltf-data.ts';
import type { Picture } from '../../../rig/material.ts';
import { memoize } from '../../../rig/memoize.ts';
import { BASISU, WEBP } from '../file/extensions.ts';
import { dig, isObject, type JsonObject, omit } from '../file/json.ts';
import { entryCopier, LIST_PATHS, type List } from '../passthrough/references.ts';
import { type Draft, type GlbBuilder, visitFields } from './glb-builder.ts';

/** `GltfData`'s JSON. */
export type Fragment = { entry: Draft } & Partial<Record<List, JsonObject[]>>;

/** The formats that glTF can hold: their first bytes, and the extension that a texture needs to show each. */
const IMAGE_FORMATS = [
  { mimeType: 'image/png', signature: /^\x89PNG/ },
  { mimeType: 'image/jpeg', signature: /^\xff\xd8\xff/ },
  { mimeType: 'image/webp', signature: /^RIFF.{4}WEBP/s, extension: WEBP },
  { mimeType: 'image/ktx2', signature: /^\xabKTX 20/, extension: BASISU },
  { mimeType: 'image/avif', signature: /^.{4}ftypavi[fs]/s, extension: 'EXT_texture_avif' },
  { mimeType: 'image/vnd-ms.dds', signature: /^DDS /, extension: 'MSFT_texture_dds' },
];

export function findMimeType(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  return IMAGE_FORMATS.find(({ signature }) => signature.test(head))?.mimeType;
}

/** A fresh copy each time, which the caller may change. */
export function parseFragment({ json }: GltfData): Fragment {
  let fragment: unknown;
  try {
    fragment = JSON.parse(json);
  } catch {
    // Refused below.
  }
  const isList = (list: string): boolean => Array.isArray(dig(fragment, list) ?? []);
  if (isObject(dig(fragment, 'entry')) && Object.keys(LIST_PATHS).every(isList)) return fragment as Fragment;
  throw new RigstageError(
    'invalid-rig',
    "The rig's glTF data is damaged: a `json` field is not as it was read. Load the model again.",
  );
}

/** Writes entries that a rig has kept, with all that they refer to. Equal textures, images and so on are stored once. */
export class EntryWriter {
  readonly #glb: GlbBuilder;
  readonly #indices = new Map<string, number>();
  readonly #viewOf = memoize((bytes: Uint8Array) => this.#glb.view(bytes));

  constructor(glb: GlbBuilder) {
    this.#glb = glb;
  }

  #addOnce(list: List, entry: JsonObject): number {
    const key = list + JSON.stringify(entry);
    const index = this.#indices.get(key) ?? this.#glb.add(LIST_PATHS[list], entry);
    this.#indices.set(key, index);
    const [top, extension] = LIST_PATHS[list];
    if (top === 'extensions') this.#glb.declare('extensionsUsed', extension);
    return index;
  }

  #addImage(image: JsonObject, { name, bytes }: Picture): number | undefined {
    const mimeType = findMimeType(bytes);
    if (mimeType) return this.#addOnce('images', { ...image, mimeType, bufferView: this.#viewOf(bytes) });
    const cause =
      bytes.length === 0 ? 'it was missing when the model was read' : 'glTF cannot hold its format';
    this.#glb.warnings.add(`The picture "${name}" is left out, because ${cause}.`);
    return undefined;
  }

  /** Only PNG and JPEG may be a texture's own source. Without one, the extension of its image is required. */
  #addTexture(stated: JsonObject): number | undefined {
    const mimeType = dig(this.#glb.json, 'images', String(stated.source), 'mimeType');
    const needed = IMAGE_FORMATS.find((format) => format.mimeType === mimeType)?.extension;
    const texture = needed
      ? {
          ...omit(stated, 'source'),
          extensions: { [needed]: { source: stated.source }, ...Object(stated.extensions) },
        }
      : stated;
    const extensions = Object.keys(Object(texture.extensions));
    if (dig(texture, 'source') === undefined) {
      const required = extensions.find((name) => dig(texture.extensions, name, 'source') !== undefined);
      if (!required) return undefined;
      this.#glb.declare('extensionsRequired', required);
    }
    this.#declareExtensions(texture);
    return this.#addOnce('textures', texture);
  }

  #declareExtensions(entry: JsonObject): void {
    visitFields(entry, (key, value) => {
      if (key === 'extensions' && isObject(value))
        for (const name of Object.keys(value)) this.#glb.declare('extensionsUsed', name);
    });
  }

  /** The fragment's entry, as it is to stand in the list `owner` of the file. */
  write(fragment: Fragment, pictures: readonly Picture[], owner: string): Draft {
    const entry = entryCopier(fragment, (list, added, index) => {
      if (list === 'textures') return this.#addTexture(added);
      if (list !== 'packets') this.#declareExtensions(added);
      return list === 'images'
        ? pictures[index] && this.#addImage(added, pictures[index])
        : this.#addOnce(list, added);
    })(fragment.entry, owner);
    this.#declareExtensions(entry);
    return entry;
  }

  /** The same for what a joint, mesh, skin or clip has kept, if anything. */
  restore(data: GltfData | undefined, owner: string): Draft {
    return data ? this.write(parseFragment(data), data.pictures ?? [], owner) : {};
  }
}
