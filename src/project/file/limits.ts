import { LIMITS } from '../../formats/limits.ts';
import { RigstageError } from '../../rig/error.ts';

/** The reader refuses more, so nothing that has more is written. */
export const PROJECT_LIMITS = {
  /** Version 1 has a file for every array of every mesh. */
  files: 2 ** 19,
  bytes: Math.min(LIMITS.bytes, LIMITS.unzippedBytes),
  'bytes of JSON': 2 ** 27,
  /** Each takes two bytes to write, and dozens once it is parsed. */
  'objects and arrays in its JSON': 2 ** 22,
  /** These arrays are made in order to show a project. Parts and channels can share their sources without end. */
  'bytes of keys and of moved or resized parts': 2 ** 30,
  /** The inspector has a field for each of these two. */
  'channels on one joint in one clip': 256,
  'morph weights on one joint': 4096,
  /** The page takes about a second to lay out a million. */
  'characters in one name': 2 ** 16,
};

export function checkProjectLimit(things: keyof typeof PROJECT_LIMITS, count: number): void {
  if (count <= PROJECT_LIMITS[things]) return;
  const [found, most] = [count, PROJECT_LIMITS[things]].map((number) => number.toLocaleString('en'));
  throw new RigstageError(
    'too-large',
    `The project has ${found} ${things}, and the limit is ${most}. Simplify it, or split it.`,
  );
}

const [BRACE, BRACKET] = [0x7b, 0x5b];

/** Refuses JSON that would take too much memory to parse. */
export function checkJson(bytes: Uint8Array): void {
  checkProjectLimit('bytes of JSON', bytes.length);
  let opened = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === BRACE || bytes[at] === BRACKET) opened++;
  checkProjectLimit('objects and arrays in its JSON', opened);
}
