import { messageOf } from '../../../rig/error.ts';
import type { GltfData } from '../../../rig/gltf-data.ts';
import type { Material, Picture } from '../../../rig/material.ts';
import { memoize } from '../../../rig/memoize.ts';
import type { SourceFile } from '../../../rig/sources.ts';
import { findLibrary, findPicture } from '../../files/find-written-path.ts';
import { baseName, stemOf } from '../../files/paths.ts';
import { enforceLimit } from '../../limits.ts';
import type { ModelFile, Warnings } from '../../model-file.ts';
import { alphaModeOf } from '../../pictures/alpha-mode.ts';
import { createPictureConverter } from '../../pictures/picture-converter.ts';
import { splitLibraries, unquote } from '../statement-text.ts';
import { type MtlMaterial, OTHER_MAPS, parseMtl, READ_MAPS } from './parse-mtl.ts';
import { type TextureMap, toTexture } from './texture-map.ts';
import { type Pictures, toMaterial } from './to-material.ts';

/** What exporters write after `usemtl` for faces that have no material. */
const NO_MATERIAL = /^(|\(null\)|none|default)$/i;

const PLAIN = toMaterial({}, {});
const MAX_WARNINGS = 100;

/** The materials of a figure's OBJ files. Those that are alike, also in name, are one object. */
export class MaterialLibrary {
  readonly #warnings: Warnings;
  readonly #alike = new Map<string, Material>();
  #pictureCount = 0;
  readonly #pictureId = memoize<Picture, number>(() => this.#pictureCount++);
  /** By the name of the MTL file. */
  readonly #leftOut = new Map<string, Set<string>>();
  #warningCount = 0;
  #bytes = 0;
  #links = 0;
  readonly #parse = memoize((mtl: ModelFile) => {
    this.#bytes += mtl.bytes.length;
    enforceLimit('materialBytes', this.#bytes, 'at least');
    const materials = parseMtl(mtl.bytes, this.#warner(mtl));
    this.#countLinks(
      new Set([...materials.values()].flatMap((one) => READ_MAPS.flatMap((key) => one[key]?.path ?? [])))
        .size,
    );
    return materials;
  });
  readonly #converter = createPictureConverter();
  readonly #findDrawn = this.#finder(this.#converter.drawn);
  readonly #findCarried = this.#finder(this.#converter.carried);

  constructor(warnings: Warnings) {
    this.#warnings = warnings;
  }

  /** A material for each of `names`, from the files that the `mtllib` statements in `lists` name. */
  async read(
    obj: ModelFile,
    lists: Iterable<string>,
    names: ReadonlySet<string>,
  ): Promise<Map<string, Material>> {
    const warn = this.#warner(obj);
    const paths: string[] = [];
    for (const list of lists) {
      const listed = splitLibraries(list);
      this.#countLinks(listed.length);
      paths.push(...listed);
    }
    const isNamed = [...names].some((name) => !NO_MATERIAL.test(name));
    if (paths.length === 0 && isNamed) paths.push(`${stemOf(obj.name)}.mtl`);

    const open = (path: string): Promise<ModelFile | undefined> =>
      findLibrary(obj, unquote(path), paths.length === 1, warn).catch((error: unknown) => {
        warn(`its materials are left out: ${messageOf(error)}`);
        return undefined;
      });
    const files = await Promise.all(paths.map(open));
    const defined = new Map<string, [name: string, mtl: MtlMaterial, file: ModelFile]>();
    for (const file of new Set(files.flatMap((file) => file ?? []))) {
      const materials = this.#parse(file);
      for (const name of materials.size < names.size ? materials.keys() : names) {
        const mtl = materials.get(name);
        if (mtl && !defined.has(name)) defined.set(name, [name, mtl, file]);
      }
      // With one material and no `usemtl`, there is no doubt which is meant.
      if (!isNamed && materials.size === 1 && !defined.has('')) defined.set('', [...[...materials][0], file]);
    }

    const lacking = [...names].filter((name) => !defined.has(name) && !NO_MATERIAL.test(name));
    if (lacking.length > 0 && files.every(Boolean)) {
      const more = lacking.length > 1 ? ` and ${lacking.length - 1} more` : '';
      warn(`white is used for the material "${lacking[0]}"${more}, which no MTL file defines.`);
    }
    const convert = async (name: string): Promise<[string, Material]> => {
      const found = defined.get(name);
      if (found) return [name, await this.#convert(...found)];
      return [name, NO_MATERIAL.test(name) ? PLAIN : this.#share({ ...PLAIN, name })];
    };
    return new Map(await Promise.all([...names].map(convert)));
  }

  /** For an export to name the maps that it lacks. */
  get sources(): SourceFile[] {
    return [...this.#leftOut].map(([name, maps]) => ({ name, json: '{"entry":{}}', leftOut: [...maps] }));
  }

  /** Seeks each path of an MTL file once. */
  #finder(
    read: (file: ModelFile) => Promise<Picture>,
  ): (mtl: ModelFile) => (path: string) => Promise<Picture> {
    return memoize((mtl: ModelFile) =>
      memoize((path: string) => findPicture(mtl, unquote(path), read, this.#warner(mtl))),
    );
  }

  #leaveOut({ name }: ModelFile, map: string): void {
    this.#leftOut.set(name, (this.#leftOut.get(name) ?? new Set<string>()).add(map));
  }

  #countLinks(count: number): void {
    this.#links += count;
    enforceLimit('linkedFiles', this.#links, 'at least');
  }

  async #convert(name: string, mtl: MtlMaterial, file: ModelFile): Promise<Material> {
    const [pictures, gltf] = await Promise.all([this.#readPictures(mtl, file), this.#carryMaps(mtl, file)]);
    return this.#share({ ...toMaterial(mtl, pictures), ...(name && { name }), ...(gltf && { gltf }) });
  }

  async #readPictures(
    { map_kd, map_ke, map_d, norm, map_ao }: MtlMaterial,
    mtl: ModelFile,
  ): Promise<Pictures> {
    const warn = this.#warner(mtl);
    const read = async (map?: TextureMap): Promise<Picture | undefined> =>
      map &&
      this.#findDrawn(mtl)(map.path).catch((error: unknown) => {
        warn(`a picture is left out: ${messageOf(error)}`);
        return undefined;
      });
    const hasAlpha = map_d && baseName(map_d.path) === baseName(map_kd?.path ?? '');
    if (map_d && !hasAlpha) {
      warn(
        `the opacity map "${map_d.path}" is left out. Put it in the alpha of the colour map, and name that as map_d.`,
      );
    }
    const color = await read(map_kd);
    const alpha = color && (hasAlpha ? 'blend' : await alphaModeOf(color));
    const [emissiveMap, normalMap, occlusionMap] = [await read(map_ke), await read(norm), await read(map_ao)];
    return { color, emissiveMap, normalMap, occlusionMap, alpha };
  }

  async #carryMaps(mtl: MtlMaterial, file: ModelFile): Promise<GltfData | undefined> {
    const kept = READ_MAPS.map((key) => mtl[key]?.path);
    for (const [key, use] of Object.entries(OTHER_MAPS)) {
      const path = mtl[key as keyof typeof OTHER_MAPS]?.path;
      if (path && !kept.includes(path)) this.#leaveOut(file, `the ${use} map "${path}"`);
    }
    const map = mtl.map_ks;
    if (!map) return undefined;
    const picture = await this.#findCarried(file)(map.path).catch(() =>
      this.#leaveOut(file, `the map "${map.path}", whose picture was missing or could not be read`),
    );
    if (!picture) return undefined;
    const { carrySpecularMap } = await import('../../pictures/carried-maps.ts');
    return carrySpecularMap(toTexture(map, picture));
  }

  #share(material: Material): Material {
    const key = JSON.stringify(material, (_, value) => (value?.bytes ? this.#pictureId(value) : value));
    const shared = this.#alike.get(key) ?? material;
    this.#alike.set(key, shared);
    return shared;
  }

  #warner({ name }: ModelFile): (text: string) => void {
    return (text) => {
      const warning = `${name}: ${text}`;
      const isTold = this.#warnings.has(warning) || this.#warningCount++ < MAX_WARNINGS;
      this.#warnings.add(
        isTold ? warning : `Only the first ${MAX_WARNINGS} faults of the materials are listed.`,
      );
    };
  }
}
