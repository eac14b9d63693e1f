import { RIG_LIMITS } from '../rig/check/check-rig.ts';
import { RigstageError } from '../rig/error.ts';

/** The most that one load may bring. Each is well above real files, and refused before memory is claimed. */
export const LIMITS = {
  ...RIG_LIMITS,
  /** Of each file that is read. */
  bytes: 2 ** 30,
  /** Of all that is taken out of zips. */
  unzippedBytes: 2 ** 30,
  zippedFiles: 65_535,
  zipNesting: 3,
  vertices: 30_000_000,
  uvs: 30_000_000,
  normals: 30_000_000,
  /** A real OBJ file reaches the limit on bytes at about this many. */
  triangles: 20_000_000,
  /** Meshes with a material each. */
  parts: 65_536,
  /** Of one polygon. */
  corners: 10_000,
  /** The lines of an OBJ file that are not vertices, faces or comments. */
  statements: 2_000_000,
  /** Of a name, a path or a list of paths in an OBJ or MTL file. */
  nameBytes: 16_384,
  /** Of all of a figure's MTL files. */
  materialBytes: 2 ** 24,
  /** The MTL files and pictures that a figure's OBJ, MTL or FBX files name. */
  linkedFiles: 32_768,
  /** Of the pictures of an OBJ or FBX figure: 32 of 4,096 a side, which take 2 GiB once decoded. */
  pixels: 2 ** 29,
  /** How many more pixels than bytes a figure's BMP and TGA pictures have. Conversion takes time for each pixel. */
  packedPixels: 3 * 2 ** 24,
  /** Over all tracks. */
  keys: 50_000_000,
  /** Of joints within joints, in a text file. */
  nesting: 4_096,
} as const;

export type Limit = keyof typeof LIMITS;

const SPLIT = 'Remove some, or split the model';
const WORDS: Record<Limit, readonly [things: string, remedy: string]> = {
  joints: ['joints', SPLIT],
  clips: ['clips', SPLIT],
  bytes: ['bytes', 'Simplify the model, or split it'],
  unzippedBytes: ['bytes once unzipped', 'Unzip it, and choose only the files of the model'],
  zippedFiles: ['files', 'Unzip it, and choose only the files of the model'],
  zipNesting: ['levels of zips within zips', 'Unzip it first'],
  vertices: ['vertices', 'Simplify the model, or split it'],
  uvs: ['texture coordinates', 'Simplify the model, or split it'],
  normals: ['normals', 'Simplify the model, or split it'],
  triangles: ['triangles', 'Simplify the model, or split it'],
  parts: ['parts, each a mesh with one material', 'Join some, or split the model'],
  corners: ['corners in one face', 'Export the model as triangles'],
  statements: ['lines that are not vertices or faces', 'Export only the faces, sorted by material'],
  nameBytes: ['bytes in one name', 'Shorten it'],
  materialBytes: ['bytes of MTL files', 'Remove the materials that are not used'],
  linkedFiles: ['links to MTL files and pictures', 'Join some, or split the model'],
  pixels: ['pixels, with the pictures before it', 'Scale the pictures down'],
  packedPixels: ['more pixels than bytes, with the BMP and TGA pictures before it', 'Save it as PNG'],
  keys: ['keys', 'Shorten the motion, or lower its frame rate'],
  nesting: ['levels of joints within joints', 'Shorten the longest chain'],
};

/**
 * Throws `'too-large'` if `count` is above the limit. `readModel` adds the file's name. A reader that stops at the
 * limit, without counting the rest, says that the file has `'at least'` so many.
 */
export function enforceLimit(limit: Limit, count: number, bound?: 'at least'): void {
  if (count <= LIMITS[limit]) return;
  const [things, remedy] = WORDS[limit];
  const [found, most] = [count, LIMITS[limit]].map((number) => number.toLocaleString('en'));
  const amount = bound ? `${bound} ${found}` : found;
  throw new RigstageError('too-large', `it has ${amount} ${things}, and the limit is ${most}. ${remedy}.`);
}
