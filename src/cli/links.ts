import { readFile } from 'node:fs/promises';
import { extname, parse } from 'node:path';
import { readContainer } from '../formats/gltf/container.ts';
import { decodeLink } from '../formats/link-path.ts';
import type { Bytes } from '../formats/model-file.ts';
import { decodeText } from '../formats/text-encoding.ts';

/** The ways to read one reference to another file, the likeliest first. */
export type Link = readonly string[];

const MTLLIB = /^[ \t]*mtllib[ \t]+(.*\S)/gim;
const MAP = /^[ \t]*map_\w+[ \t]+(.*\S)/gim;

function statements(bytes: Bytes, pattern: RegExp): string[] {
  const found = [...decodeText(bytes).matchAll(pattern)];
  return found.map(([, rest]) => rest.replaceAll('"', '').replace(/\s#.*/, ''));
}

function gltfLinks(bytes: Bytes): Link[] {
  const { buffers = [], images = [] } = readContainer(bytes).json as Record<string, { uri?: string }[]>;
  return [...buffers, ...images].flatMap(({ uri }) =>
    uri && !uri.startsWith('data:') ? [[decodeLink(uri), uri]] : [],
  );
}

/** A statement may name several libraries, and their names may hold spaces. A renamed one is named as its OBJ is. */
function objLinks(bytes: Bytes, path: string): Link[] {
  const names = statements(bytes, MTLLIB).flatMap((rest) => rest.split(/(?<=\.mtl)\s+/i));
  return (names.length > 0 ? names : ['']).map((name) => [name, `${parse(path).name}.mtl`]);
}

/** Options come before the name, which may hold spaces, so it is one of the statement's endings. */
function mtlLinks(bytes: Bytes): Link[] {
  const endings = (rest: string): Link => [...rest.matchAll(/\S+/g)].map(({ index }) => rest.slice(index));
  return statements(bytes, MAP).map((rest) => endings(rest.slice(-1024)));
}

const READERS: Record<string, (bytes: Bytes, path: string) => Link[]> = {
  '.gltf': gltfLinks,
  '.glb': gltfLinks,
  '.vrm': gltfLinks,
  '.obj': objLinks,
  '.mtl': mtlLinks,
};

/** What a file refers to. A damaged one refers to nothing: it is for the model's reader to say what is wrong. */
export async function linksOf(path: string): Promise<Link[]> {
  const read = READERS[extname(path).toLowerCase()];
  if (!read) return [];
  return readFile(path)
    .then((bytes) => read(bytes as Bytes, path))
    .catch(() => []);
}
