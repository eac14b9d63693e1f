import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import { createProgress } from '../../formats/progress.ts';
import { timeSlicer } from '../../rig/threads/time-slice.ts';
import type { EditorState } from '../editor-state.ts';
import type { Project } from '../project.ts';
import { blobInSteps, slicesOf } from './asset-blob.ts';
import { checkJson, checkProjectLimit } from './limits.ts';
import { packProject } from './pack.ts';

/** Bytes compressed at a time, which takes a few milliseconds. */
const SLICE = 1 << 16;
const COMPRESSED = /\.(png|jpe?g|webp|mp3|m4a|aac|ogg|oga|opus|flac|webm)$/i;

interface WriteOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (fraction: number) => void;
}

/**
 * A `.rigstage` file, as docs/formats/project.md describes it. Other tasks can run as it goes. It rejects rather than
 * give a file that is too large to open.
 */
export async function writeProject(
  project: Project,
  place: EditorState,
  { signal, onProgress }: WriteOptions = {},
): Promise<Blob> {
  const names = new Map<object, string>();
  const { json, assets } = packProject(project, (asset, fileName) => {
    const extension = fileName?.match(COMPRESSED)?.[0].toLowerCase() ?? '.bin';
    if (!names.has(asset)) names.set(asset, `assets/${names.size}${extension}`);
    return names.get(asset) as string;
  });
  const encode = (text: string): Uint8Array[] => {
    const bytes = new TextEncoder().encode(text);
    checkJson(bytes);
    return [bytes];
  };
  const files = [
    ['project.json', encode(json)],
    ['workplace.json', encode(JSON.stringify(place))],
    ...assets,
  ] as const;

  const progress = createProgress(onProgress, signal);
  const total = files.flatMap(([, pieces]) => pieces).reduce((sum, { byteLength }) => sum + byteLength, 0);
  checkProjectLimit('files', files.length);
  // The zip's headers and Deflate's blocks add less than this to what cannot be compressed.
  checkProjectLimit('bytes', Math.ceil(1.002 * total) + 256 * files.length);
  let done = 0;
  const pause = timeSlicer();
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [name, pieces] of files) {
    const file = COMPRESSED.test(name) ? new ZipPassThrough(name) : new ZipDeflate(name, { level: 3 });
    zip.add(file);
    for (const slice of slicesOf(pieces, SLICE)) {
      file.push(slice);
      done += slice.length;
      progress.report(done / total);
      await pause();
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  return new Blob([await blobInSteps(chunks)], { type: 'application/x-rigstage' });
}
