import type { GltfData } from '../../../rig/gltf-data.ts';
import type { Picture } from '../../../rig/material.ts';
import type { SourceFile } from '../../../rig/sources.ts';
import type { Budget } from '../../budget.ts';
import { INSTANCING, VRM_EXTENSIONS } from '../file/extensions.ts';
import { dig, isObject, type JsonObject, omit } from '../file/json.ts';
import type { PictureReader } from '../materials/pictures.ts';
import { entryCopier, LIST_PATHS, type List } from './references.ts';

/** Extensions whose references are all known. Elsewhere than in a material, any other might hold an index. */
const MOVABLE = ['KHR_lights_punctual', 'KHR_xmp_json_ld', 'KHR_node_visibility'];
/** Those of a material that refer to something other than textures. */
const IMMOVABLE = ['MSFT_lod', 'KHR_techniques_webgl'];
/** What these hold is in the rig's own fields. */
const CONSUMED = ['KHR_draco_mesh_compression', INSTANCING];
const LISTS = Object.entries(LIST_PATHS) as [List, readonly string[]][];
const MAX_NAMED = 5;

const isEmpty = (value: unknown): boolean =>
  typeof value === 'object' && Object.keys(value ?? {}).length === 0;

/** Gathers what a rig keeps of one file without drawing it, and notes what it cannot keep. */
export class PassthroughCollector {
  readonly #json: JsonObject;
  readonly #lists: Partial<Record<List, unknown>> = {};
  readonly #pictures: PictureReader;
  readonly #budget: Budget;
  readonly #leftOut = new Set<string>();
  readonly #fetches: Promise<unknown>[] = [];

  /** `json` is the file's, unchecked. */
  constructor(json: JsonObject, pictures: PictureReader, budget: Budget) {
    this.#json = json;
    for (const [list, path] of LISTS) this.#lists[list] = dig(json, ...path);
    this.#pictures = pictures;
    this.#budget = budget;
  }

  /** `words` name something of the file that the rig lacks, for an export to warn of. */
  leaveOut(words: string): void {
    this.#leftOut.add(words);
  }

  /** Names the first few entries of a list that are lost, if any are. */
  leaveOutEntries(
    words: string,
    entries: readonly { name: string }[],
    isLost: (index: number) => boolean,
  ): void {
    const names: string[] = [];
    for (const [i, { name }] of entries.entries())
      if (isLost(i)) names.push(name ? `"${name}"` : `number ${i}`);
    const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '';
    if (names.length > 0) this.leaveOut(`${words} (${names.slice(0, MAX_NAMED).join(', ')}${more})`);
  }

  /** An entry of one of the file's lists, which the schema has found to be an object. */
  #entry(list: string, index: number): JsonObject {
    return (this.#json[list] as JsonObject[])[index];
  }

  #keep(whole: JsonObject, owner: string): GltfData {
    const lists: Partial<Record<List, JsonObject[]>> = {};
    const pictures: Picture[] = [];
    const entry = entryCopier(this.#lists, (list, added, index) => {
      lists[list] ??= [];
      const at =
        lists[list].push(list === 'images' ? omit(added, 'uri', 'bufferView', 'mimeType') : added) - 1;
      if (list === 'images')
        this.#fetches.push(this.#pictures.readAny(index).then((picture) => (pictures[at] = picture)));
      return at;
    })(whole, owner);
    const json = JSON.stringify(Object.assign({ entry }, lists));
    this.#budget.spend(2 * json.length, `what is kept of the ${owner}`);
    return lists.images ? { json, pictures } : { json };
  }

  #keepExtensions({ extensions }: JsonObject, isKept: (name: string) => boolean): JsonObject | undefined {
    if (!isObject(extensions)) return undefined;
    for (const name of Object.keys(extensions))
      if (!isKept(name) && !CONSUMED.includes(name)) this.leaveOut(`the extension ${name}`);
    const kept = Object.entries(extensions).filter(([name]) => isKept(name));
    return kept.length > 0 ? Object.fromEntries(kept) : undefined;
  }

  /** The extras and the extensions that any entry may have, or nothing if it has neither. */
  #additions(entry: JsonObject, ...consumedExtras: string[]): JsonObject | undefined {
    if (entry.extras === undefined && entry.extensions === undefined) return undefined;
    const extras = isObject(entry.extras) ? omit(entry.extras, ...consumedExtras) : entry.extras;
    const extensions = this.#keepExtensions(entry, (name) => MOVABLE.includes(name));
    const hasExtras = extras !== undefined && !isEmpty(extras);
    return hasExtras || extensions ? { ...(hasExtras && { extras }), extensions } : undefined;
  }

  // Each of the following gives nothing where there is nothing to keep. Pictures arrive by the time `finish` resolves.

  material(index: number): GltfData {
    const entry = this.#entry('materials', index);
    const extensions = this.#keepExtensions(entry, (name) => !IMMOVABLE.includes(name));
    return this.#keep(Object.assign({}, entry, { name: undefined, extensions }), 'materials');
  }

  other(list: 'nodes' | 'skins' | 'animations', index: number): GltfData | undefined {
    const entry = this.#entry(list, index);
    const additions = this.#additions(entry);
    const camera = list === 'nodes' ? entry.camera : undefined;
    return additions || typeof camera === 'number' ? this.#keep({ ...additions, camera }, list) : undefined;
  }

  /** For each primitive of a mesh. Those with nothing of their own share the mesh's. */
  primitives(mesh: number): (GltfData | undefined)[] {
    const entry = this.#entry('meshes', mesh);
    const ofMesh = this.#additions(entry, 'targetNames');
    const shared = ofMesh && this.#keep(ofMesh, 'meshes');
    return ((entry.primitives ?? []) as JsonObject[]).map((stated) => {
      const primitive = this.#additions(stated, 'targetNames');
      return primitive ? this.#keep({ ...ofMesh, primitive }, 'meshes') : shared;
    });
  }

  /** The licence, and which extension held it. The joints have the humanoid table. */
  #vrm(): JsonObject | undefined {
    const extension = VRM_EXTENSIONS.find((name) => isObject(dig(this.#json.extensions, name)));
    if (!extension) return undefined;
    const { specVersion, meta, ...rest } = dig(this.#json.extensions, extension) as JsonObject;
    for (const [key, value] of Object.entries(omit(rest, 'humanoid', 'exporterVersion')))
      if (!isEmpty(value)) this.leaveOut(`${extension}.${key}`);
    return { extension, specVersion, meta };
  }

  /** What belongs to the file as a whole. `scene` is the index of the one that is shown. */
  async finish(name: string, scene: number | undefined): Promise<SourceFile | undefined> {
    const root = this.#json;
    this.#keepExtensions(root, (extension) => [...MOVABLE, ...VRM_EXTENSIONS].includes(extension));
    const asset = omit(root.asset as JsonObject, 'version', 'minVersion', 'generator');
    const shown = scene === undefined ? {} : this.#entry('scenes', scene);
    const entry = {
      asset: isEmpty(asset) ? undefined : asset,
      extras: root.extras,
      scene:
        shown.name || shown.extras || shown.extensions
          ? { name: shown.name, ...this.#additions(shown) }
          : undefined,
      vrm: this.#vrm(),
    };
    const isWorthKeeping =
      this.#leftOut.size > 0 || Object.values(entry).some((field) => field !== undefined);
    const source = isWorthKeeping
      ? { name, leftOut: [...this.#leftOut], ...this.#keep(entry, 'file') }
      : undefined;
    await Promise.all(this.#fetches);
    return source;
  }
}
