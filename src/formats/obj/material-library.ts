import { messageOf } from '../../rig/error.ts';
import type { Material, Picture, Texture } from '../../rig/material.ts';
import { memoize } from '../../rig/memoize.ts';
import { findLibrary, findPicture } from '../find-written-path.ts';
import { baseName, stemOf } from '../link-path.ts';
import type { ModelFile, Warnings } from '../model-file.ts';
import { alphaModeOf } from '../pictures/alpha-mode.ts';
import { toPicture } from '../pictures/to-picture.ts';
import { type MtlMaterial, parseMtl } from './parse-mtl.ts';
import { splitLibraries, unquote } from './statement-text.ts';
import type { TextureMap } from './texture-map.ts';
import { type Pictures, toMaterial } from './to-material.ts';

/** What exporters write after `usemtl` for faces that have no material. */
const NO_MATERIAL = /^(|\(null\)|none|default)$/i;

const PLAIN = toMaterial({}, {});

/** The materials of a figure's OBJ files. Those that are alike are one object, so that they are drawn together. */
export class MaterialLibrary {
  readonly #warnings: Warnings;
  readonly #alike = new Map<string, Material>();
  #pictureCount = 0;
  readonly #pictureId = memoize<Picture, number>(() => this.#pictureCount++);
  readonly #parse = memoize((mtl: ModelFile) => parseMtl(mtl.bytes, this.#warner(mtl)));
  readonly #picture = memoize(toPicture);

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
    const paths = [...lists].flatMap(splitLibraries);
    const isNamed = [...names].some((name) => !NO_MATERIAL.test(name));
    if (paths.length === 0 && isNamed) paths.push(`${stemOf(obj.name)}.mtl`);

    const open = (path: string): Promise<ModelFile | undefined> =>
      findLibrary(obj, unquote(path), paths.length === 1, warn).catch((error: unknown) => {
        warn(`its materials are left out: ${messageOf(error)}`);
        return undefined;
      });
    const files = await Promise.all(paths.map(open));
    const defined = new Map<string, [MtlMaterial, ModelFile]>();
    for (const file of new Set(files.flatMap((file) => file ?? []))) {
      const materials = this.#parse(file);
      for (const name of names) {
        // With one material and no `usemtl`, there is no doubt which is meant.
        const isImplied = name === '' && !isNamed && materials.size === 1;
        const mtl = isImplied ? [...materials.values()][0] : materials.get(name);
        if (mtl && !defined.has(name)) defined.set(name, [mtl, file]);
      }
    }

    const lacking = [...names].filter((name) => !defined.has(name) && !NO_MATERIAL.test(name));
    if (lacking.length > 0 && files.every(Boolean)) {
      const more = lacking.length > 1 ? ` and ${lacking.length - 1} more` : '';
      warn(`white is used for the material "${lacking[0]}"${more}, which no MTL file defines.`);
    }
    const convert = async (name: string): Promise<[string, Material]> => {
      const found = defined.get(name);
      return [name, found ? this.#share(toMaterial(found[0], await this.#readPictures(...found))) : PLAIN];
    };
    return new Map(await Promise.all([...names].map(convert)));
  }

  async #readPictures({ map_kd, map_ke, map_d }: MtlMaterial, mtl: ModelFile): Promise<Pictures> {
    const warn = this.#warner(mtl);
    const read = async (map?: TextureMap): Promise<Picture | undefined> => {
      try {
        return map && (await findPicture(mtl, unquote(map.path), this.#picture, warn));
      } catch (error) {
        warn(`a picture is left out: ${messageOf(error)}`);
        return undefined;
      }
    };
    const hasAlpha = map_d && baseName(map_d.path) === baseName(map_kd?.path ?? '');
    if (map_d && !hasAlpha) {
      warn(
        `the opacity map "${map_d.path}" is left out. Put it in the alpha of the colour map, and name that as map_d.`,
      );
    }
    const color = await read(map_kd);
    return {
      color,
      glow: await read(map_ke),
      alpha: color && (hasAlpha ? 'blend' : await alphaModeOf(color)),
    };
  }

  #share(material: Material): Material {
    const identify = (texture?: Texture): unknown =>
      texture && { ...texture, picture: this.#pictureId(texture.picture) };
    const { texture, emissiveTexture } = material;
    const key = JSON.stringify({
      ...material,
      texture: identify(texture),
      emissiveTexture: identify(emissiveTexture),
    });
    const shared = this.#alike.get(key) ?? material;
    this.#alike.set(key, shared);
    return shared;
  }

  #warner({ name }: ModelFile): (text: string) => void {
    return (text) => this.#warnings.add(`${name}: ${text}`);
  }
}
