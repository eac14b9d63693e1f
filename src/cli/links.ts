import { readFile, stat } from 'node:fs/promises';
import { extname, parse } from 'node:path';
import { createSourceFinder } from '../formats/fbx/materials/pictures.ts';
import { findReadTextures } from '../formats/fbx/materials/textures.ts';
import { readScene } from '../formats/fbx/scene/scene.ts';
import { type Format, formatByName } from '../formats/files/detect-format.ts';
import { decodeLink } from '../formats/files/paths.ts';
import { readContainer } from '../formats/gltf/file/container.ts';
import { LIMITS } from '../formats/limits.ts';
import type { Bytes } from '../formats/model-file.ts';
import { parseMtl, READ_MAPS } from '../formats/obj/mtl/parse-mtl.ts';
import { readName, splitLibraries, unquote } from '../formats/obj/statement-text.ts';
import { TextScanner } from '../formats/text/text-scanner.ts';
import { COMPANION, type Link } from './find-link.ts';
import { detectFormatAt } from './open-file.ts';

const M = new Set([...'mM'].map((letter) => letter.charCodeAt(0)));

function gltfLinks(bytes: Bytes): Link[] {
  const { buffers, images } = readContainer(bytes).json as Record<string, { uri?: string }[] | undefined>;
  return [...(buffers ?? []), ...(images ?? [])].flatMap(({ uri }) =>
    uri && !uri.startsWith('data:') ? [[decodeLink(uri), uri]] : [],
  );
}

/** A library that was renamed, or is not stated, is named as its OBJ is. */
function objLinks(bytes: Bytes, path: string): Link[] {
  const names: string[] = [];
  for (const scanner = new TextScanner(bytes); scanner.skipToWord(); scanner.skipRest()) {
    // The first letter spares making a string for each vertex and face.
    if (M.has(scanner.peek()) && scanner.word().toLowerCase() === 'mtllib')
      names.push(...splitLibraries(readName(scanner)));
  }
  return (names.length > 0 ? names : ['']).map((name) => [unquote(name), `${parse(path).name}.mtl`]);
}

function mtlLinks(bytes: Bytes): Link[] {
  const maps = [...parseMtl(bytes, () => {}).values()].flatMap((mtl) => READ_MAPS.map((key) => mtl[key]));
  return maps.flatMap((map) => (map ? [[unquote(map.path)]] : []));
}

function fbxLinks(bytes: Bytes): Link[] {
  const scene = readScene(bytes);
  const sources = scene.objects('Material').flatMap(findReadTextures).map(createSourceFinder(scene));
  return [...new Set(sources)].flatMap(({ paths, content }) => (content ? [] : [paths]));
}

const READERS: Partial<Record<Format | 'mtl', (bytes: Bytes, path: string) => Link[]>> = {
  gltf: gltfLinks,
  fbx: fbxLinks,
  obj: objLinks,
  mtl: mtlLinks,
};

async function formatOf(path: string): Promise<Format | 'mtl' | undefined> {
  if (extname(path).toLowerCase() === '.mtl') return 'mtl';
  if (COMPANION.test(path)) return undefined;
  return formatByName(path) ?? detectFormatAt(path);
}

/** What a file refers to. One that is damaged or too large refers to nothing: its reader is to say what is wrong. */
export async function linksOf(path: string): Promise<Link[]> {
  try {
    const format = await formatOf(path);
    const read = format && READERS[format];
    if (!read || (await stat(path)).size > LIMITS.bytes) return [];
    return read((await readFile(path)) as Bytes, path);
  } catch {
    return [];
  }
}
