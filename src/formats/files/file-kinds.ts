// What a file is for, as the studio and the command both tell it.
import { detectFormat } from './detect-format.ts';
import { fromFile } from './given-file.ts';

const ENDINGS = {
  projects: /\.rigstage(\.zip)?$/i,
  models: /\.(gltf|glb|vrm|vrma|fbx|obj|bvh)$/i,
  zips: /\.zip$/i,
  music: /\.(mp3|wav|ogg|oga|opus|flac|m4a|aac|weba)$/i,
  pictures: /\.(png|jpe?g|webp|gif|bmp|avif)$/i,
  environments: /\.hdr$/i,
};

export type FileKind = keyof typeof ENDINGS | 'poses' | 'others';

/** Bytes at either end of a zip in which a project's entries are looked for. */
const ZIP_END = 2 ** 16;
/** The header of an entry at the top of a zip, before its data or in the directory, by the 12 bytes of its name. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a zip's headers have them
const PROJECT_ENTRY = /PK(\x03\x04.{22}\x0c\0.{2}|\x01\x02.{24}\x0c\0.{16})project\.json/s;

export const kindByName = (name: string): FileKind | undefined =>
  (Object.keys(ENDINGS) as (keyof typeof ENDINGS)[]).find((kind) => ENDINGS[kind].test(name));

/** Other programs have a `project.json` too, but no `workplace.json`. A zip may be too large to read for this. */
async function holdsProject(zip: File): Promise<boolean> {
  const ends = await new Blob([zip.slice(0, ZIP_END), zip.slice(-ZIP_END)]).arrayBuffer();
  const text = new TextDecoder('latin1').decode(ends);
  return PROJECT_ENTRY.test(text) && text.includes('workplace.json');
}

/** Goes by the name, except that pose text, and a project under another name, are known by their content. */
export async function kindOf(file: File): Promise<FileKind> {
  const named = kindByName(file.name);
  if (named && named !== 'zips') return named;
  const format = await detectFormat(fromFile(file)).catch(() => undefined);
  if (format === 'zip' && (await holdsProject(file))) return 'projects';
  return named ?? (format === 'poses' ? 'poses' : 'others');
}
