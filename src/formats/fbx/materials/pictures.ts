import { messageOf } from '../../../rig/error.ts';
import type { Picture } from '../../../rig/material.ts';
import { memoize } from '../../../rig/memoize.ts';
import { findPicture } from '../../files/find-written-path.ts';
import { baseName, stemOf } from '../../files/paths.ts';
import { decodeDataUri } from '../../gltf/buffers/buffers.ts';
import { enforceLimit } from '../../limits.ts';
import type { Bytes, ModelFile, Warnings } from '../../model-file.ts';
import { nameErrors } from '../../name-errors.ts';
import { createPictureConverter, type PictureUse } from '../../pictures/picture-converter.ts';
import { fieldsOf, textOf } from '../file/record.ts';
import type { FbxObject, Scene } from '../scene/scene.ts';

type Content = readonly (Bytes | string)[];

/** Where a texture's picture is. */
export interface PictureSource {
  readonly name: string;
  /** As they were on the author's machine, the one relative to the FBX file first. */
  readonly paths: readonly string[];
  /** If it is embedded. */
  readonly content?: Content;
}

/** For a picture that never was a file, Blender writes just the folder that it would be unpacked into. */
function pathsOf({ record }: FbxObject): string[] {
  const fields = fieldsOf(record);
  return ['RelativeFilename', 'FileName', 'Filename']
    .map((name) => textOf(fields.get(name)))
    .filter((path) => !/^$|\.fbm$/.test(baseName(path)));
}

/** An ASCII file has base64, in several strings if it is long. */
function contentOf({ record }: FbxObject): Content | undefined {
  const values = fieldsOf(record).get('Content')?.values() ?? [];
  const pieces = values.filter((value) => typeof value === 'string' || typeof value === 'object');
  return pieces.some(({ length }) => length > 0) ? pieces : undefined;
}

/** A picture that several textures show is embedded only once, and the others find it by its path. */
export function createSourceFinder(scene: Scene): (texture: FbxObject) => PictureSource {
  const embedded = new Map<string, Content>();
  const contents = new Map(scene.objects('Video').map((video) => [video, contentOf(video)]));
  for (const [video, content] of contents)
    if (content) for (const path of pathsOf(video)) embedded.set(path, content);
  return memoize((texture: FbxObject) => {
    const videos = texture.parts('Video').slice(0, 1);
    const paths = [...new Set([texture, ...videos].flatMap(pathsOf))];
    return {
      name: baseName(paths[0] ?? (videos[0] ?? texture).name),
      paths,
      content: contents.get(videos[0]) ?? paths.map((path) => embedded.get(path)).find(Boolean),
    };
  });
}

/** A copy, so that the file can be freed. */
function joinContent(content: Content): Bytes {
  const pieces = content.map((piece) =>
    typeof piece === 'string' ? decodeDataUri(`data:;base64,${piece}`) : piece,
  );
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  for (let i = 0, at = 0; i < pieces.length; at += pieces[i++].length) bytes.set(pieces[i], at);
  return bytes;
}

export type PictureReader = (source: PictureSource, use: PictureUse) => Promise<Picture | undefined>;

/** Gives a function that reads a picture once however often it is asked for, or warns that it cannot. */
export function createPictureReader(file: ModelFile, warnings: Warnings): PictureReader {
  const converter = createPictureConverter();
  const embedded = new Map<Content, Promise<ModelFile>>();
  const linked = new Set<string>();

  const read = async ({ name, paths: [path], content }: PictureSource, use: PictureUse): Promise<Picture> => {
    if (content) {
      const opened =
        embedded.get(content) ?? nameErrors(name, () => ({ ...file, name, bytes: joinContent(content) }));
      embedded.set(content, opened);
      return converter[use](await opened);
    }
    // Autodesk's programs unpack a file's pictures into a folder named after it.
    const places = [`${stemOf(file.name)}.fbm`, 'textures', 'Textures'].map((folder) => `${folder}/${name}`);
    return findPicture(file, path, converter[use], (text) => warnings.add(text), places);
  };
  return (source, use) => {
    if (!source.content) enforceLimit('linkedFiles', linked.add(source.paths[0]).size, 'at least');
    return read(source, use).catch((error: unknown) => {
      warnings.add(`A picture is left out: ${messageOf(error)}`);
      return undefined;
    });
  };
}

/**
 * Asset packs often link no picture, and leave it to a game engine to find the colour map by its name.
 * `isOnly` tells that the file has no other material.
 */
export async function guessPicture(
  file: ModelFile,
  material: string,
  isOnly: boolean,
): Promise<PictureSource | undefined> {
  const stem = stemOf(file.name);
  const endings = [material, ...(isOnly ? ['texture', 'diffuse', 'albedo', 'basecolor'] : [])];
  const stems = endings.map((ending) => `${stem}_${ending}`);
  // A picture that is named just as the file is mostly a preview.
  if (material.toLowerCase() !== stem.toLowerCase()) stems.push(material);
  for (const path of stems.flatMap((name) => [`${name}.png`, `${name}.jpg`])) {
    const found = await file.openLinked(encodeURIComponent(path)).catch(() => undefined);
    if (found) return { name: found.name, paths: [found.name] };
  }
  return undefined;
}
