import { decodeText } from '../text/text-encoding.ts';
import { type GivenFile, HEAD_SIZE } from './given-file.ts';
import { baseName } from './paths.ts';

export type Format = 'gltf' | 'fbx' | 'obj' | 'bvh' | 'poses' | 'zip' | 'lfs-pointer';

const SIGNATURES: readonly (readonly [Format, RegExp])[] = [
  ['gltf', /^glTF(?![ -~\s]{4})/],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a zip starts with them
  ['zip', /^PK(\x03\x04|\x05\x06)/],
  ['fbx', /^(Kaydara FBX Binary|\s*(;\s*FBX \d|(;.*[\r\n]\s*)*FBXHeaderExtension:))/],
  ['bvh', /^\s*HIERARCHY\s/i],
  ['lfs-pointer', /^version https:\/\/git-lfs/],
];
const OBJ_STATEMENT = /^(mtllib\s|v\s+[-+.\d])/;
const OBJ_PREAMBLE = /^(#|\/\/|([ogs]|usemtl)(\s|$))/;
export const POSE_EXTENSION = /\.(txt|csv|tsv|dat)$/i;
const NUMBERS = /^[-+\d.eE°\u2212]+$/;

/** A row of pose text may have a label, a note or a slip among its angles. */
function isRowOfNumbers(line: string): boolean {
  const words = line.match(/[^\s,;|"[\]{}]+/g) ?? [];
  const numbers = words.filter((word) => /\d/.test(word) && NUMBERS.test(word)).length;
  return numbers > 0 && (numbers === words.length || (numbers > 3 && 2 * numbers > words.length));
}

function detectText(name: string, head: string): Format | undefined {
  // Compilers call their binary output .obj too, and it lies about in the folder of a graphics exercise.
  if (head.includes('\0')) return undefined;
  if (/\.obj$/i.test(name)) return 'obj';
  if (/\.bvh$/i.test(name)) return 'bvh';
  const lines = head.split(/[\r\n]/).flatMap((line) => line.trim() || []);
  if (OBJ_STATEMENT.test(lines.find((line) => !OBJ_PREAMBLE.test(line)) ?? '')) return 'obj';
  const rows = lines.filter(isRowOfNumbers).length;
  const mayBePoses = !name.includes('.') || POSE_EXTENSION.test(name);
  return mayBePoses && rows > 0 && 3 * rows >= lines.length ? 'poses' : undefined;
}

/** Detects a file's format by its content, and by its name where that leaves doubt. */
export async function detectFormat(file: GivenFile): Promise<Format | undefined> {
  const name = baseName(file.path);
  const head = decodeText((await file.head()).subarray(0, HEAD_SIZE));
  const signed = SIGNATURES.find(([, signature]) => signature.test(head));
  if (signed) return signed[0];
  if (!/^\s*\{/.test(head)) return detectText(name, head);
  return /\.gltf$/i.test(name) || /"asset"\s*:\s*\{/.test(decodeText(await file.read())) ? 'gltf' : undefined;
}

/** What a file claims to be. A damaged one is still read as that, because reading it tells what is wrong. */
export function formatByName(path: string): Format | undefined {
  if (/\.(gltf|glb|vrma?)$/i.test(path)) return 'gltf';
  return (['fbx', 'obj', 'bvh', 'zip'] as const).find((format) => path.toLowerCase().endsWith(`.${format}`));
}
