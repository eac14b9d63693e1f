import { messageOf } from '../../../rig/error.ts';
import type { Picture } from '../../../rig/material.ts';
import { memoize } from '../../../rig/memoize.ts';
import { findPicture } from '../../find-written-path.ts';
import { decodeDataUri } from '../../gltf/buffers.ts';
import { baseName, stemOf } from '../../link-path.ts';
import type { Bytes, ModelFile, Warnings } from '../../model-file.ts';
import { toPicture } from '../../pictures/to-picture.ts';
import { type FbxRecord, fieldsOf, textOf } from '../file/record.ts';
import type { FbxObject, Scene } from '../scene/scene.ts';

/** Where a texture's picture is. */
export interface PictureSource {
  /** As they were on the author's machine, the one relative to the FBX file first. */
  readonly paths: readonly string[];
  /** The record that holds its bytes, if it is embedded. */
  readonly content?: FbxRecord;
}

function pathsOf({ record }: FbxObject): string[] {
  const fields = fieldsOf(record);
  return ['RelativeFilename', 'FileName', 'Filename']
    .map((name) => textOf(fields.get(name)))
    .filter(baseName);
}

function contentOf({ record }: FbxObject): FbxRecord | undefined {
  const content = fieldsOf(record).get('Content');
  return content
    ?.values()
    .some((value) => typeof value !== 'number' && typeof value !== 'bigint' && value.length > 0)
    ? content
    : undefined;
}

/** A picture that several textures show is embedded only once, and the others find it by its path. */
export function createSourceFinder(scene: Scene): (texture: FbxObject) => PictureSource {
  const embedded = new Map<string, FbxRecord>();
  const contents = new Map(scene.objects('Video').map((video) => [video, contentOf(video)]));
  for (const [video, content] of contents)
    if (content) for (const path of pathsOf(video)) embedded.set(path, content);
  return memoize((texture: FbxObject) => {
    const videos = texture.parts('Video').slice(0, 1);
    const paths = [...new Set([texture, ...videos].flatMap(pathsOf))];
    return {
      paths,
      content: contents.get(videos[0]) ?? paths.map((path) => embedded.get(path)).find(Boolean),
    };
  });
}

/** An ASCII file has base64, in several strings if it is long. The result is a copy, so that the file can be freed. */
function readContent(content: FbxRecord): Bytes {
  const pieces = content.values().map((value) => {
    if (typeof value === 'object') return value;
    return decodeDataUri(`data:;base64,${value}`);
  });
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => {
    bytes.set(piece, at);
    return at + piece.length;
  }, 0);
  return bytes;
}

/** Gives a function that reads a picture once however often it is asked for, or warns that it cannot. */
export function createPictureReader(
  file: ModelFile,
  warnings: Warnings,
): (source: PictureSource) => Promise<Picture | undefined> {
  const convert = memoize(toPicture);
  const known = new Map<FbxRecord | string, Promise<Picture | undefined>>();

  const read = async ({ paths, content }: PictureSource): Promise<Picture> => {
    const name = baseName(paths[0] ?? 'picture');
    if (content) return toPicture({ ...file, name, bytes: readContent(content) });
    // Autodesk's programs unpack a file's pictures into a folder named after it.
    const places = [`${stemOf(file.name)}.fbm`, 'textures', 'Textures'].map((folder) => `${folder}/${name}`);
    return findPicture(file, paths[0], convert, (text) => warnings.add(text), places);
  };
  return (source) => {
    const key = source.content ?? source.paths[0];
    const picture =
      known.get(key) ??
      read(source).catch((error: unknown) => {
        warnings.add(`A picture is left out: ${messageOf(error)}`);
        return undefined;
      });
    known.set(key, picture);
    return picture;
  };
}
