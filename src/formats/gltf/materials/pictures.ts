import { messageOf } from '../../../rig/error.ts';
import type { Picture } from '../../../rig/material.ts';
import type { Budget } from '../../budget.ts';
import { baseName, decodeLink } from '../../files/paths.ts';
import type { Bytes, ModelFile, Warnings } from '../../model-file.ts';
import { findPictureFault } from '../../pictures/picture-format.ts';
import { isDataUri, readUri } from '../buffers/buffers.ts';
import { entryName } from '../file/json.ts';
import type { Gltf } from '../file/schema.ts';

interface Outcome {
  /** It has no bytes if they could not be read. */
  readonly picture: Picture;
  /** Why it cannot be drawn. */
  readonly fault?: string;
}

/** Fetches a file's images, each once. None is decoded, and none makes the reading fail. */
export class PictureReader {
  readonly #file: ModelFile;
  readonly #gltf: Gltf;
  readonly #views: readonly Bytes[];
  readonly #budget: Budget;
  readonly #bySource = new Map<string | number, Promise<Outcome>>();

  constructor(file: ModelFile, gltf: Gltf, views: readonly Bytes[], budget: Budget) {
    this.#file = file;
    this.#gltf = gltf;
    this.#views = views;
    this.#budget = budget;
  }

  async #read(index: number): Promise<Outcome> {
    const { name: title, uri, bufferView } = this.#gltf.images[index];
    const stated = uri && !isDataUri(uri) ? baseName(decodeLink(uri)) : title;
    const place = entryName('images', index, stated);
    const name = stated || place;
    let bytes: Bytes = new Uint8Array();
    try {
      if (bufferView !== undefined) bytes = this.#views[bufferView];
      else if (uri) bytes = await readUri(this.#file, uri, `images[${index}]`);
      // A view would keep the whole of its file alive, and carry it along in every structured clone.
      if (bytes.length < bytes.buffer.byteLength) {
        this.#budget.spend(bytes.length, place);
        bytes = new Uint8Array(bytes);
      }
    } catch (error) {
      return { picture: { name, bytes: new Uint8Array() }, fault: messageOf(error) };
    }
    const fault = findPictureFault(bytes);
    return { picture: { name, bytes }, fault: fault && `${place} ${fault}. Save it as PNG, JPEG or WebP.` };
  }

  /** Exporters often list one file once for each material that shows it. */
  #readOnce(index: number): Promise<Outcome> {
    const source = this.#gltf.images[index].uri || index;
    const outcome = this.#bySource.get(source) ?? this.#read(index);
    this.#bySource.set(source, outcome);
    return outcome;
  }

  /** An image of any format, with no bytes if it is missing. */
  async readAny(index: number): Promise<Picture> {
    return (await this.#readOnce(index)).picture;
  }

  /** Of each texture's images, the first that can be drawn, by its index. A texture with none is warned of. */
  async readDrawn(
    textures: readonly (readonly number[])[],
    warnings: Warnings,
  ): Promise<Map<number, Picture>> {
    const outcomes = await Promise.all(
      textures.map((images) => Promise.all(images.map((image) => this.#readOnce(image)))),
    );
    const pictures = new Map<number, Picture>();
    for (const [i, choices] of outcomes.entries()) {
      const first = choices.findIndex(({ fault }) => !fault);
      if (first >= 0) pictures.set(textures[i][first], choices[first].picture);
      else warnings.add(`A picture is left out: ${choices[0]?.fault ?? 'a texture names no image.'}`);
    }
    return pictures;
  }
}
