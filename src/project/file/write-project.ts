import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import type { Project } from '../project.ts';
import type { Workplace } from '../workplace.ts';
import { blobInSteps } from './asset-blob.ts';
import { packProject } from './pack.ts';

/** Bytes compressed at a time, which takes a few milliseconds. */
const SLICE = 1 << 17;
const COMPRESSED = /\.(png|jpe?g|webp|mp3|m4a|aac|ogg|oga|opus|flac|webm)$/i;

interface WriteOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (fraction: number) => void;
}

/** A `.rigstage` file, as docs/formats/project.md describes it. Other tasks get their turn as it goes. */
export async function writeProject(
  project: Project,
  place: Workplace,
  { signal, onProgress }: WriteOptions = {},
): Promise<Blob> {
  const names = new Map<object, string>();
  const { json, assets } = packProject(project, (asset, fileName) => {
    const extension = fileName?.match(COMPRESSED)?.[0].toLowerCase() ?? '.bin';
    if (!names.has(asset)) names.set(asset, `assets/${names.size}${extension}`);
    return names.get(asset) as string;
  });
  const encode = (text: string) => [new TextEncoder().encode(text)];
  const files = [
    ['project.json', encode(json)],
    ['workplace.json', encode(JSON.stringify(place))],
    ...assets,
  ] as const;

  const chunks: BlobPart[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk as BlobPart);
  });
  for (const [done, [name, pieces]] of files.entries()) {
    const file = COMPRESSED.test(name) ? new ZipPassThrough(name) : new ZipDeflate(name, { level: 3 });
    const blob = await blobInSteps(pieces);
    zip.add(file);
    for (let at = 0; at === 0 || at < blob.size; at += SLICE) {
      file.push(new Uint8Array(await blob.slice(at, at + SLICE).arrayBuffer()), at + SLICE >= blob.size);
      signal?.throwIfAborted();
      onProgress?.((done + at / (blob.size || 1)) / files.length);
    }
  }
  zip.end();
  return new Blob(chunks, { type: 'application/x-rigstage' });
}
